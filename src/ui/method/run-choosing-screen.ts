import { state } from 'lit/decorators.js';
import type { SavedRun } from '../../results/store.ts';
import type { Session } from '../../run/session.ts';
import { choice } from '../controls.ts';
import { describeRun } from '../run-summary.ts';
import { Screen } from '../screen.ts';

/** A screen that works on one of the saved runs. */
export abstract class RunChoosingScreen extends Screen {
  /** Undefined until they have been listed. */
  @state() protected runs?: SavedRun[];
  @state() protected session?: Session;
  #chosen = '';

  protected override workspaceChanged(): void {
    void this.workspace.listRuns().then((runs) => {
      this.runs = runs;
      // The chosen run may have been deleted, or have left memory and changed, while another screen was shown.
      if (!runs.some(({ id }) => id === this.#chosen)) this.chooseRun(this.firstRun(runs)?.id ?? '');
      else if (this.session && !this.workspace.sessions.includes(this.session)) this.chooseRun(this.#chosen);
    });
  }

  /** The run to start with. Opening an unfinished one would set it scoring. */
  protected firstRun(runs: SavedRun[]): SavedRun | undefined {
    return runs.find(({ state: progress }) => progress === 'finished');
  }

  /** The empty id chooses none. */
  protected chooseRun(id: string): void {
    this.#chosen = id;
    this.session = undefined;
    if (!id) return;
    this.attempt(async () => {
      const session = await this.workspace.open(id);
      if (id === this.#chosen) this.session = session;
    });
  }

  /** `none` names the choice of no run, where the screen has a use for that. */
  protected renderRunChoice(none?: string) {
    const runs = (this.runs ?? []).map((run) => [run.id, `${run.name} · ${describeRun(run)}`] as const);
    const first = none || !this.#chosen ? [['', none ?? 'Choose a run'] as const] : [];
    return choice('Run', [...first, ...runs], this.#chosen, (id) => this.chooseRun(id));
  }
}
