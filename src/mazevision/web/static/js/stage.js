// A page's picture that can be zoomed and panned, with a layer for marks in the page's own pixels.

import { $, svg } from "./dom.js";
import { picture } from "./pictures.js";

const PADDING = { side: 16, top: 46 }; // on the screen; the top has room for a pin, and for the zoom buttons
const RIM = 8; // round a picture that fills the stage, so that an end at its edge shows whole
const ZOOM_STEP = 1.5;
const MOST_ZOOM = 30; // times the fitting one
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

export class Stage {
  zoom = 1;
  origin = [0, 0]; // where the page's point 0, 0 is in the element
  onMove = () => {};
  onResize = () => {};
  #box = [0, 0, 1, 1];
  #picture = svg("svg");

  /** One that `fills` shows nothing beside the picture for as long as there is more of it to show. */
  constructor(view, { fills = false } = {}) {
    this.fills = fills;
    this.element = $(".stage", view);
    this.marks = svg("g");
    this.sheet = svg("g", { class: "sheet" }, this.#picture, this.marks);
    this.element.append(svg("svg", {}, this.sheet));
    for (const button of view.querySelectorAll("[data-zoom]"))
      button.onclick = () => this.#command(button.dataset.zoom);
    this.element.addEventListener("keydown", (event) => {
      if (event.key in ZOOM_KEYS && !event.ctrlKey && !event.metaKey) this.#command(ZOOM_KEYS[event.key]);
    });
    new ResizeObserver(() => {
      if (this.isFitted) this.fit();
      else this.zoomBy(1);
      this.onResize();
    }).observe(this.element);
  }

  get room() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  /** Show the part of a page within `box`, under any `covers`. Its thumbnail stands in while the picture loads. */
  show(page, box = [0, 0, ...page.size], covers = []) {
    const [x, y, width, height] = (this.#box = box);
    const whole = { width: page.size[0], height: page.size[1], preserveAspectRatio: "none" };
    const images = ["thumbnail", "picture"].map((kind) => picture("image", page, kind, whole));
    const frame = { x: x - 0.5, y: y - 0.5, width, height, viewBox: box.join(" ") };
    this.#picture.replaceWith((this.#picture = svg("svg", frame, ...images, ...covers)));
    this.fit();
  }

  clear() {
    this.#picture.replaceChildren();
    this.marks.replaceChildren();
  }

  get isFitted() {
    return this.element.classList.contains("fitted");
  }

  set busy(isBusy) {
    this.element.classList.toggle("busy", isBusy);
  }

  toPage = (position) => position.map((value, axis) => (value - this.origin[axis]) / this.zoom);
  toScreen = (point) => point.map((value, axis) => value * this.zoom + this.origin[axis]);
  holds = (point) =>
    point.every((value, axis) => Math.abs(value - this.#middle[axis]) <= this.#box[axis + 2] / 2);
  clamp = (point) => clampTo(this.#box, point);

  fit() {
    this.#centre(this.#middle, this.#fittingZoom, (PADDING.top - PADDING.side) / 2);
    this.element.classList.add("fitted");
  }

  /** Bring a point to the middle, at no less than this zoom. */
  focus(point, zoom) {
    this.#centre(point, this.#allowed(Math.max(zoom, this.zoom)), 0);
  }

  /** Pan just enough to have a point this far inside the edges. */
  reveal(point, margin) {
    const shift = this.toScreen(point).map((at, axis) => {
      const edge = Math.min(margin, this.room[axis] / 3);
      return within(at, edge, this.room[axis] - edge) - at;
    });
    if (!this.isFitted) this.panBy(shift);
  }

  panBy(shift) {
    this.#place(this.origin.map((value, axis) => value + shift[axis]));
  }

  zoomBy(factor, position = this.room.map((side) => side / 2)) {
    const point = this.toPage(position);
    this.zoom = this.#allowed(this.zoom * factor);
    this.#place(position.map((value, axis) => value - point[axis] * this.zoom));
  }

  /** The least at which the picture covers the stage. */
  get coveringZoom() {
    return Math.max(...this.room.map((side, axis) => side / this.#box[axis + 2]));
  }

  get #middle() {
    return [0, 1].map((axis) => this.#box[axis] + (this.#box[axis + 2] - 1) / 2);
  }

  get #fittingZoom() {
    const free = [this.room[0] - 2 * PADDING.side, this.room[1] - PADDING.side - PADDING.top];
    return Math.min(...free.map((side, axis) => Math.max(side, 1) / this.#box[axis + 2]));
  }

  #allowed = (zoom) => within(zoom, this.#fittingZoom, Math.max(MOST_ZOOM * this.#fittingZoom, MOST_ZOOM));

  #command(name) {
    if (name === "fit") this.fit();
    else this.zoomBy(name === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
  }

  #centre(point, zoom, drop) {
    this.zoom = zoom;
    this.#place([this.room[0] / 2 - point[0] * zoom, this.room[1] / 2 + drop - point[1] * zoom]);
  }

  /** The page always covers the middle of the stage, so it cannot be lost. */
  #place(origin) {
    this.origin = origin.map((value, axis) => {
      if (this.fills) {
        const first = (0.5 - this.#box[axis]) * this.zoom;
        const spare = this.room[axis] - this.#box[axis + 2] * this.zoom;
        return first + (spare < 0 ? within(value - first, spare - RIM, RIM) : spare / 2);
      }
      const last = this.room[axis] / 2 - this.#box[axis] * this.zoom;
      return within(value, last - this.#box[axis + 2] * this.zoom, last + this.zoom);
    });
    this.element.classList.remove("fitted");
    this.sheet.setAttribute("transform", `translate(${this.origin.join(" ")}) scale(${this.zoom})`);
    this.sheet.style.setProperty("--px", 1 / this.zoom);
    this.onMove();
  }
}

export const within = (value, least, most) => Math.max(least, Math.min(value, most));
export const clampTo = (box, point) =>
  point.map((value, axis) => within(value, box[axis], box[axis] + box[axis + 2] - 1));
