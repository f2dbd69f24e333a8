// A page's card in the gallery.

import { close, closeUnsent } from "./closing.js";
import { html, icon, svg } from "./dom.js";
import { answerMarks } from "./marks.js";
import { picture } from "./pictures.js";
import { mayBePlayed } from "./shelf.js";
import { badge, count, titleOf } from "./words.js";

const PREVIEW_SIDE = 190; // pixels on the screen, roughly

/** For a page, or for a file that has yet to be sent. */
export function card(item) {
  const page = item.ticket ? { name: item.name, status: "sending" } : item;
  const title = page.status === "waiting" ? page.name : titleOf(page);
  const what = page.pages > 1 ? `all ${page.pages} pages of ${page.name}` : page.name;
  const onclick = () => (item.ticket ? closeUnsent(item) : close([page.file], what));
  const note = noteOn(page);
  return html(
    "li",
    { class: "card" },
    preview(page),
    html(
      "div",
      { class: "about stack" },
      html("h3", {}, page.size ? html("a", { href: `#/page/${page.id}` }, title) : title),
      html("div", { class: "spread" }, badge(page), mayBePlayed(page) && playLink(page)),
      note && html("p", { class: "small" }, note),
    ),
    html("button", { class: "remove", "aria-label": `Close ${page.name}`, onclick }, icon("close")),
  );
}

export function preview(page) {
  const frame = (...parts) => html("div", { class: "preview" }, ...parts);
  if (!page.size) return frame(icon(page.status === "failed" ? "failed" : "mazes"));
  const viewBox = `-.5 -.5 ${page.size.join(" ")}`;
  const px = Math.max(...page.size) / PREVIEW_SIDE;
  const layer = { class: "marks", viewBox, "aria-hidden": true, "--px": px };
  const thumbnail = picture("img", page, "thumbnail", { loading: "lazy", alt: "" });
  return frame(thumbnail, svg("svg", layer, ...answerMarks(page)));
}

function noteOn({ message, doubts = [], status }) {
  if (message) return message;
  if (!doubts.length) return status === "no-route" ? "No way leads from the start to the finish." : "";
  const first = doubts[0].caption.replace(" here", " at the ring");
  return doubts.length > 1 ? `${first} And ${count(doubts.length - 1, "more doubt")}.` : first;
}

function playLink(page) {
  const link = { class: "button quiet", href: `#/play/${page.id}/0`, "aria-label": `Play ${titleOf(page)}` };
  return html("a", link, icon("play"), html("span", {}, "Play"));
}
