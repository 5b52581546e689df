import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, test } from 'vitest';
import { loadKernels } from '../../src/kernels/kernels.ts';
import { corpusSystems, expectedFor } from '../support/corpus.ts';
import { CORPUS, hasCorpus, ROOT } from '../support/paths.ts';
import { copied, sentences } from './generated.ts';
import {
  commandSeconds,
  commandStartUp,
  DIRECT,
  FOUR,
  median,
  openApp,
  openWarmApp,
  pagesIn,
  REFERENCES,
  report,
  screenshotBaseline,
  seconds,
  timeRun,
  WEIGHTS,
  withClip,
} from './harness.ts';

const RUNS = [
  { label: 'four block scores', target: 0.33 },
  { label: 'all five on the CPU', target: 0.75, clip: true },
  { label: 'all five, six systems', target: 0.45, clip: true, shared: true },
].filter(({ clip }) => !clip || WEIGHTS);

describe.skipIf(!hasCorpus)('per pair, nothing cached, start-up left out', () => {
  let of;
  const pathsOf = ({ shared }) => [REFERENCES, ...(shared ? corpusSystems() : [DIRECT])];
  const pairsIn = (paths) => pagesIn(REFERENCES).length * (paths.length - 1);

  beforeAll(async () => {
    of = await screenshotBaseline();
    console.log(
      `\nThe screenshot baseline takes ${(of * 1000).toFixed(0)} ms a pair.${WEIGHTS ? '' : ' No CLIP weights: its rows are left out.'}`,
    );
  });

  test.each(RUNS)('page: $label', async (run) => {
    const paths = pathsOf(run);
    const [first, again] = await median(async () => {
      const { page, close } = await openWarmApp({ weights: run.clip && WEIGHTS });
      const times = [await timeRun(page, paths), await timeRun(page, paths)];
      await close();
      return times.map((time) => time / pairsIn(paths));
    });
    report(`page: ${run.label}`, first, { of, target: run.target });
    if (run.clip) report(`page: ${run.label}, the same run again`, again, { of, target: 0.02 });
  });

  test.each(RUNS)('command line: $label', async (run) => {
    const paths = pathsOf(run);
    const options = () => (run.clip ? withClip() : ['--metrics', FOUR]);
    const startUp = await median(() => commandStartUp(options()));
    const whole = await median(() => commandSeconds(['score', ...paths, ...options()]));
    report(`command line: ${run.label}`, (whole - startUp) / pairsIn(paths), { of, target: run.target });
    if (!run.shared) return report(`command line: start-up for ${run.label}, once`, startUp, { of });
    const cached = ['score', ...paths, ...options()];
    await commandSeconds(cached);
    // Start-up is taken with its own pair cached too, since it is then spared loading the model.
    const kept = options();
    await commandStartUp(kept);
    const [again, cachedStartUp] = await median(async () => [await commandSeconds(cached), await commandStartUp(kept)]);
    report(`command line: ${run.label}, again with --cache`, (again - cachedStartUp) / pairsIn(paths), {
      of,
      target: 0.02,
    });
    report('command line: start-up with everything cached, once', cachedStartUp, { of });
  });

  test('module: four block scores, a pair at a time', async () => {
    const pairs = pagesIn(REFERENCES).map((name) =>
      [REFERENCES, DIRECT].map((folder) => readFileSync(join(folder, name), 'utf8')),
    );
    const time = await median(async () => {
      const { page, close } = await openApp();
      const milliseconds = await page.evaluate(`(async () => {
        const { scorePair } = await import('./likeness.js');
        const options = { metrics: '${FOUR}'.split(',') };
        await scorePair('<h1>Warm</h1>', '<h1>Worm</h1>', options);
        const pairs = ${JSON.stringify(pairs)};
        const start = performance.now();
        for (const pair of pairs) await scorePair(...pair, options);
        return performance.now() - start;
      })()`);
      await close();
      return milliseconds / 1000 / pairs.length;
    });
    report('module: four block scores', time, { of, target: 0.33 });
  });

  test('matching', async () => {
    const kernels = loadKernels(readFileSync(join(ROOT, 'build/kernels.wasm')));
    const pageOf = (texts) => ({
      width: 1280,
      height: 13_000,
      blocks: texts.map((text, row) => ({ text, box: [8, row * 26, 400, 16], color: [0, 0, 0] })),
    });
    const time = (...pages) => median(() => seconds(() => kernels.matchBlocks(...pages)), 5);
    const problems = readdirSync(join(CORPUS, 'expected/matching')).map((name) =>
      expectedFor('matching', name.replace('.json', '')),
    );
    const sizeOf = ({ reference, candidate }) => reference.blocks.length + candidate.blocks.length;
    const { reference, candidate } = problems.sort((a, b) => sizeOf(b) - sizeOf(a))[0];
    report('matching: the corpus’s largest problem', await time(reference, candidate), { of, target: 0.25 });
    const texts = sentences(500, 1);
    report('matching: 500 blocks against a copy of them', await time(pageOf(texts), pageOf(copied(texts))), {
      of,
      target: 0.5,
    });
    report('matching: 500 blocks against 500 unrelated ones', await time(pageOf(texts), pageOf(sentences(500, 2))), {
      of,
      target: 0.5,
    });
  });
});
