import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { likeness, score } from '../support/cli.ts';
import { TINY_MODEL_NAME, TINY_TENSORS, tinyModel, tinyModelFile } from '../support/clip.ts';
import { LEAKS_PAST_POLICIES, listen } from '../support/listener.ts';
import { writeFolder } from '../support/paths.ts';
import { solidPng } from '../support/scorer.ts';

const page = (text) => `<!doctype html><link rel="stylesheet" href="../shared/site.css"><h1>${text}</h1>`;
const FILES = {
  'shared/site.css': 'h1 { color: #c00 }',
  'reference/1.html': page('Harbour Bakery'),
  'reference/2.html': page('Fresh bread'),
  'good/1.html': page('Harbour Bakery'),
  'good/2.html': page('Fresh bread'),
  'poor/1.html': page('Harbor Baker'),
  'poor/stray.html': page('Stray'),
};
const inFolder = (files = FILES) => ({ cwd: writeFolder(files) });

test('the results file has what scripts rely on', async () => {
  const run = await score(
    ['reference', 'good', 'mine=poor', '--metrics', 'design2code', '--clip-weights', tinyModelFile(), '--details'],
    inFolder(),
  );
  expect(run).toMatchObject({
    format: 'likeness-results',
    version: 1,
    settings: { protocol: 'standard' },
    environment: { deviceScale: 1, clip: { precision: 'fp32' } },
    systems: [
      {
        system: 'good',
        scored: 2,
        missing: 0,
        failed: 0,
        means: { blockMatch: 1, clip: expect.closeTo(1, 6), mean: expect.closeTo(1, 6) },
      },
      { system: 'mine', scored: 1, missing: 1, failed: 0 },
    ],
  });
  const { scores, details } = run.results.find(({ system }) => system === 'mine');
  expect(scores.mean).toBeCloseTo(
    (scores.blockMatch + scores.text + scores.position + scores.color + scores.clip) / 5,
    12,
  );
  expect(details.candidate).toMatchObject({
    width: 1280,
    height: 720,
    blocks: [{ text: 'harbor baker', color: [expect.closeTo(204, -1), expect.anything(), expect.anything()] }],
  });
});

test('without weights CLIP and the mean are null with the reason, and the rest is scored', async () => {
  const options = { ...inFolder(), env: { XDG_CACHE_HOME: writeFolder(), LIKENESS_CLIP_WEIGHTS: '' } };
  const run = await score(['reference/1.html', 'good/1.html', '--metrics', 'text,clip,mean', '--no-download'], options);
  expect(run.systems[0].means).toEqual({ text: 1, clip: null, mean: null });
  expect(run.results[0].reasons.clip).toMatchObject({
    kind: 'not-available',
    reason: expect.stringContaining('--clip-weights'),
  });
});

test('a reference that is a picture gets only the scores that need pixels', async () => {
  const options = inFolder({
    'reference/1.png': solidPng(1280, 720, [255, 255, 255]),
    'reference/2.png': solidPng(1280, 720, [0, 0, 0]),
    'model/1.html': '<p></p>',
  });
  const run = await score(
    ['reference', 'model', '--metrics', 'design2code', '--clip-weights', tinyModelFile()],
    options,
  );
  expect(run.results[0].reasons.blockMatch.kind).toBe('not-applicable');
  expect(run.systems[0].means).toMatchObject({ blockMatch: null, clip: null, coarse: expect.closeTo(0.5, 6) });
});

test('a failed reference is left out, even where the candidate is missing', async () => {
  const run = await score(
    ['reference', 'poor'],
    inFolder({ ...FILES, 'reference/2.html': '<p style="height:900000px">Tall</p>' }),
  );
  expect(run.results[1].failure.side).toBe('reference');
  expect(run.systems[0].means.text).toBe(run.results[0].scores.text);
});

test('an unsuitable or unpaired file is named, and the rest are scored', async () => {
  const { status, stdout, stderr } = await likeness(
    ['score', 'reference', 'poor', '--metrics', 'text'],
    inFolder({ ...FILES, 'poor/2.html': solidPng(9, 9, [0, 0, 0]) }),
  );
  expect(status).toBe(0);
  expect(stderr).toMatch(/stray\.html: pairs with no reference/);
  expect(stderr).toMatch(/poor, 2: .*2\.html: It holds binary data/);
  expect(stdout).toMatch(/poor +0\.4\d+ +1 +0 +1/);
});

test('a page that takes a browser process down fails alone, and nothing leaves', async () => {
  const listener = await listen();
  onTestFinished(() => listener.close());
  const run = await score(
    ['reference', 'good'],
    inFolder({ ...FILES, 'good/1.html': page('Hostile') + LEAKS_PAST_POLICIES.WebRTC(listener) }),
  );
  expect(run.results[0].failure?.side).not.toBe('reference');
  expect(run.results[1]).toMatchObject({ status: 'scored', scores: { text: 1 } });
  expect(listener.contacts).toBe(0);
});

test('--fail-under sets the exit status', async () => {
  const run = (system) =>
    likeness(['score', 'reference', system, '--metrics', 'text,color', '--fail-under', 'text=0.9'], inFolder());
  expect((await run('good')).status).toBe(0);
  expect(await run('poor')).toMatchObject({ status: 1, stderr: expect.stringContaining('at least 0.9 is required') });
});

test('shards merge into the whole run', async () => {
  const options = inFolder();
  for (const shard of [1, 2]) {
    await likeness(
      ['score', 'reference', 'good', 'poor', '--metrics', 'text', '--shard', `${shard}/2`, '--out', `${shard}.json`],
      options,
    );
  }
  await likeness(['merge', '1.json', '2.json', '--out', 'all.json'], options);
  const whole = await score(['reference', 'good', 'poor', '--metrics', 'text'], options);
  expect(JSON.parse(readFileSync(join(options.cwd, 'all.json'), 'utf8'))).toEqual(whole);
});

test.each([['reference'], ['reference/1.html']])(
  'several browsers give the same file as one, for %s',
  async (reference) => {
    const options = inFolder();
    const run = (jobs) => score([reference, 'poor', 'good', 'again=good', '--jobs', jobs], options);
    expect(await run('2')).toEqual(await run('1'));
  },
);

/** Marks the entries, so that a result shows whether it came from them. */
function editCache({ cwd }, from, to) {
  for (const entry of readdirSync(join(cwd, 'cache')).map((name) => join(cwd, 'cache', name))) {
    writeFileSync(entry, readFileSync(entry, 'utf8').replace(from, to));
  }
}

test('a cache is used, and never for a page whose files changed', async () => {
  const options = inFolder();
  const run = async () =>
    (await score(['reference/1.html', 'good/1.html', '--cache', 'cache', '--details'], options)).results[0].details
      .candidate;
  const first = await run();
  editCache(options, 'harbour', 'cached');
  expect((await run()).blocks[0].text).toBe('cached bakery');
  writeFileSync(join(options.cwd, 'shared/site.css'), 'h1 { color: blue }');
  expect((await run()).blocks[0]).toMatchObject({
    text: 'harbour bakery',
    color: expect.not.arrayContaining([first.blocks[0].color[0]]),
  });
});

test('a cache whose entries were cut short is made again', async () => {
  const options = inFolder();
  const run = async () =>
    (await score(['reference', 'poor', '--metrics', 'text', '--cache', 'cache'], options)).results;
  const first = await run();
  editCache(options, /.{9}$/, '');
  expect(await run()).toEqual(first);
});

test('a cache spares loading CLIP until a page or the weights change', async () => {
  const options = inFolder({ ...FILES, 'weights.onnx': tinyModel() });
  const inRun = (path) => join(options.cwd, path);
  const pair = ['reference/1.html', 'poor/1.html', '--metrics', 'clip', '--clip-weights', 'weights.onnx'];
  async function run() {
    const { environment, results } = await score([...pair, '--cache', 'cache'], options);
    return { model: environment.clip.model, clip: results[0].scores.clip };
  }
  writeFileSync(inRun('poor/1.html'), '<body style="background: teal">Harbour');
  const first = await run();
  // The name tells a model that was loaded from one that was only remembered.
  editCache(options, TINY_MODEL_NAME, 'remembered');
  expect(await run()).toEqual({ model: 'remembered', clip: first.clip });

  writeFileSync(inRun('poor/1.html'), '<body style="background: gold">Harbour');
  const edited = await run();
  expect(edited).toEqual({ model: TINY_MODEL_NAME, clip: expect.not.closeTo(first.clip, 3) });

  const [patches, projection] = TINY_TENSORS;
  const tensors = [{ ...patches, values: patches.values.map(Math.abs) }, projection];
  writeFileSync(inRun('weights.onnx'), tinyModel({ tensors }));
  expect(await run()).toEqual({ model: TINY_MODEL_NAME, clip: expect.not.closeTo(edited.clip, 3) });
});

test('pixel scores are cached for as long as both pages stay the same', async () => {
  const options = inFolder();
  const args = ['reference/1.html', 'good/1.html', '--metrics', 'ssim,pixelSimilarity', '--cache', 'cache'];
  const run = async () => (await score(args, options)).results[0].scores;
  await run();
  editCache(options, /"ssim":[\d.]+/, '"ssim":0.25');
  expect(await run()).toEqual({ ssim: 0.25, pixelSimilarity: 1 });
  writeFileSync(join(options.cwd, 'good/1.html'), page('Harbour'));
  expect((await run()).ssim).toBeGreaterThan(0.9);
});

test('a page’s scripts find nothing of the command line’s among their globals', async () => {
  const script = `report.append(Object.getOwnPropertyNames(window).filter((name) => /puppeteer|likeness/.test(name)))`;
  const options = inFolder({
    'reference.html': '<p>Found:</p>',
    'model.html': `<p id="report"></p><script>report.append('Found:'); ${script}</script>`,
  });
  const run = await score(['reference.html', 'model.html', '--metrics', 'text'], options);
  expect(run.results[0].scores.text).toBe(1);
});

test('the report has pictures of the pages', async () => {
  const options = inFolder();
  await likeness(['score', 'reference', 'good', '--metrics', 'blockMatch', '--out', 'report.html'], options);
  expect(readFileSync(join(options.cwd, 'report.html'), 'utf8')).toMatch(/data:image\/(jpeg|webp|png)/);
});

test.each([
  [['score', 'reference'], 'at least one candidate'],
  [['score', 'reference', 'nowhere'], 'nowhere does not exist'],
  [['score', 'reference', 'good', '--metrics', 'beauty'], 'cannot be "beauty"'],
  [['score', 'reference', 'good', '--shard', '3/2'], '--shard takes I/N'],
  [['score', 'reference', 'good', '--out', 'results.xls'], 'No format goes by'],
  [['score', 'reference', 'good', '--fast'], "Unknown option '--fast'"],
  [['paint'], 'no command "paint"'],
])('%j is refused with the cause', async (args, cause) => {
  expect(await likeness(args, inFolder())).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('--help describes every command', async () => {
  const { status, stdout } = await likeness(['--help']);
  expect(status).toBe(0);
  for (const command of ['score', 'merge', 'curate', 'benchmark', 'questions'])
    expect(stdout).toContain(`likeness ${command}`);
});
