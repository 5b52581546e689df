import { planFromArguments } from '../intake/from-arguments.ts';
import { unusedFiles, type Plan } from '../intake/plan.ts';
import type { ScoreKey } from '../metrics/catalog.ts';
import { usesClip } from '../metrics/index.ts';
import type { Results } from '../results/format.ts';
import { buildResults, groupBySystem } from '../results/summary.ts';
import { settingsFor } from '../run/run-plan.ts';
import type { Settings } from '../run/settings.ts';
import { numberIn, UsageError, userPath, type Command } from './command.ts';
import { DiskCache } from './disk-cache.ts';
import { readArgument } from './disk.ts';
import { driveJob } from './drive.ts';
import { HeadlessApp } from './headless.ts';
import type { Job } from './job.ts';
import { countLanes, splitJob, thisMachine } from './lanes.ts';
import { chooseOutput, printSummary, warn, writeOutput, type Output } from './output.ts';
import { progressLine } from './progress.ts';
import {
  parseScoreArguments,
  readSettings,
  readShard,
  readThresholds,
  SCORE_USAGE,
  type ScoreOptions,
} from './score-options.ts';
import { findWeights } from './weights.ts';

/** Formats that show the pages, and so are written in the browser. */
const ILLUSTRATED_FORMATS = ['report', 'feedback'];
const JOBS_RANGE = { min: 1, max: 64 };

async function readPlan(paths: string[], options: ScoreOptions): Promise<Plan & { listedFolders: string[] }> {
  const [reference, ...candidates] = await Promise.all(paths.map(readArgument));
  if (!reference || !candidates.length) throw new UsageError('Name a reference and at least one candidate.');
  const columns = {
    page: options['page-column'],
    candidate: options['candidate-column'],
    reference: options['reference-column'],
    system: options['system-column'],
  };
  const plan = await planFromArguments(reference, candidates, { columns, groupRuns: options['group-runs'] });
  for (const { path, cause } of unusedFiles(plan)) warn(`${path}: ${cause}`);
  return { ...plan, listedFolders: [reference, ...candidates].map(({ path }) => path) };
}

async function weightsFor({ metrics }: Settings, options: ScoreOptions): Promise<{ path?: string; reason?: string }> {
  if (!usesClip(metrics)) return {};
  const file = options['clip-weights'];
  const weights = await findWeights({ file: file && userPath(file), download: !options['no-download'] });
  if ('reason' in weights) warn(weights.reason);
  return weights;
}

async function scoreShares(
  apps: HeadlessApp[],
  shares: Job[],
  { references, systems, settings }: Job,
): Promise<Results> {
  const showProgress = progressLine(references.length * systems.length, 'pairs');
  let finished = 0;
  const runs = await Promise.all(apps.map((app, lane) => driveJob(app, shares[lane]!, () => showProgress(++finished))));
  const bySystem = groupBySystem(runs.flatMap(({ results }) => results));
  const { environment } = runs.find((run) => run.environment.clip) ?? runs[0]!;
  return buildResults(
    settings,
    environment,
    systems.flatMap(({ name }) => bySystem.get(name) ?? []),
  );
}

async function save(app: HeadlessApp, job: Job, output: Output, results: Results, details?: boolean): Promise<void> {
  if (!ILLUSTRATED_FORMATS.includes(output.format.id)) return writeOutput(output, results, details);
  await app.run('export', { job, id: output.format.id, results });
}

function meetsThresholds({ systems }: Results, thresholds: [ScoreKey, number][]): boolean {
  const misses = systems.flatMap(({ system, means }) =>
    thresholds
      .filter(([key, least]) => !((means[key] ?? -1) >= least))
      .map(([key, least]) => ({ system, key, least, mean: means[key] })),
  );
  for (const { system, key, least, mean } of misses)
    warn(`${system}: ${key} is ${mean ?? 'not available'}; at least ${least} is required.`);
  return !misses.length;
}

export const command: Command = {
  usage: SCORE_USAGE,

  async run(args) {
    const { values: options, positionals } = parseScoreArguments(args);
    const [chosen, inShard, output] = [readSettings(options), readShard(options.shard), chooseOutput(options)];
    const jobs = options.jobs ? Math.round(numberIn('jobs', options.jobs, JOBS_RANGE)) : undefined;
    const plan = await readPlan(positionals, options);
    const settings = settingsFor(plan, chosen);
    const thresholds = readThresholds(options['fail-under'], settings);
    const weights = await weightsFor(settings, options);
    const job: Job = {
      references: plan.references.filter((_, index) => inShard(index)),
      systems: plan.systems.map(({ name, candidates }) => ({ name, candidates: [...candidates] })),
      settings,
      done: [],
      details: Boolean(options.details || (output && ILLUSTRATED_FORMATS.includes(output.format.id))),
      noWeights: weights.reason,
    };

    const machine = thisMachine();
    const shares = splitJob(job, jobs ?? countLanes(job, machine));
    const cache = options.cache ? new DiskCache(userPath(options.cache)) : undefined;
    const clipThreads = Math.max(1, Math.floor(machine.cores / shares.length));
    const headless = { ...plan, weights: weights.path, out: output?.path, cache, clipThreads };
    const apps = await Promise.all(shares.map(() => HeadlessApp.start(headless)));
    try {
      const results = await scoreShares(apps, shares, job);
      if (output) await save(apps[0]!, job, output, results, options.details);
      for (const { system, page, failure } of results.results) {
        if (failure) warn(`${system}, ${page}: the ${failure.side} failed. ${failure.cause}`);
      }
      printSummary(results);
      return meetsThresholds(results, thresholds) ? 0 : 1;
    } finally {
      await Promise.all(apps.map((app) => app.close()));
    }
  },
};
