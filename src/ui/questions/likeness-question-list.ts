import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { STATUS_LABELS, type Mark } from '../../dataset/questions/marks.ts';
import { TASK_KEYS, TASKS } from '../../dataset/questions/question.ts';
import { percent, type Report } from '../../dataset/questions/report.ts';
import { formatCount } from '../format.ts';
import { choice, valueOf } from '../controls.ts';
import './likeness-question-detail.ts';
import { datasetStyles } from './dataset-styles.ts';

const ROWS_AT_A_TIME = 25;

const FILTERS = {
  'Any reply': () => true,
  'Not fully right': ({ score }) => score < 1,
  'Off format': ({ status }) => status === 'loose' || status === 'unreadable',
  Unreadable: ({ status }) => status === 'unreadable',
  'No reply': ({ status }) => status === 'missing' || status === 'failed',
} satisfies Record<string, (mark: Mark) => boolean>;
type Filter = keyof typeof FILTERS;

/** Every question with each system's score, to filter and to open. */
@customElement('likeness-question-list')
export class LikenessQuestionList extends LitElement {
  static override styles = [
    datasetStyles,
    css`
      :host > .stack { gap: 0.75rem; }
      .frame :is(th, td) { padding-block: 0.3rem; }
      .prompt { width: 100%; min-width: 12rem; max-width: 0; }
      thead .number { max-width: 9rem; }
      dialog { width: min(76rem, 100vw - 1rem); max-width: none; margin-top: 2vh; max-height: 96vh; }
      dialog header { margin-bottom: 1rem; }
      dialog h2 { overflow-wrap: anywhere; }
    `,
  ];

  @property({ attribute: false }) report!: Report;
  @property({ attribute: false }) findPicture!: (image: string) => Blob | undefined;
  @state() private task = '';
  @state() private system = '';
  @state() private filter: Filter = 'Any reply';
  @state() private search = '';
  @state() private shown = ROWS_AT_A_TIME;
  /** A place among the questions that pass the filters. */
  @state() private opened?: number;
  @query('dialog') private dialog!: HTMLDialogElement;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('report') && !this.report.systems.some(({ name }) => name === this.system)) this.system = '';
  }

  #passing(): number[] {
    const { questions, systems } = this.report;
    const chosen = systems.filter(({ name }) => !this.system || name === this.system);
    const search = this.search.trim().toLowerCase();
    const passes: (mark: Mark) => boolean = FILTERS[this.filter];
    return [...questions.keys()].filter((index) => {
      const { id, task, prompt } = questions[index]!;
      if ((this.task && task !== this.task) || (search && !`${id} ${prompt}`.toLowerCase().includes(search)))
        return false;
      return chosen.length === 0 || chosen.some(({ marks }) => passes(marks[index]!));
    });
  }

  async #open(place: number): Promise<void> {
    this.opened = place;
    await this.updateComplete;
    this.dialog.showModal();
  }

  #renderMark({ status, score }: Mark) {
    if (status === 'strict' || status === 'loose')
      return html`<span class="score ${score ? '' : 'zero'}">${percent(score)}</span>`;
    return html`<span class="gap ${status === 'missing' ? 'missing' : 'failed'}">${STATUS_LABELS[status]}</span>`;
  }

  #renderRow(index: number, place: number) {
    const { id, task, prompt } = this.report.questions[index]!;
    return html`<tr>
      <th scope="row"><button class="link" @click=${() => this.#open(place)}>${id}</button></th>
      <td>${task.toUpperCase()}</td>
      <td class="prompt clipped muted">${prompt.slice(0, 200)}</td>
      ${this.report.systems.map(({ marks }) => html`<td class="number">${this.#renderMark(marks[index]!)}</td>`)}
    </tr>`;
  }

  #renderOpened(passing: number[]) {
    const index = passing[this.opened ?? -1];
    if (index === undefined) return nothing;
    const question = this.report.questions[index]!;
    // Going round keeps both buttons enabled, and so keeps the focus.
    const step = (by: number) => () => (this.opened = (this.opened! + by + passing.length) % passing.length);
    return html`
      <header class="toolbar">
        <div>
          <h2 id="title">${question.id}</h2>
          <p class="hint">${[TASKS[question.task].label, question.kind, `${this.opened! + 1} of ${passing.length}`].filter(Boolean).join(' · ')}</p>
        </div>
        <div class="row end">
          <button class="small" @click=${step(-1)}>Previous</button>
          <button class="small" autofocus @click=${step(1)}>Next</button>
          <button class="small" @click=${() => this.dialog.close()}>Close</button>
        </div>
      </header>
      <likeness-question-detail .question=${question} .index=${index} .systems=${this.report.systems}
        .picture=${question.image ? this.findPicture(question.image) : undefined}></likeness-question-detail>
    `;
  }

  protected override render() {
    const passing = this.#passing();
    const names = this.report.systems.map(({ name }) => name);
    const tasks = TASK_KEYS.map((task) => [task, `${task.toUpperCase()}: ${TASKS[task].label}`] as const);
    return html`
      <div class="stack">
        <div class="toolbar">
          ${choice('Task', [['', 'All'], ...tasks], this.task, (task) => (this.task = task))}
          ${names.length > 1 ? choice('System', [['', 'Any'], ...names], this.system, (system) => (this.system = system)) : nothing}
          ${names.length > 0 ? choice('Show', Object.keys(FILTERS) as Filter[], this.filter, (filter) => (this.filter = filter)) : nothing}
          <input type="search" aria-label="Find a question" placeholder="Find a question" @input=${(event: Event) => (this.search = valueOf(event))} />
          <span class="muted end" role="status">${formatCount(passing.length, 'question')}</span>
        </div>
        <div class="frame">
          <table aria-label="Questions" ?hidden=${passing.length === 0}>
            <thead><tr>
              <th scope="col">Id</th><th scope="col">Task</th><th scope="col">Question</th>
              ${names.map((name) => html`<th scope="col" class="number clipped" title=${name}>${name}</th>`)}
            </tr></thead>
            <tbody>${passing.slice(0, this.shown).map((index, place) => this.#renderRow(index, place))}</tbody>
          </table>
          <p class="empty" ?hidden=${passing.length > 0}>No question fits these filters.</p>
        </div>
        <div ?hidden=${passing.length <= this.shown}>
          <button class="small" @click=${() => (this.shown += 4 * ROWS_AT_A_TIME)}>Show more</button>
        </div>
      </div>
      <dialog aria-labelledby="title" @close=${() => (this.opened = undefined)}>${this.#renderOpened(passing)}</dialog>
    `;
  }
}
