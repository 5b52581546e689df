import { html, LitElement } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { QuestionKind } from '../../analysis/preference/formats.ts';
import { drawQuestions, type Design } from '../../analysis/preference/study.ts';
import type { Results } from '../../results/format.ts';
import { numberField, option, toggled } from '../method/fields.ts';
import { methodStyles } from '../method/method-styles.ts';
import { formatCount } from '../format.ts';
import { choice } from '../controls.ts';
import { WORDING } from './questions.ts';

/** As many as the paper's raters saw. */
const USUAL_PAGES = 100;

/** What to ask raters about a run. */
@customElement('likeness-study-form')
export class LikenessStudyForm extends LitElement {
  @property({ attribute: false }) results!: Results;
  @property({ attribute: false }) create!: (design: Design) => void;
  @state() private leftOut = new Set<string>();
  @state() private kinds = new Set<QuestionKind>(['closer']);
  @state() private opponent = '';
  @state() private mostPages?: number;

  static override styles = methodStyles;

  protected override render() {
    const all = this.results.systems.map(({ system }) => system);
    const design: Design = {
      systems: all.filter((system) => !this.leftOut.has(system)),
      opponent: all.find((system) => system === this.opponent),
      kinds: [...this.kinds],
      mostPages: this.mostPages ?? USUAL_PAGES,
    };
    const count = drawQuestions(this.results, design).length;
    const systems = all.map((label) =>
      option({ label }, !this.leftOut.has(label), (isIn) => (this.leftOut = toggled(this.leftOut, label, !isIn))),
    );
    const kinds = (Object.keys(WORDING) as QuestionKind[]).map((kind) =>
      option(
        { label: WORDING[kind].name },
        this.kinds.has(kind),
        (isIn) => (this.kinds = toggled(this.kinds, kind, isIn)),
      ),
    );
    return html`<div class="stack">
      <fieldset class="options"><legend>Systems</legend>${systems}</fieldset>
      <fieldset class="options"><legend>Questions</legend>${kinds}</fieldset>
      <div class="toolbar">
        ${choice('Compare with', [['', 'Each other'], ...all], design.opponent ?? '', (system) => (this.opponent = system))}
        ${numberField('Most pages', { min: 1, max: 10_000, empty: String(USUAL_PAGES) }, this.mostPages, (most) => (this.mostPages = most))}
      </div>
      <div class="row">
        <button class="primary" ?disabled=${count === 0} @click=${() => this.create(design)}>Create the study</button>
        <span class="hint">
          ${count > 0 ? `About ${formatCount(count, 'question')} for each rater.` : 'Nothing to ask. A comparison needs two systems that were scored on the same page.'}
        </span>
      </div>
    </div>`;
  }
}
