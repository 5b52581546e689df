import { openAsBlob } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import wasmUrl from '../../build/kernels.wasm?url&inline';
import { QUESTION_FIELDS, REPLY_FIELDS, type Mapping } from '../dataset/questions/columns.ts';
import { openFiles, type Sheet } from '../dataset/questions/files.ts';
import { markReplies } from '../dataset/questions/marks.ts';
import { questionSheetAmong, readQuestions } from '../dataset/questions/question-file.ts';
import { ABILITIES, ABILITY_KEYS, TASK_KEYS } from '../dataset/questions/question.ts';
import { readSystems, type ReplyFile } from '../dataset/questions/reply-file.ts';
import { buildReport, percent, REPORT_FORMATS, w2cNotice, type Report } from '../dataset/questions/report.ts';
import { messageOf } from '../errors.ts';
import { extensionOf } from '../intake/paths.ts';
import type { FileProblem } from '../intake/plan.ts';
import { loadKernels } from '../kernels/kernels.ts';
import { readResults } from '../results/import.ts';
import { oneOf, text, UsageError, userPath, type Command } from './command.ts';
import { readArgument } from './disk.ts';
import { warn, writablePath } from './output.ts';

const FORMATS = Object.keys(REPORT_FORMATS) as (keyof typeof REPORT_FORMATS)[];

const texts = { type: 'string', multiple: true } as const;

function readMapping<Fields extends object>(option: string, fields: Fields, pairs: string[] = []): Mapping<Fields> {
  const entries = pairs.map((pair) => {
    const [, field = pair, column] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    if (column === undefined) throw new UsageError(`--${option} takes FIELD=COLUMN, not "${pair}".`);
    return [oneOf(option, field, Object.keys(fields)), column];
  });
  return Object.fromEntries(entries) as Mapping<Fields>;
}

function report(problems: FileProblem[]): void {
  for (const { path, cause } of problems) warn(`${path}: ${cause}`);
}

async function readSheets(argument: string): Promise<{ name?: string; sheets: Sheet[] }> {
  const { name, files } = await readArgument(argument);
  const { sheets, problems } = await openFiles(files);
  report(problems);
  if (sheets.length === 0) throw new Error(`No table could be read from ${argument}.`);
  return { name, sheets };
}

function printTable({ rows, correlations }: Report): void {
  const table = rows.map(({ system, tasks, abilities, offFormat, unreadable, missing, failed }) => {
    const shares = [
      ...TASK_KEYS.map((task) => [task, tasks[task]] as const),
      ...ABILITY_KEYS.map((ability) => [ability, abilities[ability]] as const),
      ['off format', offFormat] as const,
    ].flatMap(([label, share]) => (share === null ? [] : [[label, Number(percent(share))]]));
    return [stripVTControlCharacters(system), { ...Object.fromEntries(shares), unreadable, missing, failed }];
  });
  console.table(Object.fromEntries(table));
  for (const ability of ABILITY_KEYS) {
    const r = correlations[ability];
    if (r !== null) console.log(`${ABILITIES[ability]} against w2c: r = ${r.toFixed(2)}`);
  }
}

export const command: Command = {
  usage: `likeness questions QUESTIONS REPLIES... [options]
  Scores replies to WebUIBench's question tasks. QUESTIONS is a table or a benchmark's zip. Each of REPLIES is one
  system's table or batch output, or a folder of them; write NAME=PATH to name a system.

  --out FILE           Where the results go: a .json or .csv file.
  --format NAME        json, csv (the table), or replies (a CSV row for each reply).
  --results FILE       Results with w2c for the same systems, to correlate with each ability.
  --question-column FIELD=COLUMN
                       Where it cannot be guessed. Fields: ${Object.keys(QUESTION_FIELDS).join(', ')}.
  --reply-column FIELD=COLUMN
                       Fields: ${Object.keys(REPLY_FIELDS).join(', ')}.`,

  async run(args) {
    const options = { out: text, format: text, results: text, 'question-column': texts, 'reply-column': texts };
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    if (positionals.length < 2) throw new UsageError('Name a question file and at least one reply file.');
    const questionColumns = readMapping('question-column', QUESTION_FIELDS, values['question-column']);
    const columns = readMapping('reply-column', REPLY_FIELDS, values['reply-column']);
    const format = oneOf('format', values.format ?? (extensionOf(values.out ?? '') || 'json'), FORMATS);
    const out = values.out && writablePath(values.out);
    const pageScores = values.results ? await readResults(await openAsBlob(userPath(values.results))) : undefined;

    const [asked, ...answered] = await Promise.all(positionals.map(readSheets));
    const sheet = questionSheetAmong(asked!.sheets) ?? asked!.sheets[0]!;
    const { questions, faults } = await Promise.resolve()
      .then(() => readQuestions(sheet, questionColumns))
      .catch((cause: unknown) => Promise.reject(new Error(`${sheet.path}: ${messageOf(cause)}`, { cause })));
    report(faults.map((cause) => ({ path: sheet.path, cause })));
    const files = answered.flatMap(({ name, sheets }) =>
      sheets.filter(({ path }) => path !== sheet.path).map((own): ReplyFile => ({ sheet: own, name, columns })),
    );
    const { systems, problems } = readSystems(files, questions);
    report(problems);
    if (systems.length === 0) throw new Error('No reply file could be used.');

    const kernels = loadKernels(await (await fetch(wasmUrl)).arrayBuffer());
    const marked = systems.map((system) => ({ ...system, marks: markReplies(questions, system.replies, kernels) }));
    const scored = buildReport(questions, marked, pageScores);
    const notice = pageScores && w2cNotice(scored, pageScores);
    if (notice) warn(notice);
    if (out) await writeFile(out, REPORT_FORMATS[format].write(scored));
    printTable(scored);
    return 0;
  },
};
