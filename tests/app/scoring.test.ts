import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useApp } from '../support/app.ts';
import { TINY_MODEL_NAME, tinyModelFile } from '../support/clip.ts';
import { button, downloadResults, dropFiles, score, scoreExample, scoreFiles, waitForState } from '../support/ui.ts';
import {
  ALL_FOUR,
  folderOf,
  openWatched,
  pageNamed,
  release,
  startStalledRun,
  statusesOf,
  waitUntilSaved,
} from './support.ts';

const app = useApp();

async function chooseWeights(page) {
  await page.getByText('Some scores need the CLIP model').click();
  await page.locator('likeness-clip-panel input[type=file]').setInputFiles(tinyModelFile());
}

const clipScores = async (page) => (await downloadResults(page)).results.map(({ scores }) => typeof scores.clip);

test('the first screen needs at most 100 kB of compressed script and style', async () => {
  const page = await app.open();
  await button(page, 'Try an example').waitFor();
  await page.waitForLoadState('networkidle');
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const code = loaded.filter((url) => /\.(js|css)$/.test(url));
  const sizes = await Promise.all(code.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  expect(code.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(100_000);
});

test('a page dropped on each side is scored, and CLIP says why it is absent', async () => {
  const page = await app.open();
  await dropFiles(page, { 'design.html': pageNamed('same') }, 'reference');
  await dropFiles(page, { 'attempt.html': pageNamed('same') }, 'candidates');
  await score(page);
  const { results, environment } = await downloadResults(page);
  expect(results).toHaveLength(1);
  expect(results[0].scores).toEqual({ blockMatch: 1, text: 1, position: 1, color: 1, clip: null, mean: null });
  expect(results[0].reasons.clip).toEqual({ kind: 'not-available', reason: expect.stringContaining('weights') });
  expect(results[0].details.candidate.blocks).toHaveLength(3);
  expect(environment).toMatchObject({ browser: expect.stringContaining('Chrome'), clip: null });
});

test('folders pair by name; what is missing, unreadable or unpaired is reported and the rest scored', async () => {
  const page = await app.open();
  await scoreFiles(page, {
    ...folderOf('references', 3),
    ...folderOf('whole', 3),
    'patchy/1.html': pageNamed('patchy-1'),
    'patchy/2.html': '%PDF-1.7 not a page',
    'whole/stray.html': pageNamed('stray'),
  });
  const { systems, results } = await downloadResults(page);
  expect(systems).toMatchObject([
    { system: 'patchy', scored: 1, failed: 1, missing: 1 },
    { system: 'whole', scored: 3, failed: 0, missing: 0 },
  ]);
  expect(results[1].failure.cause).toContain('PDF');
  await page.getByText('1 problem with the files').waitFor();
  expect(await page.getByText('whole/stray.html').isVisible()).toBe(true);
});

test('the example ranks its systems by their quality', async () => {
  const page = await app.open();
  await scoreExample(page);
  const { systems } = await downloadResults(page);
  expect(systems.map(({ system, scored }) => `${system} ${scored}`)).toEqual(['careful 3', 'hasty 3', 'sketchy 3']);
  for (const key of ['blockMatch', 'position', 'color']) {
    expect(systems[0].means[key]).toBeGreaterThan(systems[1].means[key]);
  }
  expect(systems[1].means.blockMatch).toBeGreaterThan(systems[2].means.blockMatch);
});

test('settings reach the scorer, and impossible ones are refused', async () => {
  const page = await app.open();
  await dropFiles(page, { ...folderOf('references', 1), ...folderOf('model', 1) });
  await page.getByLabel('Viewport width').fill('12');
  await page.getByText('whole number from 240 to 3840').waitFor();
  expect(await button(page, 'Score').isDisabled()).toBe(true);

  await page.getByLabel('Viewport preset').selectOption('Mobile');
  for (const name of ['CLIP', 'Mean']) await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await page.getByText('More settings').click();
  await page.getByLabel('Protocol').selectOption('Paper');
  await page.getByLabel('Rasteriser').selectOption('html2canvas');
  await page.getByLabel('Stand-ins').uncheck();
  await page.getByLabel('Portable fonts').check();
  await score(page);
  const { settings, results } = await downloadResults(page);
  const metrics = ['blockMatch', 'text', 'position', 'color'];
  expect(settings).toEqual({
    metrics,
    protocol: 'paper',
    rasteriser: 'html2canvas',
    viewportWidth: 390,
    standIns: false,
    fonts: 'portable',
  });
  expect(results[0]).toMatchObject({ rasteriser: 'html2canvas', details: { reference: { width: 390 } } });

  await button(page, 'Other settings').click();
  await page.getByLabel('Viewport preset').selectOption('Full HD');
  await button(page, 'Score').click();
  await page.getByText('1920 px').waitFor();
  await waitForState(page);
  expect((await downloadResults(page)).results[0].details.reference.width).toBe(1920);
});

test('a cancelled run keeps what is finished, stays stopped after a reload, and resumes on request', async () => {
  const page = await openWatched(app);
  await startStalledRun(page);
  await button(page, 'Cancel').click();
  await waitForState(page, 'Stopped');
  await release(page);
  await waitUntilSaved(page);
  await page.reload();
  await waitForState(page, 'Stopped');
  const stopped = await downloadResults(page);
  expect(statusesOf(stopped)).toEqual(ALL_FOUR.slice(0, 3));
  expect(stopped.warnings).toEqual([expect.stringContaining('only 3 of its 4 pairs')]);
  await button(page, 'Resume').click();
  await waitForState(page);
  expect(statusesOf(await downloadResults(page))).toEqual(ALL_FOUR);
});

test('CLIP weights given after a run complete it', async () => {
  const page = await app.open();
  await scoreFiles(page, { ...folderOf('references', 2), ...folderOf('model', 2, 60) });
  const before = await downloadResults(page);
  await chooseWeights(page);
  await page.getByText(TINY_MODEL_NAME).waitFor();
  await waitForState(page);
  const after = await downloadResults(page);
  expect(after.results.map(({ scores }) => scores)).toEqual(
    before.results.map(({ scores }) => ({ ...scores, clip: expect.any(Number), mean: expect.any(Number) })),
  );
  expect(after.environment.clip.model).toBe(TINY_MODEL_NAME);
  expect(after).not.toHaveProperty('warnings');
});

test('CLIP weights given during a run complete the pairs before them too', async () => {
  const page = await openWatched(app);
  await startStalledRun(page);
  await chooseWeights(page);
  await page.getByText('0 of 4 pairs').waitFor();
  await release(page);
  await waitForState(page);
  expect(await clipScores(page)).toEqual(Array(4).fill('number'));
});

test.each([
  ['Run scripts', 1, []],
  ['Score without them', 0, expect.arrayContaining([expect.stringContaining('scripts were not run')])],
])('a browser that cannot confine scripts asks once, and heeds “%s”', async (answer, blockMatch, notes) => {
  const page = await app.open({ userAgent: 'Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0' });
  const scripted = (name) => `<!doctype html><body><script>document.write(${JSON.stringify(pageNamed(name))})</script>`;
  await dropFiles(page, {
    ...folderOf('references', 3),
    ...folderOf('model', 3),
    'model/1.html': scripted('references-1'),
    'model/2.html': scripted('references-2'),
  });
  await button(page, 'Score').click();
  await page.getByRole('alertdialog').getByText('can freeze this tab').waitFor();
  await button(page, answer).click();
  await waitForState(page);
  const scriptedPair = { scores: { blockMatch }, notes };
  expect((await downloadResults(page)).results).toMatchObject([scriptedPair, scriptedPair, { notes: [] }]);
});

test('a file dropped where no screen takes it is not opened in the app’s place', async () => {
  const page = await app.open();
  await page.getByRole('link', { name: 'Saved runs' }).click();
  await page.getByText('No runs yet').waitFor();
  const leftToBrowser = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['<p>page'], 'page.html'));
    return document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  expect(leftToBrowser).toBe(false);
});

test('names stay text on every screen', async () => {
  const page = await app.open();
  const name = '<img src=x onerror=alert(1)>';
  await scoreFiles(page, { ...folderOf('references', 1), [`${name}/1.html`]: pageNamed('a') });
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(name);
  await page.getByRole('link', { name: 'Saved runs' }).click();
  await page.getByRole('link', { name }).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
});
