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

export function dropContent(ticket) {
  inMemory.delete(ticket);
  inFiles("readwrite", (files) => files.delete(ticket));
}

export const dropContents = () => inFiles("readwrite", (files) => files.clear());

const ifReadable = (file) =>
  file
    ?.slice(0, 1)
    .arrayBuffer()
    .then(
      () => file,
      () => null,
    );

/** Return the file, or nothing if it was not kept, or was moved or changed before it could be. */
export const contentOf = async (ticket) =>
  (await ifReadable(inMemory.get(ticket))) ??
  ifReadable(await inFiles("readonly", (files) => files.get(ticket)));
