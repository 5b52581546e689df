import pLimit from 'p-limit';
import { messageOf } from '../errors.ts';
import type { KernelPool } from '../kernels/pool.ts';
import { LIMITS } from '../limits.ts';
import { nextTask } from '../next-task.ts';
import { once } from '../once.ts';
import type { Settings } from '../run/settings.ts';
import type { Assets } from './assets/assets.ts';
import { DrawError } from './canvas.ts';
import type { Block, Capture, Pixels, Size } from './capture.ts';
import { parsePage } from './parse.ts';
import { preparePage, type PreparedPage } from './prepare.ts';
import { RASTERISERS, type Draw } from './rasteriser.ts';
import { reclaimMemory } from './reclaim-memory.ts';
import { mayHaveLooped, parseAsPaper } from './repetition.ts';
import { Stage } from './stage.ts';
import type { PageText } from './tint.ts';

const loadStructure = once(() => import('./structure/index.ts'));
const loadPortableFonts = once(() => import('./portable-fonts.ts'));

/** Reclaiming stops the thread for several full collections, so it is done seldom. */
const PAGES_BETWEEN_RECLAIMS = 200;

export interface RenderJob {
  html: string;
  assets: Assets;
  settings: Settings;
  /** Apply the `paper` protocol's clean-up. */
  cleanUp: boolean;
  /** Gather the capture's `structure` too. */
  withStructure: boolean;
  signal?: AbortSignal;
}

export interface Rendering {
  capture: Omit<Capture, 'key'>;
  pixels: Pixels;
  scriptsRefused: boolean;
}

/** A page while it is on the stage. Nothing else is drawn meanwhile. */
export interface ShownPage {
  stage: Stage;
  size: Size;
  draw: Draw;
}

interface TintRound {
  first: Pixels;
  second: Pixels;
  texts: PageText[];
}

/** Turns HTML into pixels and blocks. */
export class Renderer {
  private readonly stages = new Map<string, Stage>();
  private readonly oneOnStage = pLimit(1);
  private pagesShown = 0;

  constructor(
    private readonly kernels: KernelPool,
    private readonly mayRunOwnCode: () => Promise<boolean>,
  ) {}

  async render(job: RenderJob): Promise<Rendering> {
    const { html, settings, cleanUp } = job;
    const suspect = mayHaveLooped(html);
    const cut = cleanUp || suspect ? await this.kernels.run('repetitionCut', [html]) : null;
    const prepared = await this.prepare(job, cut);
    const { texts, complexity, notes, scriptsRefused } = prepared;
    if (cleanUp && cut !== null)
      notes.push(`The paper protocol cut the source after ${cut} of ${html.length} characters.`);

    const [pixels, rounds, structure] = await this.onStage(prepared, job, async ({ stage, draw }) => {
      const found = job.withStructure ? (await loadStructure()).structureOf(stage, html) : undefined;
      const plain = await draw();
      const copies: TintRound[] = [];
      for (const round of new Set(texts.map((text) => text.round))) {
        const [first, second] = [await draw({ round, second: false }), await draw({ round, second: true })];
        copies.push({ first, second, texts: texts.filter((text) => text.round === round) });
      }
      return [plain, copies, found] as const;
    });
    const blocks = await this.findBlocks(pixels, rounds);
    const { width, height } = pixels;
    const looped = !cleanUp && suspect && cut !== null;
    const capture = { width, height, blocks, rasteriser: settings.rasteriser, complexity, structure, looped, notes };
    return { capture, pixels, scriptsRefused };
  }

  /** Lays the page out and lends it to `use`, without finding its blocks. */
  async examine<T>(job: RenderJob, use: (shown: ShownPage) => Promise<T>): Promise<T> {
    const cut = job.cleanUp ? await this.kernels.run('repetitionCut', [job.html]) : null;
    return this.onStage(await this.prepare(job, cut), job, use);
  }

  private prepare(job: RenderJob, cut: number | null): Promise<PreparedPage> {
    const source = job.cleanUp ? parseAsPaper(job.html, cut) : parsePage(job.html);
    return preparePage(source, { ...job, viewport: this.stageFor(job.settings), mayRunOwnCode: this.mayRunOwnCode });
  }

  private stageFor({ viewportWidth }: Settings): Stage {
    // Zooming the app changes the scale that a frame has to undo.
    const id = `${viewportWidth} ${devicePixelRatio}`;
    if (!this.stages.has(id)) this.stages.set(id, new Stage(viewportWidth));
    return this.stages.get(id)!;
  }

  private onStage<T>(
    { page }: PreparedPage,
    { settings, signal }: RenderJob,
    use: (shown: ShownPage) => Promise<T>,
  ): Promise<T> {
    return this.oneOnStage(async () => {
      if (++this.pagesShown % PAGES_BETWEEN_RECLAIMS === 0) reclaimMemory();
      await nextTask();
      signal?.throwIfAborted();
      const { rasterise } = await RASTERISERS[settings.rasteriser]();
      const stage = this.stageFor(settings);
      try {
        await stage.show(page);
        if (settings.fonts === 'portable') await (await loadPortableFonts()).usePortableFonts(stage);
        const size = stage.size();
        let paint: Draw | undefined;
        const draw: Draw = async (copy) => {
          try {
            return await (paint ??= rasterise(stage, size))(copy);
          } catch (cause) {
            throw new DrawError(`It could not be drawn: ${messageOf(cause)}`, { cause });
          }
        };
        return await use({ stage, size, draw });
      } finally {
        stage.clear();
      }
    });
  }

  private async findBlocks(plain: Pixels, rounds: TintRound[]): Promise<Block[]> {
    const blocks: Block[] = [];
    for (const round of rounds) {
      const transfer = [round.first.data.buffer, round.second.data.buffer];
      blocks.push(...(await this.kernels.run('findBlocks', [{ plain, ...round }], { transfer, lend: [plain] })));
    }
    const count = new Set(blocks.map(({ box }) => box.join())).size;
    if (count > LIMITS.blocks) throw new Error(`It has ${count} blocks of text; the limit is ${LIMITS.blocks}.`);
    return blocks;
  }
}
