// What is kept and where: closed files, what guests may see, and forgetting it all.

import { request } from "./api.js";
import { $, fill, html, setText, toast } from "./dom.js";
import { changePages, emptyOutbox } from "./outbox.js";
import { onChange, refresh, store } from "./store.js";
import { titleOf } from "./words.js";

const FORGET =
  "Forget all pictures, names and marks? This cannot be undone.\n\nYour own files stay, and so do the fixes.";
const FORGOTTEN = "All pictures, names and marks are forgotten.";

/** A pupil's page is closed by itself, and any other with its file. */
function closedThings() {
  const things = new Map();
  for (const page of [...store.all.values()].filter(({ isClosed }) => isClosed)) {
    const pupils = `${page.pupil || "A pupil"} (${titleOf(page)})`;
    things.set(page.isPupil ? page.id : page.file, page.isPupil ? pupils : page.name);
  }
  return [...things];
}

function closedRow([id, name]) {
  const onclick = () => changePages([id], { isClosed: false });
  const button = html("button", { "aria-label": `Bring back ${name}`, onclick }, "Bring back");
  return html("li", { class: "spread" }, html("span", {}, name), button);
}

function render() {
  const { folder, showsEarlier = null } = store.facts;
  const where = folder ? `on this computer, in ${folder}` : "on the computer that runs mazevision";
  setText($("#kept-where"), `Pictures, names and marks are kept ${where}.`);
  $("#forget").hidden = $("#earlier button").hidden = !folder;

  $("#earlier").hidden = showsEarlier === null || (showsEarlier && !folder);
  const sharing = showsEarlier
    ? "Other devices see all pages and marks, those of earlier runs too."
    : `Other devices see nothing from earlier runs${folder ? "" : " until that is allowed on the computer"}.`;
  setText($("#earlier span"), sharing);
  setText($("#earlier button"), showsEarlier ? "Hide them" : "Show them");

  const closed = closedThings();
  $("#closed").hidden = !closed.length;
  setText($("#closed summary"), `Recently closed (${closed.length})`);
  fill($("#closed ul"), $("#closed").open ? closed : [], closedRow, String);
}

/** These are not left to the outbox, which might do them long after the user has thought better of it. */
const askNow = (path, method, failed, done) =>
  request(path, method).then(
    () => refresh().then(() => done && toast(done)),
    (error) => toast(`${failed} ${error.message}`),
  );

$("#earlier button").onclick = () =>
  askNow("earlier", store.facts.showsEarlier ? "DELETE" : "PUT", "That was not changed.");
$("#forget").onclick = () => {
  if (!confirm(FORGET)) return;
  emptyOutbox();
  askNow("pages", "DELETE", "The computer has not forgotten them.", FORGOTTEN);
};
$("#closed").ontoggle = render;
onChange(render);

/** It stands at the top of whichever list is shown. */
export const showKeepingIn = (view) => $("main", view).prepend($("#keeping"));
