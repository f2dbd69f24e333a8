// Playing one maze on its own picture. Whatever goes wrong, no route is shown.

import { request, RETRY_MS } from "./api.js";
import { $, link, setText, svg, toast } from "./dom.js";
import { listen } from "./gestures.js";
import { covers, endMark, line, penFor } from "./marks.js";
import { allPuzzles, checkPages, findSpoilers, puzzlesOn } from "./shelf.js";
import { Stage, within } from "./stage.js";
import { store } from "./store.js";
import { Walk } from "./walk.js";
import { count, titleOf } from "./words.js";

const ARROW_KEYS = { ArrowUp: "UP", ArrowDown: "DOWN", ArrowLeft: "LEFT", ArrowRight: "RIGHT" };
const MOVES = { ...ARROW_KEYS, w: "UP", s: "DOWN", a: "LEFT", d: "RIGHT" };
const NARROWEST_CORRIDOR = 11; // pixels on the screen; below that the first move zooms in on the player
const WIDEST_CORRIDOR = 60; // at which a long, thin maze need not fill the screen
const FOLLOW_MARGIN = 110;
const COMPASS_MARGIN = 34;
const WALK = "walk"; // in sessionStorage, so that the walk under way outlasts a reload

const view = $("#game");
const stage = new Stage(view, { fills: true });
const lines = svg("g");
const player = svg("circle", { class: "player" });
let puzzle = null;
let walk = null;
let pen;
let opening = 0; // of several mazes that were asked for, only the last is played

const needsZoom = () => stage.isFitted && walk.playMap.width * stage.zoom < NARROWEST_CORRIDOR;

function goal() {
  if (needsZoom() && !walk.moves) return "Find the way from S to F. Press the maze to zoom in.";
  if (walk.toPass.length) return `Collect ${count(walk.toPass.length, "more thing")} on the way to F.`;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return `Lead the dot to F ${isTouch ? "with your finger" : "with the mouse or the arrow keys"}.`;
}

function draw() {
  const strokes = (kind) => [
    line(`${kind} under`, [walk.placesOf(walk[kind])], 0.36 * pen),
    line(kind, walk.linesThrough(walk[kind]), 0.36 * pen),
  ];
  lines.replaceChildren(...strokes("trail"), ...strokes("hint"));
  player.style.transform = `translate(${walk.place[0]}px, ${walk.place[1]}px)`;
  $("#score").textContent = `It took ${count(walk.moves, "step")}.`;
  $("#victory").hidden = !walk.won;
  $("#goal").hidden = $("#hint").hidden = walk.won;
  $("#restart span").textContent = walk.won ? "Play again" : "Start over";
  setText($("#goal"), goal());
}

/** Keep the dot in sight, or show the whole trail once it is won. */
function follow() {
  if (!walk) return;
  const { trail, moves, toPass } = walk;
  sessionStorage.setItem(
    WALK,
    JSON.stringify(walk.won ? null : { at: puzzle.address, trail, moves, toPass }),
  );
  if (walk.won) stage.fit();
  else stage.reveal(walk.place, FOLLOW_MARGIN);
}

/** Return whether the corridors were too narrow to play in. */
function zoomIn() {
  if (!walk || walk.won || !needsZoom()) return false;
  const { width } = walk.playMap;
  stage.focus(walk.place, within(stage.coveringZoom, NARROWEST_CORRIDOR / width, WIDEST_CORRIDOR / width));
  draw();
  return true;
}

/** While F is out of sight, an arrow points to it from the edge of the screen. */
function placeCompass() {
  const compass = $("#compass");
  const finish = walk && stage.toScreen(walk.playMap.points[walk.playMap.finishes[0]]);
  compass.hidden = !finish || finish.every((at, axis) => at >= 0 && at <= stage.room[axis]);
  if (compass.hidden) return;
  const [x, y] = finish.map((at, axis) => within(at, COMPASS_MARGIN, stage.room[axis] - COMPASS_MARGIN));
  compass.style.translate = `${x}px ${y}px`;
  compass.style.setProperty("--heading", `${Math.atan2(finish[1] - y, finish[0] - x)}rad`);
}

/** Do something to the walk, if there is one, and show what came of it. */
function act(action) {
  if (!walk) return;
  action();
  draw();
}

function step(action) {
  zoomIn();
  act(action);
  follow();
}

const hint = () => step(() => walk.showHint());

function restart() {
  stage.fit();
  act(() => walk.restart());
  follow();
}

listen(stage, {
  grab(_, point) {
    // The view changes only afterwards, or the maze would slide away under the finger.
    if (walk && needsZoom()) return { move() {}, drop: zoomIn, cancel() {} };
    const move = (pointer) => act(() => walk.approach(pointer));
    move(point);
    return { move, drop: follow, cancel() {} };
  },
});
stage.onMove = placeCompass;
stage.onResize = () => {
  if (view.hidden) return;
  if (walk?.moves && !walk.won) stage.fit(); // so that it zooms in afresh, and fills the new room
  if (walk?.moves) zoomIn();
  act(() => {});
  follow();
};
// A trail is an answer, or a part of one, so whoever opens a maze next begins afresh.
addEventListener("hashchange", () => sessionStorage.removeItem(WALK));

$("#hint").onclick = hint;
$("#restart").onclick = restart;
document.addEventListener("keydown", (event) => {
  if (view.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key in MOVES) {
    event.preventDefault();
    step(() => walk.move(MOVES[key]));
  } else if (key === "h") hint();
  else if (key === "r") restart();
  else if (key === "n") $("#next-maze").click();
});

function begin(playMap) {
  const { page, maze } = puzzle;
  const { at, ...progress } = JSON.parse(sessionStorage.getItem(WALK)) ?? {};
  walk = new Walk(playMap, at === puzzle.address ? progress : null);
  pen = penFor(playMap.width, page.size);
  player.setAttribute("r", 0.42 * pen);
  view.style.setProperty("--pen-width", pen);
  stage.show(page, maze.box, covers(page));
  const ends = walk.placesOf(playMap.finishes).map((place) => endMark("ends", place));
  stage.marks.replaceChildren(lines, endMark("starts", playMap.points[playMap.start]), ...ends, player);
  if (walk.moves) zoomIn();
  draw();
}

function linkNextMaze() {
  const all = allPuzzles().map(({ address }) => address);
  const next = all[(all.indexOf(puzzle?.address) + 1) % all.length];
  link($("#next-maze"), next !== puzzle?.address && next);
}

async function load(id, index, mine) {
  await findSpoilers(store.pages.get(id));
  const page = store.pages.get(id);
  if (mine !== opening || view.hidden || !page) return;
  const puzzles = puzzlesOn(page);
  puzzle = puzzles.find((each) => each.index === index) ?? puzzles[0];
  if (!puzzle) {
    toast("That maze is printed with its answer, or has no route. Choose another.");
    return location.replace("#/play");
  }
  linkNextMaze();
  const { content: playMap } = await request(`pages/${id}/play-maps/${puzzle.index}`);
  if (mine === opening) begin(playMap);
  checkPages();
}

async function open(page, { part }) {
  const mine = ++opening;
  walk = puzzle = null;
  stage.clear();
  placeCompass();
  $("#victory").hidden = true;
  $("#goal").hidden = $("#hint").hidden = false;
  $(".title", view).textContent = titleOf(page);
  stage.busy = true;
  try {
    await load(page.id, Number(part) || 0, mine);
  } catch (error) {
    if (mine !== opening) return;
    setText($("#goal"), error.isPassing ? "The maze cannot be reached. Trying again…" : error.message);
    if (error.isPassing) setTimeout(() => mine === opening && !view.hidden && open(page, { part }), RETRY_MS);
  }
  if (mine === opening) stage.busy = false;
}

export const game = {
  element: view,
  open,
  render() {
    if (puzzle) linkNextMaze();
    if (walk) checkPages();
  },
};
