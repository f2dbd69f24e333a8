// Sending files to the server. Each one arrives, or gets a card which says that it did not.

import { request } from "./api.js";
import { announce, refresh, store } from "./store.js";

const NOTED = "unsent:"; // in localStorage, which outlasts a reload as the files themselves do not
const TRIES = 3; // while the server can be reached; while it cannot, there is no limit
const RETRY_MS = 1000;

const byName = new Intl.Collator("en", { numeric: true }).compare;
let queue = Promise.resolve();
let stopper = new AbortController();

const newTicket = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Send the items by name. Then each of the folders gets a card if it held nothing that could be used. */
export function send(items, folders = []) {
  const { signal } = stopper;
  for (const { file, name, ticket = newTicket() } of items.sort((a, b) => byName(a.name, b.name))) {
    const item = { file, name, ticket };
    store.unsent.add(item);
    localStorage.setItem(NOTED + ticket, name);
    queue = queue.then(() => upload(item, signal));
  }
  for (const name of folders)
    queue = queue.then(() => post(`folders?${new URLSearchParams({ name })}`, undefined, signal));
  announce();
}

/** Have a card made for each file that was still on its way when this page was last left. */
export function reportLost() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(NOTED));
  send(keys.map((key) => ({ name: localStorage.getItem(key), ticket: key.slice(NOTED.length) })));
}

export function stopSending() {
  stopper.abort();
  stopper = new AbortController();
  return queue;
}

async function upload(item, signal) {
  const { file, name, ticket } = item;
  const query = new URLSearchParams({ name, ticket, size: file?.size ?? 0 });
  if (name.includes("/")) query.set("from-folder", "");
  const body = file?.size > store.uploadLimit ? undefined : file;
  const isTold =
    (file && (await post(`files?${query}`, body, signal))) ||
    (await post(`files?${query}&lost`, undefined, signal));
  if (isTold || signal.aborted) localStorage.removeItem(NOTED + ticket);
  store.unsent.delete(item);
  announce();
}

/** Return whether the server got it. A file that it refuses gets its card there. */
async function post(path, body, signal) {
  for (let tries = 0; tries < TRIES && !signal.aborted; tries += store.isOnline) {
    const error = await request(path, "POST", body, signal).then(
      () => null,
      (error) => error,
    );
    await refresh();
    if (!error || (error.status && error.status !== 403)) return true;
    if (!signal.aborted) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  return false;
}
