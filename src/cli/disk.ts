import { existsSync, openAsBlob } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import type { Argument } from '../intake/from-arguments.ts';
import { UsageError, userPath } from './command.ts';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

const portable = (path: string) => path.replaceAll(sep, '/');

/** `parents` are the folders above this one, so that a link back up is not followed for ever. */
async function listFiles(path: string, parents: string[] = []): Promise<string[]> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  const real = await realpath(path);
  if (parents.includes(real)) return [];
  const names = (await readdir(path)).filter((name) => !SKIPPED_FOLDERS.has(name)).sort();
  return (await Promise.all(names.map((name) => listFiles(join(path, name), [...parents, real])))).flat();
}

/** A file or folder named on the command line, as `PATH` or `NAME=PATH`. No file is read yet. */
export async function readArgument(text: string): Promise<Argument> {
  const [, name, written = text] = existsSync(userPath(text)) ? [] : (/^([^=]+)=(.+)$/s.exec(text) ?? []);
  const path = userPath(written);
  if (!existsSync(path)) throw new UsageError(`${written} does not exist.`);
  const entries = (await listFiles(path)).map(async (file) => [portable(file), await openAsBlob(file)] as const);
  return { name, path: portable(path), files: new Map(await Promise.all(entries)) };
}

const ASSET_NAME = /\.(css|m?js|jsx|png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|ttf|otf)$/i;

/** A stylesheet, script, image or font outside the named folders, which a browser showing the page would load too. */
export async function assetOnDisk(path: string): Promise<Blob | undefined> {
  const stats = ASSET_NAME.test(path) ? await stat(path).catch(() => undefined) : undefined;
  return stats?.isFile() ? openAsBlob(path) : undefined;
}

/** Changes whenever the file does, even if its size and date are kept, and takes no reading. */
export async function stampOf(path: string): Promise<string> {
  const { ino, size, mtimeMs, ctimeMs } = await stat(path);
  return [path, ino, size, mtimeMs, ctimeMs].join();
}

/** Where downloads are kept for this user. */
export function cacheFolder(): string {
  const standard = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(process.env['XDG_CACHE_HOME'] || process.env['LOCALAPPDATA'] || standard, 'likeness');
}
