import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { BlockSet } from '../../analysis/block-rows.ts';
import { indexResults } from '../../analysis/result-index.ts';
import { messageOf } from '../../errors.ts';
import type { Matching } from '../../metrics/matching.ts';
import type { PairResult } from '../../results/format.ts';
import { chosenScores } from '../../results/summary.ts';
import { choice } from '../controls.ts';
import { emit, type PairLink, type ViewEvent } from './events.ts';
import './likeness-pair-pictures.ts';
import type { LikenessPairPictures } from './likeness-pair-pictures.ts';
import './likeness-score-cards.ts';
import './likeness-tabs.ts';
import { LiveEdits } from './live-edits.ts';
import type { Sheet } from './page-sheet.ts';
import { PAIR_PANELS, type PairContext } from './pair-panels.ts';
import { RunView } from './run-view.ts';
import { viewStyles } from './view-styles.ts';

type Axis = 'page' | 'system';

const STEP_KEYS: Record<string, [Axis, by: number]> = {
  j: ['page', 1],
  k: ['page', -1],
  l: ['system', 1],
  h: ['system', -1],
};
const TAKES_KEYS = 'select, textarea, [contenteditable], input:not([type=range], [type=checkbox])';

/** Why one side of a pair has nothing to draw. */
function absence(result: PairResult | undefined, side: keyof BlockSet): string | undefined {
  if (result?.failure?.side === side) return `The ${side} could not be drawn.`;
  if (side === 'reference') return undefined;
  return !result
    ? 'This pair has not been scored.'
    : result.status === 'missing'
      ? 'There is no candidate.'
      : undefined;
}

/** One pair explained: its scores, its two pictures, and panels on what lies behind them. */
@customElement('likeness-pair-view')
export class LikenessPairView extends RunView {
  @property({ attribute: false }) link?: PairLink;
  /** The run has no other pair, so there is nothing to go back or on to. */
  @property({ attribute: false }) alone = false;
  @state() private selection?: { of?: Matching; blocks: BlockSet | null };
  @state() private panel?: string;
  @query('likeness-pair-pictures') private viewer?: LikenessPairPictures;
  private edits = new LiveEdits(this);
  private pictures = { reference: this.pictureTask('reference'), candidate: this.pictureTask('candidate') };

  static override styles = [
    viewStyles,
    css`
      :host { scroll-margin-top: 0.75rem; }
      section { display: flex; flex-direction: column; gap: 0.75rem; outline: 0; }
      h2 { max-width: 100%; overflow-wrap: anywhere; }
      .stepper { display: flex; align-items: center; gap: 0.25rem; min-width: 0; }
      .stepper button { flex: none; width: 2.25rem; padding: 0; }
      .workspace { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem 1.25rem; }
      likeness-pair-pictures { height: clamp(24rem, 135cqw, 80dvh); }
      likeness-tabs { max-height: 85dvh; }
      .workspace.wide likeness-tabs { height: 60dvh; }
      .keys { display: flex; flex-wrap: wrap; gap: 0.2rem 1.1rem; }
      @container (min-width: 58rem) {
        section:has(.workspace) { min-height: calc(100dvh - 1.5rem); }
        .workspace { flex: 1 0 26rem; grid-template-rows: minmax(0, 1fr); contain: size; }
        .workspace { grid-template-columns: minmax(0, 1fr) clamp(23rem, 30%, 30rem); }
        .workspace.wide { grid-template-columns: minmax(0, 11fr) minmax(0, 9fr); }
        .workspace > *, .workspace.wide likeness-tabs { height: auto; min-height: 0; max-height: none; }
      }
      @media (hover: none) and (pointer: coarse) { .keys { display: none; } }
    `,
  ];

  private get result(): PairResult | undefined {
    return this.link && indexResults(this.results).pair(this.link.page, this.link.system);
  }

  private pictureTask(side: keyof BlockSet) {
    return new Task(this, {
      args: () => {
        const system = side === 'reference' ? null : this.link?.system;
        return [absence(this.result, side) ? null : this.pages, this.link?.page, system] as const;
      },
      task: async ([pages, page, system], { signal }) =>
        page === undefined || system === undefined ? undefined : pages?.picture({ page, system }, signal),
    });
  }

  /** Brings the view on screen and moves the keyboard's focus into it. */
  async reveal(): Promise<void> {
    await this.updateComplete;
    this.scrollIntoView();
    this.renderRoot.querySelector('section')?.focus({ preventScroll: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    window.addEventListener('keydown', this.onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    window.removeEventListener('keydown', this.onKey);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('pages')) this.edits.clear();
  }

  private onKey = (event: KeyboardEvent): void => {
    const path = event.composedPath();
    const forThisView = this.checkVisibility() && (path[0] === document.body || path.includes(this));
    if (!forThisView || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if ((path[0] as Element).matches(TAKES_KEYS)) return;
    const key = event.key.toLowerCase();
    if (STEP_KEYS[key]) this.step(...STEP_KEYS[key]);
    else if (key === 'escape' && !this.alone) emit(this, 'close-pair', null);
    else if (!this.viewer?.press(key)) return;
    event.preventDefault();
  };

  private names(axis: Axis): string[] {
    const index = indexResults(this.results);
    // Pages that the list left out, or that finished since, follow those that it showed.
    return axis === 'system' ? index.systems : [...new Set([...(this.link?.order ?? []), ...index.pages])];
  }

  private go(axis: Axis, name: string): void {
    emit(this, 'open-pair', { ...this.link!, [axis]: name });
  }

  private step(axis: Axis, by: number): void {
    const names = this.names(axis);
    this.go(axis, names.at((names.indexOf(this.link![axis]) + by) % names.length)!);
  }

  private renderStepper(axis: Axis, label: string, keys: string) {
    const names = this.names(axis);
    if (names.length < 2) return nothing;
    const button = (by: number, word: string, arrow: string, key: string) =>
      html`<button aria-label="${word} ${axis}" aria-keyshortcuts=${key} title="${word} ${axis} (${key})" @click=${() => this.step(axis, by)}>${arrow}</button>`;
    return html`<div class="stepper">
      ${choice(label, names, this.link![axis], (name) => this.go(axis, name))}
      ${button(-1, 'Previous', '‹', keys[0]!)} ${button(1, 'Next', '›', keys[1]!)}
    </div>`;
  }

  private sheet(side: keyof BlockSet, shown: PairResult | undefined, picture?: Blob): Sheet {
    const task = this.pictures[side];
    const size = shown?.details?.[side];
    const absent = absence(shown, side);
    if (absent || picture) return { size, picture, message: absent };
    if (!this.pages) return { size, message: size ? undefined : 'These results have no picture of this page.' };
    if (task.status === TaskStatus.ERROR) return { size, message: `No picture: ${messageOf(task.error)}` };
    return task.status === TaskStatus.COMPLETE ? { size, picture: task.value } : { size, loading: true };
  }

  private renderEditStatus(link: PairLink) {
    const edit = this.edits.get(link);
    if (!edit) return nothing;
    return html`<div class="row">
      <span class="badge" title="The run’s results stay as they were.">Showing your edit</span>
      <button class="small" @click=${() => this.edits.discard(link)}>Discard edit</button>
      <span class="hint">${edit.busy ? 'Scoring…' : ''}</span>
      ${edit.error ? html`<p class="notice bad" role="alert">Your edit could not be scored: ${edit.error}</p>` : nothing}
    </div>`;
  }

  private renderWorkspace(link: PairLink) {
    const { result, pages } = this;
    const edit = this.edits.get(link);
    const shown = edit?.rescored?.result ?? result;
    if (!pages && !shown?.details) {
      return html`<p class="card empty">These results hold no pictures or blocks for this pair. Score the pages here to see them.</p>`;
    }
    const matching = shown?.details?.matching;
    const selected = this.selection?.of === matching ? (this.selection?.blocks ?? null) : null;
    const context: PairContext | undefined = result &&
      shown && { scored: result, shown, pages, selected, draft: edit?.html };
    const panels = context ? PAIR_PANELS.filter((panel) => panel.applies(context)) : [];
    const active = panels.find(({ id }) => id === this.panel) ?? panels[0];
    return html`<div class="workspace ${active?.wide ? 'wide' : ''}"
      @select-blocks=${({ detail }: ViewEvent<'select-blocks'>) => (this.selection = { of: matching, blocks: detail })}
      @edit-source=${({ detail }: ViewEvent<'edit-source'>) => this.edits.set(pages!, link, detail)}>
      <likeness-pair-pictures .reference=${this.sheet('reference', shown)} .candidate=${this.sheet('candidate', shown, edit?.rescored?.picture)}
        .matching=${matching} .selected=${selected}></likeness-pair-pictures>
      ${
        active
          ? html`<likeness-tabs label="Details of the pair" .tabs=${PAIR_PANELS} .context=${context} .chosen=${this.panel}
              @tab-change=${({ detail }: ViewEvent<'tab-change'>) => (this.panel = detail)}></likeness-tabs>`
          : html`<p class="card empty">There are no blocks to explain for this pair.</p>`
      }
    </div>
    <p class="hint keys">
      ${!this.alone ? html`<span><kbd>J</kbd> <kbd>K</kbd> page</span><span><kbd>H</kbd> <kbd>L</kbd> system</span><span><kbd>Esc</kbd> back</span>` : nothing}
      <span><kbd>1</kbd>–<kbd>4</kbd> view</span><span><kbd>+</kbd> <kbd>−</kbd> <kbd>0</kbd> zoom</span><span><kbd>B</kbd> blocks</span>
    </p>`;
  }

  override render() {
    const { link, results } = this;
    if (!link) return nothing;
    return html`<section tabindex="-1" aria-labelledby="title">
      <div class="toolbar">
        ${!this.alone ? html`<button @click=${() => emit(this, 'close-pair', null)}><span aria-hidden="true">←</span> All results</button>` : nothing}
        <h2 id="title" aria-live="polite">${link.page} <span class="muted">· ${link.system}</span></h2>
        ${this.renderEditStatus(link)}
        <div class="toolbar end">${this.renderStepper('page', 'Page', 'KJ')} ${this.renderStepper('system', 'System', 'HL')}</div>
      </div>
      <likeness-score-cards .keys=${chosenScores(results.settings)} .result=${this.result}
        .edited=${this.edits.get(link)?.rescored?.result}></likeness-score-cards>
      ${this.renderWorkspace(link)}
    </section>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'likeness-pair-view': LikenessPairView;
  }
}
