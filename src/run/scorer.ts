import type { ClipModel } from '../clip/model.ts';
import type { PageSource } from '../intake/plan.ts';
import { KernelPool } from '../kernels/pool.ts';
import type { CapturedPage, Measured } from '../metrics/metric.ts';
import { Renderer, type ShownPage } from '../render/renderer.ts';
import { scriptRisk } from '../render/scripts/confinement.ts';
import type { Environment, PairResult } from '../results/format.ts';
import { chosenScores } from '../results/summary.ts';
import { Cache, type Store } from './cache.ts';
import { Captures, type PageRequest } from './captures.ts';
import { Embeddings } from './embeddings.ts';
import { Measurement, unscoredResult } from './measure.ts';
import type { PageAccess, PageId } from './page-access.ts';
import { PlanPages } from './pages.ts';
import { ReferencePairs } from './pairs.ts';
import type { RunPlan } from './run-plan.ts';
import type { Settings } from './settings.ts';

const KEPT_PIXEL_SCORES = 12_000;

export interface ScorerOptions {
  clip: ClipModel;
  /** Asked once, where the browser cannot confine pages' scripts or survive their loops. Without it they do not run there. */
  askToRunScripts?: (risk: string) => Promise<boolean>;
  /** Keeps captures, embeddings and pixel scores beyond this page's life. */
  store?: Store;
}

export interface RunOptions {
  signal?: AbortSignal;
  skip?: (system: string, page: string) => boolean;
  /** Called once for each pair, and once before that if its CLIP scores are still pending. */
  onResult(result: PairResult): void;
  onThumbnail?(id: PageId, picture: Blob): void;
}

interface Run extends RunOptions {
  signal: AbortSignal;
  settings: Settings;
}

/** Scores plans. Pages are drawn on this thread while workers find and match blocks, and CLIP follows behind. */
export class Scorer {
  readonly kernels = new KernelPool();
  private readonly captures: Captures;
  private readonly embeddings: Embeddings;
  private readonly fromPixels: Cache<Measured>;
  private scriptsAllowed?: Promise<boolean>;

  constructor(private readonly options: ScorerOptions) {
    const renderer = new Renderer(this.kernels, () => (this.scriptsAllowed ??= this.decideOnScripts()));
    this.captures = new Captures(renderer, this.kernels, options.store);
    this.embeddings = new Embeddings(options.clip, options.store);
    this.fromPixels = new Cache(KEPT_PIXEL_SCORES, options.store);
    this.kernels.warmUp();
  }

  /** Rejects only when cancelled: a page that fails gives a result that says so. */
  async run(plan: RunPlan, settings: Settings, options: RunOptions): Promise<void> {
    const run: Run = { ...options, settings, signal: options.signal ?? new AbortController().signal };
    // Enough pairs at once to keep every worker fed, and few enough to bound the pixels in memory.
    const pairsAtOnce = Math.min(this.kernels.size + 1, 8);
    const queue = this.pairsOf(plan, run);
    const awaitingClip: Promise<void>[] = [];
    const takePairs = async () => {
      for (const { id, pairs, source } of queue) {
        const measurement = await this.score(id, pairs, source, run);
        if (measurement?.awaitsClip) awaitingClip.push(this.reportWhenFinished(measurement, run));
      }
    };
    await Promise.all(Array.from({ length: pairsAtOnce }, takePairs));
    await Promise.all(awaitingClip);
    run.signal.throwIfAborted();
  }

  pages(plan: RunPlan, settings: Settings): Omit<PageAccess, 'thumbnail'> {
    const { picture, source, clipInputs, rescore } = new PlanPages(this.captures, this.kernels, plan, settings);
    return { picture, source, clipInputs, rescore };
  }

  /** Lays one page out as for scoring, and lends it to `use`. Scoring waits until `use` is done. */
  examine<T>(page: Omit<PageRequest, 'side' | 'scale'>, use: (shown: ShownPage) => Promise<T>): Promise<T> {
    return this.captures.examine({ ...page, side: 'reference' }, use);
  }

  environment(): Environment {
    const clip = this.options.clip.environment;
    return { likeness: LIKENESS_VERSION, browser: navigator.userAgent, deviceScale: devicePixelRatio, clip };
  }

  /** Reference by reference, so that each is drawn once and its pixels can go before long. */
  private *pairsOf(plan: RunPlan, { settings, signal, skip }: Run) {
    for (const reference of plan.references) {
      const pairs = new ReferencePairs(this.captures, plan.files, reference, settings, signal);
      for (const { name: system, candidates } of plan.systems) {
        const { page } = reference;
        if (!skip?.(system, page)) yield { id: { system, page }, pairs, source: candidates.get(page) };
      }
    }
  }

  private async score(
    id: { system: string; page: string },
    pairs: ReferencePairs,
    source: PageSource | undefined,
    run: Run,
  ) {
    const keys = chosenScores(run.settings);
    const report = (result: PairResult) => {
      run.signal.throwIfAborted();
      run.onResult(result);
    };
    run.signal.throwIfAborted();
    const captured = source ? await pairs.capture(source) : { failure: await pairs.referenceFailure() };
    if ('failure' in captured) {
      report(unscoredResult(id, keys, captured.failure, pairs.reference.source.form === 'picture'));
      return undefined;
    }

    const pair = { ...captured, kernels: this.kernels, signal: run.signal };
    const measurement = new Measurement(id, keys, pair, captured.notes);
    await Promise.all([
      measurement.measureDirectly(pair, this.fromPixels, this.embeddings.obstacle),
      this.sendThumbnail({ ...id, system: null }, pair.reference, run),
      this.sendThumbnail(id, pair.candidate, run),
    ]);
    report(measurement.result());
    await measurement.queueEmbeddings(pair, this.embeddings, run.signal);
    return measurement;
  }

  private async reportWhenFinished(measurement: Measurement, run: Run): Promise<void> {
    await measurement.finished();
    if (!run.signal.aborted) run.onResult(measurement.result());
  }

  private async sendThumbnail(id: PageId, page: CapturedPage, run: Run): Promise<void> {
    if (!run.onThumbnail) return;
    // A result is worth having without its thumbnail.
    const picture = await this.captures.thumbnailOf(page).catch(() => undefined);
    if (picture) run.onThumbnail(id, picture);
  }

  private async decideOnScripts(): Promise<boolean> {
    const risk = await scriptRisk();
    return !risk || ((await this.options.askToRunScripts?.(risk)) ?? false);
  }
}
