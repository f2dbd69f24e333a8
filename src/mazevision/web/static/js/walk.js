// One player's way through a maze, by the moves that the server allows. Nothing here draws.

import { distance } from "./gestures.js";

const best = (choices, merit) => choices.reduce((a, b) => (merit(b) > merit(a) ? b : a));

export class Walk {
  constructor(playMap) {
    this.playMap = playMap;
    this.ways = playMap.points.map(() => []);
    for (const [stop, key, next] of playMap.moves) this.ways[stop].push({ key: playMap.keys[key], next });
    this.restart();
  }

  restart() {
    this.trail = [this.playMap.start]; // without the parts that were walked back
    this.hint = [];
    this.moves = 0;
    this.presses = new Map();
  }

  get stop() {
    return this.trail.at(-1);
  }

  get place() {
    return this.playMap.points[this.stop];
  }

  get won() {
    return this.stop === this.playMap.end;
  }

  get canWin() {
    return this.playMap.towardsExit[this.playMap.start] >= 0;
  }

  /** One stop that way, unless a wall blocks it. */
  move(direction) {
    const ways = this.ways[this.stop].filter(({ key }) => String(key) === String(direction));
    if (this.won || !ways.length) return;
    const turn = `${this.stop} ${direction}`;
    const presses = this.presses.get(turn) ?? 0;
    this.presses.set(turn, presses + 1);
    this.#stepTo(ways[presses % ways.length].next);
  }

  /** Walk on while each step comes nearer to the pointer, so that a wall in between stops the player. */
  approach(pointer) {
    while (!this.won) {
      const choices = [this.stop, ...this.ways[this.stop].map(({ next }) => next)];
      const nearest = best(choices, (stop) => -distance(this.playMap.points[stop], pointer));
      if (nearest === this.stop) return;
      this.#stepTo(nearest);
    }
  }

  showHint() {
    const { towardsExit, hintSteps } = this.playMap;
    this.hint = [];
    for (let stop = this.stop; stop >= 0 && this.hint.length <= hintSteps; stop = towardsExit[stop])
      this.hint.push(stop);
  }

  /** The places of these stops, as lines that break under bridges. */
  linesThrough(stops) {
    const { points, tunnelOf } = this.playMap;
    const lines = [];
    stops.forEach((stop, index) => {
      if (!index || tunnelOf[stop] === tunnelOf[stops[index - 1]]) lines.push([]);
      lines.at(-1).push(points[stop]);
    });
    return lines;
  }

  #stepTo(stop) {
    if (this.trail.at(-2) === stop) this.trail.pop();
    else this.trail.push(stop);
    if (this.hint.includes(stop)) this.hint = this.hint.slice(this.hint.indexOf(stop));
    this.moves += 1;
  }
}
