import '@lit-labs/virtualizer';
import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PairResult } from '../../results/format.ts';
import { choice, valueOf } from '../controls.ts';
import { sortButton, sortState, type Column, type Sort } from './sorting.ts';
import { RunView } from './run-view.ts';
import { pairGap, scoreCaution } from './score-cell.ts';
import { viewStyles } from './view-styles.ts';

const FILTERS = {
  all: { label: 'Everything', keeps: () => true },
  problems: { label: 'Missing or failed', keeps: (result) => pairGap(result) !== undefined },
  notes: { label: 'With notes', keeps: ({ notes }) => notes.length > 0 },
  low: { label: 'A score under 0.5', keeps: ({ scores }) => Object.values(scores).some((score) => (score ?? 1) < 0.5) },
  little: { label: 'Little matched content', keeps: (result) => scoreCaution(result, 'text') !== undefined },
} satisfies Record<string, { label: string; keeps(result: PairResult): boolean }>;
type FilterId = keyof typeof FILTERS;

/** A smaller list is drawn whole, so that the browser's own search and screen readers find every row. */
const MOST_PLAIN_CELLS = 700;

export const NO_ROWS = html`<p class="empty">Nothing matches the search and the filter.</p>`;

interface ListTable<Row> {
  label: string;
  columns: Column<Row>[];
  /** A value for `grid-template-columns`, and the least width that it needs. */
  tracks: string;
  minWidth: string;
  rows: Row[];
  key: (row: Row) => string;
  /** What a click anywhere on a row does. */
  open?(row: Row): void;
  renderCells(row: Row): TemplateResult;
}

/** Arrow keys move between the buttons of neighbouring cells. */
function moveFocus(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest('[role=row] > *');
  const row = cell?.parentElement;
  if (!cell || !row) return;
  const column = [...row.children].indexOf(cell);
  const next = {
    ArrowLeft: cell.previousElementSibling,
    ArrowRight: cell.nextElementSibling,
    ArrowUp: row.previousElementSibling?.children[column],
    ArrowDown: row.nextElementSibling?.children[column],
  }[event.key]?.querySelector('button');
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** A list of pairs that searches, filters and sorts, and when long draws only the rows in sight. */
export abstract class PairList extends RunView {
  @state() protected sort?: Sort;
  @state() private search = '';
  @state() private filter: FilterId = 'all';

  static override styles: CSSResultGroup = [
    viewStyles,
    css`
      .stack { gap: 0.6rem; }
      input[type='search'] { width: 13rem; }
      .frame { max-height: max(24rem, 100dvh - 9rem); scroll-padding: 3rem 0 0 10rem; }
      [role='row'] { display: grid; grid-template-columns: var(--tracks); width: 100%; border-bottom: 1px solid var(--border); background: var(--surface); }
      [role='row'] > * { min-width: 0; padding: 0.4rem 0.7rem; align-content: center; }
      [role='row'] > :first-child { position: sticky; left: 0; z-index: 1; background: inherit; }
      [role='rowgroup'] > :last-child { border-bottom-color: transparent; }
      .head button.sort > span { white-space: normal; overflow-wrap: anywhere; line-height: 1.25; }
      .head { position: sticky; top: 0; z-index: 2; color: var(--text-muted); font-size: 0.85rem; font-weight: 600; }
    `,
  ];

  /** Whether a pair passes the filter and has every word of the search in its page, system or notes. */
  protected keeps(): (result: PairResult) => boolean {
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    const { keeps } = FILTERS[this.filter];
    if (words.length === 0) return keeps;
    return (result) => {
      const text = [result.page, result.system, result.failure?.cause, ...result.notes].join(' ').toLowerCase();
      return keeps(result) && words.every((word) => text.includes(word));
    };
  }

  protected renderFilters(): TemplateResult {
    const filters = Object.entries(FILTERS).map(([id, { label }]) => [id as FilterId, label] as const);
    return html`
      <input type="search" aria-label="Search pages, systems and notes" placeholder="Search"
        @input=${(event: Event) => (this.search = valueOf(event))} />
      ${choice('Show', filters, this.filter, (filter) => (this.filter = filter))}
    `;
  }

  protected renderTable<Row>(table: ListTable<Row>): TemplateResult {
    const { label, columns, tracks, minWidth, rows, key } = table;
    const renderItem = (row: Row, at: number) =>
      row === undefined
        ? html``
        : html`<div role="row" aria-rowindex=${at + 2} @click=${() => table.open?.(row)}>${table.renderCells(row)}</div>`;
    // The virtualiser may ask for rows past the end in the moment after the list shrinks.
    const keyFunction = (row: Row, at: number) => (row === undefined ? at : key(row));
    return html`<div class="frame">
      <div role="table" aria-label=${label} aria-rowcount=${rows.length + 1} style="--tracks: ${tracks}; min-width: ${minWidth}">
        <div role="row" class="head" aria-rowindex="1">
          ${columns.map(
            (
              column,
            ) => html`<div role="columnheader" class=${column.text ? '' : 'number'} aria-sort=${sortState(column, this.sort)}>
              ${sortButton(column, this.sort, (sort) => (this.sort = sort))}
            </div>`,
          )}
        </div>
        ${
          rows.length * columns.length > MOST_PLAIN_CELLS
            ? html`<lit-virtualizer role="rowgroup" @keydown=${moveFocus} .items=${rows} .renderItem=${renderItem} .keyFunction=${keyFunction}></lit-virtualizer>`
            : html`<div role="rowgroup" @keydown=${moveFocus}>${repeat(rows, key, renderItem)}</div>`
        }
      </div>
      ${rows.length === 0 ? NO_ROWS : nothing}
    </div>`;
  }
}
