import { group as groupBy } from 'd3-array';
import { compareNames } from '../intake/paths.ts';
import { SCORE_KEYS, type ScoreKey } from '../metrics/catalog.ts';
import type { Settings } from '../run/settings.ts';
import {
  RESULTS_FORMAT,
  RESULTS_VERSION,
  type Environment,
  type PairResult,
  type Results,
  type SystemSummary,
} from './format.ts';
import { PART_LABELS, splitIntoParts } from './parts.ts';

export function pairKey({ system, page }: { system: string | null; page: string }): string {
  return JSON.stringify([system, page]);
}

/** The chosen scores, in the order that tables show them. */
export function chosenScores(settings: Settings): ScoreKey[] {
  return SCORE_KEYS.filter((key) => settings.metrics.includes(key));
}

/** What a pair adds to its system's mean: undefined when it is left out, null when the score was not computed. */
export function valueInMean(result: PairResult, key: ScoreKey): number | null | undefined {
  if (result.failure?.side === 'reference' || result.reasons?.[key]?.kind === 'not-applicable') return undefined;
  return result.status === 'scored' ? (result.scores[key] ?? null) : 0;
}

function meanScore(results: PairResult[], key: ScoreKey): number | null {
  let sum = 0;
  let count = 0;
  for (const result of results) {
    const value = valueInMean(result, key);
    if (value === null) return null;
    if (value === undefined) continue;
    sum += value;
    count++;
  }
  return count > 0 ? sum / count : null;
}

/** The results of each system, in order of first appearance. */
export function groupBySystem(results: PairResult[]): Map<string, PairResult[]> {
  return groupBy(results, ({ system }) => system);
}

/**
 * What one system's result reveals about a reference holds for all, so that every mean is over the same pages:
 * that it failed, or that a score does not apply to it, as block scores do not to a picture.
 */
function shareReferenceFacts(results: PairResult[], keys: ScoreKey[]): PairResult[] {
  const changed = new Map<PairResult, PairResult>();
  for (const group of groupBy(results, ({ page }) => page).values()) {
    const failure = group.find((result) => result.failure?.side === 'reference')?.failure;
    const scored = group.filter(({ status }) => status === 'scored');
    const inapplicable = keys
      .filter((key) => scored.length > 0 && scored.every(({ reasons }) => reasons?.[key]?.kind === 'not-applicable'))
      .map((key) => [key, scored[0]!.reasons![key]]);
    for (const result of group) {
      if (failure && result.failure?.side !== 'reference') {
        const notes = result.failure ? [...result.notes, result.failure.cause] : result.notes;
        changed.set(result, { ...result, failure, notes });
      } else if (inapplicable.length > 0 && result.status !== 'scored') {
        changed.set(result, { ...result, reasons: { ...result.reasons, ...Object.fromEntries(inapplicable) } });
      }
    }
  }
  return results.map((result) => changed.get(result) ?? result);
}

function totalsOf(results: PairResult[], keys: ScoreKey[]): Omit<SystemSummary, 'system'> {
  const counts = { scored: 0, missing: 0, failed: 0 };
  for (const { status } of results) counts[status]++;
  return { means: Object.fromEntries(keys.map((key) => [key, meanScore(results, key)])), ...counts };
}

function summarise(system: string, results: PairResult[], keys: ScoreKey[]): SystemSummary {
  const parts = splitIntoParts(results).map(([part, pairs]) => [part, totalsOf(pairs, keys)] as const);
  return { system, ...totalsOf(results, keys), ...(parts.length > 0 && { parts: Object.fromEntries(parts) }) };
}

/** Sorts the pairs by system, in order of first appearance, then by page, and adds each system's summary. */
export function buildResults(settings: Settings, environment: Environment, results: PairResult[]): Results {
  const keys = chosenScores(settings);
  const groups = groupBySystem(shareReferenceFacts(results, keys));
  for (const group of groups.values()) group.sort((a, b) => compareNames(a.page, b.page));
  return {
    format: RESULTS_FORMAT,
    version: RESULTS_VERSION,
    settings,
    environment,
    systems: [...groups].map(([system, group]) => summarise(system, group, keys)),
    results: [...groups.values()].flat(),
  };
}

/** A run's full pages and its slices, each as results of their own under a label. A run without both is one part. */
export function partsOf(run: Results): [label: string, results: Results][] {
  const parts = splitIntoParts(run.results);
  if (!parts.length) return [['', run]];
  return parts.map(([part, pairs]) => [
    PART_LABELS[part],
    { ...run, ...buildResults(run.settings, run.environment, pairs) },
  ]);
}
