// Every file and every change, kept in the browser until the server has it. Each entry has a ticket, by which
// the server knows one that comes twice. The list is in localStorage, since that is written at once; so a file
// whose content was not kept in time can still be named.

import { HOLD_UPS, request } from "./api.js";
import { contentOf, copyContents, dropContent, dropContents, keepContent } from "./contents.js";
import { pause, toast } from "./dom.js";
import { announce, randomName, refresh, store, UNSENT_FILE } from "./store.js";

const UNSENT = "outbox:";
const RETRY_MS = 1000;
const TURN_MS = 100;

const byName = new Intl.Collator("en", { numeric: true }).compare;
const keyOf = (entry) => (entry.path === "files" ? UNSENT_FILE : UNSENT) + entry.ticket;
const stoppers = new Map(); // of the entries that are being sent, by ticket
const lanes = new Set(); // those that are moving. Changes do not wait for files, but each keep their order.
let lastTurn = 0;

export const unsentFiles = (role) =>
  store.unsent.filter((entry) => entry.role === role && entry.path === "files");

/** An entry has a `path`, a `method`, and perhaps a `query` and a `body`. One that brings a file has a `role`. */
export function send(...entries) {
  for (const { file, ...fields } of entries) {
    const entry = { ...fields, ticket: randomName(), turn: (lastTurn = Math.max(lastTurn + 1, Date.now())) };
    if (file && file.size <= store.facts.uploadLimit) keepContent(entry.ticket, file);
    try {
      localStorage.setItem(keyOf(entry), JSON.stringify(entry));
    } catch {
      toast("This browser has no room to keep your work. Leave this tab open until it has been sent.");
    }
    store.unsent.push(entry);
  }
  if (entries.some(({ role }) => role)) refresh(); // which tells other devices that files are coming
  sendWaiting();
}

/** Set these fields of the pages with these ids. The id of a file stands for all of its pages. */
export const changePages = (ids, fields) =>
  send({ path: "pages", method: "PATCH", change: { ids, ...fields } });

/** Send the items by name. Then each of the folders gets a card if it held nothing that could be used. */
export function sendFiles(role, items, folders) {
  const post = (path, fields) => ({ path, method: "POST", role, ...fields });
  items.sort((a, b) => byName(a.name, b.name));
  send(
    ...items.map(({ file, name }) => post("files", { name, size: file.size, file })),
    ...folders.map((name) => post("folders", { name, query: { name } })),
  );
}

/** Take the entries out. Return them with their files, so that they can be sent after all. */
export async function withdraw(entries) {
  const files = await Promise.all(entries.map(({ ticket }) => contentOf(ticket)));
  entries.forEach(drop);
  announce();
  await refresh();
  return entries.map((entry, index) => ({ ...entry, file: files[index] }));
}

export function emptyOutbox() {
  [...store.unsent, ...storedEntries()].forEach(drop);
  dropContents();
  announce();
}

/** Go on with whatever was unsent when this page, or another tab, was last left. */
export function resumeSending() {
  store.unsent = storedEntries().sort((a, b) => a.turn - b.turn);
  lastTurn = store.unsent.at(-1)?.turn ?? 0;
  addEventListener("storage", ({ key, newValue }) => {
    const entry = !newValue && store.unsent.find((each) => keyOf(each) === key);
    if (entry) (drop(entry), announce()); // another tab has sent it, or withdrawn it
  });
  sendWaiting();
}

const storedEntries = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(UNSENT))
    .map((key) => JSON.parse(localStorage.getItem(key)));

function drop(entry) {
  stoppers.get(entry.ticket)?.abort();
  store.unsent = store.unsent.filter((each) => each !== entry);
  localStorage.removeItem(keyOf(entry));
  if (entry.role) dropContent(entry.ticket);
}

/** A file must not overtake the closing of its twin, or of the last class. */
const followsAChange = ({ turn }) =>
  store.unsent.some((other) => other.change && !other.holdUp && other.turn < turn);

function sendWaiting() {
  announce();
  [true, false].forEach(async (hasFiles) => {
    if (lanes.has(hasFiles)) return;
    lanes.add(hasFiles);
    for (let entry; (entry = store.unsent.find(({ role }) => Boolean(role) === hasFiles));) {
      if (hasFiles && followsAChange(entry)) await pause(TURN_MS);
      else if (await deliver(entry)) {
        localStorage.removeItem(keyOf(entry));
        await refresh(); // first, so that what the entry stands for is never missing from the screen
        drop(entry);
        announce();
      } else {
        copyContents();
        await pause(RETRY_MS);
      }
    }
    lanes.delete(hasFiles);
  });
}

/** Send the entry. Return whether the server has taken it, or has refused it for good. */
async function deliver(entry) {
  const { ticket, path, method, role, name, size, change } = entry;
  const query = new URLSearchParams({ ticket, ...entry.query });
  const stopper = new AbortController();
  let body = change ? JSON.stringify(change) : entry.body;
  stoppers.set(ticket, stopper);
  if (path === "files") {
    for (const [field, value] of Object.entries({ name, size, role })) query.set(field, value);
    if (name.includes("/")) query.set("from-folder", "");
    if (!(body = await contentOf(ticket))) query.set("lost", "");
  }
  try {
    const { content } = await request(`${path}?${query}`, method, body, stopper);
    if (content.note) showNote(entry, content.note);
    return true;
  } catch (error) {
    if (stopper.signal.aborted) return true;
    entry.holdUp = HOLD_UPS.includes(error.status) ? `Your work waits in this browser. ${error.message}` : "";
    if (!error.isPassing) toast(name ? `${name} was not added. ${error.message}` : error.message);
    else if (!error.status || entry.holdUp) await refresh();
    return !error.isPassing;
  } finally {
    stoppers.delete(ticket);
  }
}

/** A folder that held such a file was not empty. */
function showNote({ name }, note) {
  toast(note);
  store.unsent.filter((entry) => entry.path === "folders" && name.startsWith(`${entry.name}/`)).forEach(drop);
}
