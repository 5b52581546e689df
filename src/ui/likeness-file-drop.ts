import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { filesOfTransfer } from './intake/transfer.ts';
import { pickerStyles, renderPicker } from './intake/picker.ts';
import { baseStyles } from './theme.ts';

export type FilesEvent = CustomEvent<Promise<Map<string, Blob>>>;

/**
 * Takes files of one kind, by drop or picker.
 * @fires files A promise of them, by path.
 */
@customElement('likeness-file-drop')
export class LikenessFileDrop extends LitElement {
  /** What it takes, as a heading would say it. */
  @property() label = '';
  @property() hint = '';
  @property({ type: Boolean }) folders = false;
  /** Takes a drop anywhere in the window, on a screen that has no other target. */
  @property({ type: Boolean }) anywhere = false;
  @property({ type: Boolean }) compact = false;
  @state() private over = false;
  #listening?: AbortController;

  static override styles = [
    baseStyles,
    pickerStyles,
    css`
      .zone { display: grid; justify-items: center; gap: 0.4rem; padding: var(--drop-padding, 1.1rem) 1rem; border: 1.5px dashed var(--border-strong); border-radius: var(--radius); background: var(--bg); text-align: center; }
      .zone.over { border: 1.5px solid var(--accent); background: var(--accent-soft); }
      .muted { max-width: 34rem; margin-bottom: 0.3rem; font-size: 0.9rem; text-wrap: balance; }
      .zone.compact { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; padding-block: 0.75rem; }
      :host([anywhere]) { --drop-padding: 3rem; }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#listening = new AbortController());
    const target: EventTarget = this.anywhere ? window : this;
    for (const type of ['dragover', 'dragleave', 'drop']) {
      target.addEventListener(type, (event) => this.#onDrag(event as DragEvent), { signal });
    }
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
  }

  #give(files: Promise<Map<string, Blob>>): void {
    this.dispatchEvent(new CustomEvent('files', { detail: files }));
  }

  #onDrag(event: DragEvent): void {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.over = event.type === 'dragover';
    if (event.type === 'drop') this.#give(filesOfTransfer(event.dataTransfer));
  }

  #renderPicker(text: string, isFolder: boolean) {
    return renderPicker({ text, what: this.label, isFolder }, (files) => this.#give(Promise.resolve(files)));
  }

  protected override render() {
    return html`<div class="zone ${this.over ? 'over' : ''} ${this.compact ? 'compact' : ''}">
      <p><b>Drop ${this.label} here</b></p>
      <p class="muted" ?hidden=${this.compact}>${this.hint}</p>
      <div class="row">${this.#renderPicker('Choose files', false)} ${this.folders ? this.#renderPicker('Choose a folder', true) : nothing}</div>
    </div>`;
  }
}
