// A page's doubts: listed in the panel, and one at a time in words beside its ring.

import { $, html, toast } from "./dom.js";
import { distance } from "./gestures.js";
import { RING_RADIUS } from "./marks.js";
import { within } from "./stage.js";

const CLOSE_UP = 26; // a corridor's width on the screen
const GAP = 10;

export class Doubts {
  #page = null;
  #chosen = 0;
  #callout = html("p", { class: "callout", "aria-hidden": true });

  /** `dismiss(doubt)` is called for one that the user finds groundless. */
  constructor(stage, dismiss) {
    Object.assign(this, { stage, dismiss });
    stage.element.append(this.#callout);
    stage.onMove = () => this.#placeCallout();
  }

  /** A fix that could not be made has a doubt that says why. That is told at once, and chosen. */
  show(page) {
    const known = this.#page?.id === page.id ? this.#page.doubts.map(({ place }) => String(place)) : null;
    const unmade = page.doubts.findIndex(
      ({ isOfFix, place }) => isOfFix && known?.includes(String(place)) === false,
    );
    if (unmade >= 0) toast(`${page.doubts[unmade].caption} ${page.doubts[unmade].remedy}`);
    this.#page = page;
    const entry = (doubt, index) => {
      const words = html("span", {}, doubt.caption, html("small", {}, doubt.remedy));
      const dismissing = { "aria-label": `Dismiss doubt ${index + 1}`, onclick: () => this.dismiss(doubt) };
      return html(
        "li",
        {},
        html("button", { onclick: () => this.#visit(index) }, html("b", {}, String(index + 1)), words),
        html("button", { class: "dismiss", ...dismissing }, "Dismiss"),
      );
    };
    $("#doubts").replaceChildren(...page.doubts.map(entry));
    this.#choose(Math.max(unmade, 0));
  }

  /** A tap in a ring gives its words, and a tap elsewhere puts them away. */
  chooseAt(point) {
    const isTapped = ({ place }) => place && distance(place, point) * this.stage.zoom < RING_RADIUS + GAP;
    this.#choose(this.#page.doubts.findIndex(isTapped));
  }

  #visit(index) {
    const { doubts, mazes } = this.#page;
    if (doubts[index].place)
      this.stage.focus(doubts[index].place, mazes.length ? CLOSE_UP / mazes[0].width : 0);
    this.#choose(index);
  }

  #choose(index) {
    this.#chosen = index;
    const items = [...$("#doubts").children];
    items.forEach((item, each) => item.setAttribute("aria-current", each === index));
    items[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#placeCallout();
  }

  #placeCallout() {
    const callout = this.#callout;
    const { place, caption } = this.#page?.doubts[this.#chosen] ?? {};
    const room = this.stage.room;
    const [x, y] = place ? this.stage.toScreen(place) : [];
    callout.hidden = !(x >= 0 && y >= 0 && x <= room[0] && y <= room[1]);
    if (callout.hidden) return;
    callout.textContent = caption;
    const [width, height] = [callout.offsetWidth, callout.offsetHeight];
    const [above, below] = [y - RING_RADIUS - 2 * GAP - height, y + RING_RADIUS + GAP];
    const cornersHidden = (top) =>
      this.#page.mazes
        .flatMap((maze) => maze.lines.flat().map(this.stage.toScreen))
        .filter((point) => Math.abs(point[0] - x) < width / 2 && point[1] > top && point[1] < top + height)
        .length;
    const top =
      below + height > room[1] || (above > 0 && cornersHidden(above) < cornersHidden(below)) ? above : below;
    callout.style.translate = `${within(x - width / 2, GAP, room[0] - width - GAP)}px ${top}px`;
  }
}
