// Playing one maze on its own picture.

import { requestJson } from "./api.js";
import { $, link, svg, toast } from "./dom.js";
import { ARROWS, listen } from "./gestures.js";
import { goalMark, line, penFor } from "./marks.js";
import { Stage } from "./stage.js";
import { store } from "./store.js";
import { Walk } from "./walk.js";
import { count, titleOf } from "./words.js";

const MOVES = {
  ...ARROWS,
  w: ARROWS.ArrowUp,
  s: ARROWS.ArrowDown,
  a: ARROWS.ArrowLeft,
  d: ARROWS.ArrowRight,
};
const NARROWEST_CORRIDOR = 11; // pixels on the screen; below that the view zooms in and follows the player
const SMALLEST_GOAL = 16;
const FOLLOW_MARGIN = 110;

const view = $("#game");
const stage = new Stage(view);
const lines = svg("g");
const player = svg("circle", { class: "player" });
let walk = null;
let pen;
let opening; // of several maps that were asked for, only the last is played

function draw() {
  const trail = walk.linesThrough(walk.trail);
  lines.replaceChildren(
    line("trail", trail, 0.36 * pen),
    line("hint", walk.linesThrough(walk.hint), 0.36 * pen),
  );
  player.style.transform = `translate(${walk.place[0]}px, ${walk.place[1]}px)`;
  $("#score").textContent = `It took ${count(walk.moves, "step")}.`;
  $("#victory").hidden = !walk.won;
}

const follow = () => walk && stage.reveal(walk.place, FOLLOW_MARGIN);

/** Do something to the walk, if there is one, and show what came of it. */
function act(action) {
  if (!walk) return;
  action();
  draw();
}

const hint = () => act(() => walk.showHint());

function restart() {
  act(() => walk.restart());
  follow();
}

listen(stage, {
  grab(_, point) {
    const move = (pointer) => act(() => walk.approach(pointer));
    move(point);
    // The view follows only afterwards, or the maze would slide away under the finger.
    return { move, drop: follow, cancel() {} };
  },
});

$("#hint").onclick = hint;
$("#restart").onclick = $("#again").onclick = restart;
document.addEventListener("keydown", (event) => {
  if (view.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key in MOVES) {
    event.preventDefault();
    act(() => walk.move(MOVES[key]));
    follow();
  } else if (key === "h") hint();
  else if (key === "r") restart();
  else if (key === "n") $("#next-maze").click();
});

function begin(page, playMap) {
  walk = new Walk(playMap);
  pen = penFor(playMap.width, page.size);
  player.setAttribute("r", 0.42 * pen);
  stage.show(page, playMap.box);
  if (playMap.width * stage.zoom < NARROWEST_CORRIDOR)
    stage.focus(walk.place, NARROWEST_CORRIDOR / playMap.width);
  stage.marks.replaceChildren(
    lines,
    goalMark(playMap.points[playMap.end], Math.max(pen, SMALLEST_GOAL / stage.zoom)),
    player,
  );
  $("#hint").disabled = !walk.canWin;
  const how = matchMedia("(pointer: coarse)").matches
    ? "with your finger"
    : "with the mouse or the arrow keys";
  $("#goal").textContent = walk.canWin ? `Lead the dot to F ${how}.` : "This maze has no route to F.";
  draw();
}

/** The address of the maze after this one, going round all the open pages. */
function nextMaze(page, maze) {
  const address = (id, index) => `#/play/${id}/${index}`;
  const all = [...store.pages.values()].flatMap(({ id, mazes = [] }) =>
    mazes.map((_, index) => address(id, index)),
  );
  return all.length > 1 && all[(all.indexOf(address(page.id, maze)) + 1) % all.length];
}

export const game = {
  element: view,
  async open(page, { maze }) {
    walk = null;
    stage.clear();
    $("#victory").hidden = true;
    $(".title", view).textContent = titleOf(page);
    link($("#next-maze"), nextMaze(page, maze));
    stage.busy = true;
    const mine = (opening = requestJson(`pages/${page.id}/play-maps/${maze}`));
    try {
      const playMap = await mine;
      if (mine === opening) begin(page, playMap);
    } catch (error) {
      toast(error.message);
      location.replace(`#/page/${page.id}`);
    }
    stage.busy = false;
  },
  render() {},
};
