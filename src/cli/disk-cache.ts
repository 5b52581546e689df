import { mkdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Entry } from './outbox.ts';

/** The folder of `--cache`. An entry that cannot be read or written only costs the time to make it again. */
export class DiskCache {
  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  /** Its JSON is empty when there is none. */
  async read(key: string): Promise<Entry> {
    return { key, json: await readFile(this.pathOf(key), 'utf8').catch(() => '') };
  }

  write({ key, json }: Entry): Promise<void> {
    return writeFile(this.pathOf(key), json).catch(() => undefined);
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}
