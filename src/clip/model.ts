import { messageOf } from '../errors.ts';
import type { ClipEnvironment } from '../results/format.ts';
import type { ClipOptions, Embedder } from './embedder.ts';
import { HUB_WEIGHTS, megabytes } from './hub.ts';
import { PICTURE_BYTES } from './pixel-values.ts';
import { unlessAborted } from '../unless-aborted.ts';
import { deleteStoredWeights, downloadWeights, localWeights, storeWeights, type Weights } from './weights.ts';

/** Reasons include the remedy. While loading, `total` is 0 except during a download. */
export type ClipStatus =
  | { state: 'absent'; reason: string }
  | { state: 'loading'; loaded: number; total: number }
  | { state: 'ready' }
  | { state: 'failed'; reason: string };

const REMEDY = `Download the weights (${megabytes(HUB_WEIGHTS.bytes)}), or choose a copy of onnx/vision_model.onnx from ${HUB_WEIGHTS.name}.`;
const ABSENT: ClipStatus = { state: 'absent', reason: `CLIP's weights are not loaded. ${REMEDY}` };
const PREPARING: ClipStatus = { state: 'loading', loaded: 0, total: 0 };
const PROGRESS_STEP_BYTES = 1e6;

/**
 * The CLIP image encoder and where its weights come from. Fires `change` when its status does.
 * The loading methods never reject: their outcome is the status, and the latest call wins.
 */
export class ClipModel extends EventTarget {
  status: ClipStatus = ABSENT;
  environment: ClipEnvironment | null = null;
  /** Why the browser could not keep the weights for the next visit, if it could not. */
  storageFault: string | null = null;

  #embedder: Embedder | undefined;
  #attempt = new AbortController();
  #onNeed: (() => void) | undefined;

  constructor(private readonly options: ClipOptions = {}) {
    super();
  }

  /** Loads weights that this browser has kept, or that are in the app's own folder. Asks no other host. */
  findLocal(): Promise<void> {
    return this.#load(localWeights);
  }

  /** The same, put off until a picture is to be embedded. `known` is what those weights were found to be before. */
  findLocalWhenNeeded(known: ClipEnvironment): void {
    const needed = new Promise<void>((resolve) => (this.#onNeed = resolve));
    void this.#load((signal) => needed.then(() => localWeights(signal)));
    this.environment = known;
  }

  download(): Promise<void> {
    const total = HUB_WEIGHTS.bytes;
    let shown = 0;
    const find = (signal: AbortSignal) =>
      downloadWeights(signal, (loaded) => {
        if (signal.aborted || loaded - shown < PROGRESS_STEP_BYTES) return;
        shown = loaded;
        this.#setStatus({ state: 'loading', loaded, total });
      }).catch((error: unknown) => {
        throw new Error(`The download from huggingface.co failed (${messageOf(error)}).`);
      });
    return this.#load(find, { keep: true, status: { state: 'loading', loaded: 0, total } });
  }

  useFile(file: Blob): Promise<void> {
    const origin = file instanceof File ? file.name : 'the chosen file';
    return this.#load(() => Promise.resolve({ source: file, origin }), { keep: true });
  }

  /** Stops a download, unloads the model, and deletes the weights that this browser has kept. */
  async forget(): Promise<void> {
    this.#reset(ABSENT);
    // Where storage is refused, nothing was kept.
    await deleteStoredWeights().catch(() => undefined);
  }

  /** The embedding of a 224 × 224 RGB picture. Waits while the model loads; rejects with the reason if there is none. */
  async embed(rgb: Uint8Array, signal?: AbortSignal): Promise<Float32Array> {
    if (rgb.length !== PICTURE_BYTES) throw new RangeError(`CLIP takes ${PICTURE_BYTES} bytes, not ${rgb.length}.`);
    this.#onNeed?.();
    while (this.status.state === 'loading') {
      await unlessAborted(new Promise((resolve) => this.addEventListener('change', resolve, { once: true })), signal);
    }
    if (this.status.state !== 'ready') throw new Error(this.status.reason);
    return unlessAborted(this.#embedder!.embed(rgb, signal), signal);
  }

  #setStatus(status: ClipStatus): void {
    this.status = status;
    this.dispatchEvent(new Event('change'));
  }

  #reset(status: ClipStatus): AbortSignal {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    this.#embedder?.close();
    this.#embedder = undefined;
    this.environment = null;
    this.storageFault = null;
    this.#setStatus(status);
    return signal;
  }

  async #load(
    find: (signal: AbortSignal) => Promise<Weights | undefined>,
    { keep = false, status = PREPARING } = {},
  ): Promise<void> {
    const signal = this.#reset(status);
    const broke = (error: unknown) => {
      if (signal.aborted) return;
      this.#reset({ state: 'failed', reason: `CLIP could not be loaded: ${messageOf(error)} ${REMEDY}` });
    };
    const started = (environment: ClipEnvironment) => {
      this.environment = environment;
      this.#setStatus({ state: 'ready' });
    };
    try {
      const weights = await unlessAborted(find(signal), signal);
      this.#setStatus(weights ? PREPARING : ABSENT);
      if (!weights) return;
      const { Embedder } = await unlessAborted(import('./embedder.ts'), signal);
      const embedder = (this.#embedder = new Embedder(weights, this.options, { started, broke }));
      const identity = await embedder.open();
      // Kept before the model starts, so that a machine short of memory does not lose the download too.
      if (keep) await this.#keep(embedder);
      await embedder.start(identity);
    } catch (error) {
      broke(error);
    }
  }

  async #keep(embedder: Embedder): Promise<void> {
    try {
      embedder.weights = await storeWeights(embedder.weights);
    } catch (error) {
      this.storageFault = messageOf(error) || 'its storage is full';
    }
  }
}
