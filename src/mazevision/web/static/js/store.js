// The workspace as the server last told it, with the changes that are still on their way to it.

import { dropConnections, request } from "./api.js";
import { $, setText } from "./dom.js";
import { reloadPictures } from "./pictures.js";

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 2000;
const SILENCE_MS = 20_000; // after which the connection is taken to be cut
const LONG_ABSENCE_MS = 15_000;
const CUT_OFF = "No connection to mazevision. Your work is kept, and goes on when it is back.";
const STILL_CUT_OFF =
  "This tab cannot reach its workspace. Your work is kept. Check the network, and that mazevision is running at this address.";
const SHUT_OUT =
  "This tab can no longer reach its workspace. Open the address that “mazevision serve” shows now, or scan its code.";

export const UNSENT_FILE = "outbox:file:"; // in localStorage, which all tabs share
export const randomName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const store = {
  all: new Map(), // by id, in order
  pages: new Map(), // the open ones that are no pupil's
  pupils: [],
  facts: { uploadLimit: 0, choices: {}, filesComing: 0 },
  unsent: [], // the outbox's entries, each with any `holdUp` that keeps the server from taking it
};
const browser = (localStorage.browser ??= randomName());
const listeners = [];
let told = { run: "", revision: 0, pages: new Map() };
let cutOffAt = null;
let timer;
let latest = Promise.resolve();

export const onChange = (listener) => listeners.push(listener);

/** The blank can still be fixed after its file has been closed. */
export const pageInUse = (id) =>
  store.pages.get(id) ?? (store.all.get(id)?.isBlank ? store.all.get(id) : undefined);

function withChange(page, { ids, ...fields }) {
  if (!ids.includes(page.id) && !ids.includes(page.file))
    return fields.isBlank && page.isBlank ? { ...page, isBlank: false } : page;
  return { ...page, ...fields, corrections: { ...page.corrections, ...fields.corrections } };
}

export function announce() {
  const changes = store.unsent.map((entry) => entry.change).filter(Boolean);
  const all = [...told.pages.values()].map((page) => changes.reduce(withChange, page));
  const byId = (pages) => new Map(pages.map((page) => [page.id, page]));
  store.all = byId(all);
  store.pages = byId(all.filter((page) => !page.isClosed && !page.isPupil));
  store.pupils = all.filter((page) => !page.isClosed && page.isPupil);
  for (const listener of listeners) listener();
}

/** Return the error, if the server was not reached. One at a time, as each asks for what is new since the last. */
export const refresh = () => (latest = latest.then(fetchChanges, fetchChanges));

/** Take in what has changed on disk, such as fixes that were saved from the command line. */
export const catchUp = () => request("catch-up", "POST").then(refresh, refresh);

function sayWhatIsWrong(fault) {
  cutOffAt = fault && (cutOffAt ?? Date.now());
  let words = store.unsent.find(({ holdUp }) => holdUp)?.holdUp ?? "";
  if (fault?.status) words = fault.status === 403 ? SHUT_OUT : fault.message;
  else if (fault) words = Date.now() - cutOffAt > LONG_ABSENCE_MS ? STILL_CUT_OFF : CUT_OFF;
  setText($("#offline"), words);
  $("#offline").hidden = !words;
}

function takeIn({ run, revision, order, changed, facts }) {
  if (order) {
    const known = new Map([...told.pages, ...changed.map((page) => [page.id, page])]);
    told = { run, revision, pages: new Map(order.map((id) => [id, known.get(id)])) };
  }
  const isNews = order || JSON.stringify(facts) !== JSON.stringify(store.facts);
  store.facts = facts;
  if (isNews) announce();
  reloadPictures(Boolean(cutOffAt));
}

async function fetchChanges() {
  clearTimeout(timer);
  const unsent = Object.keys(localStorage).filter((key) => key.startsWith(UNSENT_FILE)).length;
  const query = new URLSearchParams({ run: told.run, browser, unsent });
  const watchdog = setTimeout(dropConnections, SILENCE_MS);
  const reply = request(`changes/${told.revision}?${query}`);
  const { content, fault = null } = await reply.catch((fault) => ({ fault }));
  clearTimeout(watchdog);
  const isWaiting = (page) => page.status === "waiting" && (!page.isClosed || page.isBlank);
  try {
    if (content) takeIn(content);
    sayWhatIsWrong(fault);
  } finally {
    const isBusy = content && [...store.all.values()].some(isWaiting);
    timer = setTimeout(refresh, isBusy ? BUSY_POLL_MS : IDLE_POLL_MS);
  }
  return fault;
}
