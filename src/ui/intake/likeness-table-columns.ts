import { LitElement, css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { OpenTable } from '../../intake/open-tables.ts';
import { ROW_POSITION, type Columns } from '../../intake/table.ts';
import { formatCount } from '../format.ts';
import { valueOf } from '../controls.ts';
import { pairingStyles } from './pairing-parts.ts';

/**
 * Which column of one table holds what.
 * @fires columns-change The `Columns` that the user has just set.
 */
@customElement('likeness-table-columns')
export class LikenessTableColumns extends LitElement {
  @property({ attribute: false }) choice!: OpenTable;

  private set(detail: Columns): void {
    this.dispatchEvent(new CustomEvent('columns-change', { detail }));
  }

  protected override render() {
    const { table, question, input } = this.choice;
    const isReference = input.role === 'reference';
    const plain = table.columns.filter((column) => !table.pageColumns.includes(column));
    return html`
      <fieldset>
        <legend>${table.path} <span class="path">${formatCount(table.rows.length, 'row')}</span></legend>
        ${question ? html`<p class="notice warn">${question}</p>` : nothing}
        <div class="row">
          ${this.renderSelect('Page name', 'page', [...plain, ROW_POSITION])}
          ${isReference ? nothing : this.renderSelect('System', 'system', plain)}
          ${this.renderSelect('Reference', 'reference', table.pageColumns)}
          ${isReference ? nothing : this.renderCandidates()}
        </div>
      </fieldset>
    `;
  }

  private renderSelect(label: string, key: 'page' | 'system' | 'reference', columns: string[]) {
    const chosen = this.choice.columns[key] ?? '';
    const textOf = (column: string) => (column === ROW_POSITION ? 'Row position, from 1' : column || 'None');
    return html`
      <label class="field">
        <span class="path">${label}</span>
        <select @change=${(event: Event) => this.set({ [key]: valueOf(event) })}>
          ${['', ...columns].map((column) => html`<option value=${column} .selected=${live(column === chosen)}>${textOf(column)}</option>`)}
        </select>
      </label>
    `;
  }

  private renderCandidates() {
    const { table, columns } = this.choice;
    const chosen = columns.candidate ?? [];
    const toggle = (column: string) =>
      this.set({ candidate: table.pageColumns.filter((other) => chosen.includes(other) !== (other === column)) });
    return html`
      <div class="field" role="group" aria-labelledby="candidates">
        <span class="path" id="candidates">Candidates</span>
        <div class="row ticks">
          ${table.pageColumns.map(
            (column) => html`
              <label><input type="checkbox" .checked=${live(chosen.includes(column))} @change=${() => toggle(column)} /> ${column}</label>
            `,
          )}
        </div>
      </div>
    `;
  }

  static override styles = [
    pairingStyles,
    css`
      legend { overflow-wrap: anywhere; }
      legend .path { font-weight: 400; }
      fieldset > :not(legend) { margin-top: 0.5rem; }
      .row { align-items: start; column-gap: 1rem; }
      .field { display: grid; gap: 0.15rem; }
      select { width: 9rem; }
      .ticks { min-height: 2rem; align-items: center; }
    `,
  ];
}
