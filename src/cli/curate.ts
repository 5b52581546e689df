import { accessSync, constants, mkdirSync, readdirSync, statSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { headlineScore } from '../analysis/result-index.ts';
import { findSavedPages, type SavedPage } from '../dataset/curation/saved-pages.ts';
import {
  filesOfSet,
  hardest,
  hardnessByDifficulty,
  hardnessByScore,
  markDuplicates,
  MATTERS_OF_TASTE,
  MEASURES,
  MOST_TOKENS,
  REPORT_FILE,
  sortOut,
  statisticsOf,
  unreadable,
  type Hardness,
  type KeptPage,
  type Outcome,
} from '../dataset/curation/test-set.ts';
import { messageOf } from '../errors.ts';
import { folderOf, sharedLength } from '../intake/paths.ts';
import { readResults } from '../results/import.ts';
import { numberIn, oneOf, text, UsageError, userPath, type Command } from './command.ts';
import { readArgument } from './disk.ts';
import { HeadlessApp } from './headless.ts';
import { warn } from './output.ts';
import { progressLine } from './progress.ts';

const USAGE = `likeness curate PAGES... --out FOLDER [options]
  Turns saved pages (HTML with its files, MHTML, zips, folders of them) into a stand-alone test set:
  ID.html, ID.png and rick.jpg, with ${REPORT_FILE} for the statistics and the rejected pages.

  --out FOLDER         Where the test set goes. It must be new or empty.
  --max-tokens N       Reject longer pages. Default: ${MOST_TOKENS}.
  --keep A,B           Keep pages that would be rejected as: ${MATTERS_OF_TASTE.join(', ')}.
  --hardest N          Keep only the N pages with the most tags, unique tags and depth.
  --by-scores FILE     With --hardest: the N pages with the lowest scores in this results file instead.

  Exit status: 0 when a test set was written; 1 when no page was kept; 2 when it could not run.`;

const COUNTS = { min: 1, max: 100_000_000 };

const blobOf = async (dataUrl: string) => (await fetch(dataUrl)).blob();

/** Checked before the work. Pages left from another set would silently become part of this one. */
function prepareFolder(out: string): string {
  const folder = userPath(out);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && (!found.isDirectory() || readdirSync(folder).length > 0))
    throw new UsageError(`--out ${out} must be a new or empty folder.`);
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  return folder;
}

async function readHardness(path: string): Promise<Hardness> {
  const results = await readResults(new File([await readFile(userPath(path))], basename(path)));
  return hardnessByScore(results, headlineScore(results));
}

/** A page that takes the browser down is rejected alone, and the rest go on in a new one. */
async function curateInBrowser(app: HeadlessApp, page: SavedPage, mostTokens: number): Promise<Outcome> {
  try {
    const { testCase, ...outcome } = await app.run('curate', { page, mostTokens });
    return { ...outcome, testCase: testCase && { ...testCase, screenshot: await blobOf(testCase.screenshot) } };
  } catch (error) {
    await app.restart();
    return unreadable(page, messageOf(error));
  }
}

function printStatistics(pages: KeptPage[], rejected: number): void {
  const { tagKinds, measures } = statisticsOf(pages);
  console.log(`Pages: ${pages.length} kept, ${rejected} rejected. Kinds of tag: ${tagKinds}.`);
  const line = (label: string, cells: string[]) => label.padEnd(12) + cells.map((cell) => cell.padStart(9)).join('');
  console.log(line('', ['Mean', 'Least', 'Median', 'Most']));
  for (const { measure, mean, least, median, most } of measures) {
    const cells = [mean, least, median, most].map((value) => value!.toFixed(0));
    console.log(line(MEASURES[measure], cells));
  }
}

export const command: Command = {
  usage: USAGE,

  async run(args) {
    const { values: options, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { out: text, 'max-tokens': text, keep: text, hardest: text, 'by-scores': text },
    });
    if (!positionals.length || !options.out) throw new UsageError('Name the saved pages, and a folder with --out.');
    if (options['by-scores'] && !options.hardest) throw new UsageError('--by-scores needs --hardest N.');
    const mostTokens = numberIn('max-tokens', options['max-tokens'] ?? String(MOST_TOKENS), COUNTS);
    const keep = options.keep?.split(',').map((kind): string => oneOf('keep', kind.trim(), MATTERS_OF_TASTE)) ?? [];
    const count = options.hardest && numberIn('hardest', options.hardest, COUNTS);
    const scored = options['by-scores'] ? await readHardness(options['by-scores']) : undefined;

    const given = await Promise.all(positionals.map(readArgument));
    const parents = given.map(({ path }) => folderOf(path).split('/'));
    const base = parents[0]!.slice(0, sharedLength(parents)).join('/');
    const { files, pages, unusable } = await findSavedPages(new Map(given.flatMap((one) => [...one.files])), { base });
    if (pages.length === 0) {
      for (const { path, rejection } of unusable) warn(`${path}: ${rejection?.reason}`);
      throw new Error(`No saved page was found in ${positionals.join(', ')}.`);
    }
    const folder = prepareFolder(options.out);

    const app = await HeadlessApp.start({ files, listedFolders: given.map(({ path }) => path) });
    const curated: Outcome[] = [];
    let placeholder: Blob;
    try {
      const showProgress = progressLine(pages.length, 'pages');
      for (const page of pages) showProgress(curated.push(await curateInBrowser(app, page, mostTokens)));
      placeholder = await blobOf(await app.run('placeholder', undefined));
    } finally {
      await app.close();
    }

    const outcomes = [...markDuplicates(curated), ...unusable];
    const { usable, rejected } = sortOut(outcomes, ({ rejection }) => keep.includes(rejection!.kind));
    const kept = count ? hardest(usable, scored ?? hardnessByDifficulty(usable), count) : usable;
    for (const { path, rejection } of rejected) warn(`${path}: ${rejection?.kind}. ${rejection?.reason}`);
    if (kept.length === 0) {
      warn(usable.length > 0 ? `${options['by-scores']} scores none of these pages.` : 'No page was kept.');
      return 1;
    }
    for (const [name, file] of filesOfSet(kept, rejected, placeholder))
      await writeFile(join(folder, name), file.stream());
    printStatistics(kept, rejected.length);
    return 0;
  },
};
