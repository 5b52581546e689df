import { resolve } from 'node:path';

export interface Command {
  /** Shown by `--help`. */
  usage: string;
  /** Resolves to the exit status. */
  run(args: string[]): Promise<number>;
}

/** The two kinds of option, for `parseArgs`. */
export const text = { type: 'string' } as const;
export const flag = { type: 'boolean' } as const;

/** A fault in how the command was called. */
export class UsageError extends Error {}

/** `npm run` starts in the package's folder, but paths are meant from where it was typed. */
export function userPath(path: string): string {
  const { npm_package_name: owner, INIT_CWD: typedIn } = process.env;
  return resolve(owner === 'likeness' && typedIn ? typedIn : '.', path);
}

export function oneOf<Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new UsageError(`--${option} cannot be "${value}". Choose from: ${choices.join(', ')}.`);
}

export function numberIn(option: string, written: string, { min, max }: { min: number; max: number }): number {
  const value = written.trim() ? Number(written) : NaN;
  if (value >= min && value <= max) return value;
  throw new UsageError(`--${option} takes a number from ${min} to ${max}, not "${written}".`);
}
