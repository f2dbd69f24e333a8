// Turning taps, drags and keys on a page into fixes.

import { $, svg } from "./dom.js";
import { ARROWS, distance, listen } from "./gestures.js";
import { moveTo, pin, wallLine } from "./marks.js";

const INSTRUCTIONS = {
  starts: "Tap where the route starts",
  ends: "Tap where the route finishes",
  opened: "Tap a wall to open it, or draw along a passage",
  blocked: "Tap a passage to block it, or draw along a wall",
  mazes: "Tap the middle of the missed maze",
  no_mazes: "Tap what is not a maze",
  vias: "Tap a place that the route must pass",
  links: "Tap two places that a portal or stairs join",
  one_ways: "Tap where a one-way passage begins, and then where it ends",
  remove: "Tap a purple mark to take that fix back",
};
const WALL_TOOLS = ["opened", "blocked"]; // these draw lines, and stay chosen
const PAIR_TOOLS = ["links", "one_ways"]; // these take two taps
const STROKE_STEP = 4; // pixels on the screen
const KEY_STEP = 6;
const LONG_KEY_STEP = 48;
const KEY_MARGIN = 40;

export class Tools {
  #chosen = null;
  #aim = [0, 0]; // of the keyboard's pointer
  #anchor = null; // where a line that is drawn by keyboard begins
  #draft = svg("g");
  #cursor = pin("cursor", this.#aim, svg("path", { d: "M-16 0h12M4 0h12M0-16v12M0 4v12" }));
  #buttons = [...document.querySelectorAll("[data-tool]")];
  #first = null; // of the two taps

  /**
   * `fix(fixes)` is called for each fix, `remove(point)` to take one back, and `look(point)` for a tap with
   * no tool chosen.
   */
  constructor(stage, { fix, remove, look }) {
    Object.assign(this, { stage, fix, remove, look });
    stage.sheet.append(this.#draft, this.#cursor);
    listen(stage, { grab: (target, point) => this.#grab(target, point), tap: (point) => this.#tap(point) });
    stage.element.addEventListener("keydown", (event) => this.#press(event));
    stage.element.addEventListener("pointerdown", () => stage.element.classList.remove("keyed"));
    for (const button of this.#buttons) {
      button.onclick = (event) => {
        this.choose(button.dataset.tool === this.#chosen ? null : button.dataset.tool);
        if (this.#chosen && event.detail === 0) this.#aimAt(this.#aim); // pressed by keyboard
      };
    }
  }

  reset(page) {
    this.#aim = page.mazes[0]?.start ?? page.size.map((side) => side / 2);
    this.stage.element.classList.remove("keyed");
    this.choose(null);
  }

  choose(tool) {
    this.#chosen = tool;
    this.#first = null;
    $("#rules").classList.toggle("by-hand", [...PAIR_TOOLS, "vias"].includes(tool));
    this.#sketch(null);
    for (const button of this.#buttons) button.setAttribute("aria-pressed", button.dataset.tool === tool);
    this.stage.element.classList.toggle("aiming", Boolean(tool));
    Object.assign($("#instruction"), { hidden: !tool, textContent: INSTRUCTIONS[tool] });
  }

  get #isWallTool() {
    return WALL_TOOLS.includes(this.#chosen);
  }

  #tap(point) {
    const tool = this.#chosen;
    if (!tool) return this.look(point);
    if (!this.stage.holds(point)) return;
    if (this.#isWallTool) return this.#fixWall([point]);
    const [first, place] = [this.#first, this.stage.clamp(point)];
    if (PAIR_TOOLS.includes(tool) && !first) {
      this.#first = place;
      return this.#draft.replaceChildren(pin("fix", place, svg("circle", { r: 8 })));
    }
    this.choose(null);
    if (tool === "remove") this.remove(point);
    else this.fix({ [tool]: [first ? [first, place] : place] });
  }

  #fixWall(line) {
    this.#sketch(null);
    this.fix({ walls: [{ is_wall: this.#chosen === "blocked", line: line.map(this.stage.clamp) }] });
  }

  /** Show a line that is being drawn, or none. */
  #sketch(line) {
    this.#anchor = line?.[0];
    this.#draft.replaceChildren(...(line ? wallLine({ is_wall: this.#chosen === "blocked", line }) : []));
  }

  #grab(target, grabbed) {
    if (this.#chosen) return this.#isWallTool ? this.#stroke(grabbed) : null;
    const marker = target.closest(".pin");
    if (!marker?.end) return null;
    const { kind, place } = marker.end;
    let tip = place;
    const cancel = () => moveTo(marker, place);
    return {
      move: (point) =>
        moveTo(marker, (tip = this.stage.clamp(place.map((at, axis) => at + point[axis] - grabbed[axis])))),
      drop: (hasMoved) => (hasMoved ? this.fix({ [kind]: [tip] }) : cancel()),
      cancel,
    };
  }

  #stroke(first) {
    const line = [first];
    const cancel = () => this.#sketch(null);
    return {
      move: (point) => {
        if (distance(line.at(-1), point) * this.stage.zoom < STROKE_STEP) return;
        line.push(point);
        this.#sketch(line);
      },
      drop: (hasMoved) => {
        cancel();
        if (!hasMoved) this.#tap(first);
        else if (this.#isWallTool && line.some(this.stage.holds)) this.#fixWall(line);
      },
      cancel,
    };
  }

  #press(event) {
    const step = (event.shiftKey ? LONG_KEY_STEP : KEY_STEP) / this.stage.zoom;
    if (event.key in ARROWS) this.#aimAt(this.#aim.map((at, axis) => at + ARROWS[event.key][axis] * step));
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.#anchor) this.#fixWall([this.#anchor, this.#aim]);
    else if (event.shiftKey && this.#isWallTool) this.#sketch([this.#aim]);
    else this.#tap(this.#aim);
    event.preventDefault();
  }

  #aimAt(point) {
    moveTo(this.#cursor, (this.#aim = this.stage.clamp(point)));
    if (this.#anchor) this.#sketch([this.#anchor, this.#aim]);
    this.stage.element.classList.add("keyed");
    this.stage.element.focus();
    this.stage.reveal(this.#aim, KEY_MARGIN);
  }
}
