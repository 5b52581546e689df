import { openDB, type IDBPDatabase } from 'idb';
import { FOLDER_WEIGHTS, holdsWeights, HUB_WEIGHTS } from './hub.ts';

export interface Weights {
  /** The file, or its address in the app's own folder. */
  source: Blob | string;
  /** Where it came from, for messages and for naming a file that is not the hub's. */
  origin: string;
}

const STORE = 'weights';
const KEY = 'vision_model';

/** IndexedDB, since the Cache API is missing from a page opened from disk or over plain HTTP. */
async function withStorage<T>(use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB('likeness-clip', 1, { upgrade: (created) => void created.createObjectStore(STORE) });
  return use(database).finally(() => database.close());
}

function storedWeights(): Promise<Weights | undefined> {
  return withStorage((database) => database.get(STORE, KEY));
}

/** Returns the stored copy, which is on disk, so that a download can leave memory. */
export function storeWeights(weights: Weights): Promise<Weights> {
  return withStorage(async (database) => database.get(STORE, await database.put(STORE, weights, KEY)));
}

export function deleteStoredWeights(): Promise<void> {
  return withStorage((database) => database.delete(STORE, KEY));
}

async function folderWeights(signal: AbortSignal): Promise<Weights | undefined> {
  if (location.protocol === 'file:') return undefined;
  const source = new URL(FOLDER_WEIGHTS, document.baseURI).href;
  const response = await fetch(source, { method: 'HEAD', signal }).catch(() => null);
  return holdsWeights(response) ? { source, origin: FOLDER_WEIGHTS } : undefined;
}

export async function localWeights(signal: AbortSignal): Promise<Weights | undefined> {
  return (await storedWeights().catch(() => undefined)) ?? folderWeights(signal);
}

export async function downloadWeights(signal: AbortSignal, onProgress: (loaded: number) => void): Promise<Weights> {
  const response = await fetch(HUB_WEIGHTS.url, { signal, cache: 'no-store', referrerPolicy: 'no-referrer' });
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onProgress((loaded += chunk.length));
      controller.enqueue(chunk);
    },
  });
  return { source: await new Response(response.body.pipeThrough(counter)).blob(), origin: 'the download' };
}
