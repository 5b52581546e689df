import { wrap } from 'comlink';
import gpuMjs from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import gpuWasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import cpuMjs from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuWasm from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Identity } from './identify.ts';
import { unlessAborted } from '../unless-aborted.ts';
import type { Weights } from './weights.ts';
import type { ClipWorkerApi, RuntimeOptions } from './worker.ts';
import ClipWorker from './worker.ts?worker';

/** The build for WebGPU runs on the CPU too, but takes several seconds longer to compile. */
const RUNTIMES = { webgpu: { wasm: gpuWasm, mjs: gpuMjs }, wasm: { wasm: cpuWasm, mjs: cpuMjs } };

// A worker that is killed, or whose threads deadlock, says nothing. This is far beyond the slowest machine's needs.
const DEADLINE_MILLISECONDS = 300_000;

/** One worker running the model on one device. Once it has crashed or been closed, every call rejects. */
export class Session {
  readonly #worker = new ClipWorker();
  readonly #api = wrap<ClipWorkerApi>(this.#worker);
  readonly #ended = new AbortController();

  constructor() {
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.close(event.message || 'The CLIP worker could not be started.');
    });
  }

  open(weights: Weights): Promise<Identity> {
    return this.#watch(this.#api.open(weights));
  }

  start(options: Pick<RuntimeOptions, 'device' | 'threads'>): Promise<void> {
    return this.#watch(this.#api.start({ ...options, ...RUNTIMES[options.device] }), DEADLINE_MILLISECONDS);
  }

  embed(pictures: Uint8Array[]): Promise<Float32Array[]> {
    return this.#watch(this.#api.embed(pictures), DEADLINE_MILLISECONDS);
  }

  close(cause = 'The CLIP worker was closed.'): void {
    this.#worker.terminate();
    this.#ended.abort(new Error(cause));
  }

  async #watch<T>(call: Promise<T>, deadline?: number): Promise<T> {
    const timer = deadline && setTimeout(() => this.close('The CLIP worker stopped answering.'), deadline);
    try {
      return await unlessAborted(call, this.#ended.signal);
    } finally {
      clearTimeout(timer);
    }
  }
}
