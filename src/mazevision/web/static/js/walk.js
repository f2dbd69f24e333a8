// One player's way through a maze, by the moves that the server allows. Nothing here draws.

import { distance } from "./gestures.js";

const best = (choices, merit) => choices.reduce((a, b) => (merit(b) > merit(a) ? b : a));

export class Walk {
  /** It goes on from the `progress` of an earlier walk, if that fits this map. */
  constructor(playMap, progress = null) {
    this.playMap = playMap;
    this.ways = playMap.points.map(() => []);
    for (const [stop, key, next] of playMap.moves) this.ways[stop].push({ key: playMap.keys[key], next });
    this.wayBack = new Map(playMap.wayBack);
    this.restart();
    const isStep = (stop, index, trail) =>
      index ? this.ways[trail[index - 1]].some(({ next }) => next === stop) : stop === playMap.start;
    if (progress?.trail.every(isStep)) Object.assign(this, progress);
  }

  restart() {
    this.trail = [this.playMap.start]; // without the parts that were walked back
    this.hint = [];
    this.moves = 0;
    this.presses = new Map();
    this.toPass = (this.playMap.goals ?? []).map(({ stop }) => stop); // before the exit counts
    this.#pass(this.stop);
  }

  get progress() {
    return { trail: this.trail, moves: this.moves, toPass: this.toPass };
  }

  get stop() {
    return this.trail.at(-1);
  }

  get place() {
    return this.playMap.points[this.stop];
  }

  get won() {
    return this.stop === this.playMap.end && !this.toPass.length;
  }

  /** One stop that way, unless a wall blocks it. */
  move(direction) {
    for (const retreat of this.won ? [] : this.#retreats()) {
      const stop = retreat.at(-1);
      const ways = this.ways[stop].filter(
        ({ key, next }) => String(key) === String(direction) && !retreat.includes(next),
      );
      if (!ways.length) continue;
      const turn = `${stop} ${direction}`;
      const presses = this.presses.get(turn) ?? 0;
      this.presses.set(turn, presses + 1);
      return this.#follow([...retreat, ways[presses % ways.length].next]);
    }
  }

  /** Walk on while each step comes nearer to the pointer, so that a wall in between stops the player. */
  approach(pointer) {
    const nearness = (stop) => -distance(this.playMap.points[stop], pointer);
    const onward = (way) => {
      for (let stop = way.at(-1); stop !== this.playMap.end || this.toPass.length; way.push(stop)) {
        const others = this.ways[stop].map(({ next }) => next).filter((next) => next !== way.at(-2));
        stop = best([stop, ...others], nearness);
        if (stop === way.at(-1)) break;
      }
      return way;
    };
    for (;;) {
      const way = best(this.#retreats().map(onward), (each) => nearness(each.at(-1)));
      if (nearness(way.at(-1)) <= nearness(this.stop)) return;
      this.#follow(way);
    }
  }

  showHint() {
    const { towardsExit, goals, hintSteps } = this.playMap;
    const towards = goals.find(({ stop }) => stop === this.toPass[0])?.towards ?? towardsExit;
    this.hint = [];
    for (let stop = this.stop; stop >= 0 && this.hint.length <= hintSteps; stop = towards[stop])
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

  /** The player's stop and, in a nook, the way to each stop on the way out. */
  #retreats() {
    const ways = [[this.stop]];
    for (let stop = this.stop; this.wayBack.has(stop); ways.push([...ways.at(-1), stop]))
      stop = this.wayBack.get(stop);
    return ways;
  }

  #follow(way) {
    for (const stop of way.slice(1)) {
      if (this.trail.at(-2) === stop) this.trail.pop();
      else this.trail.push(stop);
      if (this.hint.includes(stop)) this.hint = this.hint.slice(this.hint.indexOf(stop));
      this.moves += 1;
      this.#pass(stop);
    }
  }

  #pass(stop) {
    if (!this.playMap.areGoalsInOrder) this.toPass = this.toPass.filter((goal) => goal !== stop);
    while (this.toPass[0] === stop) this.toPass.shift();
  }
}
