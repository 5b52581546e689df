import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Batch, BatchOptions } from '../../dataset/prompts/batch.ts';
import { isRevision, METHODS, OUTPUT_RULES, type Method } from '../../dataset/prompts/methods.ts';
import type { Plan } from '../../intake/plan.ts';
import type { SavedRun } from '../../results/store.ts';
import { DEFAULT_SETTINGS } from '../../run/settings.ts';
import { numberField, option } from '../method/fields.ts';
import { handOver } from '../method/hand-over.ts';
import '../likeness-file-drop.ts';
import type { FilesEvent } from '../likeness-file-drop.ts';
import { methodStyles } from '../method/method-styles.ts';
import { RunChoosingScreen } from '../method/run-choosing-screen.ts';
import { Work, type WorkOptions } from '../work.ts';
import { formatCount } from '../format.ts';
import { choice, valueOf } from '../controls.ts';
import { runState } from '../run-notices.ts';
import { linkTo } from '../screen.ts';
import './likeness-batch.ts';
import './likeness-rounds.ts';

/** Requests for a model out, its replies in. */
@customElement('likeness-prompt-screen')
export class LikenessPromptScreen extends RunChoosingScreen {
  static override styles = [
    methodStyles,
    css`textarea { width: 100%; font-size: 0.9rem; resize: vertical; }
      [role='alert'] { position: sticky; top: 0.5rem; z-index: 1; }`,
  ];

  /** Used while no run is chosen. */
  @state() private testSet?: Plan;
  @state() private options: BatchOptions = { method: 'direct', model: '', rules: OUTPUT_RULES };
  @state() private revised?: string;
  @state() private batch?: Batch;
  /** What the last drop of replies held. */
  @state() private received?: Pick<Plan, 'systems' | 'problems' | 'unpaired'>;
  readonly #work = new Work(this);

  override connectedCallback(): void {
    super.connectedCallback();
    const { testSet } = handOver;
    handOver.testSet = undefined;
    if (testSet) this.attempt(() => this.#useTestSet(Promise.resolve(testSet)));
  }

  protected override firstRun(): SavedRun | undefined {
    return undefined;
  }

  protected override chooseRun(id: string): void {
    if (id !== (this.session?.run.id ?? '')) this.batch = this.received = undefined;
    super.chooseRun(id);
  }

  get #pages(): Plan | undefined {
    return this.session ? this.session.plans[0] : this.testSet;
  }

  /** Those whose pages are at hand. */
  get #systems(): string[] {
    return this.session?.plans.flatMap(({ systems }) => systems.map(({ name }) => name)) ?? [];
  }

  get #revised(): string | undefined {
    return this.#systems.find((system) => system === this.revised) ?? this.#systems.at(-1);
  }

  #change(change: Partial<BatchOptions>): void {
    this.options = { ...this.options, ...change };
  }

  async #useTestSet(arrival: FilesEvent['detail']): Promise<void> {
    const { readReferences } = await import('../../intake/read-references.ts');
    const plan = await readReferences(await arrival);
    const [problem] = plan.problems;
    if (plan.references.length === 0)
      throw new Error(
        problem ? `${problem.path}: ${problem.cause}` : 'There is no page or screenshot in what you gave.',
      );
    this.chooseRun('');
    [this.testSet, this.batch] = [plan, undefined];
  }

  async #makeRequests({ files, references }: Plan, work: WorkOptions): Promise<void> {
    const { session } = this;
    const options = { ...this.options, model: this.options.model.trim() };
    const earlier = isRevision(options.method)
      ? { system: this.#revised!, results: session!.results, pages: session!.pages! }
      : undefined;
    this.batch = undefined;
    const [{ buildBatch }, scorer] = await Promise.all([
      import('../../dataset/prompts/batch.ts'),
      this.workspace.scorer(),
    ]);
    const settings = session?.run.settings ?? DEFAULT_SETTINGS;
    this.batch = await buildBatch({ files, references, scorer, settings, earlier }, options, work);
  }

  async #scoreReplies(arrival: FilesEvent['detail']): Promise<void> {
    const [pages, run] = [this.#pages, this.session?.run];
    if (!pages) throw new Error('First choose the pages that these replies are for.');
    const { planForReplies } = await import('../../dataset/prompts/replies.ts');
    const plan = await planForReplies(await arrival, pages);
    if (run) (await this.workspace.open(run.id)).addSystems(plan);
    else this.chooseRun(this.workspace.startRun([plan], DEFAULT_SETTINGS).run.id);
    [this.received, this.revised] = [plan, undefined];
  }

  /** Why requests cannot be made yet. */
  get #obstacle(): string | undefined {
    if (!this.#pages) return 'Choose the pages first.';
    if (isRevision(this.options.method) && !this.#revised) return 'A revision needs a run with an earlier attempt.';
    if (isRevision(this.options.method) && this.session?.activity !== 'idle') return 'Wait until the run is scored.';
    return this.options.model.trim() ? undefined : 'Name the model.';
  }

  #renderPages() {
    const pages = this.#pages;
    const useTestSet = ({ detail }: FilesEvent) => this.attempt(() => this.#useTestSet(detail));
    return html`<section class="card stack">
      <h2>1. Pages</h2>
      <div class="toolbar">${this.renderRunChoice('None: start from a test set')}</div>
      <likeness-file-drop folders label="a test set" ?hidden=${Boolean(this.session)} @files=${useTestSet}
        hint="Reference pages or screenshots, loose or in a folder or a zip."></likeness-file-drop>
      <p role="status" ?hidden=${!pages && !this.session}>
        ${pages ? `${formatCount(pages.references.length, 'page')} to ask for.` : 'This run was imported, and has no pages.'}
      </p>
    </section>`;
  }

  #renderRequests() {
    const { method, model, rules, mostTokens, temperature } = this.options;
    const methods = Object.entries(METHODS).map(([id, { label, explanation }]) =>
      option({ label, hint: explanation, group: 'method' }, id === method, () =>
        this.#change({ method: id as Method }),
      ),
    );
    const [obstacle, revised] = [this.#obstacle, this.#revised];
    const make = () =>
      this.attempt(() => this.#work.run('Writing requests', (work) => this.#makeRequests(this.#pages!, work)));
    return html`<section class="card stack">
      <h2>2. Requests</h2>
      <fieldset class="options"><legend class="visually-hidden">Method</legend>${methods}</fieldset>
      <div class="toolbar">
        <label class="field"><span>Model</span>
          <input .value=${model} placeholder="As the server names it" spellcheck="false"
            @input=${(event: Event) => this.#change({ model: valueOf(event) })} />
        </label>
        ${isRevision(method) && revised ? choice('Revise', this.#systems, revised, (system) => (this.revised = system)) : nothing}
      </div>
      <details>
        <summary>Length, temperature and rules</summary>
        <div class="toolbar">
          ${numberField('Most tokens', { min: 1, max: 1_000_000, empty: 'default' }, mostTokens, (most) => this.#change({ mostTokens: most }))}
          ${numberField('Temperature', { min: 0, max: 2, step: 0.1, empty: 'default' }, temperature, (value) => this.#change({ temperature: value }))}
        </div>
        <textarea rows="6" aria-label="Rules that end each request" .value=${rules}
          @input=${(event: Event) => this.#change({ rules: valueOf(event) })}></textarea>
      </details>
      <div class="row">
        <button class="primary" ?disabled=${Boolean(obstacle)} @click=${make}>Make requests</button>
        <span class="hint">${obstacle}</span>
      </div>
      ${this.#work.render()} ${this.batch && html`<likeness-batch .batch=${this.batch}></likeness-batch>`}
    </section>`;
  }

  #renderReceived({ systems, problems, unpaired }: Pick<Plan, 'systems' | 'problems' | 'unpaired'>) {
    const total = this.#pages?.references.length ?? 0;
    const lines = systems.map(({ name, candidates }) => {
      const sources = [...candidates.values()];
      const counts = {
        failed: sources.filter(({ error }) => error).length,
        'cut off': sources.filter(({ notes }) => notes?.length).length,
        missing: total - sources.length,
      };
      const troubles = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `, ${count} ${what}` : []));
      return html`<li><b>${name}</b>: ${sources.length - counts.failed} answered${troubles}</li>`;
    });
    const unused = problems.length + unpaired.length;
    return html`<ul class="plain">${lines}</ul>
      <p class="notice warn" ?hidden=${unused === 0}>Lines or files that could not be used: ${unused}. The run lists them.</p>`;
  }

  #renderReplies() {
    const { session } = this;
    const scoreReplies = ({ detail }: FilesEvent) => this.attempt(() => this.#scoreReplies(detail));
    return html`<section class="card stack">
      <h2>3. Replies</h2>
      <likeness-file-drop label="the batch’s output" @files=${scoreReplies}
        hint="All of its output and error files at once. They are scored as a new system."></likeness-file-drop>
      ${this.received && this.#renderReceived(this.received)}
      ${
        session &&
        html`<p class="row spread">
          <span><span role="status" id="state">${runState(session)}</span>: ${session.progress.done} of ${formatCount(session.progress.total, 'pair')}</span>
          <a href=${linkTo('run', session.run.id)}>See the scores</a>
        </p>`
      }
    </section>`;
  }

  protected override render() {
    return html`<div class="stack">
      <div class="intro">
        <h1>Prompt a model</h1>
        <p class="muted">
          Write a request for each page into a batch file, run it where you like, and drop the output here to score it.
          Likeness itself sends nothing.
        </p>
      </div>
      ${this.renderOutcome()} ${this.#renderPages()}
      <div class="columns">${this.#renderRequests()} ${this.#renderReplies()}</div>
      ${this.session && html`<likeness-rounds .results=${this.session.results}></likeness-rounds>`}
    </div>`;
  }
}
