// The contents of the files in the outbox. They are in IndexedDB, where they outlast a reload.

const FILES = "files";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = Promise.resolve().then(() => {
  const opening = indexedDB.open("outbox", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  return settled(opening);
});

/** A browser may be out of room, or keep no files in a private window. Then only a reload loses the file. */
const inFiles = (mode, use) =>
  database
    .then((opened) => settled(use(opened.transaction(FILES, mode).objectStore(FILES))))
    .catch(() => null);

const inMemory = new Map();

export function keepContent(ticket, file) {
  inMemory.set(ticket, file);
  inFiles("readwrite", (files) => files.put(file, ticket));
}

const copied = new WeakSet();
let copying = Promise.resolve();

/** Before a long wait: a browser may have kept only where each file is, and a camera's files do not stay. */
export function copyContents() {
  for (const [ticket, file] of inMemory) {
    if (copied.has(file)) continue;
    copied.add(file);
    const keep = (bytes) => inMemory.has(ticket) && inFiles("readwrite", (files) => files.put(bytes, ticket));
    copying = copying.then(() => file.arrayBuffer()).then(keep, () => {});
  }
}

export function dropContent(ticket) {
  inMemory.delete(ticket);
  inFiles("readwrite", (files) => files.delete(ticket));
}

export const dropContents = () => inFiles("readwrite", (files) => files.clear());

async function ifReadable(file) {
  const firstByte = file?.slice(0, 1).arrayBuffer();
  return firstByte?.then(() => file).catch(() => null);
}

/** Return the file, or nothing if it was not kept, or was moved or changed before it could be. */
export async function contentOf(ticket) {
  const file = await ifReadable(inMemory.get(ticket));
  const kept = file ?? (await inFiles("readonly", (files) => files.get(ticket)));
  return file ?? (kept && ifReadable(new Blob([kept])));
}
