// The marking view: a blank puzzle, the pupils' pages, and a verdict for each that a tap corrects.

import { requestJson } from "./api.js";
import { $, fill, html, icon, setText, toast } from "./dom.js";

const VERDICTS = ["finished", "crossed", "stopped", "blank"];
const NO_BLANK = "The page as it was handed out. Without it, more verdicts are unsure.";

let shown = { pupils: [], doubts: [], uploadLimit: Infinity };
let waiting = 0;
let queue = Promise.resolve();
const cards = new Map(); // by a pupil's id and edition

async function ask(path, method, body) {
  shown = await requestJson(`class/${path}`, method, body);
  render();
}

const act = (path, method) => ask(path, method).catch((error) => toast(error.message));

/** Files go one at a time, in order. One that fails is named, and can be sent again. */
function send(file, isBlank) {
  waiting += 1;
  render();
  queue = queue.then(async () => {
    try {
      if (file.size > shown.uploadLimit) throw new Error(`It is over ${shown.uploadLimit / 1e6} MB. Split it.`);
      const name = encodeURIComponent(file.name);
      await (isBlank ? ask(`blank?name=${name}`, "PUT", file) : ask(`pupils?name=${name}`, "POST", file));
    } catch (error) {
      const again = html("button", { onclick: () => (line.remove(), send(file, isBlank)) }, "Try again");
      const line = html("li", { class: "warning" }, `${file.name} was not added. ${error.message}`, again);
      $("#failures").append(line);
    }
    waiting -= 1;
    render();
  });
}

function verdictOf(pupil, mark) {
  // A second tap on a corrected verdict brings back the one that was found.
  const correct = (verdict) =>
    act(`pupils/${pupil.id}/${mark.maze}/${verdict === mark.verdict ? mark.found : verdict}`, "PUT");
  const choice = (verdict) =>
    html("button", { "aria-pressed": verdict === mark.verdict, onclick: () => correct(verdict) }, verdict);
  const maze = pupil.marks.length > 1 ? `Maze ${mark.maze}: ` : "";
  const note = mark.verdict === mark.found ? (mark.error ?? mark.reason) : `Corrected by you, from ${mark.found}.`;
  return html(
    "section",
    {},
    html("p", { class: "verdict" }, maze + mark.summary),
    note && html("p", { class: "small" }, note),
    html("div", { class: "choices", role: "group", "aria-label": `${maze}Verdict` }, ...VERDICTS.map(choice)),
  );
}

function cardOf(pupil) {
  const picture = `api/class/pupils/${pupil.id}/picture?edition=${pupil.edition}`;
  const remove = () => confirm(`Take ${pupil.name} out of the class?`) && act(`pupils/${pupil.id}`, "DELETE");
  return html(
    "li",
    { class: pupil.marks.some((mark) => mark.verdict === "unsure") ? "unsure" : "" },
    html(
      "header",
      {},
      html("h3", {}, pupil.name),
      html("button", { class: "quiet", "aria-label": `Remove ${pupil.name}`, onclick: remove }, icon("close")),
    ),
    pupil.hasPicture &&
      html("a", { href: picture, target: "_blank" }, html("img", { src: picture, alt: `${pupil.name}, marked` })),
    ...pupil.marks.map((mark) => verdictOf(pupil, mark)),
  );
}

function tally() {
  const verdicts = shown.pupils.flatMap((pupil) => pupil.marks.map((mark) => mark.verdict));
  const counts = [...VERDICTS, "unsure"].map((word) => [verdicts.filter((each) => each === word).length, word]);
  return [...counts, [waiting, "on the way"]]
    .filter(([count]) => count)
    .map((part) => part.join(" "))
    .join(", ");
}

function render() {
  setText($("#blank-name"), shown.blank ?? NO_BLANK);
  const advice = "To put that right, fix the blank under “All pages”, and then choose it here again.";
  setText($("#doubts"), shown.doubts.length ? [...shown.doubts, advice].join(" ") : "");
  setText($("#tally"), tally());
  $("#downloads").hidden = !shown.pupils.length;
  $("#again").disabled = Boolean(waiting) || !(shown.pupils.length || shown.blank);
  const card = (pupil) => {
    const key = pupil.id + pupil.edition;
    return cards.get(key) ?? cards.set(key, cardOf(pupil)).get(key);
  };
  fill($("#pupils"), shown.pupils.map(card));
}

function add(files, isBlank) {
  const inOrder = [...files].sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  for (const file of inOrder) send(file, isBlank);
}

for (const button of document.querySelectorAll("[data-pick]")) {
  const input = $(`#pick-${button.dataset.pick}`);
  button.onclick = () => input.click();
  input.onchange = () => {
    add(input.files, button.dataset.pick.startsWith("blank"));
    input.value = "";
  };
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  add(event.dataTransfer.files, $(".steps li").contains(event.target));
};
$("#again").onclick = () => confirm("Forget this class’s pages and marks?") && act("", "DELETE");
window.onbeforeunload = (event) => void (waiting && event.preventDefault());
act("", "GET");
