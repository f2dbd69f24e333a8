// The first view: every open page, with those that need a look first.

import { card } from "./cards.js";
import { closeAll } from "./closing.js";
import { $, fill, link, setText } from "./dom.js";
import { askForKey } from "./printing.js";
import { mayBePlayed } from "./shelf.js";
import { store } from "./store.js";
import { count, groupOf } from "./words.js";

const GROUPS = ["doubtful", "solved", "waiting", "checked", "covers"];
const MOST_WAITING_CARDS = 10;
const cards = new WeakMap(); // by page record, which is replaced when the page changes

const pagesIn = (group) => [...store.pages.values()].filter((page) => groupOf(page) === group);

/** The pages that can be opened, as they are listed. */
export const listedPages = () => GROUPS.flatMap(pagesIn).filter((page) => page.size);

function cardOf(page) {
  if (!cards.has(page)) cards.set(page, card(page));
  return cards.get(page);
}

/** What stands for a file until it has arrived. */
function unsentCard(item) {
  if (!cards.has(item)) cards.set(item, card({ name: item.name, status: "sending" }));
  return cards.get(item);
}

function tally(total, left) {
  if (left) return `Solving: ${total - left} of ${total} done`;
  const solved = pagesIn("solved").length;
  if (solved === total) return `${count(total, "page")}, ${total > 1 ? "all " : ""}solved`;
  return `${solved} of ${count(total, "page")} solved`;
}

function render() {
  const total = store.pages.size + store.unsent.size;
  const left = pagesIn("waiting").length + store.unsent.size;
  $("#welcome").hidden = total > 0;
  $("#results").hidden = $("#gallery-actions").hidden = !total;
  $("#upload-limit").textContent = store.uploadLimit / 1e6;
  $("#key").disabled = left > 0 || ![...store.pages.values()].some((page) => page.mazes?.length);
  link($("#play-all"), [...store.pages.values()].some(mayBePlayed) && "#/play");
  setText($("#tally"), tally(total, left));
  Object.assign($("#progress"), { hidden: !left, max: total || 1, value: total - left });
  for (const group of GROUPS) {
    const pages = pagesIn(group);
    const oneOfEachFile = () => [...new Map(pages.map((page) => [page.file, page])).values()];
    const first = (items, cardFor) => items.slice(0, MOST_WAITING_CARDS).map(cardFor);
    const isWaiting = group === "waiting";
    const shown = isWaiting
      ? [...first(oneOfEachFile(), cardOf), ...first([...store.unsent], unsentCard)]
      : pages.map(cardOf);
    $(`#${group}`).hidden = !shown.length;
    $(`#${group} h2 span`).textContent = isWaiting ? left : pages.length;
    fill($(`#${group} ul`), shown);
  }
}

$("#key").onclick = askForKey;
$("#remove-all").onclick = closeAll;

let scroll = 0;
addEventListener("scroll", () => $("#gallery").hidden || (scroll = scrollY));

export const gallery = {
  element: $("#gallery"),
  open() {
    render();
    scrollTo(0, scroll);
  },
  render,
};
