import { css, html, LitElement, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { mapColumns, QUESTION_FIELDS } from '../../dataset/questions/columns.ts';
import { replyColumns, type ReplyFile } from '../../dataset/questions/reply-file.ts';
import type { MarkedSystem } from '../../dataset/questions/report.ts';
import { formatCount } from '../format.ts';
import { choice, valueOf } from '../controls.ts';
import { datasetStyles } from './dataset-styles.ts';

/** A dropped table, and what the user has said about it. */
export interface GivenSheet extends ReplyFile {
  role: 'questions' | 'replies';
  columns?: Record<string, string>;
}

const ROLES = [
  ['questions', 'Questions'],
  ['replies', 'Replies'],
] as const;

/**
 * The dropped tables, with what each holds and which column is which.
 * @fires sheets-change The corrected `GivenSheet[]`.
 */
@customElement('likeness-sheet-list')
export class LikenessSheetList extends LitElement {
  static override styles = [
    datasetStyles,
    css`
      ul { max-height: 30rem; margin: 0; padding: 0; list-style: none; }
      li { padding: 0.55rem 1rem; }
      li + li { border-top: 1px solid var(--border); }
      .file { flex: 1 1 12rem; font-weight: 500; overflow-wrap: anywhere; }
      .file .hint { font-weight: 400; white-space: nowrap; }
      .field :is(input, select) { min-height: 2rem; padding-block: 0.1rem; }
      input { width: 10rem; }
      summary { width: fit-content; }
      details .toolbar { padding-block: 0.4rem; }
    `,
  ];

  @property({ attribute: false }) sheets: GivenSheet[] = [];
  @property({ attribute: false }) systems: MarkedSystem[] = [];
  /** The paths of the tables that could not be used as they stand. */
  @property({ attribute: false }) unused: string[] = [];

  #announce(detail: GivenSheet[]): void {
    this.dispatchEvent(new CustomEvent('sheets-change', { detail }));
  }

  #change(given: GivenSheet, change: Partial<GivenSheet>): void {
    // There is one question file.
    const other = (sheet: GivenSheet): GivenSheet =>
      change.role === 'questions' && sheet.role === 'questions' ? { sheet: sheet.sheet, role: 'replies' } : sheet;
    this.#announce(this.sheets.map((sheet) => (sheet === given ? { ...given, ...change } : other(sheet))));
  }

  #renderColumns(given: GivenSheet) {
    const { sheet, role, columns } = given;
    const mapping = role === 'questions' ? mapColumns(QUESTION_FIELDS, sheet.columns, columns) : replyColumns(given);
    const fields = Object.entries(mapping).map(([field, column]) =>
      choice(field, [['', 'None'], ...sheet.columns], column, (chosen) =>
        this.#change(given, { columns: { ...columns, [field]: chosen } }),
      ),
    );
    return html`<details ?open=${this.unused.includes(sheet.path) || Boolean(columns)}>
      <summary class="hint">Columns</summary>
      <div class="toolbar">${fields}</div>
    </details>`;
  }

  #renderSheet(given: GivenSheet) {
    const { path, rows, known } = given.sheet;
    const [system, another] = this.systems.filter((own) => own.path === path);
    const rename = (event: Event) => this.#change(given, { name: valueOf(event).trim() });
    const remove = () => this.#announce(this.sheets.filter((sheet) => sheet !== given));
    return html`<li><div role="group" aria-label=${path}>
      <div class="toolbar">
        <span class="file">${path} <span class="hint">${formatCount(rows.length, 'row')}</span></span>
        ${
          system && !another
            ? html`<label class="field"><span>Name</span><input .value=${live(system.name)} @change=${rename} /></label>`
            : nothing
        }
        ${choice('Holds', ROLES, given.role, (role) => this.#change(given, { role, columns: undefined }))}
        <button class="small quiet" aria-label="Remove ${path}" @click=${remove}>Remove</button>
      </div>
      ${known ? nothing : this.#renderColumns(given)}
    </div></li>`;
  }

  protected override render() {
    return html`<ul class="frame">${this.sheets.map((sheet) => this.#renderSheet(sheet))}</ul>`;
  }
}
