import { LitElement, css, html, nothing, svg, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import type { Plan } from '../../intake/plan.ts';
import { baseStyles } from '../theme.ts';
import { filesOfTransfer } from './transfer.ts';
import { placeDrop, takeResultsFiles, type Drop, type Role } from './drops.ts';
import { pasteDialogStyles, renderPasteDialog } from './paste-dialog.ts';
import { pickerStyles, renderPicker } from './picker.ts';

const SIDES = {
  reference: {
    title: 'Reference',
    hint: 'The page or screenshot to match, or a folder of them.',
    icon: svg`<rect x="7" y="7" width="34" height="34" rx="5" class="sheet" /><path d="M7 16h34M14 24h12M14 29h20M14 34h16" />`,
  },
  candidates: {
    title: 'Candidates',
    hint: 'Pages, a folder for each system, a zip of submissions or a table of predictions.',
    icon: svg`<path d="M16 9V9a4 4 0 0 1 4-4h19a4 4 0 0 1 4 4v19a4 4 0 0 1-4 4" /><rect x="5" y="13" width="30" height="30" rx="5" class="sheet" /><path d="M5 21h30M11 29h10M11 35h17" />`,
  },
};

/**
 * Takes files by drop, picker or paste. The pairing, and every parser behind it, loads with the first of them.
 * @fires plan-change `Plan | null`, null while nothing can be scored.
 * @fires results-files `File[]` of finished results, which are for the app to import.
 */
@customElement('likeness-intake')
export class LikenessIntake extends LitElement {
  /** References that are settled already, when systems are added to a run. */
  @property({ attribute: false }) references?: Pick<Plan, 'files' | 'references'>;

  @state() private drops: Drop[] = [];
  @state() private draggedOver?: Role | 'page';
  @state() private arriving = 0;
  @state() private failure = '';
  @state() private pastingFor: Role = 'reference';
  @query('dialog') private pasteDialog!: HTMLDialogElement;

  private listening?: AbortController;
  private dragTimer?: number;

  /** Without a role, the reference is guessed and the user confirms it. */
  async add(files: Map<string, Blob>, role?: Role): Promise<void> {
    await this.receive(Promise.resolve(files), role);
  }

  clear(): void {
    this.failure = '';
    this.setDrops([]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    window.addEventListener('dragover', (event) => this.onDragOver(event), options);
    window.addEventListener('drop', (event) => this.onDrop(event), options);
    window.addEventListener('paste', (event) => this.onPaste(event), options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    // The files' paths were chosen so as not to clash with the earlier references.
    if (changed.has('references') && changed.get('references')?.files !== this.references?.files) this.drops = [];
  }

  /** The whole window takes files, unless something else on it has done so or this element is out of sight. */
  private isFor(event: Event, transfer: DataTransfer | null, kind: string): transfer is DataTransfer {
    return !event.defaultPrevented && this.getClientRects().length > 0 && Boolean(transfer?.types.includes(kind));
  }

  private sideUnder(event: Event): Role | undefined {
    const path = event.composedPath();
    const side = [...this.renderRoot.querySelectorAll<HTMLElement>('.side')].find((one) => path.includes(one));
    return side?.dataset.role as Role | undefined;
  }

  private onDragOver(event: DragEvent): void {
    if (!this.isFor(event, event.dataTransfer, 'Files')) return;
    event.preventDefault();
    this.draggedOver = this.sideUnder(event) ?? 'page';
    // A drag repeats this event for as long as it lasts, while dragleave fires at every element's edge.
    clearTimeout(this.dragTimer);
    this.dragTimer = window.setTimeout(() => (this.draggedOver = undefined), 400);
  }

  private onDrop(event: DragEvent): void {
    if (!this.isFor(event, event.dataTransfer, 'Files')) return;
    event.preventDefault();
    this.draggedOver = undefined;
    void this.receive(filesOfTransfer(event.dataTransfer), this.sideUnder(event));
  }

  private onPaste(event: ClipboardEvent): void {
    const [target] = event.composedPath();
    if (target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea'))) return;
    const transfer = event.clipboardData;
    const role = this.sideUnder(event) ?? (this.drops.length > 0 || this.references ? 'candidates' : 'reference');
    if (this.isFor(event, transfer, 'Files')) {
      void this.receive(filesOfTransfer(transfer), transfer.files.length > 1 ? undefined : role);
    } else if (this.isFor(event, event.clipboardData, 'text/plain')) {
      const text = event.clipboardData.getData('text/plain');
      if (/<[!a-z][^<>]*>/i.test(text)) void this.receive(this.filesOfText(text), role);
    }
  }

  private async filesOfText(text: string): Promise<Map<string, Blob>> {
    const { textBlob } = await import('../../intake/text.ts');
    const isTaken = (number: number) => this.drops.some(({ label }) => label.startsWith(`pasted ${number}.`));
    let number = 1;
    while (isTaken(number)) number++;
    return new Map([[`pasted ${number}.${text.trimStart().startsWith('<') ? 'html' : 'md'}`, textBlob(text)]]);
  }

  private async receive(arrival: Promise<Map<string, Blob>>, role?: Role): Promise<void> {
    this.failure = '';
    this.arriving++;
    try {
      const files = new Map(await arrival);
      if (files.size === 0) throw new Error('There are no files in what you gave.');
      const results = await takeResultsFiles(files);
      if (results.length > 0) this.fire('results-files', results);
      if (files.size === 0) return;
      await import('./likeness-pairing.ts');
      const earlier = [...this.drops, ...(this.references ? [this.references] : [])].map((drop) => drop.files);
      this.setDrops([...this.drops, placeDrop(files, role, earlier)]);
    } catch (error) {
      this.failure = `The files could not be read. ${messageOf(error)}`;
    } finally {
      this.arriving--;
    }
  }

  private setDrops(drops: Drop[]): void {
    this.drops = drops;
    this.fire('plan-change', null);
  }

  private fire(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  protected override render() {
    const roles: Role[] = this.references ? ['candidates'] : ['reference', 'candidates'];
    const isEmpty = this.drops.length === 0;
    const guessRoles = () => this.setDrops(this.drops.map((drop) => ({ ...drop, role: undefined })));
    return html`
      <div class="zone ${isEmpty ? '' : 'compact'} ${this.draggedOver === 'page' ? 'over' : ''}">
        <div class="sides">${roles.map((role) => this.renderSide(role))}</div>
        <div class="all row" ?hidden=${Boolean(this.references) && isEmpty}>
          ${
            this.references
              ? nothing
              : html`<span class="muted">Or drop everything at once, anywhere else on the page.</span>
                ${this.renderPicker('Choose files', 'files of both sides')}
                ${this.renderPicker('Choose a folder', 'a folder with both sides', undefined, true)}`
          }
          ${this.renderDrops(undefined)}
          ${isEmpty ? nothing : html`<button class="small quiet" @click=${() => this.clear()}>Clear all</button>`}
        </div>
      </div>
      <p class="muted" role="status" ?hidden=${this.arriving === 0}>Reading the files…</p>
      ${this.failure ? html`<p class="notice bad" role="alert">${this.failure}</p>` : nothing}
      ${isEmpty ? nothing : html`<likeness-pairing .drops=${this.drops} .references=${this.references} @guess-roles=${guessRoles}></likeness-pairing>`}
      ${renderPasteDialog(this.pastingFor, (text) => void this.receive(this.filesOfText(text), this.pastingFor))}
    `;
  }

  private renderSide(role: Role) {
    const { title, hint, icon } = SIDES[role];
    const paste = () => {
      this.pastingFor = role;
      this.pasteDialog.showModal();
    };
    return html`
      <div class="side ${this.draggedOver === role ? 'over' : ''}" data-role=${role} role="group" aria-labelledby=${role}>
        <svg viewBox="0 0 48 48" aria-hidden="true">${icon}</svg>
        <h2 id=${role}>${title}</h2>
        <p class="muted hint">${hint}</p>
        <div class="row">
          ${this.renderPicker('Files', role, role)} ${this.renderPicker('Folder', role, role, true)}
          <button class="small" aria-label="Paste ${role}" @click=${paste}>Paste</button>
        </div>
        ${this.renderDrops(role)}
      </div>
    `;
  }

  private renderPicker(text: string, what: string, role?: Role, isFolder = false) {
    return renderPicker(
      { text, what, isFolder, look: role ? '' : 'quiet link' },
      (files) => void this.add(files, role),
    );
  }

  private renderDrops(role?: Role) {
    const drops = this.drops.filter((drop) => drop.role === role);
    if (drops.length === 0) return nothing;
    const remove = (drop: Drop) => this.setDrops(this.drops.filter((other) => other !== drop));
    return html`
      <ul class="row">
        ${drops.map(
          (drop) => html`
            <li>
              <span title=${drop.label}>${drop.label}</span>
              <button class="quiet" aria-label="Remove ${drop.label}" @click=${() => remove(drop)}>×</button>
            </li>
          `,
        )}
      </ul>
    `;
  }

  static override styles = [
    baseStyles,
    pickerStyles,
    pasteDialogStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
      .zone { padding: 0.75rem; border: 1px solid var(--border); border-radius: calc(var(--radius) + 8px); background: var(--surface); box-shadow: var(--shadow); }
      .sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 0.75rem; }
      .side {
        display: flex;
        flex-direction: column;
        align-items: center;
        gap: 0.5rem;
        padding: clamp(1.25rem, 4vw, 2.5rem) 1.25rem;
        border: 1.5px dashed var(--border-strong);
        border-radius: var(--radius);
        background: var(--bg);
        text-align: center;
      }
      .zone.over, .side.over { border: 1.5px solid var(--accent); background: var(--accent-soft); }
      .zone.over { border-width: 1px; }
      svg { width: 3.25rem; fill: none; stroke: var(--accent); stroke-width: 2; stroke-linecap: round; }
      .sheet { fill: var(--accent-soft); }
      .hint { flex: 1; max-width: 21rem; margin-bottom: 0.4rem; text-wrap: balance; }
      .row { justify-content: center; }
      .all { padding: 0.75rem 0.5rem 0; gap: 0.25rem 0.5rem; text-align: center; }
      .compact .side { flex-flow: row wrap; align-content: start; padding: 0.85rem 1rem; text-align: start; }
      .compact svg { width: 1.75rem; }
      .compact h2 { flex: 1; font-size: 1.1rem; }
      .compact .hint { display: none; }
      .compact .side ul { flex-basis: 100%; justify-content: start; }
      label.link { color: var(--accent); }
      ul { min-width: 0; margin: 0; padding: 0; list-style: none; }
      li { display: flex; align-items: center; max-width: 100%; padding-left: 0.7rem; border-radius: 1rem; background: var(--accent-soft); font-size: 0.875rem; }
      li span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      li button { flex: none; width: 1.75rem; min-height: 1.75rem; padding: 0; border-radius: 50%; }
    `,
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    'likeness-intake': LikenessIntake;
  }
}
