// The second half of a double tap presses nothing that has slid under it since the first, and switches nothing back.

import { distance } from "./gestures.js";

const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_SLACK = 32; // pixels

export function guardDoubleTaps() {
  let first = null;
  function guard(event) {
    if (!event.isTrusted || !event.detail) return; // it came from a script or the keyboard
    const control = event.target.closest("label") ?? event.target.closest("a, button, summary");
    const [place, time] = [[event.clientX, event.clientY], event.timeStamp];
    const isDouble =
      first && time - first.time < DOUBLE_TAP_MS && distance(place, first.place) < DOUBLE_TAP_SLACK;
    const isSwitchedBack = event.detail > 1 && control?.hasAttribute("aria-pressed");
    if (isDouble && control && (control !== first.control || isSwitchedBack)) {
      event.preventDefault();
      event.stopPropagation();
      first.time = time;
    } else first = { control, place, time };
  }
  addEventListener("click", guard, { capture: true });
}
