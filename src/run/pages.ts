import { SIDE as CLIP_SIDE } from '../clip/pixel-values.ts';
import { readPage } from '../intake/read-page.ts';
import type { KernelPool } from '../kernels/pool.ts';
import { blockScores, clip } from '../metrics/design2code.ts';
import type { ClipPicture } from '../metrics/metric.ts';
import { coarse } from '../metrics/screenshot.ts';
import { DrawError } from '../render/canvas.ts';
import type { Pixels } from '../render/capture.ts';
import type { Captures } from './captures.ts';
import { Measurement, unscoredResult } from './measure.ts';
import type { PageAccess, PageId, Rescored } from './page-access.ts';
import { otherRasteriser, ReferencePairs } from './pairs.ts';
import type { RunPlan } from './run-plan.ts';
import type { Settings } from './settings.ts';

/** Draws a plan's pages again for the views, which is cheaper than storing a picture of each. */
export class PlanPages implements Omit<PageAccess, 'thumbnail'> {
  constructor(
    private readonly captures: Captures,
    private readonly kernels: KernelPool,
    private readonly plan: RunPlan,
    private readonly settings: Settings,
  ) {}

  picture = async (id: PageId, signal?: AbortSignal): Promise<Blob> => {
    const pairs = this.pairsOf(id.page, signal);
    const side = id.system === null ? 'reference' : 'candidate';
    const pixels = await this.captures.draw(pairs.request(side, this.sourceOf(id))).catch((error: unknown) => {
      if (!(error instanceof DrawError)) throw error;
      return this.captures.draw(pairs.request(side, this.sourceOf(id), otherRasteriser(this.settings.rasteriser)));
    });
    return this.encode(pixels);
  };

  source = async (id: PageId): Promise<string> => (await readPage(this.plan.files, this.sourceOf(id))).html;

  clipInputs = async (page: string, system: string, signal?: AbortSignal) => {
    const captured = await this.pairsOf(page, signal).capture(this.sourceOf({ page, system }));
    if ('failure' in captured) throw new Error(captured.failure.cause);
    const metric = captured.reference.rasteriser && captured.candidate.rasteriser ? clip : coarse;
    const [reference, candidate] = await metric.pictures({ ...captured, kernels: this.kernels, signal });
    return { reference: await this.encodeClipPicture(reference), candidate: await this.encodeClipPicture(candidate) };
  };

  rescore = async (page: string, system: string, html: string, signal?: AbortSignal): Promise<Rescored> => {
    const id = { system, page };
    const path = this.candidateOf(id)?.path ?? this.sourceOf({ page, system: null }).path;
    const captured = await this.pairsOf(page, signal).capture({ path, form: 'html' }, html);
    if ('failure' in captured) return { result: unscoredResult(id, blockScores.keys, captured.failure) };
    const pair = { ...captured, kernels: this.kernels };
    const measurement = new Measurement(id, blockScores.keys, pair, captured.notes);
    const [picture] = await Promise.all([
      pair.candidate.usePixels((pixels) => this.encode(pixels)),
      measurement.measureDirectly(pair),
    ]);
    signal?.throwIfAborted();
    return { result: measurement.result(), picture };
  };

  private referenceOf(page: string) {
    const reference = this.plan.references.find((entry) => entry.page === page);
    if (!reference) throw new Error(`This run has no page ${page}.`);
    return reference;
  }

  private candidateOf({ page, system }: PageId) {
    return this.plan.systems.find(({ name }) => name === system)?.candidates.get(page);
  }

  private sourceOf(id: PageId) {
    const source = id.system === null ? this.referenceOf(id.page).source : this.candidateOf(id);
    if (!source) throw new Error(`${id.system} has no page for ${id.page}.`);
    return source;
  }

  private pairsOf(page: string, signal?: AbortSignal): ReferencePairs {
    return new ReferencePairs(this.captures, this.plan.files, this.referenceOf(page), this.settings, signal);
  }

  private encode(pixels: Pixels): Promise<Blob> {
    return this.kernels.run('encode', [pixels, 'picture'], { lend: [pixels] });
  }

  private async encodeClipPicture(picture: ClipPicture): Promise<Blob> {
    const rgb = await picture.make();
    const data = new Uint8ClampedArray(CLIP_SIDE * CLIP_SIDE * 4).fill(255);
    for (let index = 0; index < rgb.length; index++) data[index + Math.floor(index / 3)] = rgb[index]!;
    return this.encode({ width: CLIP_SIDE, height: CLIP_SIDE, data });
  }
}
