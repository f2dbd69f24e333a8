// Pages in words.

import { html, icon } from "./dom.js";

const STATUSES = {
  solved: "Solved",
  unsure: "Unsure",
  "no-route": "No route",
  "no-maze": "No maze",
  failed: "Not read",
  waiting: "Solving",
  sending: "Sending",
  marking: "Marking",
};

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const titleOf = (page) => (page.pages > 1 ? `${page.name}, page ${page.number}` : page.name);

export function badge({ status }) {
  const look = ["sending", "marking"].includes(status) ? "waiting" : status;
  return html("span", { class: `badge ${look}` }, icon(look), STATUSES[status]);
}

export function factsOf({ mazes }) {
  if (mazes.length > 1) return count(mazes.length, "maze");
  return mazes[0]?.grid ? `${mazes[0].grid.join(" × ")} cells` : "";
}

export const isAccepted = ({ mazes = [], fixes, doubts }) =>
  mazes.length > 0 && fixes.accepted.length >= mazes.length && !doubts.length;

/** The heading that a page is listed under. A page of a book that has no maze is mostly a cover. */
export function groupOf(page) {
  if (page.status === "solved" || page.status === "waiting") return page.status;
  if (isAccepted(page) || (page.status === "no-maze" && page.fixes.no_mazes.length)) return "checked";
  return page.status === "no-maze" && page.pages > 1 ? "covers" : "doubtful";
}
