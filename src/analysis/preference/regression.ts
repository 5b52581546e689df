import { range, sum } from 'd3-array';
import type { Scores } from '../../results/format.ts';
import { compareNames } from '../../intake/paths.ts';
import { withoutRun } from '../../intake/runs.ts';
import { signAccuracy } from './agreement.ts';
import { fitLogistic, hasFullRank, pValue } from './logistic.ts';
import { PREDICTORS, spreadOf, type Predictor } from './paper.ts';
import type { Verdict } from './verdicts.ts';

const FOLDS = 5;
const LEAST_PER_SCORE = 4;

export interface PreferenceModel {
  comparisons: number;
  terms: { key: Predictor; coefficient: number; standardError: number; p: number }[];
  /** Scores that some page lacks, or that never differ. */
  leftOut: Predictor[];
  heldOutAccuracy: number;
  folds: number;
}

interface Observation {
  page: string;
  row: number[];
  won: boolean;
}

function fit(observations: Observation[]) {
  return fitLogistic(
    observations.map(({ row }) => row),
    observations.map(({ won }) => won),
  );
}

/** Folds hold whole pages with all their runs, so that no page is predicted by a model that has seen it. */
function crossValidate(observations: Observation[], pages: string[], folds: number): number {
  const foldOf = new Map(pages.map((page, index) => [page, index % folds]));
  const models = range(folds).map((fold) => fit(observations.filter(({ page }) => foldOf.get(page) !== fold)));
  const logits = observations.map(({ page, row }) =>
    sum(models[foldOf.get(page)!]!.coefficients, (coefficient, column) => coefficient * row[column]!),
  );
  const outcomes = observations.map(({ won }) => (won ? 1 : -1));
  return signAccuracy(logits, outcomes)!;
}

/**
 * Regresses the majority's choice on the differences between normalised scores, leaving ties out as the paper does.
 * There is no intercept, since swapping the two pages must swap the prediction.
 */
export function fitPreference(
  verdicts: Verdict[],
  candidates: { scores: Scores }[],
): PreferenceModel | { problem: string } {
  const decided = verdicts.filter(({ majority }) => majority !== 0);
  const keys = PREDICTORS.filter(
    (key) =>
      decided.every(({ differences }) => key in differences) && decided.some(({ differences }) => differences[key]),
  );
  const needed = LEAST_PER_SCORE * (keys.length || PREDICTORS.length);
  if (decided.length < needed) {
    return {
      problem: `Too few ratings: a fit needs ${needed} comparisons with a winner, and there are ${decided.length}.`,
    };
  }
  if (keys.length === 0)
    return { problem: 'No Design2Code score differs between the compared pages, so there is nothing to fit.' };
  const pages = [...new Set(decided.map(({ page }) => withoutRun(page)))].sort(compareNames);
  if (pages.length < 2) return { problem: 'All ratings are of one page, so none can be held out. Rate more pages.' };

  const spreads = keys.map((key) => spreadOf(candidates, key));
  const observations = decided.map(({ page, differences, majority }) => ({
    page: withoutRun(page),
    row: keys.map((key, column) => differences[key]! / spreads[column]!),
    won: majority > 0,
  }));
  if (!hasFullRank(observations.map(({ row }) => row))) {
    return {
      problem:
        'Some scores rise and fall together on these pages, so their weights cannot be told apart. Rate more varied pages.',
    };
  }
  const { coefficients, standardErrors } = fit(observations);
  if (!standardErrors) {
    return {
      problem:
        'The scores separate the winners from the losers perfectly, so the weights have no finite estimate. Rate more comparisons, close ones above all.',
    };
  }
  const terms = keys.map((key, column) => {
    const [coefficient, standardError] = [coefficients[column]!, standardErrors[column]!];
    return { key, coefficient, standardError, p: pValue(coefficient, standardError) };
  });
  const folds = Math.min(FOLDS, pages.length);
  const leftOut = PREDICTORS.filter((key) => !keys.includes(key));
  return {
    comparisons: decided.length,
    terms,
    leftOut,
    heldOutAccuracy: crossValidate(observations, pages, folds),
    folds,
  };
}
