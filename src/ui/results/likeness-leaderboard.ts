import { Task, TaskStatus } from '@lit/task';
import { cross, max } from 'd3-array';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Interval } from '../../analysis/bootstrap.ts';
import { rankSystems, systemInterval } from '../../analysis/leaderboard.ts';
import { headlineScore, indexResults } from '../../analysis/result-index.ts';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';
import type { SystemSummary } from '../../results/format.ts';
import { chosenScores } from '../../results/summary.ts';
import { formatCount, formatScore } from '../format.ts';
import { scoreColumn, sortHeading, sortRows, type Column, type Sort } from './sorting.ts';
import { mapInSlices, PacedResults } from './pacing.ts';
import { RunView } from './run-view.ts';
import { renderReasons, renderScore, systemScore } from './score-cell.ts';
import { viewStyles } from './view-styles.ts';

const COUNTS = { scored: 'Scored', missing: 'Missing', failed: 'Failed' } as const;
const COUNT_KEYS = Object.keys(COUNTS) as (keyof typeof COUNTS)[];

/** Each system's means, with their intervals and page counts. */
@customElement('likeness-leaderboard')
export class LikenessLeaderboard extends RunView {
  @state() private sort?: Sort;
  private paced = new PacedResults(this);
  private intervals = new Task(this, {
    args: () => [this.paced.value],
    task: async ([results], { signal }) => {
      const cells = cross(indexResults(results).systems, chosenScores(results.settings));
      const entry = ([system, key]: [string, ScoreKey]) =>
        [`${key} ${system}`, systemInterval(results, system, key)] as const;
      return new Map(await mapInSlices(cells, entry, signal));
    },
  });

  static override styles = [
    viewStyles,
    css`
      section.stack { gap: 0.6rem; }
      th, td { white-space: nowrap; }
      tr > :first-child { position: sticky; left: 0; z-index: 1; min-width: 8rem; background: var(--surface); }
      tbody th { font-weight: 600; line-height: 1.25; white-space: normal; overflow-wrap: anywhere; }
      td:not(.count) { width: 8rem; }
      .best { font-weight: 700; }
      .interval { display: block; min-width: 5.4rem; min-height: 1.5em; color: var(--text-muted); font-size: 0.75rem; font-weight: 400; }
      [aria-busy='true'] .interval { font-style: italic; }
      .range { position: relative; display: block; height: 4px; border-radius: 2px; background: var(--border); }
      .range::before, .range::after { content: ''; position: absolute; border-radius: 2px; background: var(--accent); }
      .range::before { inset: 0 calc(100% - var(--high) * 100%) 0 calc(var(--low) * 100%); opacity: 0.45; }
      .range::after { top: -2px; left: calc(var(--mean) * 100% - 1px); width: 2px; height: 8px; }
      td.count { width: 1%; color: var(--text-muted); }
      td.count.missing { color: var(--warn); font-weight: 700; }
      td.count.failed { color: var(--bad); font-weight: 700; }
      dl { display: grid; grid-template-columns: auto 1fr; gap: 0.2rem 1rem; margin: 0.5rem 0 0; }
      dt { color: var(--text); font-weight: 600; }
      dd { margin: 0; }
    `,
  ];

  private renderMean(summary: SystemSummary, key: ScoreKey, best: number | undefined) {
    const mean = systemScore(this.results, summary, key);
    if (typeof mean !== 'number') return html`<td class="number">${renderScore(mean)}</td>`;
    const interval = this.intervals.value?.get(`${key} ${summary.system}`);
    const [low, high]: Interval = interval ?? [mean, mean];
    const hasSpread = indexResults(this.results).pages.length > 1;
    return html`<td class="number ${mean === best ? 'best' : ''}">
      ${renderScore(mean)}
      ${hasSpread ? html`<span class="interval">${interval?.map(formatScore).join('–')}</span>` : nothing}
      <span class="range" style="--low: ${low}; --high: ${high}; --mean: ${mean}"></span>
    </td>`;
  }

  override render() {
    const { results } = this;
    const keys = chosenScores(results.settings);
    const columns: Column<SystemSummary>[] = [
      { id: 'system', label: 'System', text: true, value: (row) => row.system },
      ...keys.map((key) => scoreColumn<SystemSummary>(key, (row) => row.means[key])),
      ...COUNT_KEYS.map((id) => ({ id, label: COUNTS[id], value: (row: SystemSummary) => row[id] })),
    ];
    const sort = this.sort ?? { column: headlineScore(results), descending: true };
    const best = keys.map((key) =>
      results.systems.length > 1 ? max(results.systems, ({ means }) => means[key]) : undefined,
    );
    const busy = this.paced.value !== results || this.intervals.status !== TaskStatus.COMPLETE;
    const pageCount = indexResults(results).pages.length;
    return html`<section class="stack" aria-labelledby="title">
      <div class="toolbar">
        <h2 id="title">Leaderboard</h2>
        <p class="hint">
          ${pageCount > 1 ? `Means over ${formatCount(pageCount, 'page')}, with 95% bootstrap intervals.` : nothing}
          A missing or failed candidate counts as 0.
        </p>
      </div>
      <div class="frame">
        <table aria-label="Scores per system" aria-busy=${busy}>
          <thead>
            <tr>
              ${columns.map((column) => sortHeading(column, sort, (chosen) => (this.sort = chosen)))}
            </tr>
          </thead>
          <tbody>
            ${sortRows(rankSystems(results), columns, this.sort).map(
              (summary) => html`<tr>
                <th scope="row">${summary.system}</th>
                ${keys.map((key, at) => this.renderMean(summary, key, best[at]))}
                ${COUNT_KEYS.map((id) => html`<td class="number count ${summary[id] > 0 ? id : ''}">${summary[id]}</td>`)}
              </tr>`,
            )}
          </tbody>
        </table>
      </div>
      ${renderReasons(cross(keys, results.systems, (key, summary) => [key, systemScore(results, summary, key)]))}
      <details class="hint">
        <summary>What the scores mean</summary>
        <dl>${keys.map((key) => html`<dt>${SCORES[key].label}</dt><dd>${SCORES[key].explanation}</dd>`)}</dl>
      </details>
    </section>`;
  }
}
