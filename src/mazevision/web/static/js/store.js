// The open pages. The server holds them all, so a reload or a second device shows the same.

import { request, requestJson } from "./api.js";
import { $ } from "./dom.js";

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 2000;

export const store = { pages: new Map(), uploadLimit: 0, unsent: new Set(), isOnline: true };
const listeners = [];
let revision = 0;
let timer;
let latest = Promise.resolve();

export const onChange = (listener) => listeners.push(listener);
export const announce = () => listeners.forEach((listener) => listener());

/** Take in a page from a reply, unless a later state of it has come first. */
export function keep(page) {
  if (page.revision > store.pages.get(page.id)?.revision) store.pages.set(page.id, page);
  announce();
}

/** One at a time, as each asks for what is new since the last. */
export const refresh = () => (latest = latest.then(fetchChanges));

/** Take in what has changed on disk, such as fixes that were saved from the command line. */
export const catchUp = () => request("catch-up", "POST").then(refresh, refresh);

async function fetchChanges() {
  clearTimeout(timer);
  const news = await requestJson(`changes/${revision}`).catch(() => null);
  store.isOnline = $("#offline").hidden = Boolean(news);
  if (news) {
    revision = news.revision;
    store.uploadLimit = news.uploadLimit;
  }
  if (news?.order) {
    for (const page of news.changed) {
      if (!(store.pages.get(page.id)?.revision >= page.revision)) store.pages.set(page.id, page);
    }
    store.pages = new Map(news.order.map((id) => [id, store.pages.get(id)]));
    announce();
  }
  const isBusy = news && [...store.pages.values()].some((page) => page.status === "waiting");
  timer = setTimeout(refresh, isBusy ? BUSY_POLL_MS : IDLE_POLL_MS);
}
