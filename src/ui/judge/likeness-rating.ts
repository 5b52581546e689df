import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ratingsFile, studyCode, type Answer, type Pack, type Rating } from '../../analysis/preference/formats.ts';
import { putRatings, readRatings } from '../../analysis/preference/store.ts';
import { randomId, showingsFor, type Showing } from '../../analysis/preference/study.ts';
import { ratersOf, type Rater } from '../../analysis/preference/verdicts.ts';
import { fileNameFor } from '../../dataset/curation/test-set.ts';
import { messageOf } from '../../errors.ts';
import { option } from '../method/fields.ts';
import { methodStyles } from '../method/method-styles.ts';
import { download } from '../download.ts';
import { valueOf } from '../controls.ts';
import { linkTo } from '../screen.ts';
import './likeness-question-view.ts';
import { Stored } from './stored.ts';

/** A rater's way through a pack. Each answer is stored as it is given. */
@customElement('likeness-rating')
export class LikenessRating extends LitElement {
  @property({ attribute: false }) pack!: Pack;
  @state() private typed = { name: '', synthetic: false };
  @state() private rater?: Omit<Rater, 'answers'>;
  /** Past the last question when the rater is through. */
  @state() private position = 0;
  @state() private unsaved?: string;
  readonly #stored = new Stored(this, () => readRatings(this.pack.study));
  /** This tab's answers, which storage may not have yet. */
  #given: Rating[] = [];
  #showings: Showing[] = [];

  static override styles = [
    methodStyles,
    css`
      :host { max-width: none; }
      .card { width: 100%; max-width: 34rem; margin: 2rem auto; }
      .spread h1 { font-size: 1.3rem; }
      .rating { gap: 0.5rem; }
      .field { flex-wrap: wrap; }
    `,
  ];

  /** The rater's latest answers, by question. */
  get #answers(): Map<string, Rating> {
    const own = [...(this.#stored.value ?? []), ...this.#given].filter(({ rater }) => rater === this.rater?.id);
    return new Map(own.sort((a, b) => a.time - b.time).map((rating) => [rating.question, rating]));
  }

  /** The next question without an answer, or the end. */
  #nextOpen(from: number): number {
    const answers = this.#answers;
    const next = this.#showings.findIndex(({ id }, index) => index >= from && !answers.has(id));
    return next < 0 ? this.#showings.length : next;
  }

  #begin(rater: Omit<Rater, 'answers'>): void {
    this.rater = rater;
    this.#showings = showingsFor(this.pack, rater.id);
    this.position = this.#nextOpen(0);
  }

  #answer(answer: Answer): void {
    const { id: rater, name, synthetic } = this.rater!;
    const question = this.#showings[this.position]?.id;
    if (!question) return;
    // Later than the answer that it corrects, even if that came from a machine whose clock is ahead.
    const time = Math.max(Date.now(), (this.#answers.get(question)?.time ?? 0) + 1);
    const rating = { question, rater, name, answer, time, synthetic };
    this.#given.push(rating);
    putRatings(this.pack.study, this.unsaved ? this.#given : [rating]).then(
      () => (this.unsaved = undefined),
      (error: unknown) => (this.unsaved = messageOf(error) || 'Storage is full.'),
    );
    this.#moveTo(this.#nextOpen(this.position + 1));
  }

  #moveTo(position: number): void {
    this.position = Math.min(Math.max(position, 0), this.#showings.length);
    scrollTo({ top: Math.min(scrollY, this.offsetTop) });
  }

  #download(): void {
    const { study } = this.pack;
    download(
      ratingsFile(study, [...this.#answers.values()]),
      `ratings-${studyCode(study)}-${fileNameFor(this.rater!.name)}.json`,
    );
  }

  #renderWelcome(raters: Rater[]) {
    const total = this.pack.questions.length;
    const start = (event: SubmitEvent) => {
      event.preventDefault();
      const name = this.typed.name.trim();
      this.#begin({ ...this.typed, name, id: randomId() });
    };
    const known = raters.map(
      (rater) =>
        html`<button @click=${() => this.#begin(rater)}>Continue as ${rater.name} (${rater.answers} of ${total})</button>`,
    );
    const synthetic = { label: 'This is only a test', hint: 'The ratings are labelled synthetic.' };
    return html`<div class="card stack">
      <h1>Rate study ${studyCode(this.pack.study)}</h1>
      <p class="muted">
        You will see screenshots of web pages, and answer with the keys <kbd>1</kbd>, <kbd>2</kbd> and <kbd>3</kbd>.
        Questions: ${total}. Each answer is kept in this browser, so you can stop at any time.
      </p>
      <div class="row" ?hidden=${known.length === 0}>${known}</div>
      <form class="stack" @submit=${start}>
        <label class="field"><span>${known.length > 0 ? 'Or a new rater’s name' : 'Your name'}</span>
          <input required pattern=".*\\S.*" maxlength="60" @input=${(event: Event) => (this.typed = { ...this.typed, name: valueOf(event) })} />
        </label>
        ${option(synthetic, this.typed.synthetic, (checked) => (this.typed = { ...this.typed, synthetic: checked }))}
        <p><button class="primary">Start</button></p>
      </form>
    </div>`;
  }

  #renderEnd(open: number) {
    return html`<div class="card stack">
      <h2 role="status">${open > 0 ? `Skipped questions: ${open}` : 'All done. Thank you!'}</h2>
      <p class="muted">Send your ratings file to whoever gave you the pack. If the study was made in this browser, they are in it already.</p>
      <div class="row">
        <button class="primary" @click=${() => this.#download()}>Download my ratings</button>
        <button @click=${() => this.#moveTo(open > 0 ? this.#nextOpen(0) : this.position - 1)}>${open > 0 ? 'Answer them' : 'Back'}</button>
        <button @click=${() => (this.rater = undefined)}>Next rater</button>
        <a href=${linkTo('judge')}>All studies</a>
      </div>
    </div>`;
  }

  protected override render() {
    const { rater, pack, position } = this;
    if (!rater)
      return this.#stored.value || this.#stored.problem
        ? this.#renderWelcome(ratersOf(this.#stored.value ?? []))
        : nothing;
    const [answers, total, showing] = [this.#answers, this.#showings.length, this.#showings[position]];
    return html`<div class="stack rating">
      <div class="row spread">
        <h1>${showing ? `Question ${position + 1} of ${total}` : `Study ${studyCode(pack.study)}`}</h1>
        <span class="badge warn" ?hidden=${!rater.synthetic}>Synthetic</span>
        <span class="muted">${rater.name}: ${answers.size} answered</span>
        ${showing && html`<button class="small" @click=${() => this.#download()}>Download my ratings</button>`}
      </div>
      <progress aria-label="Answered" max=${total} value=${answers.size}></progress>
      ${this.unsaved && html`<p class="notice bad" role="alert">Your answers are not being stored. Download them before you close this tab. ${this.unsaved}</p>`}
      ${
        showing
          ? html`<likeness-question-view .showing=${showing} .pictures=${pack.pictures} .given=${answers.get(showing.id)?.answer}
              .answer=${(answer: Answer) => this.#answer(answer)} .move=${(by: number) => this.#moveTo(this.position + by)}></likeness-question-view>`
          : this.#renderEnd(total - answers.size)
      }
    </div>`;
  }
}
