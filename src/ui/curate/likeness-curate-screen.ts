import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { headlineScore } from '../../analysis/result-index.ts';
import {
  filesOfSet,
  hardest,
  hardnessByDifficulty,
  hardnessByScore,
  markDuplicates,
  MEASURES,
  MOST_TOKENS,
  sortOut,
  statisticsOf,
  type KeptPage,
  type Outcome,
} from '../../dataset/curation/test-set.ts';
import type { ScoreKey } from '../../metrics/catalog.ts';
import { scriptRisk } from '../../render/scripts/confinement.ts';
import { download } from '../download.ts';
import { formatCount } from '../format.ts';
import { ask } from '../likeness-question.ts';
import { choice } from '../controls.ts';
import { scoreChoice } from '../results/controls.ts';
import { linkTo } from '../screen.ts';
import { numberField, numberTable, toggled } from '../method/fields.ts';
import { handOver } from '../method/hand-over.ts';
import './likeness-curated-pages.ts';
import '../likeness-file-drop.ts';
import type { FilesEvent } from '../likeness-file-drop.ts';
import { methodStyles } from '../method/method-styles.ts';
import { RunChoosingScreen } from '../method/run-choosing-screen.ts';
import { Work, type WorkOptions } from '../work.ts';

const SUBSETS = [
  ['all', 'All pages'],
  ['difficulty', 'The most complex'],
  ['scores', 'The lowest scoring'],
] as const;
/** Design2Code-HARD has 80 of the test set's 484 pages. */
const USUAL_HARD_SHARE = 80 / 484;

async function askToRunScripts(): Promise<boolean> {
  const risk = await scriptRisk();
  const text = `${risk}\n\nRun them only if you trust these pages. Otherwise the test set lacks what their scripts would show.`;
  return !risk || ask({ title: 'Run these pages’ scripts?', text, yes: 'Run scripts', no: 'Curate without them' });
}

/** Saved pages in, a stand-alone test set out. */
@customElement('likeness-curate-screen')
export class LikenessCurateScreen extends RunChoosingScreen {
  static override styles = methodStyles;

  @state() private outcomes: Outcome[] = [];
  @state() private keptAnyway = new Set<string>();
  @state() private mostTokens?: number;
  @state() private subset: (typeof SUBSETS)[number][0] = 'all';
  @state() private subsetSize?: number;
  @state() private score?: ScoreKey;
  readonly #work = new Work(this);

  async #curate(arrival: FilesEvent['detail'], { signal, onProgress }: WorkOptions): Promise<void> {
    const [given, { findSavedPages }, { curatePage }, scorer] = await Promise.all([
      arrival,
      import('../../dataset/curation/saved-pages.ts'),
      import('../../dataset/curation/curate-page.ts'),
      this.workspace.scorer(),
    ]);
    const takenIds = this.outcomes.flatMap(({ id, testCase }) => (testCase ? id : []));
    const { files, pages, unusable } = await findSavedPages(given, { takenIds });
    if (pages.length + unusable.length === 0) throw new Error('There is no HTML or MHTML page in what you gave.');
    let allowed: Promise<boolean> | undefined;
    const mayRunOwnCode = () => (allowed ??= askToRunScripts());
    const options = { scorer, files, signal, mayRunOwnCode, mostTokens: this.mostTokens ?? MOST_TOKENS };
    // A page that gave no test case gets another try under the same name.
    const add = (outcome: Outcome) =>
      (this.outcomes = [...this.outcomes.filter(({ id }) => id !== outcome.id), outcome]);
    unusable.forEach(add);
    for (const [index, page] of pages.entries()) {
      onProgress(index, pages.length);
      add(await curatePage(page, options));
      signal.throwIfAborted();
    }
  }

  async #clear(): Promise<void> {
    const text = 'The curated pages will be removed from this screen. Your own files stay.';
    if (await ask({ title: 'Start again?', text, yes: 'Clear', danger: true }))
      [this.outcomes, this.keptAnyway] = [[], new Set()];
  }

  #usualSize(usable: KeptPage[]): number {
    return Math.ceil(usable.length * USUAL_HARD_SHARE);
  }

  #subsetOf(usable: KeptPage[]): KeptPage[] {
    const size = this.subsetSize ?? this.#usualSize(usable);
    if (this.subset === 'all') return usable;
    if (this.subset === 'difficulty') return hardest(usable, hardnessByDifficulty(usable), size);
    const results = this.session?.results;
    return results ? hardest(usable, hardnessByScore(results, this.score ?? headlineScore(results)), size) : [];
  }

  async #filesOf(pages: KeptPage[], rejected: Outcome[]): Promise<Map<string, Blob>> {
    const { placeholderFile } = await import('../../dataset/curation/curate-page.ts');
    return filesOfSet(pages, rejected, await placeholderFile());
  }

  async #download(pages: KeptPage[], rejected: Outcome[]): Promise<void> {
    const { zipOf } = await import('../../zip-of.ts');
    download(
      await zipOf(await this.#filesOf(pages, rejected)),
      this.subset === 'all' ? 'test-set.zip' : 'test-set-hard.zip',
    );
  }

  async #goToPrompt(pages: KeptPage[]): Promise<void> {
    handOver.testSet = await this.#filesOf(pages, []);
    location.hash = linkTo('prompt');
  }

  #renderSubsetChoice(usable: KeptPage[], chosen: KeptPage[]) {
    const range = { min: 1, max: Math.max(usable.length, 1), empty: String(this.#usualSize(usable)) };
    const results = this.subset === 'scores' ? this.session?.results : undefined;
    const hints = {
      all: '',
      difficulty: 'Pages are ranked by tags, unique tags and depth, and the three ranks are averaged.',
      scores:
        chosen.length > 0
          ? 'Pages are ranked by their score in that run, averaged over its systems.'
          : 'Choose a run that has scored pages with these names.',
    };
    return html`<div class="toolbar">
        ${choice('Include', SUBSETS, this.subset, (subset) => (this.subset = subset))}
        ${this.subset === 'all' ? nothing : numberField('How many', range, this.subsetSize, (size) => (this.subsetSize = size))}
        ${this.subset === 'scores' ? this.renderRunChoice() : nothing}
        ${results && scoreChoice(results, this.score ?? headlineScore(results), (key) => (this.score = key))}
      </div>
      <p class="hint" ?hidden=${this.subset === 'all'}>${hints[this.subset]}</p>`;
  }

  #renderStatistics(pages: KeptPage[]) {
    const { tagKinds, measures } = statisticsOf(pages);
    const rows = measures.map(({ measure, mean, deviation, least, median, most }) => [
      MEASURES[measure],
      ...[mean, deviation, least, median, most].map(
        (value) => value?.toLocaleString('en', { maximumFractionDigits: 0 }) ?? '–',
      ),
    ]);
    return html`${numberTable('Statistics', ['Per page', 'Mean', 'Std. dev.', 'Least', 'Median', 'Most'], rows)}
      <p class="hint">The set uses ${formatCount(tagKinds, 'kind')} of tag. Tokens are GPT-2’s, and height is in pixels.</p>`;
  }

  #renderList(label: string, pages: Outcome[], kept: boolean) {
    const keep = ({ id }: Outcome, isKept: boolean) => (this.keptAnyway = toggled(this.keptAnyway, id, isKept));
    return html`<section class="stack" ?hidden=${pages.length === 0}>
      <h2>${label} (${pages.length})</h2>
      <likeness-curated-pages label=${label} .pages=${pages} ?kept=${kept} .keep=${keep}></likeness-curated-pages>
    </section>`;
  }

  #renderSet() {
    const { usable, rejected } = sortOut(markDuplicates(this.outcomes), ({ id }) => this.keptAnyway.has(id));
    const chosen = this.#subsetOf(usable);
    const isUnready = this.#work.busy || chosen.length === 0;
    return html`<section class="card stack">
        <div class="row spread">
          <h2>Test set of ${formatCount(chosen.length, 'page')}</h2>
          <button class="quiet" ?disabled=${this.#work.busy} @click=${() => this.attempt(() => this.#clear())}>Clear</button>
          <button ?disabled=${isUnready} @click=${() => this.attempt(() => this.#goToPrompt(chosen))}>Prompt with it</button>
          <button class="primary" ?disabled=${isUnready} @click=${() => this.attempt(() => this.#download(chosen, rejected))}>
            Download the test set
          </button>
        </div>
        ${this.#renderSubsetChoice(usable, chosen)} ${chosen.length > 0 ? this.#renderStatistics(chosen) : nothing}
      </section>
      ${this.#renderList('Rejected', rejected, false)} ${this.#renderList('In the set', chosen, true)}`;
  }

  protected override render() {
    const curate = ({ detail }: FilesEvent) =>
      this.attempt(() => this.#work.run('Curating pages', (options) => this.#curate(detail, options)));
    const limit = { min: 1, max: 100_000_000, empty: String(MOST_TOKENS) };
    return html`<div class="stack">
      <div class="intro">
        <h1>Curate a test set</h1>
        <p class="muted">
          Each saved page becomes one file that loads nothing: its CSS inlined, scripts and outside links removed, and
          every image replaced by a blue placeholder.
        </p>
      </div>
      <div class="card stack">
        <likeness-file-drop folders label="saved pages" ?hidden=${this.#work.busy} style="--drop-padding: ${this.outcomes.length > 0 ? 1 : 3}rem"
          hint="HTML files with their folders of files, MHTML files, or zips and folders of either." @files=${curate}></likeness-file-drop>
        <div class="toolbar">
          ${numberField('Most tokens', limit, this.mostTokens, (most) => (this.mostTokens = most))}
          <p class="hint">Longer pages in the next drop are rejected.</p>
        </div>
        ${this.#work.render()}
      </div>
      ${this.renderOutcome()} ${this.outcomes.length > 0 ? this.#renderSet() : nothing}
    </div>`;
  }
}
