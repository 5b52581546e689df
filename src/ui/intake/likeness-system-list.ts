import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { namesForRuns, type Corrections } from '../../intake/corrections.ts';
import type { DraftSystem } from '../../intake/draft.ts';
import { valueOf } from '../controls.ts';
import { LongList, pairingStyles } from './pairing-parts.ts';

/** The systems that were found, to rename, leave out or group. */
@customElement('likeness-system-list')
export class LikenessSystemList extends LongList {
  @property({ attribute: false }) systems: DraftSystem[] = [];
  @property({ attribute: false }) corrections: Corrections = {};
  @property({ attribute: false }) pageCount = 0;

  protected override render() {
    const { names, leftOut = [] } = this.corrections;
    const runNames = namesForRuns(this.systems.filter(({ id }) => !leftOut.includes(id)));
    const toggleAll = () => this.correct({ leftOut: leftOut.length > 0 ? [] : this.systems.map(({ id }) => id) });
    const table = (systems: DraftSystem[]) => html`
      <table>
        <thead>
          <tr>
            <td class="tick"><input type="checkbox" aria-label="Include every system" .checked=${live(leftOut.length === 0)} @change=${toggleAll} /></td>
            <th>System</th>
            <th class="where">Found in</th>
            <th class="number">Pages</th>
          </tr>
        </thead>
        <tbody>${systems.map((system) => this.renderSystem(system))}</tbody>
      </table>
    `;
    return html`
      ${this.renderList('a system', this.systems, ({ name, id }) => `${name} ${id}`, table)}
      <div class="row tools" ?hidden=${this.systems.length < 2}>
        <button class="small" ?hidden=${!runNames || this.pageCount < 2} @click=${() => this.correct({ names: new Map([...(names ?? []), ...runNames!]) })}>
          Group repeated runs
        </button>
        <button class="small" ?hidden=${!names?.size} @click=${() => this.correct({ names: undefined })}>Restore names</button>
        <span class="path">Systems that you give the same name are scored as one.</span>
      </div>
    `;
  }

  private renderSystem({ id, name, candidates }: DraftSystem) {
    const { names, leftOut = [] } = this.corrections;
    const isIncluded = !leftOut.includes(id);
    const missing = this.pageCount - candidates.size;
    const [first] = candidates.values();
    const toggle = () =>
      this.correct({ leftOut: isIncluded ? [...leftOut, id] : leftOut.filter((other) => other !== id) });
    const rename = (event: Event) => this.correct({ names: new Map(names).set(id, valueOf(event)) });
    return html`
      <tr class=${isIncluded ? '' : 'muted'}>
        <td class="tick"><input type="checkbox" aria-label="Include ${name}" .checked=${live(isIncluded)} @change=${toggle} /></td>
        <td><input class="name" aria-label="Name of ${id || name}" .value=${live(name)} @change=${rename} /></td>
        <td class="where path">${first?.path ?? id}${candidates.size > 1 ? ', …' : ''}</td>
        <td class="number">
          ${missing > 0 ? html`<span class="badge warn">${missing} missing</span>` : nothing} ${candidates.size}
        </td>
      </tr>
    `;
  }

  static override styles = [
    pairingStyles,
    css`
      :host { container-type: inline-size; }
      .tick { width: 1.75rem; padding-right: 0; }
      .name { width: 100%; min-width: 8rem; }
      .number { width: 1%; white-space: nowrap; }
      .where { width: 45%; }
      .badge { margin-right: 0.4rem; }
      @container (max-width: 34rem) { .where { display: none; } }
    `,
  ];
}
