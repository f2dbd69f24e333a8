// The mazes to choose from in play. Nothing here shows a route, or leads to one.

import { request, RETRY_MS } from "./api.js";
import { $, fill, html, pause, svg, toast } from "./dom.js";
import { covers } from "./marks.js";
import { picture } from "./pictures.js";
import { announce, refresh, store } from "./store.js";
import { titleOf } from "./words.js";

const HOLD_MS = 1500;
const HANDED_OVER = "handed-over"; // in sessionStorage, so that neither Back nor a reload leaves play

export const isHandedOver = () => Boolean(sessionStorage.getItem(HANDED_OVER));
export const handOver = () => sessionStorage.setItem(HANDED_OVER, "yes");

/** A page's mazes that have a route and do not show it, each with its address. */
export const puzzlesOn = (page) =>
  (page.mazes ?? [])
    .map((maze, index) => ({ page, maze, index, address: `#/play/${page.id}/${index}` }))
    .filter(({ maze, index }) => maze.lines.length && page.spoilers?.[index] === false);

export const allPuzzles = () => [...store.pages.values()].flatMap(puzzlesOn);

/** Whether there may be one. It is sure only once the server has looked for printed answers. */
export const mayBePlayed = (page) =>
  Boolean(page.mazes?.some((maze, index) => maze.lines.length && !page.spoilers?.[index]));

const isUnchecked = (page) => page.spoilers === null && mayBePlayed(page);

export async function findSpoilers(page) {
  if (isUnchecked(page)) await request(`pages/${page.id}/spoilers`, "PUT").then(refresh);
}

const failed = new WeakSet(); // page records that the server could not check
let isChecking = false;

/** Have the pages checked one by one, for as long as play lasts. */
export async function checkPages() {
  const next = () => [...store.pages.values()].find((page) => isUnchecked(page) && !failed.has(page));
  if (isChecking || !next()) return;
  isChecking = true;
  for (let page; isHandedOver() && (page = next());) {
    await findSpoilers(page).catch((error) => (error.isPassing ? pause(RETRY_MS) : failed.add(page)));
  }
  isChecking = false;
  announce();
}

function tile({ page, maze, index, address }) {
  const [width, height] = page.size;
  const image = picture("image", page, "thumbnail", { width, height });
  const [, , ...sides] = maze.box;
  // The inner picture cuts off the rest of the page, where an answer may be printed.
  const cropped = svg("svg", { viewBox: maze.box.join(" ") }, image, ...covers(page));
  const name = titleOf(page) + (page.mazes.length > 1 ? `, maze ${index + 1}` : "");
  const frame = svg("svg", { viewBox: `0 0 ${sides.join(" ")}` }, cropped);
  return html("li", { class: "card" }, html("a", { href: address, "aria-label": name }, frame));
}

function render() {
  const shown = allPuzzles();
  fill($("#shelf ul"), shown, tile, ({ address, page }) => `${address} ${page.edition} ${page.seen}`);
  checkPages();
  const none = isChecking ? "Looking for mazes…" : "There is no maze to play";
  $("#shelf h1").textContent = shown.length ? "Choose a maze" : none;
}

let holding;

function hold() {
  $("#leave").classList.add("held");
  holding ??= setTimeout(() => {
    release();
    sessionStorage.removeItem(HANDED_OVER);
    location.hash = "#/";
  }, HOLD_MS);
}

function release() {
  $("#leave").classList.remove("held");
  holding = clearTimeout(holding);
}

Object.assign($("#leave"), {
  onpointerdown: hold,
  onkeydown: ({ key }) => void (["Enter", " "].includes(key) && hold()),
  onpointerup: release,
  onpointerleave: release,
  onpointercancel: release,
  onkeyup: release,
  onblur: release,
  oncontextmenu: () => false,
  onclick: () => isHandedOver() && toast("Grown-ups: keep the button pressed to go back to the answers."),
});
$("#leave").style.setProperty("--hold", `${HOLD_MS}ms`);

export const shelf = { element: $("#shelf"), open: render, render };
