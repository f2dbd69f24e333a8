// A page's fixes: how each is drawn, and which one a tap means.

import { svg } from "./dom.js";
import { distance } from "./gestures.js";
import { endPin, penFor, pin, wallLine } from "./marks.js";
import { clampTo, within } from "./stage.js";

const SIGNS = {
  starts: "",
  ends: "",
  opened: "M-4 0H4M1-3l3 3-3 3",
  blocked: "M-3-3l6 6M3-3l-6 6",
  mazes: "M-3-3h6v6h-6z",
  no_mazes: "M-4 4l8-8",
  vias: "M-1 0h2",
  links: "M-4 2a4 4 0 018 0",
  one_ways: "M-1.5-2.5L.5-4v8",
  dismissed: "M-4 0l3 3 5-6",
};

/** Each fix as `{ sign, line, record }`, where `record` is what the server must be sent to remove it. */
function listFixes({ fixes, mazes }) {
  const entry = (kind, fix, line, sign = kind) => ({ sign, line, record: { [kind]: [fix] } });
  const points = (kind) => fixes[kind].map((point) => entry(kind, point, [point]));
  const pairs = (kind) => fixes[kind].flatMap((pair) => pair.map((point) => entry(kind, pair, [point])));
  // Of several starts in one maze only the last counts, so they show and go as one.
  const mazeOf = (point) => mazes.map(({ box }) => distance(point, clampTo(box, point))).reduce(leastAt, 0);
  const ends = (kind) =>
    [...new Map(fixes[kind].map((point) => [mazeOf(point), point]))].map(([maze, point]) => ({
      sign: kind,
      line: [point],
      record: { [kind]: fixes[kind].filter((other) => mazeOf(other) === maze) },
    }));
  return [
    ...fixes.walls.map((fix) => entry("walls", fix, fix.line, fix.is_wall ? "blocked" : "opened")),
    ...fixes.dismissed.map((fix) => entry("dismissed", fix, [fix.place])),
    ...["links", "one_ways"].flatMap(pairs),
    ...["mazes", "no_mazes", "vias"].flatMap(points),
    ...["starts", "ends"].flatMap(ends),
  ];
}

const leastAt = (best, value, index, values) => (value < values[best] ? index : best);

function gapToLine(point, line) {
  const gaps = line.map((from, index) => {
    const to = line[index + 1] ?? from;
    const along = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
    const share = within(along / (distance(from, to) ** 2 || 1), 0, 1);
    const nearest = from.map((at, axis) => at + share * (to[axis] - at));
    return distance(point, nearest);
  });
  return Math.min(...gaps);
}

/** The record of the nearest fix, if there is one within reach. */
export function fixAt(page, point, reach) {
  const fixes = listFixes(page).reverse(); // the latest lies on top
  const gaps = fixes.map(({ line }) => gapToLine(point, line));
  const nearest = gaps.reduce(leastAt, 0);
  return gaps[nearest] <= reach ? fixes[nearest].record : null;
}

/** The strokes. They go under the route, which often runs along them. */
export const fixLines = ({ fixes, mazes, size }) =>
  fixes.walls
    .filter(({ line }) => line.length > 1)
    .flatMap((fix) => wallLine(fix, mazes.length && penFor(mazes[0].width, size)));

export function fixPins(page) {
  return listFixes(page).flatMap(({ sign, line }) => {
    const isEnd = !SIGNS[sign];
    const parts = [svg("circle", { r: isEnd ? 5 : 8 }), svg("path", { d: SIGNS[sign] })];
    const mark = pin(`fix ${isEnd ? "end" : sign}`, line[0], ...parts);
    // An end that was given shows as the answer's own, unless there is no answer yet.
    return isEnd && !page.mazes.length ? [endPin(sign, line[0]), mark] : [mark];
  });
}
