// A page's fixes: how each is drawn, and which one a tap means.

import { svg } from "./dom.js";
import { distance } from "./gestures.js";
import { endPin, penFor, pin, wallLine } from "./marks.js";
import { within } from "./stage.js";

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
function listed({ fixes, mazes }) {
  const one = (kind, sign, line) => (fix) => ({
    sign: sign(fix),
    line: line(fix),
    record: { [kind]: [fix] },
  });
  const points = (kind) =>
    fixes[kind].map(
      one(
        kind,
        () => kind,
        (point) => [point],
      ),
    );
  // Of several starts in one maze only the last counts, so they show and go as one.
  const mazeOf = (point) => mazes.map(({ box }) => gapToBox(point, box)).reduce(leastAt, 0);
  const ends = (kind) =>
    [...new Map(fixes[kind].map((point) => [mazeOf(point), point]))].map(([maze, point]) => ({
      sign: kind,
      line: [point],
      record: { [kind]: fixes[kind].filter((other) => mazeOf(other) === maze) },
    }));
  return [
    ...fixes.walls.map(
      one(
        "walls",
        (fix) => (fix.is_wall ? "blocked" : "opened"),
        (fix) => fix.line,
      ),
    ),
    ...fixes.dismissed.map(
      one(
        "dismissed",
        () => "dismissed",
        (fix) => [fix.place],
      ),
    ),
    ...["links", "one_ways"].flatMap((kind) =>
      fixes[kind].flatMap((pair) =>
        pair.map((point) => ({ sign: kind, line: [point], record: { [kind]: [pair] } })),
      ),
    ),
    ...["mazes", "no_mazes", "vias"].flatMap(points),
    ...["starts", "ends"].flatMap(ends),
  ];
}

const leastAt = (best, value, index, values) => (value < values[best] ? index : best);

const gapToBox = (point, box) =>
  distance(
    point,
    point.map((at, axis) => within(at, box[axis], box[axis] + box[axis + 2])),
  );

function gapToLine(point, line) {
  const gaps = line.map((from, index) => {
    const to = line[index + 1] ?? from;
    const along = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
    const share = within(along / (distance(from, to) ** 2 || 1), 0, 1);
    return distance(
      point,
      from.map((at, axis) => at + share * (to[axis] - at)),
    );
  });
  return Math.min(...gaps);
}

/** The record of the nearest fix, if there is one within reach. */
export function fixAt(page, point, reach) {
  const fixes = listed(page).reverse(); // the latest lies on top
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
  return listed(page).flatMap(({ sign, line }) => {
    const isEnd = !SIGNS[sign];
    const mark = pin(
      `fix ${isEnd ? "end" : sign}`,
      line[0],
      svg("circle", { r: isEnd ? 5 : 8 }),
      svg("path", { d: SIGNS[sign] }),
    );
    // An end that was given shows as the answer's own, unless there is no answer yet.
    return isEnd && !page.mazes.length ? [endPin(sign, line[0]), mark] : [mark];
  });
}
