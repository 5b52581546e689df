import { parseArgs } from 'node:util';
import { SCORE_KEYS, scoresOfSuite, SUITES, type ScoreKey, type Suite } from '../metrics/catalog.ts';
import { DEFAULT_SETTINGS, VIEWPORT_PRESETS, VIEWPORT_WIDTH_RANGE, type Settings } from '../run/settings.ts';
import { flag, numberIn, oneOf, text, UsageError } from './command.ts';
import { OUTPUT_OPTIONS, OUTPUT_USAGE } from './output.ts';

export const SCORE_USAGE = `likeness score REFERENCE CANDIDATES... [options]
  Scores candidates against references. Each is a file or a folder; write NAME=PATH to name a system.

${OUTPUT_USAGE}
  --metrics A,B        Scores or whole suites. Default: design2code.
                       Suites: ${Object.keys(SUITES).join(', ')}
                       Scores: ${SCORE_KEYS.join(', ')}
  --protocol NAME      standard (default), or paper to reproduce published numbers.
  --rasteriser NAME    native (default) or html2canvas.
  --viewport WIDTH     In pixels (default 1280), or ${Object.keys(VIEWPORT_PRESETS).join(', ')}.
  --portable-fonts     Use bundled fonts only, for the same scores on every machine.
  --no-stand-ins       Supply no library, font or placeholder that was not given.
  --clip-weights FILE  CLIP's vision_model.onnx. By default it is downloaded once.
  --no-download        Leave CLIP out rather than download its weights.
  --page-column NAME, --candidate-column NAME, --reference-column NAME, --system-column NAME
                       Columns of a table of predictions, where they cannot be guessed.
  --group-runs         Score folders that differ only in a run's number as one system.
  --shard I/N          Score only the Ith of N shares of the references. See likeness merge.
  --jobs N             Browsers to run at once. Default: as many as the machine and the run can keep busy.
  --cache FOLDER       Keep captures and embeddings there, so that a later run skips unchanged pages.
  --fail-under [KEY=]X Exit with 1 if a system's mean (or score KEY) is under X or unknown. May be repeated.

  Exit status: 0 when the run finished, even with failed pages; 1 for --fail-under; 2 when it could not run.`;

export function parseScoreArguments(args: string[]) {
  return parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...OUTPUT_OPTIONS,
      metrics: text,
      protocol: text,
      rasteriser: text,
      viewport: text,
      'portable-fonts': flag,
      'no-stand-ins': flag,
      'clip-weights': text,
      'no-download': flag,
      'page-column': text,
      'candidate-column': { type: 'string', multiple: true },
      'reference-column': text,
      'group-runs': flag,
      'system-column': text,
      shard: text,
      jobs: text,
      cache: text,
      'fail-under': { type: 'string', multiple: true },
    },
  });
}

export type ScoreOptions = ReturnType<typeof parseScoreArguments>['values'];

function readMetrics(list: string): ScoreKey[] {
  const names = list
    .split(',')
    .map((name) => oneOf('metrics', name.trim(), [...SCORE_KEYS, ...(Object.keys(SUITES) as Suite[])]));
  return [...new Set(names.flatMap((name) => (name in SUITES ? scoresOfSuite(name as Suite) : [name as ScoreKey])))];
}

function readViewport(value = String(DEFAULT_SETTINGS.viewportWidth)): number {
  const preset = Object.entries(VIEWPORT_PRESETS).find(([name]) => name === value);
  return preset?.[1] ?? Math.round(numberIn('viewport', value, VIEWPORT_WIDTH_RANGE));
}

export function readSettings(options: ScoreOptions): Settings {
  return {
    metrics: options.metrics === undefined ? DEFAULT_SETTINGS.metrics : readMetrics(options.metrics),
    protocol: oneOf('protocol', options.protocol ?? DEFAULT_SETTINGS.protocol, ['standard', 'paper']),
    rasteriser: oneOf('rasteriser', options.rasteriser ?? DEFAULT_SETTINGS.rasteriser, ['native', 'html2canvas']),
    viewportWidth: readViewport(options.viewport),
    standIns: !options['no-stand-ins'],
    fonts: options['portable-fonts'] ? 'portable' : 'system',
  };
}

/** Whether the reference at an index belongs to this shard. */
export function readShard(value = '1/1'): (index: number) => boolean {
  const [shard = 0, shards = 0] = /^\d+\/\d+$/.test(value) ? value.split('/').map(Number) : [];
  if (shard < 1 || shard > shards) throw new UsageError(`--shard takes I/N with I from 1 to N, not "${value}".`);
  return (index) => index % shards === shard - 1;
}

export function readThresholds(values: string[] = [], { metrics }: Settings): [ScoreKey, number][] {
  return values.map((value) => {
    const [key, least] = value.includes('=') ? value.split('=') : [metrics.length === 1 ? metrics[0] : 'mean', value];
    return [oneOf('fail-under', key!, metrics), numberIn('fail-under', least!, { min: 0, max: 1 })];
  });
}
