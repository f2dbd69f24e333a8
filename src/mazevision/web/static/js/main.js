// Which view is shown. The address says, so that Back and a reload do what is expected.

import { RETRY_MS } from "./api.js";
import { $, pause } from "./dom.js";
import { editor } from "./editor.js";
import { gallery } from "./gallery.js";
import { game } from "./game.js";
import { startIntake } from "./intake.js";
import { showKeepingIn } from "./keeping.js";
import { marking } from "./marking.js";
import { resumeSending } from "./outbox.js";
import { handOver, isHandedOver, shelf } from "./shelf.js";
import { catchUp, onChange, pageInUse, refresh, store } from "./store.js";
import { guardDoubleTaps } from "./taps.js";

const VIEWS = [gallery, marking, editor, shelf, game];
const LEFT_AT = "left-at"; // in localStorage: the last view outside play, and the newest page at that time
let shown = null;

const newestPage = () => [...store.all.keys()].at(-1) ?? "";

function addressed() {
  const [, kind, id, part] = location.hash.split("/");
  const page = kind === "play" ? store.pages.get(id) : pageInUse(id);
  if (kind === "play") return { view: page?.size ? game : shelf, page, part };
  if (isHandedOver()) return { view: shelf };
  if (kind === "page" && (page?.size || (shown === editor && editor.shows(page))))
    return { view: editor, page, part };
  return { view: kind === "class" || part === "blank" ? marking : gallery };
}

function noteView() {
  if (!isHandedOver()) localStorage.setItem(LEFT_AT, JSON.stringify([location.hash, newestPage()]));
}

function navigate() {
  const before = shown;
  shown = null;
  const { view, page, part } = addressed();
  if (view === game || view === shelf) {
    if (!isHandedOver()) $("#toast").hidden = true;
    handOver();
    if (view === shelf && !location.hash.startsWith("#/play")) history.replaceState(null, "", "#/play");
  }
  $("#printing").close();
  if ($("#toast button")) $("#toast").hidden = true; // it would cover the new view's buttons
  for (const each of VIEWS) each.element.hidden = each !== view;
  shown = view;
  if (view === gallery || view === marking) showKeepingIn(view.element);
  view.open(page, { part, isFromGallery: before === gallery });
  scrollTo(0, view.scroll ?? 0);
  noteView();
}

// A new tab opens where the last one was left, unless pages have been added since.
async function start() {
  while (await refresh()) await pause(RETRY_MS);
  const [hash, newest] = JSON.parse(localStorage.getItem(LEFT_AT)) ?? [];
  const isNewTab = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isNewTab && !location.hash && hash && newest === newestPage()) history.replaceState(null, "", hash);
  resumeSending();
  navigate();
}

await start();
startIntake();
guardDoubleTaps();
addEventListener("hashchange", navigate);
addEventListener("pageshow", ({ persisted }) => persisted && navigate()); // Back, to a page from before play
addEventListener("focus", catchUp);
addEventListener("online", refresh);
onChange(() => {
  const { view, page } = addressed();
  if (view !== shown || (view === editor && !editor.shows(page))) return navigate(); // its file has changed
  view.render(page);
  noteView();
});
