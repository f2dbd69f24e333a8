// One page with its answer, to be checked and put right.

import { request } from "./api.js";
import { $, link, setText, svg, toast } from "./dom.js";
import { Doubts } from "./doubts.js";
import { fixAt, fixLines, fixPins } from "./fixes.js";
import { listedPages } from "./gallery.js";
import { answerMarks, ringPin } from "./marks.js";
import { send } from "./outbox.js";
import { askForAnswer } from "./printing.js";
import { mayBePlayed } from "./shelf.js";
import { Stage } from "./stage.js";
import { refresh, store } from "./store.js";
import { Tools } from "./tools.js";
import { badge, count, factsOf, isAccepted, titleOf } from "./words.js";

const ADVICE = {
  solved: "Not the way you meant? Drag S or F to move the start or the finish.",
  unsure: "This is the likeliest route. Check each ring, and drag S or F if it is in the wrong place.",
  "no-route":
    "No way leads from S to F. Drag them to the right places, or open the wall between, most likely at ×.",
};
const FIX_REACH = 24; // pixels on the screen

const view = $("#editor");
const stage = new Stage(view);
const doubts = new Doubts(stage, ({ dismissal }) => addFixes({ dismissed: [dismissal] }));
const tools = new Tools(stage, {
  fix: (fixes) => addFixes(fixes),
  remove(point) {
    const fixes = fixAt(page, point, FIX_REACH / stage.zoom);
    if (fixes) removeFixes(fixes);
    else toast("There is no fix there. Fixes are the purple marks.");
  },
  look: (point) => doubts.chooseAt(point),
});

let page; // as it is drawn
let tour = []; // the order of the pages, held still while fixes move them between the gallery's groups
let unsent = []; // the changes to it that the server has yet to make
const unsentMarks = svg("g");
const readings = view.querySelectorAll("[data-rule]"); // of the things in the corridors

function change(path, method, fixes, drawn = {}) {
  const { id, edition } = page;
  const body = JSON.stringify(fixes);
  send({ path: `pages/${id}/${path}`, method, query: { edition }, body, page: id, drawn });
}

const addFixes = (fixes) => change("fixes", "POST", fixes, fixes);
const removeFixes = (fixes) => change("fixes/removal", "POST", fixes);
const undo = () => change("undo", "POST");
const ringWalls = (places) => stage.marks.append(...places.map((place) => ringPin(place, "?")));
const mazesWithDoubtedEnds = () => page.mazes.filter((maze) => maze.hasDoubtedEnds && maze.lines.length);

function advice() {
  if (isAccepted(page)) return "You have checked this answer. It stays as it is until you change it.";
  if (page.status === "no-maze" && page.fixes.no_mazes.length) return "You have said that this is no maze.";
  if (page.mazes.length) return ADVICE[page.status];
  return `${page.message} If you see one, set its Start and its Finish.`;
}

function draw() {
  const hasFixes = Object.values(page.fixes).some((fixes) => fixes.length);
  const tool = (name) => $(`[data-tool=${name}]`);
  stage.marks.replaceChildren(...fixLines(page), unsentMarks, ...answerMarks(page), ...fixPins(page));
  doubts.show(page);
  $("#status").replaceChildren(badge(page));
  $("#facts").textContent = [page.doubts.length && count(page.doubts.length, "doubt"), factsOf(page)]
    .filter(Boolean)
    .join(" · ");
  setText($("#advice"), advice());
  setText($("#notice"), page.notice ?? "");
  const kept = page.isUpload ? "come back whenever this file is added" : "are saved beside the file";
  $("#kept").textContent = hasFixes && page.areFixesSaved ? `Fixes ${kept}.` : "";
  $("#confirm").hidden = !mazesWithDoubtedEnds().length;
  $("#accept").disabled = !page.mazes.length;
  $("#accept").setAttribute("aria-pressed", isAccepted(page));
  $("#accept span").textContent = page.status === "no-route" ? "There is no route" : "This route is right";
  tool("mazes").disabled = tool("no_mazes").disabled = page.isText;
  tool("opened").disabled = tool("blocked").disabled = $("#rule").disabled = !page.mazes.length;
  for (const button of readings)
    button.hidden = !page.mazes.some((maze) => maze.otherRules.includes(button.dataset.rule));
  tool("remove").disabled = $("#clear").disabled = !hasFixes;
  $("#download").disabled = !page.mazes.length;
  link($("#play"), !page.isClosed && mayBePlayed(page) && `#/play/${page.id}/0`);
}

/** A fix shows from the moment that it is made, however long it must wait to be sent. */
function drawUnsent() {
  const ofKind = (kind) => [kind, unsent.flatMap(({ drawn }) => drawn[kind] ?? [])];
  const sketch = { mazes: [], fixes: Object.fromEntries(Object.keys(page.fixes).map(ofKind)) };
  unsentMarks.replaceChildren(...fixLines(sketch), ...fixPins(sketch));
  stage.busy = unsent.length > 0;
  $("#undo").disabled = !page.canUndo && !unsent.length;
}

function render(latest) {
  const before = unsent;
  unsent = store.unsent.filter((entry) => entry.page === page.id);
  // With the last reply, an end that was dragged goes back if the fix was refused.
  if (latest.size && (latest !== page || (before.length && !unsent.length))) {
    page = latest;
    draw();
  }
  drawUnsent();
  drawNeighbours();
}

function drawNeighbours() {
  tour = [...new Set([...tour, ...listedPages().map(({ id }) => id)])].filter((id) => store.pages.has(id));
  const index = tour.indexOf(page.id);
  link($("#previous"), tour[index - 1] && `#/page/${tour[index - 1]}`);
  link($("#next"), tour[index + 1] && `#/page/${tour[index + 1]}`);
  $("#position").textContent = `${index + 1} of ${tour.length}`;
}

for (const button of readings) button.onclick = () => addFixes({ rules: [button.dataset.rule] });
$("#undo").onclick = undo;
$("#clear").onclick = () => change("fixes", "DELETE");
$("#download").onclick = () => askForAnswer(page, ringWalls);
$("#accept").onclick = () => {
  tools.choose(null);
  if (isAccepted(page)) removeFixes({ accepted: page.fixes.accepted });
  else change(`accept/${page.seen}`, "POST");
};
$("#confirm").onclick = () => {
  const places = (end) => mazesWithDoubtedEnds().map((maze) => stage.clamp(maze[end]));
  addFixes({ starts: places("start"), ends: places("end") });
};
document.addEventListener("keydown", (event) => {
  if (view.hidden || $("#printing").open) return;
  if (event.key === "Escape") tools.choose(null);
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
});

export const editor = {
  element: view,
  open(opened, { part, isFromGallery }) {
    const isForClass = part === "blank";
    page = opened;
    if (isFromGallery) tour = [];
    const [href, ariaLabel] = isForClass ? ["#/class", "The class"] : ["#/", "All pages"];
    $("span", Object.assign($("#leave-page"), { href, ariaLabel })).textContent = ariaLabel;
    $("nav", view).hidden = isForClass || page.isClosed;
    $(".title", view).textContent = titleOf(page);
    stage.show(page);
    tools.reset(page);
    draw();
    render(page);
    const report = (error) => error.isPassing || toast(error.message);
    request(`pages/${page.id}/reading`, "PUT").then(refresh, report);
  },
  render,
  /** Whether it can go on as it is, as while the same picture is solved again after a restart. */
  shows: (latest) => latest?.id === page.id && latest.edition === page.edition && latest.status !== "failed",
};
