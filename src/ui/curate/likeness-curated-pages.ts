import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { MEASURE_KEYS, MEASURES, REJECTIONS, type Outcome } from '../../dataset/curation/test-set.ts';
import { sortHeading, sortRows, type Column, type Sort } from '../results/sorting.ts';
import { objectUrl } from '../results/object-url.ts';
import { methodStyles } from '../method/method-styles.ts';

const FIRST_ROWS = 50;

const NAME: Column<Outcome> = { id: 'page', label: 'Page', text: true, value: ({ path }) => path };
const MEASURE_COLUMNS = MEASURE_KEYS.map((id): Column<Outcome> => ({
  id,
  label: MEASURES[id],
  value: ({ testCase }) => testCase?.measures[id],
}));

/** Curated pages for review: each with its screenshot, its measures, its notes and why it was rejected. */
@customElement('likeness-curated-pages')
export class LikenessCuratedPages extends LitElement {
  @property() label = '';
  @property({ attribute: false }) pages: Outcome[] = [];
  /** Whether these are in the test set. */
  @property({ type: Boolean }) kept = false;
  /** Overrules a rejection, or takes that back. */
  @property({ attribute: false }) keep!: (page: Outcome, keep: boolean) => void;
  @state() private sort?: Sort;
  @state() private showsAll = false;
  @state() private enlarged?: Outcome;

  static override styles = [
    methodStyles,
    css`
      .page { display: flex; align-items: center; gap: 0.8rem; min-width: 17rem; overflow-wrap: anywhere; }
      .page .hint { font-weight: 400; }
      .thumbnail, .no-picture { flex: none; width: 5.5rem; height: 3.5rem; padding: 0; border-radius: 4px; overflow: hidden; }
      .no-picture { background: var(--surface-raised); }
      .thumbnail img { width: 100%; height: 100%; object-fit: cover; object-position: top left; }
      td button { white-space: nowrap; }
      dialog { width: min(70rem, 100vw - 2rem); }
      dialog img { width: 100%; border: 1px solid var(--border); }
    `,
  ];

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open) dialog.showModal();
  }

  #renderRow(page: Outcome) {
    const { id, path, notes, testCase, rejection } = page;
    const picture = testCase
      ? html`<button class="thumbnail" aria-label="Enlarge ${id}" @click=${() => (this.enlarged = page)}>
          <img src=${objectUrl(testCase.screenshot)} alt="" loading="lazy" />
        </button>`
      : html`<span class="no-picture"></span>`;
    const action = this.kept ? 'Reject again' : 'Keep anyway';
    return html`<tr>
      <th scope="row"><div class="page">
        ${picture}
        <div>
          <p>${this.kept ? id : path} ${rejection && html`<span class="badge warn">${REJECTIONS[rejection.kind]}</span>`}</p>
          ${[rejection?.reason ?? [], notes].flat().map((note) => html`<p class="hint">${note}</p>`)}
        </div>
      </div></th>
      ${MEASURE_COLUMNS.map((column) => html`<td class="number">${column.value(page)?.toLocaleString('en') ?? '–'}</td>`)}
      <td>${rejection && testCase && html`<button class="small" aria-label="${action}: ${id}" @click=${() => this.keep(page, !this.kept)}>${action}</button>`}</td>
    </tr>`;
  }

  #renderEnlarged({ id, testCase }: Outcome) {
    return html`<dialog aria-label=${id} @close=${() => (this.enlarged = undefined)}>
      <div class="stack">
        <div class="row spread"><h2>${id}</h2><button @click=${() => this.renderRoot.querySelector('dialog')!.close()}>Close</button></div>
        <img src=${objectUrl(testCase!.screenshot)} alt="Screenshot of ${id}" />
      </div>
    </dialog>`;
  }

  protected override render() {
    const columns = [NAME, ...MEASURE_COLUMNS];
    const rows = sortRows(this.pages, columns, this.sort).slice(0, this.showsAll ? undefined : FIRST_ROWS);
    const heads = columns.map((column) => sortHeading(column, this.sort, (sort) => (this.sort = sort)));
    return html`<div class="stack">
      <div class="frame"><table aria-label=${this.label}>
        <thead><tr>${heads}<th scope="col"><span class="visually-hidden">Review</span></th></tr></thead>
        <tbody>${repeat(
          rows,
          ({ id }) => id,
          (page) => this.#renderRow(page),
        )}</tbody>
      </table></div>
      ${rows.length < this.pages.length ? html`<p><button @click=${() => (this.showsAll = true)}>Show all ${this.pages.length}</button></p>` : nothing}
      </div>
      ${this.enlarged && this.#renderEnlarged(this.enlarged)}`;
  }
}
