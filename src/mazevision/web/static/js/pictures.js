// Pictures of pages. One that fails to load is tried again when the server answers.

import { html, svg } from "./dom.js";

const TRIES = 3; // since the connection was last lost
const failed = new Map(); // each element, with what loads it

/** An `img`, or an SVG `image`. */
export function picture(tag, page, kind, attributes) {
  const element = (tag === "img" ? html : svg)(tag, { ...attributes, class: page.isText ? "tiles" : "" });
  const address = `api/pages/${page.id}/${kind}?edition=${page.edition}${page.isPupil ? `&seen=${page.seen}` : ""}`;
  let count = 0; // a browser may not ask again for an address that has failed
  const load = (again = "") => element.setAttribute(tag === "img" ? "src" : "href", address + again);
  element.tries = 0;
  element.onerror = () => failed.set(element, () => load(`&try=${++count}`));
  load();
  return element;
}

export function reloadPictures(wasCutOff) {
  for (const [element, load] of failed) {
    if (wasCutOff) element.tries = 0;
    if (element.isConnected && element.tries++ >= TRIES) continue;
    failed.delete(element);
    if (element.isConnected) load();
  }
}
