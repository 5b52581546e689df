// The command line's half that runs in the page. It uses the same scorer as the app.
import { LRUCache } from 'lru-cache';
import { ClipModel } from '../clip/model.ts';
import { dataUrlOf } from '../data-url.ts';
import type { BenchmarkOptions } from '../dataset/benchmark/options.ts';
import type { SavedPage } from '../dataset/curation/saved-pages.ts';
import { messageOf } from '../errors.ts';
import { hashOf } from '../hash.ts';
import type { FileStore, Reference } from '../intake/plan.ts';
import { usesClip } from '../metrics/index.ts';
import { findExport } from '../results/exports/index.ts';
import type { ClipEnvironment, Environment, PairResult, Results } from '../results/format.ts';
import { pairKey } from '../results/summary.ts';
import type { Store } from '../run/cache.ts';
import type { RunPlan } from '../run/run-plan.ts';
import { Scorer } from '../run/scorer.ts';
import type { Endpoints, Job } from './job.ts';
import { Outbox, type Report } from './outbox.ts';

/** Assets that many pages share are fetched once. */
const KEPT_FILES = 64;

function remoteFiles({ files, paths, listedFolders }: Endpoints): FileStore {
  const listed = new Set(paths);
  const recent = new LRUCache<string, Promise<Blob | undefined>>({
    max: KEPT_FILES,
    async memoMethod(path) {
      const response = await fetch(files + encodeURIComponent(path), { cache: 'no-store' });
      if (response.status === 500) throw new Error(await response.text());
      return response.status === 200 ? response.blob() : undefined;
    },
  });
  const mayExist = (path: string) => listed.has(path) || !listedFolders.some((folder) => path.startsWith(`${folder}/`));
  return { get: (path) => (mayExist(path) ? recent.memo(path) : undefined), keys: () => paths };
}

/** The command line's browser reaches no other host, and is replaced if a page stops it. */
const allowScripts = () => Promise.resolve(true);

/** The methods that take JSON and a `Report`, and return JSON. */
export type TaskName = 'score' | 'export' | 'benchmark' | 'curate' | 'placeholder';

export class PageDriver {
  readonly outbox = new Outbox();
  readonly clip: ClipModel;
  readonly files: FileStore;
  readonly scorer: Scorer;
  private readonly store?: Store;

  constructor(private readonly endpoints: Endpoints) {
    this.clip = new ClipModel({ threads: endpoints.clipThreads });
    this.files = remoteFiles(endpoints);
    this.store = endpoints.hasCache ? this.outbox.store : undefined;
    this.scorer = new Scorer({ clip: this.clip, askToRunScripts: allowScripts, store: this.store });
  }

  /** The task's news and its outcome go to the outbox. */
  begin(name: TaskName, input: unknown): void {
    const task = this[name] as (input: unknown, report: Report<unknown>) => Promise<unknown>;
    task
      .call(this, input, (news) => this.outbox.post({ kind: 'news', news }))
      .then(
        (value) => this.outbox.post({ kind: 'done', value }),
        (error: unknown) => this.outbox.post({ kind: 'failed', cause: messageOf(error) }),
      );
  }

  async score(job: Job, report: Report<PairResult>): Promise<Environment> {
    if (job.noWeights) this.clip.status = { state: 'absent', reason: job.noWeights };
    else if (this.clip.status.state === 'absent' && usesClip(job.settings.metrics)) await this.prepareClip();
    const done = new Set(job.done);
    let started = 0;
    await this.scorer.run(this.planOf(job), job.settings, {
      skip: (system, page) => done.has(pairKey({ system, page })) || (job.onlyOne === true && started++ > 0),
      onResult: (result) => report(job.details ? result : { ...result, details: undefined }),
    });
    return this.scorer.environment();
  }

  /** Writes an export that shows pictures of the pages. */
  async export(
    { job, id, results }: { job: Job; id: string; results: Results },
    onProgress: Report<number>,
  ): Promise<void> {
    const pages = { ...this.scorer.pages(this.planOf(job), job.settings), thumbnail: () => Promise.resolve(undefined) };
    await this.writeOut(await findExport(id)!.write(results, pages, { onProgress }));
  }

  async benchmark(
    { references, options }: { references: Reference[]; options: BenchmarkOptions },
    onProgress: Report<number>,
  ) {
    const { makeBenchmark } = await import('../dataset/benchmark/make.ts');
    const plan = { files: this.files, references };
    const { zip, pages, questions, problems } = await makeBenchmark(this.scorer, plan, options, { onProgress });
    await this.writeOut(zip);
    return { pages, questions, problems };
  }

  /** Pictures cross to the command line as `data:` URLs. */
  async curate({ page, mostTokens }: { page: SavedPage; mostTokens: number }) {
    const { curatePage } = await import('../dataset/curation/curate-page.ts');
    const { scorer, files } = this;
    const { testCase, ...outcome } = await curatePage(page, { scorer, files, mostTokens, mayRunOwnCode: allowScripts });
    const screenshot = testCase && (await dataUrlOf(testCase.screenshot));
    return { ...outcome, testCase: testCase && { ...testCase, screenshot: screenshot! } };
  }

  async placeholder(): Promise<string> {
    const { placeholderFile } = await import('../dataset/curation/curate-page.ts');
    return dataUrlOf(await placeholderFile());
  }

  /** Embeddings are kept under the model's hash, so the cache is of use only once that is known. */
  private async prepareClip(): Promise<void> {
    if (!this.store) return void this.clip.findLocal();
    const key = await hashOf(LIKENESS_VERSION, this.endpoints.weightsStamp);
    const known = (await this.store.get(key)) as ClipEnvironment | undefined;
    if (known) return this.clip.findLocalWhenNeeded(known);
    await this.clip.findLocal();
    if (this.clip.environment) await this.store.set(key, this.clip.environment);
  }

  private async writeOut(file: Blob): Promise<void> {
    const response = await fetch(this.endpoints.out, { method: 'PUT', body: file });
    if (!response.ok) throw new Error(await response.text());
  }

  private planOf({ references, systems }: Job): RunPlan {
    const mapped = systems.map(({ name, candidates }) => ({ name, candidates: new Map(candidates) }));
    return { references, systems: mapped, files: this.files };
  }
}

declare global {
  interface Window {
    /** How the command line gets at the scorer in the built page. */
    likeness: () => Promise<typeof import('./page-driver.ts')>;
  }
}
