import { css, html, type TemplateResult } from 'lit';
import { area } from '../../analysis/block-geometry.ts';
import type { BlockRow, BlockSet } from '../../analysis/block-rows.ts';
import type { Matching } from '../../metrics/matching.ts';
import type { Box, Size } from '../../render/capture.ts';
import { emit } from './events.ts';

export const SIDES = { reference: 'Reference', candidate: 'Candidate' } as const;

/** What there is to show of one page. */
export interface Sheet {
  size?: Size;
  picture?: Blob;
  loading?: boolean;
  /** Why there is no picture. */
  message?: string;
}

export function placement([x, y, width, height]: Box): string {
  return `left: ${x * 100}%; top: ${y * 100}%; width: ${width * 100}%; height: ${height * 100}%`;
}

interface BlockLayer {
  side: keyof BlockSet;
  matching: Matching;
  rows: BlockRow[];
  selected: BlockSet | null;
}

/** One side's blocks as boxes over its page. The block table is their keyboard and screen-reader counterpart. */
export function renderBlocks({ side, matching, rows, selected }: BlockLayer): TemplateResult {
  const chosen = new Set(selected?.[side]);
  const boxes = rows
    .flatMap((row) => row[side].map((index) => ({ row, block: matching[side][index]!, isSelected: chosen.has(index) })))
    // Small boxes go on top, where they can be clicked.
    .sort((a, b) => area(b.block) - area(a.block));
  const select = (event: Event, row: BlockRow | null) => emit(event.currentTarget!, 'select-blocks', row);
  return html`<div class="blocks" aria-hidden="true">
    ${boxes.map(
      ({
        row,
        block,
        isSelected,
      }) => html`<div class="block ${row.kind} ${isSelected ? 'selected' : ''}" style=${placement(block.box)}
        title="${row.kind}: ${block.text.slice(0, 200)}" @click=${(event: Event) => select(event, isSelected ? null : row)}>
        <span>${block.text}</span>
      </div>`,
    )}
  </div>`;
}

/** The three kinds of block differ in line as well as in colour. */
export const blockKindStyles = css`
  .matched { --kind: var(--matched); --line: solid; }
  .missed { --kind: var(--missed); --line: dashed; }
  .invented { --kind: var(--invented); --line: dotted; }
  .kind { color: var(--kind); font-weight: 600; white-space: nowrap; }
  .kind::before { content: ''; display: inline-block; width: 0.85em; height: 0.7em; margin-inline-end: 0.35em; border: 2px var(--line) var(--kind); border-radius: 2px; box-sizing: border-box; }
`;

export const sheetStyles = css`
  .sheet { position: absolute; container-type: inline-size; background: var(--surface); box-shadow: 0 0 0 1px var(--border-strong); }
  .sheet img { display: block; width: 100%; height: 100%; }
  /* A page is light or dark whatever our theme is, so its boxes take a middle tone that shows on both. */
  .block { --ink: oklch(from var(--kind) 0.64 0.2 h); position: absolute; border-radius: 1px; outline: 1.5px var(--line) var(--ink); outline-offset: 1px; background: color-mix(in srgb, var(--ink) 12%, transparent); cursor: pointer; }
  .block:not(.matched) { background: color-mix(in srgb, var(--ink) 22%, transparent); }
  .block:hover { background: color-mix(in srgb, var(--ink) 35%, transparent); }
  .block.selected { outline: 2px solid var(--accent); background: color-mix(in srgb, var(--accent) 14%, transparent); box-shadow: 0 0 0 4px var(--surface); }
  .blocks:has(.selected) .block:not(.selected, :hover) { opacity: 0.6; }
  .unmarked .block:not(.selected) { display: none; }
  .block span { display: none; }
  .sheet.blank .block span { display: block; height: 100%; overflow: hidden; font-size: 1cqw; line-height: 1; }
`;
