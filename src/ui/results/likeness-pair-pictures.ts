import { Task, TaskStatus } from '@lit/task';
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { blockRows, BLOCK_KINDS, type BlockRow, type BlockSet } from '../../analysis/block-rows.ts';
import { messageOf } from '../../errors.ts';
import type { Matching } from '../../metrics/matching.ts';
import type { Size } from '../../render/capture.ts';
import { DEFAULT_SETTINGS, VIEWPORT_HEIGHT } from '../../run/settings.ts';
import { valueOf } from '../controls.ts';
import { LinkedPanes } from './linked-panes.ts';
import { objectUrl } from './object-url.ts';
import { blockKindStyles, placement, renderBlocks, sheetStyles, SIDES, type Sheet } from './page-sheet.ts';
import { viewStyles } from './view-styles.ts';

const MODES = { sides: 'Side by side', slider: 'Slider', onion: 'Onion skin', difference: 'Difference' } as const;
type Mode = keyof typeof MODES;
type Side = keyof BlockSet;

const MODE_IDS = Object.keys(MODES) as Mode[];
const SIDE_IDS = Object.keys(SIDES) as Side[];
const KIND_MEANINGS = { matched: 'on both pages', missed: 'only in the reference', invented: 'only in the candidate' };
/** As multiples of the size at which the wider page fills its pane. */
const ZOOM = { min: 0.125, max: 16, step: Math.SQRT2 };
const UNKNOWN_SIZE: Size = { width: DEFAULT_SETTINGS.viewportWidth, height: VIEWPORT_HEIGHT };

/** A pair's two pages at one scale, next to or on top of each other, with their blocks. */
@customElement('likeness-pair-pictures')
export class LikenessPairPictures extends LitElement {
  @property({ attribute: false }) reference: Sheet = {};
  @property({ attribute: false }) candidate: Sheet = {};
  @property({ attribute: false }) matching?: Matching;
  @property({ attribute: false }) selected: BlockSet | null = null;
  @state() private mode: Mode = 'sides';
  @state() private zoom = 1;
  /** The slider's place or the candidate's opacity, in percent. */
  @state() private mix = 50;
  @state() private showBlocks = true;

  private rows: BlockRow[] = [];
  /** A pair without details still has pictures, which tell their size once loaded. */
  private pictureSizes = new WeakMap<Blob, Size>();
  /** Large enough for both pages. */
  private extent = UNKNOWN_SIZE;
  private panes = new LinkedPanes(
    () => [...this.renderRoot.querySelectorAll<HTMLElement>('.pane')],
    () => this.extent.width,
  );
  private restoreView?: () => void;
  private difference = new Task(this, {
    args: () => (this.mode === 'difference' ? [this.reference.picture, this.candidate.picture] : []),
    task: async ([reference, candidate], { signal }) =>
      reference && candidate && (await import('./pixel-difference.ts')).pixelDifference(reference, candidate, signal),
  });

  static override styles = [
    viewStyles,
    blockKindStyles,
    sheetStyles,
    css`
      :host { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); gap: 0.4rem; }
      .group { display: flex; align-items: center; padding: 2px; border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface); }
      .group button { white-space: nowrap; }
      .field { font-size: 0.875rem; }
      .level { min-width: 3.2rem; font-variant-numeric: tabular-nums; }
      .legend { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.1rem; font-size: 0.85rem; }
      .views { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; grid-template-rows: auto minmax(0, 1fr); gap: 0.25rem 0.5rem; }
      .heading { display: flex; align-items: center; gap: 0 0.75rem; min-height: 1.6rem; font-size: 0.85rem; }
      .heading input { flex: 1; min-width: 3rem; }
      .pane {
        position: relative;
        overflow: auto;
        overflow-anchor: none;
        scrollbar-width: thin;
        border: 1px solid var(--border);
        border-radius: 6px;
      }
      .pane, .layer { background: repeating-linear-gradient(-45deg, var(--bg) 0 6px, var(--surface-raised) 6px 12px); }
      .stage { position: relative; margin-inline: auto; overflow: clip; }
      .layer { position: absolute; inset: 0; }
      .sides .layer, .difference .layer { background: none; }
      .slider .layer + .layer { clip-path: inset(0 0 0 var(--mix)); }
      .onion .layer + .layer { opacity: var(--mix); }
      .onion .layer + .layer, .difference .layer { pointer-events: none; }
      .onion .block { pointer-events: auto; }
      .difference .layer .sheet { background: none; box-shadow: none; }
      .sheet.alone { background: rgb(240 160 160); box-shadow: none; }
      .divider { position: absolute; inset-block: 0; left: calc(var(--mix) - 12px); width: 24px; background: linear-gradient(var(--accent) 0 0) center / 2px 100% no-repeat; cursor: ew-resize; touch-action: pan-y; }
      .divider::after { content: '↔'; position: sticky; top: 45%; display: grid; place-items: center; height: 24px; margin-top: 4rem; border-radius: 50%; background: var(--accent); color: var(--accent-text); line-height: 1; }
      .messages { position: absolute; inset: 2rem 1rem auto; display: grid; justify-items: center; gap: 0.5rem; pointer-events: none; }
      .messages p { padding: 0.4rem 0.8rem; font-size: 0.9rem; overflow-wrap: anywhere; }
      @container (max-width: 30rem) {
        .group button.small { padding-inline: 0.45rem; }
        .heading { flex-wrap: wrap; }
      }
    `,
  ];

  /** Acts on a shortcut key, and says whether it is one. */
  press(key: string): boolean {
    const mode = MODE_IDS[Number(key) - 1];
    if (mode) this.mode = mode;
    else if (key === '+' || key === '=') this.zoomBy(ZOOM.step);
    else if (key === '-') this.zoomBy(1 / ZOOM.step);
    else if (key === '0') this.zoomBy(1 / this.zoom);
    else if (key === 'b') this.showBlocks = !this.showBlocks;
    else return false;
    return true;
  }

  private zoomBy(factor: number, anchor?: [number, number]): void {
    const atTop = this.renderRoot.querySelector('.pane')?.scrollTop === 0;
    this.restoreView ??= this.panes.hold(anchor ?? [0.5, atTop ? 0 : 0.5]);
    this.zoom = Math.min(ZOOM.max, Math.max(ZOOM.min, this.zoom * factor));
    this.requestUpdate();
  }

  /** Browsers report a pinch on a trackpad as the wheel with Ctrl. */
  private onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { x, y, width, height } = (event.currentTarget as Element).getBoundingClientRect();
    this.zoomBy(2 ** (-event.deltaY / 300), [(event.clientX - x) / width, (event.clientY - y) / height]);
  }

  private dragDivider(event: PointerEvent): void {
    const divider = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown') divider.setPointerCapture(event.pointerId);
    if (!divider.hasPointerCapture(event.pointerId)) return;
    event.preventDefault();
    const { x, width } = divider.parentElement!.getBoundingClientRect();
    this.mix = Math.min(100, Math.max(0, ((event.clientX - x) / width) * 100));
  }

  private sizeOf(side: Side): Size | undefined {
    const { size, picture } = this[side];
    return size ?? (picture && this.pictureSizes.get(picture));
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('matching')) this.rows = this.matching ? blockRows(this.matching) : [];
    const sizes = SIDE_IDS.flatMap((side) => this.sizeOf(side) ?? []);
    const largest = (length: keyof Size) => Math.max(...sizes.map((size) => size[length]));
    const extent = sizes.length > 0 ? { width: largest('width'), height: largest('height') } : this.extent;
    if (this.hasUpdated && (changed.has('mode') || extent.width !== this.extent.width)) {
      this.restoreView ??= this.panes.hold([0.5, 0]);
    }
    this.extent = extent;
  }

  protected override updated(changed: PropertyValues): void {
    this.restoreView?.();
    this.restoreView = undefined;
    if (changed.has('selected')) this.panes.reveal([...this.renderRoot.querySelectorAll<HTMLElement>('.selected')]);
  }

  private place({ width, height }: Size): string {
    return placement([0, 0, width / this.extent.width, height / this.extent.height]);
  }

  private renderPicture(side: Side, picture: Blob) {
    const measure = (event: Event) => {
      const { naturalWidth: width, naturalHeight: height } = event.target as HTMLImageElement;
      this.pictureSizes.set(picture, { width, height });
      this.requestUpdate();
    };
    return keyed(
      picture,
      html`<img alt="The ${side} page" decoding="async" src=${objectUrl(picture)} @load=${measure} />`,
    );
  }

  private renderLayer(side: Side) {
    const { matching, rows, selected } = this;
    const { picture, loading } = this[side];
    const size = this.sizeOf(side) ?? (picture && this.extent);
    if (!size) return html`<div class="layer"></div>`;
    const drawn = this.mode !== 'difference';
    return html`<div class="layer">
      <div class="sheet ${drawn && !picture && !loading ? 'blank' : ''}" data-side=${side} style=${this.place(size)}>
        ${drawn && picture ? this.renderPicture(side, picture) : nothing}
        ${guard([matching, selected], () => matching && renderBlocks({ side, matching, rows, selected }))}
      </div>
    </div>`;
  }

  private renderDifference() {
    const [a, b] = SIDE_IDS.map((side) => this.sizeOf(side));
    const picture = this.difference.status === TaskStatus.COMPLETE && this.difference.value?.picture;
    if (!picture) return nothing;
    const shared = a && b ? { width: Math.min(a.width, b.width), height: Math.min(a.height, b.height) } : this.extent;
    return html`
      ${[a, b].map((size) => size && html`<div class="sheet alone" style=${this.place(size)}></div>`)}
      <div class="sheet" style=${this.place(shared)}><img alt="The pixels that differ" src=${objectUrl(picture)} /></div>
    `;
  }

  private differenceCaption(): string {
    const { status, value, error } = this.difference;
    if (status === TaskStatus.ERROR) return `The pictures could not be compared: ${messageOf(error)}`;
    if (status !== TaskStatus.COMPLETE || this.reference.loading || this.candidate.loading) return 'Comparing…';
    if (!value) return 'A pixel difference needs pictures of both pages.';
    if (value.share === 0) return 'No pixel differs.';
    const share = value.share < 0.001 ? 'Under 0.1' : (value.share * 100).toFixed(1);
    return `${share}% of the pixels differ. Red: different. Yellow: antialiasing only. Pink: on one page only.`;
  }

  private renderName(side: Side) {
    const size = this.sizeOf(side);
    return html`<span><b>${SIDES[side]}</b> <span class="muted">${size && `${size.width} × ${size.height}`}</span></span>`;
  }

  private renderHeading(sides: Side[]) {
    if (this.mode === 'sides') return this.renderName(sides[0]!);
    if (this.mode === 'difference') return html`<span role="status">${this.differenceCaption()}</span>`;
    return html`${this.renderName('reference')}
      <input type="range" aria-label=${this.mode === 'slider' ? 'Place of the divider' : 'Opacity of the candidate'}
        .value=${String(this.mix)} @input=${(event: Event) => (this.mix = Number(valueOf(event)))} />
      ${this.renderName('candidate')}`;
  }

  private renderPane(sides: Side[]): TemplateResult {
    const { width, height } = this.extent;
    const messages = new Set(sides.flatMap((side) => this[side].message ?? (this[side].loading ? 'Drawing…' : [])));
    const drag = (event: PointerEvent) => this.dragDivider(event);
    return html`
      <div class="heading">${this.renderHeading(sides)}</div>
      <div class="pane" tabindex="0" role="group" aria-label=${sides.map((side) => SIDES[side]).join(' and ')}
        @scroll=${this.panes.follow} @wheel=${(event: WheelEvent) => this.onWheel(event)}>
        <div class="stage" style="width: ${this.zoom * 100}%; aspect-ratio: ${width} / ${height}; --mix: ${this.mix}%">
          ${this.mode === 'difference' ? this.renderDifference() : nothing}
          ${sides.map((side) => this.renderLayer(side))}
          ${this.mode === 'slider' ? html`<div class="divider" aria-hidden="true" @pointerdown=${drag} @pointermove=${drag}></div>` : nothing}
        </div>
        <div class="messages">${[...messages].map((message) => html`<p class="card">${message}</p>`)}</div>
      </div>
    `;
  }

  private renderLegend() {
    if (!this.matching) return nothing;
    return html`<div class="legend">
      ${BLOCK_KINDS.map(
        (
          kind,
        ) => html`<span><span class="kind ${kind}">${this.rows.filter((row) => row.kind === kind).length} ${kind}</span>
          <span class="muted">${KIND_MEANINGS[kind]}</span></span>`,
      )}
    </div>`;
  }

  override render() {
    const panes = this.mode === 'sides' ? SIDE_IDS.map((side) => [side]) : [SIDE_IDS];
    const level = Number(this.zoom.toFixed(this.zoom < 1 ? 2 : 1));
    return html`
      <div class="toolbar">
        <div class="group" role="group" aria-label="View">
          ${MODE_IDS.map((mode) => html`<button class="small quiet" aria-pressed=${mode === this.mode} @click=${() => (this.mode = mode)}>${MODES[mode]}</button>`)}
        </div>
        <div class="group" role="group" aria-label="Zoom">
          <button class="small quiet" aria-label="Zoom out" @click=${() => this.press('-')}>−</button>
          <button class="small quiet level" title="Fit the width" @click=${() => this.press('0')}>${level === 1 ? 'Fit' : `${level}×`}</button>
          <button class="small quiet" aria-label="Zoom in" @click=${() => this.press('+')}>+</button>
        </div>
        <label class="field"><input type="checkbox" .checked=${this.showBlocks} @change=${() => this.press('b')} />Mark blocks</label>
      </div>
      <div class="views ${this.mode} ${this.showBlocks && this.mode !== 'difference' ? '' : 'unmarked'}">
        ${panes.map((sides) => this.renderPane(sides))}
      </div>
      ${this.renderLegend()}
    `;
  }
}
