import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { rankSystems } from '../../analysis/leaderboard.ts';
import { headlineScore, indexResults } from '../../analysis/result-index.ts';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';
import type { PageDetails, Results } from '../../results/format.ts';
import { difficultyChart, distributionChart, showsAverages, type Point } from './charts.ts';
import { choice } from '../controls.ts';
import { scoreChoice } from './controls.ts';
import { emit } from './events.ts';
import './likeness-chart.ts';
import { PacedResults } from './pacing.ts';
import { RunView } from './run-view.ts';
import { viewStyles } from './view-styles.ts';

type Measure = keyof NonNullable<PageDetails['complexity']>;

const MEASURES: Record<Measure, string> = { tags: 'Tags', uniqueTags: 'Unique tags', depth: 'DOM depth' };

function pointsOf(results: Results, key: ScoreKey, measure: Measure): Point[] {
  const index = indexResults(results);
  return index.pages.flatMap((page) => {
    // A missing candidate has no details of its own, yet its page has a difficulty.
    const difficulty = index.ofPage(page).find(({ details }) => details)?.details?.reference.complexity?.[measure];
    return index.systems.flatMap((system) => {
      const value = index.values(system, key).get(page);
      return value === undefined ? [] : [{ page, system, value, difficulty }];
    });
  });
}

/** How a score is spread over the pages, and how it falls with their difficulty. */
@customElement('likeness-plots')
export class LikenessPlots extends RunView {
  @state() private score?: ScoreKey;
  @state() private measure: Measure = 'tags';
  @state() private system = '';
  private paced = new PacedResults(this);

  static override styles = [
    viewStyles,
    css`
      .charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 32rem), 1fr)); gap: 1rem; }
      .card.stack { gap: 0.6rem; }
    `,
  ];

  private renderDifficulty(all: Point[], ranked: string[], label: string) {
    const systems = ranked.includes(this.system) ? [this.system] : ranked;
    const points = all.filter((point) => point.difficulty !== undefined && systems.includes(point.system!));
    const x = `${MEASURES[this.measure]} in the reference`;
    return html`
      <div class="toolbar">
        ${choice('Difficulty', Object.entries(MEASURES) as [Measure, string][], this.measure, (measure) => (this.measure = measure))}
        ${ranked.length > 1 ? choice('System', [['', 'All systems'], ...ranked], this.system, (system) => (this.system = system)) : nothing}
      </div>
      <likeness-chart label="${label} against ${x}" .options=${() => difficultyChart(points, systems, { x, y: label })}
        .pick=${({ page, system = systems[0]! }: Point) => emit(this, 'open-pair', { page, system })}></likeness-chart>
      <p class="hint">
        A dot is a page${showsAverages(points, systems) ? ', averaged over the systems' : ''}; click it to open it. Lines are least-squares fits.
      </p>
    `;
  }

  private renderCharts(results: Results, key: ScoreKey) {
    const { label } = SCORES[key];
    const points = pointsOf(results, key, this.measure);
    if (points.length === 0) return html`<p class="empty card">No page has a ${label} score.</p>`;
    const systems = rankSystems(results).map(({ system }) => system);
    return html`<div class="charts">
      <section class="card stack">
        <h2>Distribution over pages</h2>
        <likeness-chart label="Histogram of ${label} for each system"
          .options=${(width: number) => distributionChart(points, systems, label, width)}></likeness-chart>
        <p class="hint">Bars count pages, and the line marks the mean. A missing or failed candidate counts as 0.</p>
      </section>
      <section class="card stack">
        <h2>Score against difficulty</h2>
        ${
          points.some(({ difficulty }) => difficulty !== undefined)
            ? this.renderDifficulty(points, systems, label)
            : html`<p class="empty">Difficulty is read from the references' HTML, and these results do not record it.</p>`
        }
      </section>
    </div>`;
  }

  override render() {
    const results = this.paced.value;
    const key = this.score ?? headlineScore(results);
    return html`<div class="stack">
      <div class="toolbar">
        ${scoreChoice(results, key, (score) => (this.score = score))}
        <p class="hint">${SCORES[key].explanation}</p>
      </div>
      ${guard([results, key, this.measure, this.system], () => this.renderCharts(results, key))}
    </div>`;
  }
}
