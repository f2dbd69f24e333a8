// The dialog that downloads one page, the key to all of them, or the class's marks.

import { request } from "./api.js";
import { preview } from "./cards.js";
import { $, fill, html, pause, setText } from "./dom.js";
import { changePages, send } from "./outbox.js";
import { catchUp, onChange, pageInUse, refresh, store } from "./store.js";
import { badge, count, groupOf, titleOf } from "./words.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;
const RETRY_MS = 700;
const dialog = $("#printing");
const form = $("form", dialog);
let asked = {}; // a `page`'s id with `ringWalls(places)`, or the format of the `marks`; neither, for the key
let working = null; // while a download is awaited: what stops it

const keyPages = () => [...store.pages.values()].filter((page) => !page.isLeftOut);

function entryOf(page) {
  const onchange = () => changePages([page.id], { isLeftOut: !box.checked });
  const box = html("input", { type: "checkbox", "aria-label": titleOf(page), onchange });
  const name = html("span", { class: "small" }, page.pages > 1 ? `${page.number}. ${page.name}` : page.name);
  const entry = html("li", {}, html("label", { class: "stack" }, preview(page), box, badge(page), name));
  return Object.assign(entry, { update: ({ isLeftOut }) => (box.checked = !isLeftOut) });
}

/** How many pages the download must wait for. */
function pagesToCome() {
  if (asked.page) return 0;
  const pages = asked.marks ? store.pupils : keyPages();
  const unsent = store.unsent.filter(({ path }) => path === "files").length;
  const waiting = pages.filter(({ status }) => status === "waiting").length;
  return waiting + Math.max(store.facts.filesComing, unsent);
}

const isPartial = () => !asked.page && store.facts.filesCutOff > 0;

function offer(field, isOffered) {
  field.hidden = field.disabled = !isOffered;
}

/** Return the dialog's title, and any warning. */
function wordsFor(page) {
  const isHiding = !store.facts.folder && store.facts.showsEarlier === false;
  const hiding = isHiding && "This leaves out any pupils of earlier runs.";
  if (asked.marks) return [`Marks of ${count(store.pupils.length, "pupil")}`, hiding];
  if (page) return ["Download this page", groupOf(page) === "doubtful" && "This page still needs a look."];
  const doubtful = keyPages().filter((each) => groupOf(each) === "doubtful").length;
  const warning = `${count(doubtful, "page")} still ${doubtful > 1 ? "need" : "needs"} a look, and will be marked so in the key.`;
  return [`Answer key for ${count(keyPages().length, "page")}`, doubtful && warning];
}

function render() {
  if (!dialog.open) return;
  const page = pageInUse(asked.page);
  if (asked.page && !page) return dialog.close();
  const isKey = !page && !asked.marks;
  const kind = page ? form.kind.value : isKey && "answer";
  $("#key-pages").hidden = !isKey;
  const keyOf = ({ id, status, edition, seen }) => [id, status, edition, seen].join();
  fill($("#key-pages ul"), isKey ? [...store.pages.values()] : [], entryOf, keyOf);
  offer($("#kind"), page);
  offer($("#format"), page && kind !== "grid");
  offer($("#printer"), kind === "answer");
  offer($("#per-sheet"), isKey);
  offer($("#paper"), isKey || asked.marks === "pdf" || (kind === "redrawn" && form.format.value === "pdf"));
  offer($("#paper-size"), !$("#paper").hidden && form.paper.value === "other");
  offer($("#hint-share"), kind === "answer");
  offer($("#solution"), page && kind !== "answer");
  const [title, warning] = wordsFor(page);
  const waiting = pagesToCome() && `Waiting for ${count(pagesToCome(), "page")}.`;
  const partial = `This is partial: another device has ${count(store.facts.filesCutOff, "file")} yet to send, and is out of reach.`;
  setText($("#printing-title"), title);
  setText($("#printing-warning"), [waiting, isPartial() && partial, warning].filter(Boolean).join(" "));
  $("#printing-go").disabled = Boolean(working) || (isKey && !keyPages().length);
  setText($("#printing-go span"), working ? "Making it…" : "Download");
}

function ask(what) {
  asked = what;
  for (const [name, value] of Object.entries(store.facts.choices)) form[name].value = value;
  form.hint[0].checked = true; // a hint is for one child and one download
  $("#printing-error").textContent = "";
  dialog.showModal();
  render();
}

export const askForAnswer = (page, ringWalls) => ask({ page: page.id, ringWalls });

export function askForKey() {
  ask({});
  catchUp();
}

export function askForMarks(marks) {
  ask({ marks });
  form.requestSubmit();
}

function fileName({ kind, format, hint }) {
  const partial = isPartial() ? "-partial" : "";
  if (asked.marks) return `marks${partial}.${asked.marks}`;
  if (!asked.page) return `${hint ? `hints-${hint}` : "answer-key"}${partial}.pdf`;
  const { name, pages, number } = pageInUse(asked.page);
  const stem = name.replace(/.*\//, "").replace(/\.[^.]*$/, "") + (pages > 1 ? `-${number}` : "");
  if (kind === "grid") return `${stem}.grid.txt`;
  if (kind === "redrawn") return `${stem}.redrawn.${format}`;
  return `${stem}${hint ? `-hint-${hint}` : ""}.solved.${format}`;
}

async function download(stopper) {
  const choices = Object.fromEntries(new FormData(form));
  const path = asked.page ? `pages/${asked.page}/download` : asked.marks ? `marks.${asked.marks}` : "key";
  const name = fileName(choices);
  const { content, headers } = await request(`${path}?${new URLSearchParams(choices)}`, "GET", null, stopper);
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari fetches it only after asking the user
  const walls = JSON.parse(headers.get("doubted-walls"));
  if (walls) asked.ringWalls(walls.places);
  setText($("#printing-error"), walls ? `Downloaded, with ${walls.words}` : "");
  if (!walls && !isPartial() && !(asked.marks && wordsFor()[1])) dialog.close(); // or it has more to say
}

/** Wait until all that was done here has reached the server and is ready, and try until it is reached. */
async function downloadWhenReady(stopper) {
  const say = (words) => stopper.signal.aborted || setText($("#printing-error"), words);
  const sayWaiting = (cause) => say(`Not downloaded yet. ${cause} This tries again by itself.`);
  for (; !stopper.signal.aborted; await pause(RETRY_MS)) {
    const fault = (await refresh())?.message ?? store.unsent.find(({ holdUp }) => holdUp)?.holdUp;
    if (fault) sayWaiting(fault);
    else say("");
    if (fault || pagesToCome() || store.unsent.some(({ role }) => !role || !asked.page)) continue;
    try {
      return await download(stopper);
    } catch (error) {
      if (!error.isPassing) return say(`The download failed. ${error.message}`);
      sayWaiting(error.message);
    }
  }
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const stopper = (working = new AbortController());
  render();
  await downloadWhenReady(stopper);
  if (working === stopper) working = null;
  render();
};
form.onchange = ({ target: { name, value } }) => {
  if (name && name !== "hint") send({ path: "choices", method: "PUT", query: { [name]: value } });
  render();
};
dialog.onclose = () => dialog.open || (working = working?.abort());
onChange(render);
$("#printing-close").onclick = () => dialog.close();
if (LETTER_COUNTRIES.test(navigator.language)) form.paper.value = "letter";
