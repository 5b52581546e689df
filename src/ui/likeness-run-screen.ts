import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { unusedFiles, type Plan } from '../intake/plan.ts';
import { describeConditions } from '../results/conditions.ts';
import { lacksScore } from '../results/pair.ts';
import type { Session } from '../run/session.ts';
import type { Settings } from '../run/settings.ts';
import { valueOf } from './controls.ts';
import './intake/likeness-intake.ts';
import './likeness-clip-panel.ts';
import './likeness-export-menu.ts';
import { settingsProblem } from './likeness-settings.ts';
import { renderProblems } from './problems.ts';
import './results/likeness-results.ts';
import { runNotices, runProgress, runState } from './run-notices.ts';
import { describeRun } from './run-summary.ts';
import { linkTo, Screen } from './screen.ts';
import { baseStyles } from './theme.ts';

/** The open dialog, and what the user has entered in it. */
type Dialog =
  | { kind: 'rename'; name: string }
  | { kind: 'add'; references: Plan | undefined; plan: Plan | null }
  | { kind: 'rescore'; settings: Settings };

/** One run, at `#/run/ID`: its progress, results and exports. */
@customElement('likeness-run-screen')
export class LikenessRunScreen extends Screen {
  static override styles = [
    baseStyles,
    css`
      .head { align-items: start; gap: 0.75rem 1.5rem; }
      .title { flex: 1 1 20rem; min-width: 0; overflow-wrap: anywhere; }
      .title p { margin-top: 0.2rem; }
      .tools { flex: 0 1 auto; margin-inline-start: auto; justify-content: end; }
      .card.progress { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 0.4rem 1.25rem; padding-block: 0.8rem; font-variant-numeric: tabular-nums; }
      .progress button { grid-area: 1 / 2 / span 2; min-width: 5.5rem; }
      .notice p { flex: 1 1 18rem; }
      details > :not(summary) { margin-top: 0.75rem; }
      details ul { max-height: 16rem; margin-bottom: 0; overflow: auto; }
      dl.row { gap: 0.2rem 1.5rem; margin: 0.5rem 0 0; padding-top: 1rem; border-top: 1px solid var(--border); font-size: 0.85rem; overflow-wrap: anywhere; }
      dt, dd { display: inline; margin: 0; }
      @media (max-width: 34rem) {
        .tools { display: grid; flex: 1 1 100%; grid-template-columns: 1fr 1fr; }
        .tools button.quiet:not(:hover) { border-color: var(--border); background: var(--surface); }
        likeness-export-menu { grid-column: 2; }
      }
      dialog.add { width: min(56rem, 100vw - 2rem); }
      dialog .row { justify-content: end; }
    `,
  ];

  @state() private session?: Session;
  @state() private dialog?: Dialog;

  override connectedCallback(): void {
    super.connectedCallback();
    // Opened anew each time, since the run may have been deleted or left memory while another screen was shown.
    if (this.session && !this.workspace.sessions.includes(this.session)) this.session = undefined;
    this.attempt(async () => (this.session = await this.workspace.open(this.argument)));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.dialog = undefined;
    document.title = 'Likeness';
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open) dialog.showModal();
    if (!this.session || !this.isConnected) return;
    const { activity, progress, run } = this.session;
    const share = activity === 'idle' ? '' : `${Math.floor((100 * progress.done) / progress.total)}% · `;
    document.title = `${share}${run.name} · Likeness`;
  }

  #closeDialog(): void {
    this.renderRoot.querySelector('dialog')?.close();
    this.dialog = undefined;
  }

  #renderDialog(title: string, content: TemplateResult, action: string, act: (() => void) | false) {
    const confirm = () => {
      if (!act) return;
      this.#closeDialog();
      act();
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
      // Or the key press would land on the button that gets the focus back.
      event.preventDefault();
      confirm();
    };
    return html`<dialog class=${this.dialog?.kind ?? ''} aria-label=${title} @keydown=${onKey}
      @cancel=${(event: Event) => event.target === event.currentTarget && this.#closeDialog()}>
      <div class="stack">
        <h2>${title}</h2>
        ${content}
        <div class="row">
          <button @click=${() => this.#closeDialog()}>Cancel</button>
          <button class="primary" ?disabled=${!act} @click=${confirm}>${action}</button>
        </div>
      </div>
    </dialog>`;
  }

  #renderOpenDialog(session: Session, dialog: Dialog) {
    if (dialog.kind === 'rename') {
      const name = dialog.name.trim();
      const input = html`<input aria-label="Name" maxlength="200" .value=${dialog.name}
        @focus=${(event: Event) => (event.target as HTMLInputElement).select()}
        @input=${(event: Event) => (this.dialog = { ...dialog, name: valueOf(event) })} />`;
      return this.#renderDialog('Rename this run', input, 'Save', name !== '' && (() => session.rename(name)));
    }
    if (dialog.kind === 'add') {
      const { plan, references } = dialog;
      const intake = html`<p class="muted">Only new pairs are scored, against the same references and with the same settings.</p>
        <likeness-intake .references=${references}
          @plan-change=${({ detail }: CustomEvent<Plan | null>) => (this.dialog &&= { ...dialog, plan: detail })}
          @results-files=${({ detail }: CustomEvent<File[]>) => this.importResults(detail)}
        ></likeness-intake>
        ${this.renderOutcome()}`;
      return this.#renderDialog(
        'Add a system',
        intake,
        'Score',
        !!plan?.systems.length && (() => session.addSystems(plan)),
      );
    }
    const problem = settingsProblem(dialog.settings);
    const settings = html`<p class="muted">Makes a new run of the same files. This one stays as it is.</p>
      <likeness-settings .settings=${dialog.settings}
        @settings-change=${({ detail }: CustomEvent<Settings>) => (this.dialog = { ...dialog, settings: detail })}
      ></likeness-settings>
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}`;
    const rescore = () => this.showRun(this.workspace.startRun(session.plans, dialog.settings));
    return this.#renderDialog('Score with other settings', settings, 'Score', !problem && rescore);
  }

  #openAddDialog(session: Session): void {
    this.dialog = { kind: 'add', references: session.plans[0], plan: null };
  }

  #renderHead(session: Session) {
    const { run, results, pages, plans } = session;
    return html`<div class="row head">
      <div class="title">
        <h1>${run.name}</h1>
        <p class="muted"><span role="status" id="state">${runState(session)}</span> · ${describeRun(run)}</p>
      </div>
      <div class="row tools">
        <button class="quiet" @click=${() => (this.dialog = { kind: 'rename', name: run.name })}>Rename</button>
        <button class="quiet" ?hidden=${plans.length === 0}
          @click=${() => (this.dialog = { kind: 'rescore', settings: run.settings })}>Other settings</button>
        <button ?hidden=${plans.length === 0} @click=${() => this.#openAddDialog(session)}>Add a system</button>
        <likeness-export-menu .results=${results} .pages=${pages}></likeness-export-menu>
      </div>
    </div>`;
  }

  #renderClipOffer({ plans, results }: Session) {
    const { clip } = this.workspace;
    const waiting = results.results.some((pair) => lacksScore(pair, 'not-available') || lacksScore(pair, 'pending'));
    if (plans.length === 0 || clip.status.state === 'ready' || !waiting) return nothing;
    return html`<details class="notice">
      <summary>Some scores need the CLIP model. They are filled in as soon as it is loaded.</summary>
      <likeness-clip-panel .model=${clip}></likeness-clip-panel>
    </details>`;
  }

  protected override render() {
    const { session } = this;
    if (!session) {
      const problem = this.renderOutcome();
      if (problem === nothing) return html`<p class="muted" role="status">Opening the run…</p>`;
      return html`<div class="stack"><h1>No run here</h1>${problem}<a href=${linkTo('runs')}>See the saved runs</a></div>`;
    }
    const conditions = describeConditions(session.run).map(
      ([label, value]) => html`<div><dt class="muted">${label}</dt> <dd>${value}</dd></div>`,
    );
    return html`<div class="stack">
        ${this.#renderHead(session)} ${runProgress(session)}
        <h2 class="visually-hidden">Results</h2>
        ${runNotices(session, () => this.#openAddDialog(session))}
        ${this.#renderClipOffer(session)} ${renderProblems(session.plans.flatMap(unusedFiles))}
        <likeness-results .results=${session.results} .pages=${session.pages} .plannedPairs=${session.progress.total}></likeness-results>
        <dl class="row" aria-label="How this was scored">${conditions}</dl>
      </div>
      ${this.dialog && this.#renderOpenDialog(session, this.dialog)}`;
  }
}
