import { css, html, LitElement } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ABILITIES, ABILITY_KEYS, TASKS, tasksOf } from '../../dataset/questions/question.ts';
import { percent, type Report, type SystemRow } from '../../dataset/questions/report.ts';
import { formatCount } from '../format.ts';
import { sortHeading, sortRows, type Column, type Sort } from '../results/sorting.ts';
import { datasetStyles } from './dataset-styles.ts';

interface Figure extends Column<SystemRow> {
  value(row: SystemRow): number | null;
  style?: 'mean' | 'count';
}

const NAME: Column<SystemRow> = { id: 'system', label: 'System', text: true, value: ({ system }) => system };
const REPLY_FIGURES: Figure[] = [
  {
    id: 'offFormat',
    label: 'Off format %',
    title: 'Of the replies given, the share that are not just the answer, written as asked',
    value: ({ offFormat }) => offFormat,
  },
  { id: 'unreadable', label: 'Unreadable', style: 'count', value: ({ unreadable }) => unreadable },
  {
    id: 'missing',
    label: 'No reply',
    title: 'Questions with no reply, or whose request failed',
    style: 'count',
    value: ({ missing, failed }) => missing + failed,
  },
];

/** The paper's table: each task, each ability and how well the replies keep to the format. */
@customElement('likeness-question-table')
export class LikenessQuestionTable extends LitElement {
  static override styles = [
    datasetStyles,
    css`
      thead th[scope='colgroup'] { padding-bottom: 0; border-bottom: 0; color: var(--text); text-align: center; }
      colgroup + colgroup { border-inline-start: 1px solid var(--border); }
      tbody th { position: sticky; left: 0; max-width: 14rem; background: var(--surface); }
      td.mean { background: var(--accent-soft); font-weight: 600; }
      .hint { margin-top: 0.5rem; }
    `,
  ];

  @property({ attribute: false }) report!: Report;
  @state() private sort?: Sort;

  #groups(): [label: string, figures: Figure[]][] {
    const abilities = ABILITY_KEYS.map((ability): [string, Figure[]] => {
      const tasks = tasksOf(ability).map((task): Figure => ({
        id: task,
        label: task.toUpperCase(),
        title: `${TASKS[task].label}: ${formatCount(this.report.counts[task], 'question')}`,
        value: (row) => row.tasks[task],
      }));
      const title = `The mean of the ${ability} tasks`;
      return [
        ABILITIES[ability],
        [...tasks, { id: ability, label: 'Mean', title, style: 'mean', value: (row) => row.abilities[ability] }],
      ];
    });
    return [...abilities, ['Replies', REPLY_FIGURES]];
  }

  protected override render() {
    const groups = this.#groups();
    const figures = groups.flatMap(([, own]) => own);
    const heading = (column: Column<SystemRow>) => sortHeading(column, this.sort, (sort) => (this.sort = sort));
    const cell = (figure: Figure, row: SystemRow) =>
      html`<td class="number ${figure.style}">${figure.style === 'count' ? figure.value(row) : percent(figure.value(row))}</td>`;
    const rows = sortRows(this.report.rows, [NAME, ...figures], this.sort).map(
      (row) => html`<tr>
        <th scope="row" class="clipped" title=${row.system}>${row.system}</th>${figures.map((figure) => cell(figure, row))}
      </tr>`,
    );
    return html`
      <div class="frame">
        <table aria-label="Scores by task">
          <colgroup></colgroup>${groups.map(([, own]) => html`<colgroup span=${own.length}></colgroup>`)}
          <thead>
            <tr><td style="border: 0"></td>${groups.map(([label, own]) => html`<th scope="colgroup" colspan=${own.length}>${label}</th>`)}</tr>
            <tr>${[NAME, ...figures].map(heading)}</tr>
          </thead>
          <tbody>${rows}</tbody>
        </table>
      </div>
      <p class="hint">
        Out of 100. An unreadable or absent reply counts as 0, and a dash is a task with no questions.
        ${Object.entries(TASKS).map(([task, { label }]) => html`<b>${task.toUpperCase()}</b> ${label}. `)}
      </p>
    `;
  }
}
