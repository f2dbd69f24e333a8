// The dialog that downloads one page, or the key to all of them.

import { request } from "./api.js";
import { preview } from "./cards.js";
import { $, fill, html, setText } from "./dom.js";
import { catchUp, onChange, store } from "./store.js";
import { badge, count, groupOf, titleOf } from "./words.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;
const dialog = $("#printing");
const form = $("form", dialog);
const leftOut = new Set(); // of the key, by their ids
const entries = new WeakMap(); // by page record
let asked = null; // the id of the page to download, or null for the key
let isWorking = false;

const keyPages = () => [...store.pages.values()].filter(({ id }) => !leftOut.has(id));

function entryOf(page) {
  const onchange = ({ target }) => (target.checked ? leftOut.delete(page.id) : leftOut.add(page.id));
  if (!entries.has(page)) {
    const box = html("input", { type: "checkbox", "aria-label": titleOf(page), onchange });
    box.checked = !leftOut.has(page.id);
    const name = html(
      "span",
      { class: "small" },
      page.pages > 1 ? `${page.number}. ${page.name}` : page.name,
    );
    entries.set(page, html("li", {}, html("label", {}, preview(page), box, badge(page), name)));
  }
  return entries.get(page);
}

function offer(field, isOffered) {
  field.hidden = field.disabled = !isOffered;
}

/** Return whether there is a key to make. */
function showKey() {
  const pages = keyPages();
  const waiting = pages.filter(({ status }) => status === "waiting").length + store.unsent.size;
  const doubtful = pages.filter((page) => groupOf(page) === "doubtful").length;
  const warning = `${count(doubtful, "page")} still ${doubtful > 1 ? "need" : "needs"} a look, and will be marked so in the key.`;
  setText($("#printing-title"), `Answer key for ${count(pages.length, "page")}`);
  setText(
    $("#printing-warning"),
    waiting ? `Waiting for ${count(waiting, "page")}.` : doubtful ? warning : "",
  );
  fill($("#key-pages ul"), [...store.pages.values()].map(entryOf));
  return pages.length > 0 && !waiting;
}

function showPage(page) {
  setText($("#printing-title"), "Download this page");
  setText($("#printing-warning"), groupOf(page) === "doubtful" ? "This page still needs a look." : "");
  return page.status !== "waiting";
}

function render() {
  if (!dialog.open) return;
  const page = store.pages.get(asked);
  if (asked && !page) return dialog.close();
  const kind = page ? form.kind.value : "answer";
  $("#key-pages").hidden = Boolean(page);
  offer($("#kind"), page);
  offer($("#format"), page && kind !== "grid");
  offer($("#printer"), kind === "answer");
  offer($("#per-sheet"), !page);
  offer($("#paper"), !page || (kind === "redrawn" && form.format.value === "pdf"));
  offer($("#hint-share"), kind === "answer");
  offer($("#solution"), kind !== "answer");
  $("#printing-go").disabled = !(page ? showPage(page) : showKey()) || isWorking;
  setText($("#printing-go span"), isWorking ? "Making it…" : "Download");
}

function ask(id) {
  asked = id;
  form.hint[0].checked = true; // a hint is for one child and one download
  $("#printing-error").textContent = "";
  dialog.showModal();
  render();
  catchUp();
}

export const askForAnswer = (page) => ask(page.id);
export const askForKey = () => ask(null);

function fileName({ kind, format, hint }) {
  if (!asked) return hint ? `hints-${hint}.pdf` : "answer-key.pdf";
  const { name, pages, number } = store.pages.get(asked);
  const stem =
    name
      .split("/")
      .at(-1)
      .replace(/\.[^.]*$/, "") + (pages > 1 ? `-${number}` : "");
  if (kind === "grid") return `${stem}.grid.txt`;
  return kind === "redrawn"
    ? `${stem}.redrawn.${format}`
    : `${stem}${hint ? `-hint-${hint}` : ""}.solved.${format}`;
}

async function download() {
  const choices = Object.fromEntries(new FormData(form));
  if (!asked) choices.without = [...leftOut].join();
  const [path, name] = [asked ? `pages/${asked}/download` : "key", fileName(choices)];
  const response = await request(`${path}?${new URLSearchParams(choices)}`);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari fetches it only after asking the user
}

form.onsubmit = async (event) => {
  event.preventDefault();
  isWorking = true;
  render();
  try {
    await download();
    dialog.close();
  } catch (error) {
    $("#printing-error").textContent = error.message;
  }
  isWorking = false;
  render();
};
form.onchange = render;
onChange(render);
$("#printing-close").onclick = () => dialog.close();
if (LETTER_COUNTRIES.test(navigator.language)) form.paper.value = "letter";
