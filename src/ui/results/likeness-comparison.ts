import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { intervalOverPages, type Interval } from '../../analysis/bootstrap.ts';
import { compareSystems, type Comparison } from '../../analysis/comparison.ts';
import { rankSystems } from '../../analysis/leaderboard.ts';
import { headlineScore } from '../../analysis/result-index.ts';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';
import { chosenScores } from '../../results/summary.ts';
import { formatCount, formatScore } from '../format.ts';
import { choice } from '../controls.ts';
import { scoreChoice } from './controls.ts';
import { mapInSlices, PacedResults } from './pacing.ts';
import { renderThumbnail, renderTile, tileStyles } from './pair-tile.ts';
import { RunView } from './run-view.ts';
import { formatDifference } from './score-cell.ts';
import { viewStyles } from './view-styles.ts';

type Systems = [first: string, second: string];

interface Row extends Comparison {
  key: ScoreKey;
  interval: Interval | null;
}

const PAGES_SHOWN = 6;

function isClear({ interval }: Row): boolean {
  return interval !== null && (interval[0] > 0 || interval[1] < 0);
}

function verdict(row: Row, [first, second]: Systems): string {
  const { label } = SCORES[row.key];
  if (row.difference === undefined) return `No page has a ${label} score for both systems.`;
  if (row.wins + row.losses === 0) return `The two are level on ${label} on every page.`;
  const lead = `${row.difference > 0 ? first : second} is ahead on ${label} by ${formatScore(Math.abs(row.difference))}`;
  if (!row.interval) return `${lead}, on a single page.`;
  const pages = formatCount(row.pages.length, 'page');
  return isClear(row)
    ? `${lead} over ${pages}, and the 95% interval excludes 0.`
    : `${lead} over ${pages}, but the 95% interval includes 0: other pages could reverse that.`;
}

function renderRow(row: Row) {
  const { key, difference, interval, wins, ties, losses } = row;
  return html`<tr>
    <th scope="row" title=${SCORES[key].explanation}>${SCORES[key].label}</th>
    <td class="number">${formatScore(row.first)}</td>
    <td class="number">${formatScore(row.second)}</td>
    <td class="number ${isClear(row) ? 'clear' : ''}">${difference === undefined ? '–' : formatDifference(difference)}</td>
    <td class="number muted">${interval?.map(formatDifference).join(' to ') ?? '–'}</td>
    ${[wins, ties, losses].map((count) => html`<td class="number">${count}</td>`)}
    <td aria-hidden="true">
      <span class="shares"><i style="flex: ${wins}"></i><i style="flex: ${ties}"></i><i style="flex: ${losses}"></i></span>
    </td>
  </tr>`;
}

/** Two systems, page by page. */
@customElement('likeness-comparison')
export class LikenessComparison extends RunView {
  @state() private chosen: string[] = [];
  @state() private score?: ScoreKey;
  private paced = new PacedResults(this);
  private comparison = new Task(this, {
    args: () => [this.paced.value, ...this.systems] as const,
    task: async ([results, ...systems], { signal }) => {
      const compare = (key: ScoreKey): Row => {
        const comparison = compareSystems(results, systems, key);
        const differences = comparison.pages.map(({ page, difference }) => ({ page, value: difference }));
        return { ...comparison, key, interval: intervalOverPages(differences) };
      };
      return { systems, rows: await mapInSlices(chosenScores(results.settings), compare, signal) };
    },
  });

  static override styles = [
    viewStyles,
    tileStyles,
    css`
      th, td { white-space: nowrap; }
      thead th { max-width: 12rem; }
      .clear { font-weight: 700; }
      .shares { display: flex; width: 8rem; height: 8px; overflow: hidden; border-radius: 4px; }
      .shares :nth-child(1) { background: var(--good); }
      .shares :nth-child(2) { background: var(--border); }
      .shares :nth-child(3) { background: var(--bad); }
      h2 { margin-top: 1rem; }
      ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); gap: 1rem; margin: 0; padding: 0; list-style: none; }
      li.card { padding: 0.7rem; }
      li > p { display: flex; justify-content: space-between; gap: 1rem; padding-inline: 0.3rem; font-weight: 600; }
      .sides { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; }
      .sides p { padding-inline: 0.3rem; }
    `,
  ];

  /** The user's choice, or else the two leaders. */
  private get systems(): Systems {
    const ranked = rankSystems(this.paced.value).map(({ system }) => system);
    return [...new Set([...this.chosen.filter((system) => ranked.includes(system)), ...ranked])].slice(0, 2) as Systems;
  }

  private renderChoice(label: string, side: 0 | 1) {
    const { systems } = this;
    const names = this.results.systems.map(({ system }) => system);
    return choice(label, names, systems[side], (system) => {
      this.chosen = systems.includes(system) ? systems.toReversed() : systems.with(side, system);
    });
  }

  private renderPages({ key, pages }: Row, systems: Systems) {
    const order = pages.map(({ page }) => page);
    const differing = pages.slice(0, PAGES_SHOWN).filter(({ difference }) => difference !== 0);
    if (differing.length === 0) return nothing;
    return html`
      <h2>Pages that differ most on ${SCORES[key].label}</h2>
      <ol>
        ${differing.map(
          ({ page, difference }) => html`<li class="card">
            <p><span class="clipped">${page}</span><span class="number">${formatDifference(difference)}</span></p>
            <div class="sides">
              ${this.pages ? html`<div><p class="hint">Reference</p>${renderThumbnail(this, page, null)}</div>` : nothing}
              ${systems.map((system) => html`<div><p class="hint clipped" title=${system}>${system}</p>${renderTile(this, { page, system, order }, key)}</div>`)}
            </div>
          </li>`,
        )}
      </ol>
    `;
  }

  private renderComparison(key: ScoreKey) {
    const { systems, rows } = this.comparison.value ?? {};
    const row = rows?.find((candidate) => candidate.key === key);
    if (!systems || !rows || !row) return nothing;
    const headings = [...systems, 'Difference', '95% interval', 'Wins', 'Ties', 'Losses'];
    return html`
      <p class="notice">${verdict(row, systems)}</p>
      <div class="frame" tabindex="0" role="group" aria-label="Comparison on every score">
        <table aria-label="${systems[0]} against ${systems[1]}">
          <thead>
            <tr>
              <th scope="col">Score</th>
              ${headings.map((heading) => html`<th scope="col" class="number clipped">${heading}</th>`)}
              <th aria-hidden="true"></th>
            </tr>
          </thead>
          <tbody>${rows.map(renderRow)}</tbody>
        </table>
      </div>
      <p class="hint">
        Differences, wins and losses are those of ${systems[0]}, over the pages that have the score for both systems. A
        missing or failed candidate counts as 0. A difference is bold when its bootstrap interval excludes 0.
      </p>
      ${this.renderPages(row, systems)}
    `;
  }

  override render() {
    const key = this.score ?? headlineScore(this.paced.value);
    return html`<div class="stack">
      <div class="toolbar">
        ${this.renderChoice('System', 0)} ${this.renderChoice('Against', 1)}
        ${scoreChoice(this.results, key, (score) => (this.score = score))}
      </div>
      ${this.renderComparison(key)}
    </div>`;
  }
}
