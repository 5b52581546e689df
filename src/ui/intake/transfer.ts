import { freeName } from '../../intake/paths.ts';

/** Call this while the event is being handled: the browser empties the transfer afterwards. */
export async function filesOfTransfer(transfer: DataTransfer): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  for (const found of await Promise.all(Array.from(transfer.items, filesOfItem))) {
    // Folders or files from several places may share a name.
    const isTaken = (prefix: string) => found.some(([path]) => files.has(prefix + path));
    const prefix = isTaken('') ? `${freeName('other', (folder) => isTaken(`${folder}/`))}/` : '';
    for (const [path, blob] of found) files.set(prefix + path, blob);
  }
  return files;
}

type FoundFiles = (readonly [path: string, file: File])[];
type FileSystemHandleUnion = FileSystemFileHandle | FileSystemDirectoryHandle;
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandleUnion> };

async function filesOfItem(item: DroppedItem): Promise<FoundFiles> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
  // Chromium cannot list an entry for a page opened from disk.
  const handle = location.protocol === 'file:' ? await item.getAsFileSystemHandle?.() : undefined;
  return handle ? filesInHandle(handle, handle.name) : filesUnder(entry);
}

async function filesInHandle(handle: FileSystemHandleUnion, path: string): Promise<FoundFiles> {
  if (handle.kind === 'file') return [[path, await handle.getFile()]];
  const found: Promise<FoundFiles>[] = [];
  for await (const [name, child] of handle.entries())
    if (name !== '.git') found.push(filesInHandle(child, `${path}/${name}`));
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<FoundFiles> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  if (entry.name === '.git') return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives at most a hundred entries.
  for (let more = true; more;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    children.push(...batch);
    more = batch.length > 0;
  }
  return (await Promise.all(children.map(filesUnder))).flat();
}
