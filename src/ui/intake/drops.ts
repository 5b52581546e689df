import { freeName } from '../../intake/paths.ts';

export type Role = 'reference' | 'candidates';

/** Files that arrived together. Without a role, the reference is guessed. */
export interface Drop {
  role?: Role;
  label: string;
  files: Map<string, Blob>;
  /** The folder that we put around loose files, if any. */
  base: string;
}

const RESULTS_START =
  /"format"\s*:\s*"likeness-results"|^\s*\{\s*"[^"]*"\s*:\s*\{\s*"[^"]+"\s*:\s*\[\s*(-?\d|NaN|null)/;

/** Takes out files of finished results, ours or the published scorer's. One that lies among pages is left alone. */
export async function takeResultsFiles(files: Map<string, Blob>): Promise<File[]> {
  const jsonPaths = [...files.keys()].filter((path) => /\.json$/i.test(path));
  const paths = jsonPaths.length === files.size ? jsonPaths : jsonPaths.filter((path) => !path.includes('/'));
  const results: File[] = [];
  for (const path of paths) {
    const file = files.get(path)!;
    if (!RESULTS_START.test(await file.slice(0, 4096).text())) continue;
    results.push(file instanceof File ? file : new File([file], path));
    files.delete(path);
  }
  return results;
}

const topOf = (path: string) => path.split('/', 1)[0]!;

/** Gives new files paths that no earlier file has. Loose files get their side's folder, so that sides share no assets. */
export function placeDrop(given: Map<string, Blob>, role: Role | undefined, earlier: Map<string, Blob>[]): Drop {
  const paths = [...given.keys()];
  const tops = [...new Set(paths.map(topOf))];
  const label = tops.length > 2 ? `${tops[0]} and ${tops.length - 1} more` : tops.join(', ');
  const isTaken = (move: (path: string) => string) =>
    paths.some((path) => earlier.some((files) => files.has(move(path))));
  const moved = (move: (path: string) => string) => new Map(Array.from(given, ([path, file]) => [move(path), file]));

  if (paths.every((path) => path.includes('/'))) {
    const takenTops = new Set(earlier.flatMap((files) => Array.from(files.keys(), topOf)));
    const names = new Map(tops.map((top) => [top, freeName(top, (free) => takenTops.has(free))]));
    return { role, label, base: '', files: moved((path) => names.get(topOf(path)) + path.slice(topOf(path).length)) };
  }
  if (!role && !isTaken((path) => path)) return { label, base: '', files: given };
  const base = freeName(role ?? 'candidates', (folder) => isTaken((path) => `${folder}/${path}`));
  return { role, label, base, files: moved((path) => `${base}/${path}`) };
}
