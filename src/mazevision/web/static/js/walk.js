// One player's way through a maze, by the server's table of moves (play/rules.py). Nothing here draws.

import { distance } from "./gestures.js";

const least = (choices, cost) => choices.reduce((a, b) => (cost(b) < cost(a) ? b : a));

export class Walk {
  /** The walk goes on from the `progress` of an earlier one, if that fits this map. */
  constructor(playMap, progress = null) {
    this.playMap = playMap;
    this.movesFrom = playMap.points.map(() => []);
    for (const [stop, key, back, head] of playMap.moves) this.movesFrom[stop].push({ key, back, head });
    this.restart();
    const isStep = (stop, index, trail) =>
      index ? this.#beside(trail[index - 1]).includes(stop) : stop === playMap.start;
    if (progress?.trail.every(isStep)) Object.assign(this, progress);
  }

  restart() {
    this.trail = []; // without the parts that were walked back
    this.hint = [];
    this.moves = 0;
    this.presses = {};
    this.toPass = [...this.playMap.goals]; // before the exit counts
    this.#arriveAt(this.playMap.start);
  }

  get stop() {
    return this.trail.at(-1);
  }

  get place() {
    return this.playMap.points[this.stop];
  }

  get won() {
    return this.#winsAt(this.stop);
  }

  /** Go one stop in a direction, such as "UP", unless a wall is in the way. */
  move(direction) {
    const moves = this.movesFrom[this.stop].filter(({ key }) => this.playMap.keys[key] === direction);
    if (this.won || !moves.length) return;
    const turn = `${this.stop} ${direction}`;
    this.presses[turn] ??= 0;
    const { back, head } = moves[this.presses[turn]++ % moves.length];
    this.#walkAlong([...this.#wayOut().slice(0, back + 1), head]);
  }

  /** Walk on while each step comes nearer to the pointer, so that a wall in between stops the player. */
  approach(pointer) {
    const gap = (stop) => distance(this.playMap.points[stop], pointer);
    const onward = (way) => {
      for (let stop = way.at(-1); !this.#winsAt(stop); way.push(stop)) {
        stop = least([stop, ...this.#beside(stop).filter((other) => other !== way.at(-2))], gap);
        if (stop === way.at(-1)) break;
      }
      return way;
    };
    for (;;) {
      const ways = this.#wayOut().map((_, index, wayOut) => onward(wayOut.slice(0, index + 1)));
      const best = least(ways, (way) => gap(way.at(-1)));
      if (gap(best.at(-1)) >= gap(this.stop)) return;
      this.#walkAlong(best);
    }
  }

  showHint() {
    const { towards, finishes, hintSteps } = this.playMap;
    const next = towards[this.toPass[0] ?? finishes[0]];
    this.hint = [];
    for (let stop = this.stop; stop >= 0 && this.hint.length <= hintSteps; stop = next[stop])
      this.hint.push(stop);
  }

  placesOf = (stops) => stops.map((stop) => this.playMap.points[stop]);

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

  #beside = (stop) => this.movesFrom[stop].filter(({ back }) => !back).map(({ head }) => head);
  #winsAt = (stop) => this.playMap.finishes.includes(stop) && !this.toPass.length;
  #wayOut = () => [this.stop, ...(this.playMap.waysOut[this.stop] ?? [])]; // of a nook

  #walkAlong(way) {
    for (const stop of way.slice(1)) this.#arriveAt(stop);
    this.moves += way.length - 1;
  }

  #arriveAt(stop) {
    if (this.trail.at(-2) === stop) this.trail.pop();
    else this.trail.push(stop);
    if (this.hint.includes(stop)) this.hint = this.hint.slice(this.hint.indexOf(stop));
    if (!this.playMap.areGoalsInOrder) this.toPass = this.toPass.filter((goal) => goal !== stop);
    while (this.toPass[0] === stop) this.toPass.shift();
  }
}
