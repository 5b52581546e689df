import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { beforeAll, describe, test } from 'vitest';
import { corpusSystems } from '../support/corpus.ts';
import { hasCorpus, writeFolder } from '../support/paths.ts';
import { button } from '../support/ui.ts';
import { openPair, openTab } from '../views/support.ts';
import { corpusPairs, generatedPairs } from './generated.ts';
import {
  commandSeconds,
  commandStartUp,
  DIRECT,
  dropRun,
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

const NO_CLIP = 'textSimilarity,fontColor,backgroundColor,compiles';

describe.skipIf(!hasCorpus)('features', () => {
  let of;
  let startUp;

  async function commandPerPair(paths, options, own = startUp) {
    const pairs = pagesIn(paths[0]).length * (paths.length - 1);
    return ((await commandSeconds(['score', ...paths, ...options])) - own) / pairs;
  }

  async function reportBoth(label, paths, baseline = of) {
    const { page, close } = await openWarmApp();
    report(`page: ${label}`, (await timeRun(page, paths)) / pagesIn(paths[0]).length, { of: baseline });
    await close();
    report(`command line: ${label}`, await commandPerPair(paths, ['--metrics', FOUR]), { of: baseline });
  }

  beforeAll(async () => {
    of = await screenshotBaseline(REFERENCES, DIRECT, 1);
    startUp = await median(() => commandStartUp(['--metrics', FOUR]));
    console.log(
      `\nThe screenshot baseline takes ${(of * 1000).toFixed(0)} ms a pair. Scores are the four block scores, per pair.`,
    );
  });

  test('start-up', async () => {
    const { page } = await openApp();
    report(
      'page: first screen',
      await seconds(() => page.reload().then(() => button(page, 'Try an example').waitFor())),
      { of },
    );
  });

  test('other corpus pages', async () => {
    const paths = corpusPairs(20);
    await reportBoth('20 other corpus pages, against their own baseline', paths, await screenshotBaseline(...paths, 1));
  });

  test.skipIf(!WEIGHTS)('a whole command', async () => {
    const paths = corpusPairs(60);
    const [whole, baseline] = [
      await commandSeconds(['score', ...paths, '--clip-weights', WEIGHTS]),
      await screenshotBaseline(...paths, 1),
    ];
    report('command line: all five on 60 other pages, start-up included', whole / 60, { of: baseline });
  });

  test.each(['plain', 'scripted', 'Tailwind', 'React'])('%s candidates', (kind) =>
    reportBoth(`${kind} candidates of 50 blocks`, generatedPairs({ pairs: 12, blocks: 50, kind })),
  );

  test('large pages', () => reportBoth('pages of 13,000 px and 500 blocks', generatedPairs({ pairs: 4, blocks: 500 })));

  test.each([['--portable-fonts'], ['--rasteriser', 'html2canvas'], ['--protocol', 'paper']])(
    '%s',
    async (...option) => {
      report(
        `command line: ${option.join(' ')}`,
        await commandPerPair([REFERENCES, DIRECT], ['--metrics', FOUR, ...option]),
        { of },
      );
    },
  );

  test.skipIf(!WEIGHTS)('suites', async () => {
    const own = await median(() => commandStartUp(withClip()));
    const paths = [REFERENCES, ...corpusSystems().filter((path) => /direct|revision/.test(path))];
    const time = (metrics) => commandPerPair(paths, [...withClip(), '--metrics', `design2code${metrics}`], own);
    // In turns, so that a drift in the machine's speed reaches all alike.
    const [design2code, noClip, structure, whole] = await median(async () => [
      await time(''),
      await time(`,${NO_CLIP}`),
      await time(`,${NO_CLIP},structure`),
      await time(',webuibench'),
    ]);
    const added = (label, total, target) =>
      report(`command line: ${label}`, total - design2code, { of: design2code, target });
    added('WebUIBench without CLIP, added to Design2Code', noClip, 0.25);
    added('that and the structure suite, added', structure, 0.25);
    added('all of WebUIBench, added', whole);
  });

  test.skipIf(!WEIGHTS)('suites in the page', async () => {
    async function time(suite) {
      const { page, close } = await openWarmApp({ weights: WEIGHTS });
      await page.getByRole('link', { name: 'Score', exact: true }).click();
      await page.getByLabel(suite, { exact: true }).check();
      const whole = await timeRun(page, [REFERENCES, DIRECT]);
      await close();
      return whole / pagesIn(REFERENCES).length;
    }
    for (const suite of ['WebUIBench', 'Structure'])
      report(`page: Design2Code and ${suite}`, await time(suite), { of });
  });

  test('exports and merging on the command line', async () => {
    const [paths, out] = [corpusPairs(30), writeFolder()];
    const scoreTo = (name) =>
      commandSeconds(['score', ...paths, '--metrics', FOUR, '--details', '--out', join(out, name)]);
    const plain = await scoreTo('results.json');
    report('command line: an HTML report, added per pair', ((await scoreTo('report.html')) - plain) / 30, { of });
    const merge = ['merge', ...Array(16).fill(join(out, 'results.json')), '--out', join(out, 'all.csv')];
    report('command line: merging 16 files of 30 pairs into CSV, once', await commandSeconds(merge), { of });
  });

  test('intake', async () => {
    const [references, candidates] = corpusPairs(1500);
    const pages = readdirSync(candidates).map((name) => [name, readFileSync(join(candidates, name))]);
    const rows = pages
      .filter(([name]) => name.endsWith('.html'))
      .map(([name, html]) => JSON.stringify({ id: name.replace('.html', ''), html: String(html) }));
    const files = { 'model.zip': zipSync(Object.fromEntries(pages), { level: 1 }), 'model.jsonl': rows.join('\n') };
    const folder = writeFolder(files);
    for (const [name, { length }] of Object.entries(files)) {
      const label = `intake of ${name}, 1,500 pages in ${Math.round(length / 1e6)} MB, once`;
      const { page, close } = await openApp();
      report(`page: ${label}`, await seconds(() => dropRun(page, [references, join(folder, name)])), { of });
      await close();
      const onePair = ['score', references, join(folder, name), '--metrics', FOUR, '--shard', '1/1500'];
      report(`command line: ${label}`, (await commandSeconds(onePair)) - startUp, { of });
    }
  });

  test('the live editor', async () => {
    const { page } = await openWarmApp();
    await timeRun(page, [REFERENCES, DIRECT]);
    await openPair(page, '2', 'gpt4v-direct');
    await openTab(page, 'Edit');
    await page.locator('.cm-line').first().click();
    await page.keyboard.press('ControlOrMeta+End');
    const score = page.locator('[data-score=blockMatch]');
    const time = await median(async () => {
      const before = await score.innerText();
      return seconds(async () => {
        await page.keyboard.insertText('<h1>A line that the reference lacks</h1>');
        while ((await score.innerText()) === before);
      });
    }, 5);
    report('page: the editor’s scores follow an edit', time, { of, target: 1 });
  });

  test('curation, benchmarks and questions', async () => {
    const [pages] = corpusPairs(30);
    const out = writeFolder();
    report(
      'command line: curation, per page',
      ((await commandSeconds(['curate', pages, '--out', join(out, 'set')])) - startUp) / 30,
      { of },
    );
    const zip = join(out, 'benchmark.zip');
    report(
      'command line: making a benchmark, per page',
      ((await commandSeconds(['benchmark', pages, '--out', zip])) - startUp) / 30,
      { of },
    );

    const questions = Buffer.from(unzipSync(readFileSync(zip))['questions.jsonl'])
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const replies = questions.map(({ id, answer }) =>
      JSON.stringify({ id, reply: typeof answer === 'string' ? answer : JSON.stringify(answer) }),
    );
    const folder = writeFolder(
      Object.fromEntries(Array.from({ length: 10 }, (_, system) => [`s${system}.jsonl`, replies.join('\n')])),
    );
    report(
      `command line: scoring ${replies.length * 10} replies, once`,
      await commandSeconds(['questions', zip, folder]),
      { of },
    );

    const { page } = await openApp();
    await page.getByRole('link', { name: 'Curate', exact: true }).click();
    const curating = await seconds(async () => {
      await page.getByLabel('Choose a folder: saved pages').setInputFiles(pages);
      await button(page, 'Download the test set').click({ trial: true });
    });
    report('page: curation, per page', curating / 30, { of });
    await page.getByRole('link', { name: 'Make a benchmark' }).click();
    await page.locator('likeness-benchmark-screen input[webkitdirectory]').setInputFiles(pages);
    await page.getByText('30 pages', { exact: true }).waitFor();
    const making = await seconds(async () => {
      await page.getByLabel('Slice height').press('Enter');
      await page.getByRole('heading', { name: /^\d+ pages, \d+ slices/ }).waitFor();
    });
    report('page: making a benchmark, per page', making / 30, { of });
    await page.getByRole('link', { name: 'Questions', exact: true }).first().click();
    const marking = await seconds(async () => {
      const files = [zip, ...readdirSync(folder).map((name) => join(folder, name))];
      await page.getByLabel('Choose files: questions and replies').setInputFiles(files);
      await page.getByRole('table', { name: 'Scores by task' }).waitFor();
    });
    report(`page: scoring ${replies.length * 10} replies, once`, marking, { of });
  });
});
