import { html, nothing } from 'lit';
import type { FileProblem } from '../intake/plan.ts';
import { formatCount } from './format.ts';

const MOST_SHOWN_AT_ONCE = 10;
const MOST_LISTED = 200;

export function renderProblems(problems: FileProblem[]) {
  if (problems.length === 0) return nothing;
  const hidden = problems.length - MOST_LISTED;
  return html`<details ?open=${problems.length <= MOST_SHOWN_AT_ONCE}>
    <summary>${formatCount(problems.length, 'problem')} with the files</summary>
    <ul class="notice warn" tabindex="0">
      ${problems.slice(0, MOST_LISTED).map(({ path, cause }) => html`<li><strong>${path}</strong>: ${cause}</li>`)}
      ${hidden > 0 ? html`<li>And ${hidden} more.</li>` : nothing}
    </ul>
  </details>`;
}
