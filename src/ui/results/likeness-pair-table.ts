import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ScoreKey } from '../../metrics/catalog.ts';
import type { PairResult } from '../../results/format.ts';
import { chosenScores, pairKey, valueInMean } from '../../results/summary.ts';
import { formatCount } from '../format.ts';
import { scoreColumn, sortRows, type Column } from './sorting.ts';
import { emit } from './events.ts';
import { PairList } from './pair-list.ts';
import { pairGap, pairScore, renderScore, scoreCaution } from './score-cell.ts';

function renderScores(result: PairResult, keys: ScoreKey[]) {
  const gap = pairGap(result);
  if (gap) {
    const span = keys.length + 1;
    return html`<div role="cell" class="clipped hint" aria-colspan=${span} style="grid-column: span ${span}" title=${gap.reason}>
      ${renderScore(gap)} ${gap.reason}
    </div>`;
  }
  return html`
    ${keys.map((key) => html`<div role="cell" class="number">${renderScore(pairScore(result, key), scoreCaution(result, key))}</div>`)}
    <div role="cell" class="clipped hint" title=${result.notes.join('\n')}>${result.notes.join(' ')}</div>
  `;
}

/** One row for each pair, with its scores and notes. */
@customElement('likeness-pair-table')
export class LikenessPairTable extends PairList {
  static override styles = [
    PairList.styles,
    css`
      [role='rowgroup'] > [role='row'] { height: 2.4rem; cursor: pointer; }
      [role='rowgroup'] > [role='row']:hover { background: var(--surface-raised); }
      [role='row'] > .number { padding-inline-start: 0; }
    `,
  ];

  override render() {
    const keys = chosenScores(this.results.settings);
    const columns: Column<PairResult>[] = [
      { id: 'page', label: 'Page', text: true, value: (row) => row.page },
      { id: 'system', label: 'System', text: true, value: (row) => row.system },
      ...keys.map((key) => scoreColumn<PairResult>(key, (row) => valueInMean(row, key))),
      { id: 'notes', label: 'Notes', text: true, value: (row) => row.notes[0] },
    ];
    const rows = sortRows(this.results.results.filter(this.keeps()), columns, this.sort);
    const open = ({ page, system }: PairResult) => {
      const order = rows.filter((row) => row.system === system).map((row) => row.page);
      emit(this, 'open-pair', { page, system, order });
    };
    return html`<section class="stack" aria-labelledby="title">
      <div class="toolbar">
        <h2 id="title">Pairs</h2>
        <p class="hint">${formatCount(rows.length, 'pair')}. Open one to see what its scores rest on.</p>
        <div class="toolbar end">${this.renderFilters()}</div>
      </div>
      ${this.renderTable({
        label: 'Scores per pair',
        columns,
        tracks: `minmax(7rem, 1fr) minmax(9rem, 1.5fr) repeat(${keys.length}, 7.6rem) minmax(8rem, 2fr)`,
        minWidth: `${24 + 7.6 * keys.length}rem`,
        rows,
        key: pairKey,
        open,
        renderCells: (result) => html`
          <div role="rowheader">
            <button class="link" title=${result.page} aria-label="Open page ${result.page} of ${result.system}">
              <span class="clipped">${result.page}</span>
            </button>
          </div>
          <div role="cell" class="clipped" title=${result.system}>${result.system}</div>
          ${renderScores(result, keys)}
        `,
      })}
    </section>`;
  }
}
