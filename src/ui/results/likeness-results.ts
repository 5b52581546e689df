import { css, html, LitElement, noChange, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { indexResults } from '../../analysis/result-index.ts';
import type { Results } from '../../results/format.ts';
import { partsOf } from '../../results/summary.ts';
import type { PageAccess } from '../../run/page-access.ts';
import { choice } from '../controls.ts';
import type { PairLink, ViewEvent } from './events.ts';
import './likeness-pair-view.ts';
import './likeness-tabs.ts';
import { RUN_TABS } from './run-tabs.ts';
import { viewStyles } from './view-styles.ts';

/** Everything that shows a run's results: the views of the whole run, or one pair. */
@customElement('likeness-results')
export class LikenessResults extends LitElement {
  @property({ attribute: false }) results?: Results;
  @property({ attribute: false }) pages: PageAccess | null = null;
  /** How many pairs a run in progress will have. With it, a long run does not start on its first pair's view. */
  @property({ attribute: false }) plannedPairs = 1;
  @state() private opened?: PairLink;
  /** Which of full pages and slices is shown, in a run that has both. */
  @state() private shownPart?: string;
  private parts: [label: string, results: Results][] = [];
  /** Where the user was when they opened a pair. */
  private origin?: { focus: HTMLElement; scrollY: number };

  static override styles = [
    viewStyles,
    css`
      /* Still laid out, so that the virtual lists keep their rows, their scroll position and the element to refocus. */
      likeness-tabs[inert] { position: fixed; top: 0; width: 100cqw; visibility: hidden; }
      :host { container-type: inline-size; }
    `,
  ];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('results')) return;
    this.parts = this.results ? partsOf(this.results) : [];
    if (!this.opened) return;
    const index = this.results && indexResults(this.results);
    const { page, system } = this.opened;
    if (!index?.pages.includes(page) || !index.systems.includes(system)) this.opened = undefined;
  }

  private async openFromOverview(event: ViewEvent<'open-pair'>): Promise<void> {
    let focus = this.shadowRoot?.activeElement;
    while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
    this.origin = { focus: focus instanceof HTMLElement ? focus : this, scrollY };
    this.opened = event.detail;
    await this.updateComplete;
    await this.renderRoot.querySelector('likeness-pair-view')?.reveal();
  }

  private async close(): Promise<void> {
    this.opened = undefined;
    await this.updateComplete;
    this.origin?.focus.focus({ preventScroll: true });
    scrollTo({ top: this.origin?.scrollY });
  }

  override render() {
    const { pages, parts } = this;
    const [part = '', results] = parts.find(([label]) => label === this.shownPart) ?? parts[0] ?? [];
    if (!results?.results.length) return html`<p class="empty">Scores appear here as pages finish.</p>`;
    const only = this.results!.results.length === 1 && this.plannedPairs <= 1 ? results.results[0] : undefined;
    const link = only ?? this.opened;
    // Both views stay in the page, so that sorting, zoom and edits are still there on return.
    return html`
      ${
        parts.length > 1 && !link
          ? html`<p>${choice(
              'Report on',
              parts.map(([label]) => label),
              part,
              (label) => (this.shownPart = label),
            )}</p>`
          : nothing
      }
      ${
        only
          ? nothing
          : html`<likeness-tabs label="Views of the results" ?inert=${!!link} .tabs=${RUN_TABS}
              .context=${link && this.origin ? noChange : { results, pages }}
              @open-pair=${(event: ViewEvent<'open-pair'>) => void this.openFromOverview(event)}></likeness-tabs>`
      }
      <likeness-pair-view ?hidden=${!link} .alone=${!!only} .results=${link ? results : noChange} .pages=${link ? pages : noChange} .link=${link ?? noChange}
        @open-pair=${(event: ViewEvent<'open-pair'>) => (this.opened = event.detail)}
        @close-pair=${() => void this.close()}></likeness-pair-view>
    `;
  }
}
