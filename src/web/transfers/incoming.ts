/** A file to upload, or without `file` an empty folder. `path` is below the destination. */
export interface Incoming {
  readonly path: string;
  readonly file?: File;
}

export function pickFromDisk(what: 'files' | 'folder'): Promise<Incoming[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: what === 'folder' });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.click();
  });
}

/** Call this during the drop event: the browser empties `data` afterwards. */
export async function readDropped(data: DataTransfer): Promise<Incoming[]> {
  const reads = [...data.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry) return readEntry(entry, entry.name);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(reads)).flat();
}

async function readEntry(entry: FileSystemEntry, path: string): Promise<Incoming[]> {
  if (entry.isFile) {
    return [{ path, file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[][] = [];
  // Chromium hands over a folder's entries 100 at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found.length > 0 ? found.flat() : [{ path }];
    found.push(...(await Promise.all(batch.map((child) => readEntry(child, `${path}/${child.name}`)))));
  }
}
