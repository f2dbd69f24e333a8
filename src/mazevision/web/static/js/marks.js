// What is drawn on a page: routes, ends, doubts and fixes.

import { svg } from "./dom.js";

const ROUTE_WIDTH = 0.3; // of a corridor
const WIDEST_CORRIDOR = 0.035; // of the page; in wider ones a line to scale looks like paint
export const RING_RADIUS = 25; // on the screen

// The ends differ in shape and letter. Each stands on its tip, so that a finger does not hide the place.
const ENDS = {
  starts: ["S", "M0 0L-8.5-12.5a14 14 0 1 1 17 0z"],
  ends: ["F", "M0 0L-7-10h-3a3 3 0 0 1-3-3v-21a3 3 0 0 1 3-3h20a3 3 0 0 1 3 3v21a3 3 0 0 1-3 3h-3z"],
};

export const penFor = (corridor, size) => Math.min(corridor, WIDEST_CORRIDOR * Math.max(...size));

export const line = (kind, lines, width) =>
  svg("path", {
    class: `line ${kind}`,
    d: lines.map((points) => `M${points.join(" ")}`).join(""),
    "--width": `${width}px`,
  });

export function moveTo(element, [x, y]) {
  element.setAttribute("transform", `translate(${x} ${y})`);
  return element;
}

export const pin = (kind, place, ...parts) =>
  moveTo(svg("g", { class: `pin ${kind}` }, svg("g", {}, ...parts)), place);

export function endPin(kind, place) {
  const [letter, outline] = ENDS[kind];
  const grip = svg("circle", { class: "grip", cy: -20, r: 24 });
  const element = pin(kind, place, grip, svg("path", { d: outline }), svg("text", { y: -18 }, letter));
  return Object.assign(element, { end: { kind, place } });
}

/** A wall or a passage that the user has drawn. */
export const wallLine = ({ is_wall, line: points }, corridor = 0) =>
  (is_wall ? ["casing", "blocked"] : ["opened"]).map((kind) => line(`drawn ${kind}`, [points], corridor));

/** An end in play. It fits the corridor, where a pin would hide the way in. */
export function endMark(kind, place) {
  const shape = svg("rect", { x: -10, y: -10, width: 20, height: 20, rx: kind === "starts" ? 10 : 4 });
  const letter = svg("text", { y: 5.5 }, ENDS[kind][0]);
  return moveTo(svg("g", { class: `goal ${kind}` }, svg("g", {}, shape, letter)), place);
}

/** Blank paper over each maze of the page that gives an answer away. */
export const covers = ({ mazes, spoilers }) =>
  mazes
    .filter((_, index) => spoilers[index])
    .map(({ core: [x, y, width, height] }) => svg("rect", { class: "cover", x, y, width, height }));

export function ringPin(place, label) {
  return pin(
    "doubt",
    place,
    svg("circle", { class: "ring casing", r: RING_RADIUS }),
    svg("circle", { class: "ring", r: RING_RADIUS }),
    svg("circle", { cx: 22, cy: 16, r: 10.5 }),
    svg("text", { x: 22, y: 20.5 }, label),
  );
}

export function answerMarks(page) {
  const pen = (maze) => ROUTE_WIDTH * penFor(maze.width, page.size);
  const strokes = (maze) => ["casing", "route"].map((kind) => line(kind, maze.lines, pen(maze)));
  const jumps = page.mazes.map((maze) => line("jump", maze.jumps, pen(maze) / 2));
  const doubts = page.doubts.flatMap(({ place }, index) => (place ? ringPin(place, String(index + 1)) : []));
  const ends = page.mazes.flatMap((maze) => [endPin("ends", maze.end), endPin("starts", maze.start)]);
  const blockages = page.mazes.filter((maze) => maze.blockedAt).map((maze) => ringPin(maze.blockedAt, "×"));
  return [...jumps, ...page.mazes.flatMap(strokes), ...blockages, ...doubts, ...ends];
}
