import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../errors.ts';
import { assetOnDisk } from './disk.ts';
import type { Endpoints } from './job.ts';

export interface BridgeOptions {
  files: Map<string, Blob>;
  listedFolders: string[];
  cacheFolder?: string;
  /** Where a file that the page makes is written. */
  out?: string;
}

/** Lets the page read the user's files, use the cache and write the output, under a path that nothing else on the machine knows. */
export function createBridge({ files, listedFolders, cacheFolder, out }: BridgeOptions) {
  const base = `/${randomUUID()}/`;
  const endpoints: Endpoints = {
    files: `${base}files/`,
    paths: [...files.keys()],
    listedFolders,
    cache: cacheFolder && `${base}cache/`,
    out: `${base}out`,
  };
  if (cacheFolder) mkdirSync(cacheFolder, { recursive: true });

  async function sendFile(path: string, response: ServerResponse): Promise<void> {
    const file = files.get(path) ?? (await assetOnDisk(path));
    if (!file) return void response.writeHead(204).end();
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(`${path} could not be read.`)));
    response.writeHead(200, { 'Content-Type': file.type }).end(Buffer.from(bytes));
  }

  async function useCache(key: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = join(cacheFolder!, `${key}.json`);
    if (request.method === 'PUT') await writeFile(path, await buffer(request));
    const entry = request.method === 'GET' ? await readFile(path).catch(() => undefined) : undefined;
    response.writeHead(entry ? 200 : 204).end(entry);
  }

  async function answer(area: string, name: string, request: IncomingMessage, response: ServerResponse) {
    if (area === 'files') return sendFile(decodeURIComponent(name), response);
    if (area === 'cache') return useCache(name, request, response);
    await writeFile(out!, request);
    response.writeHead(204).end();
  }

  function route(request: IncomingMessage, response: ServerResponse): boolean {
    if (!request.url?.startsWith(base)) return false;
    const [area = '', name = ''] = request.url.slice(base.length).split('/');
    answer(area, name, request, response).catch((error: unknown) => response.writeHead(500).end(messageOf(error)));
    return true;
  }

  return { endpoints, route };
}
