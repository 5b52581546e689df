import { extent, mean, sort } from 'd3-array';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { headlineScore, indexResults } from '../../analysis/result-index.ts';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';
import { formatCount, formatScore } from '../format.ts';
import { sortRows, type Column } from './sorting.ts';
import { scoreChoice } from './controls.ts';
import { NO_ROWS, PairList } from './pair-list.ts';
import { renderThumbnail, renderTile, tileStyles } from './pair-tile.ts';

/** Pages down, systems across. */
@customElement('likeness-page-grid')
export class LikenessPageGrid extends PairList {
  @state() private score?: ScoreKey;

  static override styles = [
    PairList.styles,
    tileStyles,
    css`
      [role='row'] > .pair { padding: 0.25rem; }
      [role='row'] > [role='rowheader'] { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.3rem; align-content: center; padding: calc(0.55rem + 1px); box-shadow: 1px 0 var(--border); font-weight: 600; }
      [role='rowheader'] > likeness-thumbnail { margin: 0; }
      [role='row'] > .number { padding-inline: 0.4rem; text-align: center; }
      .gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(45%, 12rem), 1fr)); gap: 0.75rem; margin: 0; list-style: none; }
      .gallery p { padding-inline: 0.3rem; font-weight: 600; }
    `,
  ];

  /** A class's submissions share one reference, and would make one endless row. */
  private renderGallery(page: string, key: ScoreKey) {
    const index = indexResults(this.results);
    const pairs = sort(
      index.ofPage(page).filter(this.keeps()),
      ({ system }) => -(index.values(system, key).get(page) ?? -1),
    );
    if (pairs.length === 0) return NO_ROWS;
    return html`<ul class="card gallery" aria-label="${SCORES[key].label} by system, best first">
      ${this.pages ? html`<li><p>Reference</p>${renderThumbnail(this, page, null)}</li>` : nothing}
      ${repeat(
        pairs,
        ({ system }) => system,
        ({ system }) =>
          html`<li><p class="clipped" title=${system}>${system}</p>${renderTile(this, { page, system }, key)}</li>`,
      )}
    </ul>`;
  }

  private renderGrid(key: ScoreKey) {
    const index = indexResults(this.results);
    const valuesOf = (page: string) => index.systems.map((system) => index.values(system, key).get(page));
    const spread = (page: string) => {
      const [low, high] = extent(valuesOf(page), (value) => value);
      return low === undefined ? undefined : high - low;
    };
    const overSystems = [
      {
        id: 'average',
        label: 'Average',
        title: 'The mean over the systems',
        value: (page: string) => mean(valuesOf(page)),
      },
      { id: 'spread', label: 'Spread', title: 'The best system minus the worst', value: spread },
    ].filter(() => index.systems.length > 1);
    const columns: Column<string>[] = [
      { id: 'page', label: 'Page', text: true, value: (page) => page },
      ...index.systems.map((system) => ({
        id: `system ${system}`,
        label: system,
        value: (page: string) => index.values(system, key).get(page),
      })),
      ...overSystems,
    ];
    const keeps = this.keeps();
    const kept = index.pages.filter((page) => index.ofPage(page).some(keeps));
    const order = sortRows(kept, columns, this.sort);
    const tiles = 1 + index.systems.length;
    return html`
      ${this.renderTable({
        label: `${SCORES[key].label} by page and system`,
        columns,
        tracks: `repeat(${tiles}, minmax(7rem, 15rem)) ${'minmax(5.8rem, 1fr) '.repeat(overSystems.length)}`,
        minWidth: `${7 * tiles + 5.8 * overSystems.length}rem`,
        rows: order,
        key: (page) => page,
        renderCells: (page) => html`
          <div role="rowheader">${renderThumbnail(this, page, null)}<span class="clipped" title=${page}>${page}</span></div>
          ${index.systems.map((system) => html`<div role="cell" class="pair">${renderTile(this, { page, system, order }, key)}</div>`)}
          ${overSystems.map(({ value }) => html`<div role="cell" class="number muted">${formatScore(value(page))}</div>`)}
        `,
      })}
      <p class="hint">${order.length} of ${formatCount(index.pages.length, 'page')}. Choose a heading to sort by it.</p>
    `;
  }

  override render() {
    const { pages } = indexResults(this.results);
    const key = this.score ?? headlineScore(this.results);
    return html`<div class="stack">
      <div class="toolbar">
        ${scoreChoice(this.results, key, (score) => (this.score = score))}
        <p class="hint">${SCORES[key].explanation}</p>
        <div class="toolbar end">${this.renderFilters()}</div>
      </div>
      ${pages.length === 1 ? this.renderGallery(pages[0]!, key) : this.renderGrid(key)}
    </div>`;
  }
}
