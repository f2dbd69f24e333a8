// Which view is shown. The address says, so that Back and a reload do what is expected.

import { $ } from "./dom.js";
import { editor } from "./editor.js";
import { gallery } from "./gallery.js";
import { game } from "./game.js";
import { startIntake } from "./intake.js";
import { handOver, isHandedOver, shelf } from "./shelf.js";
import { catchUp, onChange, refresh, store } from "./store.js";
import { reportLost } from "./uploads.js";

const VIEWS = [gallery, editor, shelf, game];
let shown = null;

function addressed() {
  const [, kind, id, maze] = location.hash.split("/");
  const page = store.pages.get(id);
  if (kind === "play") return { view: page?.size ? game : shelf, page, maze: Number(maze) || 0 };
  if (isHandedOver()) return { view: shelf };
  return { view: kind === "page" && page?.size ? editor : gallery, page };
}

function navigate() {
  const { view, page, maze } = addressed();
  const isFromGallery = shown === gallery;
  if (view === game || view === shelf) {
    if (!isHandedOver()) $("#toast").hidden = true;
    handOver();
    if (view === shelf && !location.hash.startsWith("#/play")) history.replaceState(null, "", "#/play");
  }
  $("#printing").close();
  for (const each of VIEWS) each.element.hidden = each !== view;
  shown = view;
  view.open(page, { maze, isFromGallery });
}

await refresh();
navigate();
startIntake();
addEventListener("hashchange", navigate);
addEventListener("focus", catchUp);
onChange(() => {
  const { view, page } = addressed();
  if (view === shown) view.render(page);
  else navigate(); // its file was closed, or is being solved again
});
reportLost();
