import { css, type TemplateResult } from 'lit';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';
import type { Results } from '../../results/format.ts';
import { chosenScores } from '../../results/summary.ts';
import { choice } from '../controls.ts';

export function scoreChoice(results: Results, current: ScoreKey, choose: (key: ScoreKey) => void): TemplateResult {
  const options = chosenScores(results.settings).map((key) => [key, SCORES[key].label] as const);
  return choice('Score', options, current, choose);
}

export const controlStyles = css`
  .field { display: inline-flex; align-items: center; gap: 0.45rem; min-width: 0; max-width: 100%; }
  .field > span { color: var(--text-muted); font-size: 0.875rem; white-space: nowrap; }
  .field select { min-width: 0; max-width: 15rem; text-overflow: ellipsis; }
  .toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1rem; }
  .toolbar .end { margin-inline-start: auto; }
  .frame { position: relative; overflow: auto; border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface); }
  .empty { padding: 2rem 1rem; color: var(--text-muted); text-align: center; }
  button.sort, button.link, button.link:enabled:hover, button.sort:enabled:hover { min-height: 1.5rem; max-width: 100%; padding: 0; border: 0; border-radius: 3px; background: none; }
  button.link { color: var(--accent); text-align: start; }
  button.link:hover { text-decoration: underline; }
  button.sort { gap: 0.25em; color: inherit; font-weight: inherit; white-space: nowrap; }
  button.sort:hover, [aria-sort] > button.sort { color: var(--text); }
  [aria-sort='descending'] > button.sort::after { content: '↓' / ''; }
  [aria-sort='ascending'] > button.sort::after { content: '↑' / ''; }
  button.sort > span, .clipped { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
`;
