import { group as groupBy } from 'd3-array';
import type { Draft, DraftSystem } from './draft.ts';
import { freeName } from './paths.ts';
import type { PageSource, Plan, Reference, System } from './plan.ts';
import { pageInRun } from './runs.ts';

/** What the user changed in a draft. Systems are keyed by their id. */
export interface Corrections {
  /** Systems that are given the same name are grouped. */
  names?: Map<string, string>;
  leftOut?: string[];
  /** By page. */
  viewports?: Map<string, Reference['viewport']>;
  /** By the unpaired file's path. */
  assigned?: Map<string, { system: string; page: string }>;
}

/** The id of the system that unpaired files join when there is no other. */
export const NEW_SYSTEM = '/';

/** The draft's systems with their new names and the files that were given a page, left out or not. */
export function correctedSystems(
  { systems, strays, references }: Draft,
  { names, assigned }: Corrections,
): DraftSystem[] {
  const extra = { id: NEW_SYSTEM, name: 'candidates', candidates: new Map<string, PageSource>() };
  const all = [...systems, extra].map((system) => ({
    ...system,
    name: names?.get(system.id)?.trim() || system.name,
    candidates: new Map(system.candidates),
  }));
  for (const { path, source } of strays) {
    const place = assigned?.get(path);
    if (!place || !references.some(({ page }) => page === place.page)) continue;
    all.find(({ id }) => id === place.system)?.candidates.set(place.page, source);
  }
  return all.filter(({ id, candidates }) => id !== NEW_SYSTEM || candidates.size > 0);
}

export function finishPlan(draft: Draft, corrections: Corrections = {}): Plan {
  const corrected = correctedSystems(draft, corrections);
  const kept = corrected.filter(({ id }) => !corrections.leftOut?.includes(id));
  const references = draft.references.map((reference) => {
    const viewport = reference.viewport && corrections.viewports?.get(reference.page);
    return viewport ? { ...reference, viewport } : reference;
  });
  const sourcesOf = (systems: System[]) => systems.flatMap(({ candidates }) => [...candidates.values()]);
  const placed = new Set(sourcesOf(corrected));
  const assigned = new Set(draft.strays.filter(({ source }) => placed.has(source)).map(({ path }) => path));
  const displaced = sourcesOf(draft.systems).filter((source) => !placed.has(source));
  const unpaired = [...draft.unpaired.filter((path) => !assigned.has(path)), ...displaced.map(({ path }) => path)];
  return { files: draft.files, unpaired, problems: draft.problems, ...grouped(references, kept) };
}

/**
 * Namesakes with no page in common are parts of one system. Others are repeated runs: each page then counts once for
 * each run, which is fair only if every system has as many runs. If not, they stay apart.
 */
function grouped(references: Reference[], systems: System[]): Pick<Plan, 'references' | 'systems'> {
  const groups = Array.from(
    groupBy(systems, ({ name }) => name),
    ([name, members]) => {
      const pages = members.flatMap(({ candidates }) => [...candidates]);
      const joined = new Map(pages);
      return { name, runs: joined.size === pages.length ? [joined] : members.map(({ candidates }) => candidates) };
    },
  );
  const count = groups[0]?.runs.length ?? 1;
  if (count === 1 || groups.some(({ runs }) => runs.length !== count)) {
    const apart: System[] = [];
    const taken = new Set<string>();
    for (const { name, runs } of groups) {
      for (const candidates of runs) {
        apart.push({ name: freeName(name, (free) => taken.has(free)), candidates });
        taken.add(apart.at(-1)!.name);
      }
    }
    return { references, systems: apart };
  }
  return {
    references: references.flatMap((reference) =>
      Array.from({ length: count }, (_, run) => ({ ...reference, page: pageInRun(reference.page, run) })),
    ),
    systems: groups.map(({ name, runs }) => ({
      name,
      candidates: new Map(
        runs.flatMap((pages, run) => Array.from(pages, ([page, source]) => [pageInRun(page, run), source])),
      ),
    })),
  };
}

/** A bare number must be a folder of its own: in gpt-4 it is part of the name. */
const RUN_NUMBER = /((^|\/)|(^|[/_ -])(run|sample|seed|trial|try|rep)[_ -]?)\d{1,4}$/i;

/** New names that group systems which differ only in a last part such as `run 2`. Undefined when there are none. */
export function namesForRuns(systems: DraftSystem[]): Corrections['names'] {
  const withoutNumber = (name: string) => name.replace(RUN_NUMBER, '');
  const groups = groupBy(systems, ({ name }) => withoutNumber(name));
  if (groups.size === systems.length) return undefined;
  return new Map(systems.map(({ id, name }) => [id, withoutNumber(name) || 'all runs']));
}
