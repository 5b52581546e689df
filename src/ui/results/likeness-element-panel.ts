import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ref } from 'lit/directives/ref.js';
import type { ElementMatch, ElementMatching } from '../../metrics/matching.ts';
import { drawSketch, SKETCH_COLORS } from '../../metrics/sketch.ts';
import type { PairDetails } from '../../results/format.ts';
import { formatCount, formatScore } from '../format.ts';
import { SIDES } from './page-sheet.ts';
import { swatches, swatchStyles } from './swatch.ts';
import { renderTextDifference } from './text-difference.ts';
import { viewStyles } from './view-styles.ts';

const SKETCH_WIDTH = 480;
const SKETCH_MAX_HEIGHT = 4000;
type Side = keyof typeof SIDES;

const worstScore = ({ textSimilarity, fontColor, backgroundColor }: ElementMatch) =>
  Math.min(textSimilarity, fontColor, backgroundColor);

/** WebUIBench's view of a pair: the two layout sketches, and the elements matched between them. */
@customElement('likeness-element-panel')
export class LikenessElementPanel extends LitElement {
  @property({ attribute: false }) details!: PairDetails & { elements: ElementMatching };
  @state() private pointed?: ElementMatch;

  static override styles = [
    viewStyles,
    swatchStyles,
    css`
      .sketches { display: grid; grid-template-columns: 1fr 1fr; gap: 0.75rem; align-items: start; }
      figure { min-width: 0; margin: 0; font-size: 0.85rem; font-weight: 600; }
      .sheet { position: relative; overflow: hidden; border: 1px solid var(--border); border-radius: 6px; }
      canvas { display: block; width: 100%; max-height: 18rem; }
      .mark { position: absolute; outline: 3px solid #d6006c; outline-offset: 2px; }
      .legend { display: flex; flex-wrap: wrap; gap: 0.2rem 0.9rem; margin: 0; padding: 0; list-style: none; }
      .frame { max-height: 24rem; }
      td { font-size: 0.85rem; }
      td:first-child { overflow-wrap: anywhere; }
      tbody tr:is(:hover, :focus) { background: var(--surface-raised); }
      del { color: var(--bad); }
      ins { color: var(--good); }
    `,
  ];

  private renderSketch(side: Side) {
    const { width, height } = this.details[side];
    const elements = this.details.elements[side];
    const draw = (element?: Element) => {
      if (!(element instanceof HTMLCanvasElement)) return;
      element.width = SKETCH_WIDTH;
      element.height = Math.min(Math.ceil((SKETCH_WIDTH * height) / width), SKETCH_MAX_HEIGHT);
      drawSketch(element.getContext('2d')!, elements, { width, height });
    };
    const box = this.pointed && elements[this.pointed[side]]?.box;
    const inset = box && [box[1] / height, 1 - box[2] / width, 1 - box[3] / height, box[0] / width];
    return html`<figure>
      <figcaption>${SIDES[side]}</figcaption>
      <div class="sheet">
        <canvas role="img" aria-label="Layout sketch of the ${side}" ${ref(draw)}></canvas>
        ${inset ? html`<span class="mark" style="inset: ${inset.map((share) => `${share * 100}%`).join(' ')}"></span>` : nothing}
      </div>
    </figure>`;
  }

  private renderMatch(match: ElementMatch) {
    const reference = this.details.elements.reference[match.reference]!;
    const candidate = this.details.elements.candidate[match.candidate]!;
    const point = () => (this.pointed = match);
    return html`<tr tabindex="0" @pointerenter=${point} @focus=${point}>
      <td><span class="muted">${candidate.tag}</span> ${renderTextDifference(candidate.text, reference.text)}</td>
      <td class="number">${formatScore(match.textSimilarity)}</td>
      <td class="number">${swatches(candidate.color, reference.color)}</td>
      <td class="number">${swatches(candidate.background, reference.background)}</td>
    </tr>`;
  }

  override render() {
    const { matches, reference } = this.details.elements;
    const withText = reference.filter(({ text }) => text).length;
    return html`<div class="stack">
      <div class="sketches">${this.renderSketch('reference')}${this.renderSketch('candidate')}</div>
      <ul class="legend hint" aria-label="Colours of the sketches">
        ${Object.entries(SKETCH_COLORS).map(([kind, color]) => html`<li><span class="swatch" style="background: ${color}"></span> ${kind}</li>`)}
      </ul>
      <p class="hint">
        ${matches.length} of the reference’s ${formatCount(withText, 'element')} with text matched, least alike first.
        Colours go from the candidate’s to the reference’s.
      </p>
      <div class="frame" ?hidden=${!matches.length}>
        <table aria-label="Matched elements">
          <thead>
            <tr>${['Element', 'Text', 'Font', 'Background'].map((label, index) => html`<th scope="col" class=${index ? 'number' : ''}>${label}</th>`)}</tr>
          </thead>
          <tbody>${matches.toSorted((a, b) => worstScore(a) - worstScore(b)).map((match) => this.renderMatch(match))}</tbody>
        </table>
      </div>
    </div>`;
  }
}
