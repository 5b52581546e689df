import { describe, expect, test } from 'vitest';
import { fleissKappa, kendallTau } from '../../src/analysis/preference/agreement.ts';
import { fitLogistic } from '../../src/analysis/preference/logistic.ts';
import { fitPreference } from '../../src/analysis/preference/regression.ts';
import { pageInRun } from '../../src/intake/runs.ts';
import { kappaOf, scoreAgreements, standingsOf, verdictsOf } from '../../src/analysis/preference/verdicts.ts';
import { simulateWinRates } from '../../src/analysis/preference/win-rate.ts';
import { resultsOf } from './support.ts';
import { expected, pairs, ratings, results, scores, study } from './synthetic-study.ts';

const verdicts = verdictsOf(study, ratings, 'closer');

function expectClose(actual, wanted) {
  expect(actual).toHaveLength(wanted.length);
  actual.forEach((value, index) => expect(Math.abs(value - wanted[index])).toBeLessThan(1e-6));
}

describe('against statsmodels and SciPy', () => {
  test('majority votes', () => {
    expect(standingsOf(verdicts, study.systems).map(({ pages }) => pages)).toEqual(expected.pages);
  });

  test('Fleiss’ κ', () => expectClose([kappaOf(verdicts)], [expected.kappa]));

  test.each(['accuracy', 'tau'])('each score’s %s', (name) => {
    expectClose(
      scoreAgreements(verdicts).map((agreement) => agreement[name]),
      expected[name],
    );
  });

  test.each(['coefficient', 'standardError', 'p'])('the regression’s %s', (name) => {
    expectClose(
      fitPreference(verdicts, study.scores).terms.map((term) => term[name]),
      expected[name],
    );
  });

  test('held-out accuracy', () => {
    expectClose([fitPreference(verdicts, study.scores).heldOutAccuracy], [expected.heldOutAccuracy]);
  });

  test('the simulated win rate', () => {
    const winsOfA = (options) =>
      simulateWinRates(results, 'c', options).standings.find(({ system }) => system === 'a').pages[0];
    expect([winsOfA(), winsOfA({ withIntercept: true })]).toEqual([expected.wins, expected.winsWithIntercept]);
  });
});

describe('where there is no estimate', () => {
  const problemOf = (some) => fitPreference(some, study.scores).problem;
  const withDifferences = (change) =>
    verdicts.map((one) => ({ ...one, differences: { ...one.differences, ...change(one) } }));

  test('too few ratings', () => {
    expect(problemOf(verdicts.slice(0, 8))).toMatch(/Too few ratings: a fit needs 20/);
    expect(problemOf([])).toMatch(/Too few ratings/);
  });

  test('the runs of one page cannot be held out from each other', () => {
    const runs = verdicts.map((one, index) => ({ ...one, page: pageInRun('home', index % 5) }));
    expect(problemOf(runs)).toMatch(/All ratings are of one page/);
  });

  test('separation, complete or not', () => {
    expect(problemOf(verdicts.map((one) => ({ ...one, majority: Math.sign(one.differences.position) })))).toMatch(
      /separate/,
    );
    expect(problemOf(withDifferences(({ page, majority }) => ({ text: page < 3 ? majority / 10 : 0 })))).toMatch(
      /separate/,
    );
    expect(fitLogistic([[1], [2], [-1]], [true, true, false]).standardErrors).toBeUndefined();
  });

  test('scores that move together', () => {
    expect(problemOf(withDifferences(({ differences }) => ({ text: differences.color * 2 })))).toMatch(/together/);
  });

  test('a score that never differs is left out', () => {
    expect(
      fitPreference(
        withDifferences(() => ({ text: 0 })),
        study.scores,
      ).leftOut,
    ).toEqual(['text']);
  });

  test('agreement without variety or without a second rater', () => {
    expect([
      fleissKappa([
        [3, 0],
        [2, 0],
      ]),
      fleissKappa([
        [1, 0],
        [0, 1],
      ]),
      kendallTau([1, 2], [5, 5]),
    ]).toEqual([null, null, null]);
  });
});

test('κ takes questions with different numbers of raters', () => {
  // Observed (1 + 1/3) / 2; shares 2/3 and 1/3, so 5/9 by chance.
  expect(
    fleissKappa([
      [2, 0],
      [1, 2],
      [1, 0],
    ]),
  ).toBeCloseTo(0.25, 12);
});

test('the simulation is symmetric, lets a missing page lose, and says that CLIP is lacking', () => {
  const withoutClip = pairs.map((pair) => ({ ...pair, scores: { ...pair.scores, clip: null } }));
  const lacking = resultsOf(
    withoutClip.map((pair) => (pair.system === 'b' ? { ...pair, status: 'missing', scores: {} } : pair)),
  );
  const tally = (system, opponent) =>
    simulateWinRates(lacking, opponent).standings.find((row) => row.system === system).pages;
  expect(tally('a', 'c')).toEqual(tally('c', 'a').toReversed());
  expect(tally('b', 'c')).toEqual([0, 0, scores.length]);
  expect(simulateWinRates(lacking, 'c').leftOut).toEqual(['clip']);
});
