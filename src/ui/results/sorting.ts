import { html, nothing } from 'lit';
import { compareNames } from '../../intake/paths.ts';
import { SCORES, type ScoreKey } from '../../metrics/catalog.ts';

export interface Sort {
  column: string;
  descending: boolean;
}

export interface Column<Row> {
  id: string;
  label: string;
  title?: string;
  /** Text starts from A and is aligned to the start; numbers start from the highest. */
  text?: boolean;
  value(row: Row): string | number | null | undefined;
}

export function scoreColumn<Row>(key: ScoreKey, value: Column<Row>['value']): Column<Row> {
  return { id: key, label: SCORES[key].label, title: SCORES[key].explanation, value };
}

/** Rows without a value go last in both directions. */
export function sortRows<Row>(rows: Row[], columns: Column<Row>[], sort: Sort | undefined): Row[] {
  const column = columns.find(({ id }) => id === sort?.column);
  if (!sort || !column) return rows;
  return rows
    .map((row) => ({ row, value: column.value(row) }))
    .sort(({ value: a }, { value: b }) => {
      if (a == null || b == null) return Number(a == null) - Number(b == null);
      const order = typeof a === 'string' ? compareNames(a, String(b)) : a - Number(b);
      return sort.descending ? -order : order;
    })
    .map(({ row }) => row);
}

export function sortState<Row>(column: Column<Row>, sort: Sort | undefined) {
  return sort?.column !== column.id ? nothing : sort.descending ? 'descending' : 'ascending';
}

export function sortButton<Row>(column: Column<Row>, sort: Sort | undefined, choose: (sort: Sort) => void) {
  const descending = sort?.column === column.id ? !sort.descending : !column.text;
  return html`<button class="sort" title=${column.title ?? column.label} @click=${() => choose({ column: column.id, descending })}><span>${column.label}</span></button>`;
}

export function sortHeading<Row>(column: Column<Row>, sort: Sort | undefined, choose: (sort: Sort) => void) {
  return html`<th scope="col" class=${column.text ? '' : 'number'} aria-sort=${sortState(column, sort)}>
    ${sortButton(column, sort, choose)}
  </th>`;
}
