// The first view: every open page, with those that need a look first.

import { card } from "./cards.js";
import { closeAll } from "./closing.js";
import { $, fill, link, setText } from "./dom.js";
import { unsentFiles } from "./outbox.js";
import { askForKey } from "./printing.js";
import { mayBePlayed } from "./shelf.js";
import { store } from "./store.js";
import { count, groupOf } from "./words.js";

const GROUPS = ["doubtful", "solved", "waiting", "checked", "covers"];
const MOST_WAITING_CARDS = 10;

const pagesIn = (group) => [...store.pages.values()].filter((page) => groupOf(page) === group);

/** The pages that can be opened, as they are listed. */
export const listedPages = () => GROUPS.flatMap(pagesIn).filter((page) => page.size);

function tally(total, left) {
  if (left) return `Solving: ${total - left} of ${total} done`;
  const solved = pagesIn("solved").length;
  if (solved === total) return `${count(total, "page")}, ${total > 1 ? "all " : ""}solved`;
  return `${solved} of ${count(total, "page")} solved`;
}

function render() {
  const unsent = unsentFiles("page");
  const total = store.pages.size + unsent.length;
  const left = pagesIn("waiting").length + unsent.length;
  $("#welcome").hidden = total > 0;
  $("#results").hidden = $("#gallery-actions").hidden = !total;
  $("#upload-limit").textContent = store.facts.uploadLimit / 1e6;
  const pupils = store.pupils.length + unsentFiles("pupil").length;
  setText($("#to-class"), pupils ? `Mark a class (${pupils})` : "Mark a class");
  $("#key").disabled = !left && ![...store.pages.values()].some((page) => page.mazes?.length);
  link($("#play-all"), [...store.pages.values()].some(mayBePlayed) && "#/play");
  setText($("#tally"), tally(total, left));
  Object.assign($("#progress"), { hidden: !left, max: total || 1, value: total - left });
  for (const group of GROUPS) {
    const pages = pagesIn(group);
    const oneOfEachFile = () => [...new Map(pages.map((page) => [page.file, page])).values()];
    const isWaiting = group === "waiting";
    const shown = isWaiting
      ? [oneOfEachFile(), unsent].flatMap((some) => some.slice(0, MOST_WAITING_CARDS))
      : pages;
    $(`#${group}`).hidden = !shown.length;
    $(`#${group} h2 span`).textContent = isWaiting ? left : pages.length;
    fill($(`#${group} ul`), shown, card);
  }
}

$("#key").onclick = askForKey;
$("#remove-all").onclick = () => {
  const files = [...new Set([...store.pages.values()].map((page) => page.file))];
  closeAll("page", files, count(files.length, "file"));
};

export const gallery = { element: $("#gallery"), open: render, render, scroll: 0 };
addEventListener("scroll", () => gallery.element.hidden || (gallery.scroll = scrollY));
