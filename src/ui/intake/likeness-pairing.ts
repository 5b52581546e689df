import { LitElement, css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { messageOf } from '../../errors.ts';
import { correctedSystems, finishPlan, type Corrections } from '../../intake/corrections.ts';
import { draftPlan, type Draft, type DraftSystem } from '../../intake/draft.ts';
import { takeInventory, type Inventory } from '../../intake/inventory.ts';
import type { OpenTable } from '../../intake/open-tables.ts';
import type { Plan } from '../../intake/plan.ts';
import type { Columns, Table } from '../../intake/table.ts';
import { formatCount } from '../format.ts';
import { renderProblems } from '../problems.ts';
import type { Drop } from './drops.ts';
import './likeness-page-list.ts';
import './likeness-system-list.ts';
import './likeness-table-columns.ts';
import './likeness-unpaired-list.ts';
import { valueOf } from '../controls.ts';
import { pairingStyles } from './pairing-parts.ts';

/**
 * Shows how the dropped files pair, and takes corrections.
 * @fires plan-change `Plan | null`
 * @fires guess-roles What was dropped on one side holds the other side too.
 */
@customElement('likeness-pairing')
export class LikenessPairing extends LitElement {
  @property({ attribute: false }) drops: Drop[] = [];
  @property({ attribute: false }) references?: Pick<Plan, 'files' | 'references'>;

  @state() private reading?: { draft: Draft; plan: Plan; systems: DraftSystem[] };
  @state() private isBusy = false;
  @state() private failure = '';

  private corrections: Corrections = {};
  private chosenReference?: string;
  private readonly columns = new WeakMap<Table, Columns>();
  private readonly inventories = new WeakMap<Drop, Promise<Inventory>>();
  private latestRequest = 0;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('drops')) void this.redraft();
  }

  private async inventoryOf(drop: Drop): Promise<Inventory> {
    if (!this.inventories.has(drop)) this.inventories.set(drop, takeInventory(drop.files, drop.base));
    return this.inventories.get(drop)!;
  }

  private async redraft(): Promise<void> {
    const request = ++this.latestRequest;
    this.isBusy = true;
    this.announce(null);
    let draft: Draft | undefined;
    let failure = '';
    try {
      const inputs = await Promise.all(
        this.drops.map(async (drop) => ({ role: drop.role, inventory: await this.inventoryOf(drop) })),
      );
      const options = { fixed: this.references, reference: this.chosenReference };
      draft = await draftPlan(inputs, { ...options, columns: (table) => this.columns.get(table) });
    } catch (error) {
      failure = `The files could not be paired. ${messageOf(error)}`;
    }
    if (request !== this.latestRequest) return;
    this.isBusy = false;
    this.failure = failure;
    if (draft) this.show(draft);
    else this.reading = undefined;
  }

  private show(draft: Draft): void {
    const plan = finishPlan(draft, this.corrections);
    this.reading = { draft, plan, systems: correctedSystems(draft, this.corrections) };
    if (!this.isBusy) this.announce(plan.systems.length > 0 ? plan : null);
  }

  private announce(detail: Plan | null): void {
    this.dispatchEvent(new CustomEvent('plan-change', { detail, bubbles: true, composed: true }));
  }

  protected override render() {
    if (this.failure) return html`<p class="notice bad" role="alert">${this.failure}</p>`;
    if (!this.reading) return html`<p class="card muted" role="status">Looking through the files…</p>`;
    const { draft, plan, systems } = this.reading;
    const { corrections } = this;
    const included = systems.filter(({ id }) => !corrections.leftOut?.includes(id));
    const correct = ({ detail }: CustomEvent<Corrections>) => {
      this.corrections = { ...this.corrections, ...detail };
      this.show(draft);
    };
    const hasPictures = draft.references.some(({ viewport }) => viewport);
    const unpaired = [...new Set([...draft.unpaired, ...plan.unpaired])];
    const isWaiting = draft.references.length === 0;
    const isOneSided = this.drops.every(({ role }) => role && role === this.drops[0]!.role);
    const mayHoldBothSides = isOneSided && !this.references && systems.length === 0 && draft.files.size > 1;
    return html`
      <section class="card stack" aria-labelledby="title" aria-busy=${this.isBusy} @correct=${correct}>
        <header class="row">
          <h2 id="title">Pairing</h2>
          <p class="muted" role="status">${this.isBusy ? 'Looking through the files…' : summaryOf(plan)}</p>
          <button class="small" ?hidden=${!mayHoldBothSides} @click=${() => this.dispatchEvent(new Event('guess-roles'))}>
            These files hold both sides
          </button>
        </header>
        ${this.renderReferenceChoice(draft)} ${draft.tables.map((choice) => this.renderTable(choice))}
        ${
          systems.length > 0
            ? html`<likeness-system-list .systems=${systems} .corrections=${corrections} .pageCount=${draft.references.length}></likeness-system-list>`
            : nothing
        }
        ${renderGrouping(draft, plan, included)}
        <details ?hidden=${isWaiting} ?open=${hasPictures}>
          <summary>${formatCount(draft.references.length, 'reference')}${hasPictures ? ': check the viewport of each screenshot' : ''}</summary>
          <likeness-page-list .references=${draft.references} .systems=${included} .corrections=${corrections}></likeness-page-list>
        </details>
        <details ?hidden=${isWaiting || unpaired.length === 0} ?open=${unpaired.length <= 5 || systems.length === 0}>
          <summary>${formatCount(plan.unpaired.length, 'file')} paired with nothing</summary>
          <likeness-unpaired-list .draft=${draft} .paths=${unpaired} .systems=${systems} .corrections=${corrections}></likeness-unpaired-list>
        </details>
        ${renderProblems(plan.problems.filter(({ cause }) => !draft.tables.some(({ question }) => question === cause)))}
      </section>
    `;
  }

  private renderReferenceChoice({ referenceChoices, chosenReference }: Draft) {
    if (referenceChoices.length === 0) return nothing;
    const choose = (event: Event) => {
      this.chosenReference = valueOf(event);
      void this.redraft();
    };
    return html`
      <div class="notice row">
        <label for="reference"><strong>The reference is</strong></label>
        <select id="reference" aria-describedby="guess" @change=${choose}>
          ${referenceChoices.map((label) => html`<option value=${label} .selected=${live(label === chosenReference)}>${label}</option>`)}
        </select>
        <span id="guess" class="path" ?hidden=${referenceChoices.length === 1 || this.chosenReference === chosenReference}>
          This is a guess. Check it before you score.
        </span>
      </div>
    `;
  }

  private renderTable(choice: OpenTable) {
    const change = ({ detail }: CustomEvent<Columns>) => {
      this.columns.set(choice.table, { ...this.columns.get(choice.table), ...detail });
      void this.redraft();
    };
    return html`<likeness-table-columns .choice=${choice} @columns-change=${change}></likeness-table-columns>`;
  }

  static override styles = [
    pairingStyles,
    css`
      header.row { align-items: baseline; column-gap: 1rem; }
      details { padding-top: 0.85rem; border-top: 1px solid var(--border); }
      summary { font-weight: 600; }
      details > :not(summary) { margin-top: 0.5rem; }
      ul { margin: 0; padding: 0.5rem 0.9rem; list-style: none; }
      li { padding-block: 0.15rem; }
      select { min-width: 0; }
      @media (max-width: 30rem) { .card { padding: 0.9rem; } }
    `,
  ];
}

function summaryOf({ references, systems, unpaired }: Plan): string {
  if (references.length === 0) return 'Add the reference to pair the files with.';
  if (systems.length === 0) {
    const next = unpaired.length > 0 ? 'No file has the name of one.' : 'Add or include candidates.';
    return `${formatCount(references.length, 'reference')}. ${next}`;
  }
  const pairs = systems.reduce((sum, { candidates }) => sum + candidates.size, 0);
  const missing = references.length * systems.length - pairs;
  const counts = `${formatCount(references.length, 'page')} × ${formatCount(systems.length, 'system')}: ${formatCount(pairs, 'pair')}`;
  return missing > 0 ? `${counts}, and ${missing} missing, which will count as 0` : counts;
}

function renderGrouping(draft: Draft, plan: Plan, included: DraftSystem[]) {
  const runs = plan.references.length / draft.references.length;
  if (runs > 1) {
    return html`<p class="notice">Each page is scored ${runs} times, once for each run. Intervals count a page’s runs as one page.</p>`;
  }
  return plan.systems.length > new Set(included.map(({ name }) => name)).size
    ? html`<p class="notice warn">Runs are grouped only when every system has as many. For now they are scored apart.</p>`
    : nothing;
}
