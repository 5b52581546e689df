import { sum } from 'd3-array';
import { html, LitElement } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { simulateWinRates } from '../../analysis/preference/win-rate.ts';
import { SCORES } from '../../metrics/catalog.ts';
import type { Results } from '../../results/format.ts';
import { numberTable, option } from '../method/fields.ts';
import { methodStyles } from '../method/method-styles.ts';
import { choice } from '../controls.ts';
import { sharesOf, tallyStyles, withBar } from './tallies.ts';

/** Win rates without raters, from the paper's coefficients. */
@customElement('likeness-win-rates')
export class LikenessWinRates extends LitElement {
  @property({ attribute: false }) results!: Results;
  @state() private opponent?: string;
  @state() private withIntercept = false;

  static override styles = [methodStyles, tallyStyles];

  #renderRates(systems: string[]) {
    const opponent = systems.find((system) => system === this.opponent) ?? systems[0]!;
    const { standings, leftOut } = simulateWinRates(this.results, opponent, { withIntercept: this.withIntercept });
    if (standings.length === 0) return html`<p class="empty">This needs the Design2Code scores of two systems.</p>`;
    const rows = standings.map(({ system, pages }) => [withBar(system, pages), ...sharesOf(pages), sum(pages)]);
    const intercept = {
      label: 'Add the paper’s intercept',
      hint: 'Only against its opponent: Gemini, prompted directly.',
    };
    return html`<div class="toolbar">${choice('Against', systems, opponent, (system) => (this.opponent = system))}</div>
      ${numberTable('Simulated win rate', ['System', 'Win', 'Tie', 'Loss', 'Pages'], rows)}
      <p class="notice warn" ?hidden=${leftOut.length === 0}>
        This run lacks ${leftOut.map((key) => SCORES[key].label).join(' and ')}, so the estimate uses only part of the paper’s model.
      </p>
      ${option(intercept, this.withIntercept, (checked) => (this.withIntercept = checked))}
      <p class="hint">
        No person rated these. The paper does not say how it normalises scores; here each is divided by its standard
        deviation over this run. A missing or failed page loses.
      </p>`;
  }

  protected override render() {
    return html`<section class="card stack">
      <div class="row"><h2>Simulated win rate</h2><span class="badge warn">Estimate</span></div>
      ${this.#renderRates(this.results.systems.map(({ system }) => system))}
    </section>`;
  }
}
