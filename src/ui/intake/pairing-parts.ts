import { LitElement, css, html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import type { Corrections } from '../../intake/corrections.ts';
import { valueOf } from '../controls.ts';
import { baseStyles } from '../theme.ts';

const FIRST_ROWS = 12;
const MORE_ROWS = 100;

export const pairingStyles = [
  baseStyles,
  css`
    .scroll { overflow-x: auto; }
    th, td { padding-block: 0.35rem; }
    :is(th, td):first-child { padding-left: 0.25rem; }
    tbody th { font-weight: 500; }
    input:not([type='checkbox']), select { min-height: 2rem; padding-block: 0.1rem; }
    input[type='checkbox'] { width: 1.1rem; height: 1.1rem; margin: 0; vertical-align: middle; }
    .path { color: var(--text-muted); font-size: 0.85rem; overflow-wrap: anywhere; }
    .tools { margin-block: 0.5rem; }
  `,
];

/** A list that may have thousands of rows: it shows a few, and finds or adds the rest on request. */
export abstract class LongList extends LitElement {
  @state() private shown = FIRST_ROWS;
  @state() private search = '';

  protected correct(change: Corrections): void {
    this.dispatchEvent(new CustomEvent('correct', { detail: change, bubbles: true }));
  }

  protected renderList<T>(what: string, items: T[], textOf: (item: T) => string, render: (items: T[]) => unknown) {
    const search = items.length > FIRST_ROWS ? this.search.trim().toLowerCase() : '';
    const found = search ? items.filter((item) => textOf(item).toLowerCase().includes(search)) : items;
    const hidden = found.length - this.shown;
    return html`
      <div class="scroll">${render(found.slice(0, this.shown))}</div>
      ${
        items.length > FIRST_ROWS
          ? html`
            <div class="row tools">
              <input type="search" aria-label="Find ${what}" placeholder="Find ${what}" .value=${this.search} @input=${(event: Event) => (this.search = valueOf(event))} />
              <button class="small" ?hidden=${hidden <= 0} @click=${() => (this.shown += MORE_ROWS)}>
                Show ${Math.min(hidden, MORE_ROWS)} more
              </button>
              <span class="muted" role="status">${Math.min(this.shown, found.length)} of ${found.length}</span>
            </div>
          `
          : nothing
      }
    `;
  }
}
