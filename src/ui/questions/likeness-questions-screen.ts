import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { openFiles, pictureFinder } from '../../dataset/questions/files.ts';
import { markInWorker } from '../../dataset/questions/mark-in-worker.ts';
import { questionSheetAmong, readQuestions } from '../../dataset/questions/question-file.ts';
import { readSystems } from '../../dataset/questions/reply-file.ts';
import { buildReport, REPORT_FORMATS, w2cNotice, type Report } from '../../dataset/questions/report.ts';
import { messageOf } from '../../errors.ts';
import { freeName } from '../../intake/paths.ts';
import type { FileProblem } from '../../intake/plan.ts';
import type { Results } from '../../results/format.ts';
import type { SavedRun } from '../../results/store.ts';
import { download } from '../download.ts';
import { takeResultsFiles } from '../intake/drops.ts';
import { choice } from '../controls.ts';
import { linkTo, Screen } from '../screen.ts';
import './likeness-ability-plots.ts';
import '../likeness-file-drop.ts';
import './likeness-question-list.ts';
import './likeness-question-table.ts';
import './likeness-sheet-list.ts';
import type { GivenSheet } from './likeness-sheet-list.ts';
import { renderProblems } from '../problems.ts';
import { datasetStyles } from './dataset-styles.ts';

/** Where w2c comes from: a saved run, or a dropped file. */
interface PageScores {
  id: string;
  name: string;
  results: Results;
}

/** Scores replies to WebUIBench's question tasks. */
@customElement('likeness-questions-screen')
export class LikenessQuestionsScreen extends Screen {
  static override styles = datasetStyles;

  @state() private sheets: GivenSheet[] = [];
  @state() private pictures = new Map<string, Blob>();
  @state() private unopened: FileProblem[] = [];
  @state() private faults: FileProblem[] = [];
  @state() private report?: Report;
  @state() private runs: SavedRun[] = [];
  @state() private pageScores?: PageScores;
  @state() private tasksUnderWay = 0;

  protected override workspaceChanged(): void {
    void this.workspace.listRuns().then((runs) => {
      this.runs = runs.filter(({ settings }) => settings.metrics.includes('w2c'));
    });
  }

  #work(task: () => Promise<void>): void {
    this.tasksUnderWay++;
    this.attempt(() => task().finally(() => this.tasksUnderWay--));
  }

  async #add(arrival: Promise<Map<string, Blob>>): Promise<void> {
    const files = await arrival;
    const [resultsFile] = await takeResultsFiles(files);
    const { sheets, pictures, problems } = await openFiles(files);
    this.unopened = problems;
    this.pictures = new Map([...this.pictures, ...pictures]);
    const asked = this.sheets.some(({ role }) => role === 'questions') ? undefined : questionSheetAmong(sheets);
    const added = sheets.map((sheet): GivenSheet => {
      // Each system's file may well be called replies.jsonl.
      const taken = (folder: string) => this.sheets.some((other) => other.sheet.path === folder + sheet.path);
      const folder = taken('') ? `${freeName('other', (free) => taken(`${free}/`))}/` : '';
      return { sheet: { ...sheet, path: folder + sheet.path }, role: sheet === asked ? 'questions' : 'replies' };
    });
    if (added.length > 0) await this.#setSheets([...this.sheets, ...added]);
    if (resultsFile) {
      const { readResults } = await import('../../results/import.ts');
      this.#usePageScores({ id: 'file', name: resultsFile.name, results: await readResults(resultsFile) });
    } else if (added.length + pictures.size + problems.length === 0) {
      throw new Error('There is no table of questions or replies among these files.');
    }
  }

  async #setSheets(sheets: GivenSheet[]): Promise<void> {
    this.sheets = sheets;
    const asked = sheets.find(({ role }) => role === 'questions');
    const problemsOf = (causes: string[]) => causes.map((cause) => ({ path: asked!.sheet.path, cause }));
    let read: ReturnType<typeof readQuestions> | undefined;
    try {
      read = asked && readQuestions(asked.sheet, asked.columns);
      this.faults = [];
    } catch (error) {
      this.faults = problemsOf([messageOf(error)]);
    }
    if (!read) return (this.report = undefined);
    const { systems, problems } = readSystems(
      sheets.filter((sheet) => sheet !== asked),
      read.questions,
    );
    const marked = await markInWorker(read.questions, systems);
    if (sheets !== this.sheets) return;
    this.faults = [...problemsOf(read.faults), ...problems];
    this.report = buildReport(read.questions, marked, this.pageScores?.results);
  }

  #usePageScores(pageScores?: PageScores): void {
    this.pageScores = pageScores;
    this.report &&= buildReport(this.report.questions, this.report.systems, pageScores?.results);
  }

  async #chooseRun(id: string): Promise<void> {
    const session = id ? await this.workspace.open(id) : undefined;
    this.#usePageScores(session && { id, name: session.run.name, results: session.results });
  }

  #clear(): void {
    [this.sheets, this.unopened, this.faults, this.pictures] = [[], [], [], new Map()];
    this.report = this.pageScores = undefined;
  }

  #renderFiles() {
    const { sheets, report } = this;
    if (sheets.length === 0) return nothing;
    const isUsed = ({ role, sheet }: GivenSheet) =>
      role === 'questions' ? Boolean(report) : !report || report.systems.some(({ path }) => path === sheet.path);
    const unused =
      this.faults.length > 0 ? sheets.filter((sheet) => !isUsed(sheet)).map(({ sheet }) => sheet.path) : [];
    const next = !sheets.some(({ role }) => role === 'questions')
      ? 'Add the question file, or say which of these holds the questions.'
      : sheets.length === 1 && 'Now add a reply file for each system.';
    return html`
      <likeness-sheet-list .sheets=${sheets} .systems=${report?.systems ?? []} .unused=${unused}
        @sheets-change=${({ detail }: CustomEvent<GivenSheet[]>) => this.#work(() => this.#setSheets(detail))}
      ></likeness-sheet-list>
      ${next ? html`<p class="notice">${next}</p>` : nothing}
    `;
  }

  #renderScores(report: Report) {
    const downloads = Object.values(REPORT_FORMATS).map(
      ({ label, fileName, write }) =>
        html`<button class="small" aria-label="Download ${label}" @click=${() => download(new Blob([write(report)]), fileName)}>${label}</button>`,
    );
    return html`<section class="stack">
      <div class="toolbar"><h2>Scores</h2><div class="row end"><span class="hint">Download</span>${downloads}</div></div>
      <likeness-question-table .report=${report}></likeness-question-table>
    </section>`;
  }

  #renderPlots(report: Report) {
    const { pageScores, runs } = this;
    const sources = new Map([...runs, ...(pageScores ? [pageScores] : [])].map(({ id, name }) => [id, name]));
    const notice = pageScores && w2cNotice(report, pageScores.results);
    const choose = (id: string) => this.#work(() => this.#chooseRun(id));
    return html`<section class="stack">
      <div class="toolbar">
        <h2>Against w2c</h2>
        <div class="end" ?hidden=${sources.size === 0}>${choice('Page scores', [['', 'None'], ...sources], pageScores?.id ?? '', choose)}</div>
      </div>
      <p class="muted" ?hidden=${Boolean(pageScores)}>
        To see how each ability goes with writing whole pages, choose a saved run of the same systems that has the
        WebUIBench scores, or drop its results file here.
      </p>
      ${notice ? html`<p class="notice warn">${notice}</p>` : nothing}
      ${report.rows.some(({ w2c }) => w2c !== null) ? html`<likeness-ability-plots .report=${report}></likeness-ability-plots>` : nothing}
    </section>`;
  }

  #renderReport(report: Report) {
    const path = this.sheets.find(({ role }) => role === 'questions')?.sheet.path ?? '';
    return html`
      ${report.systems.length > 0 ? [this.#renderScores(report), this.#renderPlots(report)] : nothing}
      <section class="stack">
        <h2>Questions</h2>
        <likeness-question-list .report=${report} .findPicture=${pictureFinder(this.pictures, path)}></likeness-question-list>
      </section>
    `;
  }

  protected override render() {
    const hasFiles = this.sheets.length > 0;
    return html`<div class="stack">
      <div class="intro">
        <div class="toolbar">
          <h1>Score replies to questions</h1>
          <span class="muted end" role="status">${this.tasksUnderWay > 0 ? 'Reading and scoring…' : ''}</span>
          <button class="small" ?hidden=${!hasFiles} @click=${() => this.#clear()}>Clear all</button>
        </div>
        <p class="muted">
          WebUIBench asks eight kinds of question about a page, to test perception, programming and understanding.
          If you have no questions yet, <a href=${linkTo('benchmark')}>make them from your own pages</a>.
        </p>
      </div>
      <likeness-file-drop anywhere folders ?compact=${hasFiles} label=${hasFiles ? 'more files' : 'questions and replies'}
        hint="A question file or a benchmark’s zip, and one reply file for each system: JSONL, JSON, CSV, Parquet or a batch’s output."
        @files=${({ detail }: CustomEvent<Promise<Map<string, Blob>>>) => this.#work(() => this.#add(detail))}
      ></likeness-file-drop>
      ${this.renderOutcome()} ${this.#renderFiles()} ${renderProblems([...this.unopened, ...this.faults])}
      ${this.report ? this.#renderReport(this.report) : nothing}
    </div>`;
  }
}
