import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../errors.ts';
import { assetOnDisk } from './disk.ts';
import type { Endpoints } from './job.ts';

export interface BridgeOptions {
  files: Map<string, Blob>;
  listedFolders: string[];
  /** Where a file that the page makes is written. */
  out?: string;
}

/** Lets the page read the user's files and write the output, under a path that nothing else on the machine knows. */
export function createBridge({ files, listedFolders, out }: BridgeOptions) {
  const base = `/${randomUUID()}/`;
  const endpoints: Endpoints = {
    files: `${base}files/`,
    paths: [...files.keys()],
    listedFolders,
    out: `${base}out`,
  };

  async function sendFile(path: string, response: ServerResponse): Promise<void> {
    const file = files.get(path) ?? (await assetOnDisk(path));
    if (!file) return void response.writeHead(204).end();
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(`${path} could not be read.`)));
    response.writeHead(200, { 'Content-Type': file.type }).end(Buffer.from(bytes));
  }

  async function answer(area: string, name: string, request: IncomingMessage, response: ServerResponse) {
    if (area === 'files') return sendFile(decodeURIComponent(name), response);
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
