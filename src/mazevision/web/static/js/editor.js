// One page with its answer, to be checked and put right.

import { requestJson } from "./api.js";
import { $, link, setText, toast } from "./dom.js";
import { Doubts } from "./doubts.js";
import { fixAt, fixMarks } from "./fixes.js";
import { listedPages } from "./gallery.js";
import { answerMarks } from "./marks.js";
import { askForAnswer } from "./printing.js";
import { mayBePlayed } from "./shelf.js";
import { Stage } from "./stage.js";
import { keep, store } from "./store.js";
import { Tools } from "./tools.js";
import { badge, count, factsOf, isAccepted, titleOf } from "./words.js";

const ADVICE = {
  solved: "Not the way you meant? Drag S or F to move the start or the finish.",
  unsure: "This is the likeliest route. Check each ring, and drag S or F if an end is wrong.",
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
let changes = Promise.resolve();

/** Changes are sent in the order in which they were made. */
function change(path, method, body) {
  const { id } = page;
  changes = changes.then(async () => {
    stage.busy = true;
    try {
      keep(await requestJson(`pages/${id}/${path}`, method, body));
    } catch (error) {
      toast(error.message);
      draw(); // a dragged end goes back
    }
    stage.busy = false;
  });
}

const addFixes = (fixes) => change("fixes", "POST", JSON.stringify(fixes));
const removeFixes = (fixes) => change("fixes/removal", "POST", JSON.stringify(fixes));
const undo = () => change("undo", "POST");
const mazesWithDoubtedEnds = () => page.mazes.filter((maze) => maze.hasDoubtedEnds && maze.lines.length);

function advice() {
  if (isAccepted(page)) return "You have checked this answer. It stays as it is until you change it.";
  if (page.status === "no-maze" && page.fixes.no_mazes.length) return "You have said that this is no maze.";
  return ADVICE[page.status] ?? `${page.message} If you see one, set its Start and its Finish.`;
}

function keptNote() {
  return page.isUpload ? "Fixes come back whenever this file is added." : "Fixes are saved beside the file.";
}

function draw() {
  const hasFixes = Object.values(page.fixes).some((fixes) => fixes.length);
  const tool = (name) => $(`[data-tool=${name}]`);
  stage.marks.replaceChildren(...answerMarks(page), ...fixMarks(page));
  doubts.show(page);
  $("#status").replaceChildren(badge(page));
  $("#facts").textContent = [page.doubts.length && count(page.doubts.length, "doubt"), factsOf(page)]
    .filter(Boolean)
    .join(" · ");
  setText($("#advice"), advice());
  setText($("#notice"), page.notice ?? "");
  $("#kept").textContent = hasFixes && page.areFixesSaved ? keptNote() : "";
  $("#confirm").hidden = !mazesWithDoubtedEnds().length;
  $("#accept").disabled = !page.mazes.length;
  $("#accept").setAttribute("aria-pressed", isAccepted(page));
  $("#accept span").textContent = page.status === "no-route" ? "There is no route" : "This route is right";
  tool("mazes").disabled = tool("no_mazes").disabled = page.isText;
  tool("opened").disabled = tool("blocked").disabled = !page.mazes.length;
  tool("remove").disabled = $("#clear").disabled = !hasFixes;
  $("#undo").disabled = !page.canUndo;
  $("#download").disabled = !page.mazes.length;
  link($("#play"), mayBePlayed(page) && `#/play/${page.id}/0`);
}

function drawNeighbours() {
  tour = [...new Set([...tour, ...listedPages().map(({ id }) => id)])].filter((id) => store.pages.has(id));
  const index = tour.indexOf(page.id);
  link($("#previous"), tour[index - 1] && `#/page/${tour[index - 1]}`);
  link($("#next"), tour[index + 1] && `#/page/${tour[index + 1]}`);
  $("#position").textContent = `${index + 1} of ${tour.length}`;
}

$("#undo").onclick = undo;
$("#clear").onclick = () => change("fixes", "DELETE");
$("#download").onclick = () => askForAnswer(page);
$("#accept").onclick = () => {
  tools.choose(null);
  if (isAccepted(page)) removeFixes({ accepted: page.fixes.accepted });
  else change(`accept/${page.revision}`, "POST");
};
$("#confirm").onclick = () => {
  const mazes = mazesWithDoubtedEnds();
  addFixes({
    starts: mazes.map(({ start }) => stage.clamp(start)),
    ends: mazes.map(({ end }) => stage.clamp(end)),
  });
};
document.addEventListener("keydown", (event) => {
  if (view.hidden || $("#printing").open) return;
  if (event.key === "Escape") tools.choose(null);
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
});

export const editor = {
  element: view,
  open(opened, { isFromGallery }) {
    page = opened;
    if (isFromGallery) tour = [];
    $(".title", view).textContent = titleOf(page);
    stage.show(page);
    tools.reset(page);
    draw();
    drawNeighbours();
    requestJson(`pages/${page.id}/reading`, "PUT").then(keep, (error) => toast(error.message));
  },
  render(latest) {
    if (latest !== page) {
      page = latest;
      draw();
    }
    drawNeighbours();
  },
};
