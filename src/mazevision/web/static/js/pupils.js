// A pupil's card: the name, the marked picture, and for each maze a verdict that a tap corrects.

import { close } from "./closing.js";
import { fill, html, icon, setText } from "./dom.js";
import { changePages } from "./outbox.js";
import { picture } from "./pictures.js";
import { badge, titleOf } from "./words.js";

export const VERDICTS = ["finished", "crossed", "stopped", "blank"];

const foundVerdict = (pupil, mark) => (pupil.message ? "not read" : mark.verdict);
const verdictOf = (pupil, mark) => pupil.corrections[mark.maze] ?? foundVerdict(pupil, mark);
export const verdictsOf = (pupil) => pupil.marks.map((mark) => verdictOf(pupil, mark));

function verdictSection() {
  const [words, note] = [html("p", { class: "summed-up" }), html("p", { class: "small" })];
  const buttons = VERDICTS.map((verdict) => html("button", {}, verdict));
  const choices = html("div", { class: "choices", role: "group" }, ...buttons);
  function update([pupil, mark]) {
    const [found, verdict] = [foundVerdict(pupil, mark), verdictOf(pupil, mark)];
    const maze = pupil.marks.length > 1 ? `Maze ${mark.maze}: ` : "";
    setText(words, maze + (verdict === mark.verdict ? mark.summary : verdict));
    const reason = pupil.message ?? mark.reason ?? "";
    setText(note, verdict === found ? reason : `Corrected by you, from ${found}.`);
    choices.ariaLabel = `${maze}Verdict`;
    VERDICTS.forEach((each, index) => {
      // A second tap takes a correction back, as does one on the verdict that was found.
      const correction = each === verdict || each === found ? null : each;
      buttons[index].ariaPressed = each === verdict;
      buttons[index].onclick = () => changePages([pupil.id], { corrections: { [mark.maze]: correction } });
    });
  }
  return Object.assign(html("section", {}, words, note, choices), { update });
}

export function pupilCard({ id }) {
  const oninput = () => changePages([id], { pupil: name.value });
  const name = html("input", { maxlength: 80, autocomplete: "off", enterkeyhint: "done", oninput });
  const remove = html("button", { class: "quiet" }, icon("close"));
  const [file, state, verdicts] = [html("span", { class: "small" }), html("span"), html("div")];
  const onclick = () => (frame.ariaPressed = frame.ariaPressed !== "true");
  const frame = html("button", { class: "marked", "aria-label": "Enlarge the picture", onclick });
  frame.ariaPressed = false;
  const header = (...parts) => html("header", { class: "spread" }, ...parts);
  const element = html("li", {}, header(name, remove), header(file, state), frame, verdicts);
  name.onkeydown = ({ key }) => void (key === "Enter" && name.blur());

  function update(pupil, index) {
    name.placeholder = `Pupil ${index + 1}`;
    name.ariaLabel = `Name of pupil ${index + 1}`;
    if (document.activeElement !== name) name.value = pupil.pupil;
    const called = pupil.pupil || name.placeholder;
    Object.assign(remove, { ariaLabel: `Remove ${called}`, onclick: () => close([id], called) });
    setText(file, titleOf(pupil));
    fill(state, pupil.status === "waiting" ? ["marking"] : [], (status) => badge({ status }));
    frame.hidden = pupil.seen === null;
    const thumbnail = () => picture("img", pupil, "thumbnail", { alt: "", loading: "lazy" });
    fill(frame, frame.hidden ? [] : [pupil.seen], thumbnail);
    const marks = pupil.marks.map((mark) => [pupil, mark]);
    fill(verdicts, marks, verdictSection, ([, mark]) => mark.maze);
    element.classList.toggle("unsure", !verdictsOf(pupil).every((verdict) => VERDICTS.includes(verdict)));
  }
  return Object.assign(element, { update });
}
