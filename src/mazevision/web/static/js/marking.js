// The marking view: a blank puzzle, and the pupils' pages.

import { card, preview } from "./cards.js";
import { closeAll } from "./closing.js";
import { $, fill, html, setText } from "./dom.js";
import { changePages, unsentFiles } from "./outbox.js";
import { askForMarks } from "./printing.js";
import { pupilCard, verdictsOf, VERDICTS } from "./pupils.js";
import { store } from "./store.js";
import { badge, count, titleOf } from "./words.js";

const NO_BLANK = "The page as it was handed out. Without it, more verdicts are unsure.";
const MEANWHILE = "Meanwhile the marks stay as they are, and new pages are marked without it.";
const MOST_BLANK_PAGES = 12;

const view = $("#class");
const blankPages = () => [...store.all.values()].filter((page) => page.isBlank);
const chooseBlank = (ids) => changePages(ids, { isBlank: true });

function blankRow(page) {
  const fix = page.size && html("a", { class: "button", href: `#/page/${page.id}/blank` }, "Fix");
  const doubts =
    page.doubts?.length && html("span", { class: "small" }, "Its doubts can make verdicts unsure.");
  const about = html("p", {}, html("b", {}, titleOf(page)), badge(page), doubts);
  return html("div", { class: "spread" }, preview(page), about, fix);
}

/** Each open page, and each book as a whole, with the id that chooses it. */
function blankChoices(chosen) {
  const pages = [...store.all.values()].filter(
    (page) => page.isBlank || (store.pages.has(page.id) && !page.isText),
  );
  const asBook = (page) =>
    page.number === 1 && page.pages > 1 && (page.pages <= MOST_BLANK_PAGES || chosen === page.file);
  return [
    ["", chosen ? "No blank" : "Or an open page…"],
    ...pages.flatMap((page) => [
      ...(asBook(page) ? [[page.file, `${page.name}, all pages`]] : []),
      [page.id, titleOf(page)],
    ]),
  ];
}

function renderBlank() {
  const [pages, unsent] = [blankPages(), unsentFiles("blank")];
  const chosen = pages.length > 1 ? pages[0].file : (pages[0]?.id ?? "");
  const choices = blankChoices(chosen);
  fill($("#blank-choice"), choices, ([value, name]) => html("option", { value }, name), String);
  Object.assign($("#blank-choice"), { value: chosen, hidden: choices.length < 2 });
  fill($("#blank-page"), pages.length > MOST_BLANK_PAGES ? [] : pages, blankRow);
  const advice = pages.length ? "" : NO_BLANK;
  setText($("#blank-advice"), unsent.length ? `Sending ${unsent.at(-1).name}…` : advice);
  const fault = store.facts.blankFault;
  setText($("#blank-fault"), fault ? `${fault} ${pages.length ? MEANWHILE : ""}` : "");
}

function tally(unsent) {
  const ready = store.pupils.filter(({ status }) => status !== "waiting");
  const counts = Object.fromEntries([...VERDICTS, "unsure", "not read"].map((word) => [word, 0]));
  for (const verdict of ready.flatMap(verdictsOf)) counts[verdict] += 1;
  counts["on the way"] = store.pupils.length - ready.length + unsent;
  const given = Object.entries(counts).filter(([, number]) => number);
  return given.map(([word, number]) => `${number} ${word}`).join(", ");
}

function render() {
  const unsent = unsentFiles("pupil");
  renderBlank();
  setText($("#class-tally"), tally(unsent.length));
  $("#class-summary").hidden = !store.pupils.length && !unsent.length;
  $("#new-class").disabled = $("#class-summary").hidden && !blankPages().length;
  fill($("#pupils"), store.pupils, pupilCard, ({ id }) => id);
  fill($("#class-unsent"), unsent, card);
}

$("#blank-choice").onchange = ({ target: { value } }) => chooseBlank(value ? [value] : []);
$("#new-class").onclick = () => {
  const [ids, blank] = [store.pupils, blankPages()].map((pages) => pages.map(({ id }) => id));
  closeAll("pupil", ids, `the class of ${count(ids.length, "pupil")}`, () => chooseBlank(blank));
  chooseBlank([]); // afterwards, or the class would be marked again without it
};
for (const button of view.querySelectorAll("[data-marks]"))
  button.onclick = () => askForMarks(button.dataset.marks);

export const marking = { element: view, open: render, render };
