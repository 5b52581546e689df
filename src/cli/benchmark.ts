import { parseArgs } from 'node:util';
import { BENCHMARK_DEFAULTS, BENCHMARK_RANGES, type BenchmarkOptions } from '../dataset/benchmark/options.ts';
import { findPages } from '../dataset/benchmark/pages.ts';
import { TASK_KEYS } from '../dataset/questions/question.ts';
import { folderOf } from '../intake/paths.ts';
import { formatCount } from '../ui/format.ts';
import { flag, numberIn, text, UsageError, type Command } from './command.ts';
import { readArgument } from './disk.ts';
import { HeadlessApp } from './headless.ts';
import { warn, writablePath } from './output.ts';
import { progressLine } from './progress.ts';
import { readSettings } from './score-options.ts';

function readArguments(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: text,
      seed: text,
      'slice-height': text,
      'minimum-height': text,
      'no-shorten': flag,
      viewport: text,
      'portable-fonts': flag,
      'no-stand-ins': flag,
    },
  });
  if (positionals.length === 0) throw new UsageError('Name a page, or a folder or zip of pages.');
  if (!values.out?.toLowerCase().endsWith('.zip')) throw new UsageError('Say where it goes with --out FILE.zip.');
  const whole = (option: 'seed' | 'slice-height' | 'minimum-height', key: keyof typeof BENCHMARK_RANGES) =>
    Math.round(numberIn(option, values[option] ?? String(BENCHMARK_DEFAULTS[key]), BENCHMARK_RANGES[key]));
  const options: BenchmarkOptions = {
    seed: whole('seed', 'seed'),
    shorten: !values['no-shorten'],
    sliceHeight: whole('slice-height', 'sliceHeight'),
    minimumHeight: whole('minimum-height', 'minimumHeight'),
    settings: readSettings(values),
  };
  return { options, paths: positionals, out: writablePath(values.out) };
}

export const command: Command = {
  usage: `likeness benchmark PAGES... --out FILE.zip [options]
  Shortens and slices pages, and makes WebUIBench's eight kinds of question about them, with answers.

  --seed N             The same pages and seed give the same questions. Default: ${BENCHMARK_DEFAULTS.seed}.
  --slice-height PX    Default: ${BENCHMARK_DEFAULTS.sliceHeight}.
  --minimum-height PX  A remainder up to this high joins the slice above. Default: ${BENCHMARK_DEFAULTS.minimumHeight}.
  --no-shorten         Keep long runs of like elements whole.
  --viewport WIDTH, --portable-fonts, --no-stand-ins
                       As for likeness score.`,

  async run(args) {
    const { options, paths, out } = readArguments(args);
    const given = await Promise.all(paths.map(readArgument));
    const pages = await findPages(new Map(given.flatMap(({ files }) => [...files])), folderOf(given[0]!.path));
    for (const { path, cause } of pages.problems) warn(`${path}: ${cause}`);
    if (pages.references.length === 0) throw new Error(`No page was found in ${paths.join(', ')}.`);

    const app = await HeadlessApp.start({ files: pages.files, listedFolders: given.map(({ path }) => path), out });
    try {
      const { references } = pages;
      const summary = await app.run('benchmark', { references, options }, progressLine(references.length, 'pages'));
      for (const { path, cause } of summary.problems) warn(`${path} is left out. ${cause}`);
      const slices = summary.pages.flatMap((page) => page.slices).length;
      const counts = TASK_KEYS.map((task) => `${summary.questions[task]} ${task}`).join(', ');
      console.log(
        `${formatCount(summary.pages.length, 'page')}, ${formatCount(slices, 'slice')}. Questions: ${counts}.`,
      );
      return 0;
    } finally {
      await app.close();
    }
  },
};
