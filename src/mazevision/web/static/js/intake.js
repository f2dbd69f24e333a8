// Files coming in: picked, dropped, pasted or photographed.

import { $, toast } from "./dom.js";
import { sendFiles } from "./outbox.js";
import { isHandedOver } from "./shelf.js";

/** What a file is that is added at this element: a page, a pupil's page or the blank. */
const roleAt = (element) =>
  $("#class").hidden ? "page" : (element.closest?.("[data-role]")?.dataset.role ?? "pupil");

/** Each of `items` is a file with its name, which for one from a folder is its path there. */
function add(role, items, folders = []) {
  if (!items.length && !folders.length) return;
  if (role === "blank" && items.length !== 1) return toast("The blank is one file. Choose it alone.");
  if (role === "page" && !isHandedOver()) location.hash = "#/";
  const holding = items.filter(({ name }) => name.includes("/")).map(({ name }) => name.split("/")[0]);
  sendFiles(role, items, role === "page" ? [...new Set([...folders, ...holding])] : []);
}

const named = (files) => [...files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));

async function filesUnder(entry) {
  if (entry.isFile)
    return [{ file: await new Promise(entry.file.bind(entry)), name: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length;) {
    for (const child of batch) if (!child.name.startsWith(".")) found.push(...(await filesUnder(child)));
  }
  return found;
}

async function addDropped(role, { items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const found = entries.length ? (await Promise.all(entries.map(filesUnder))).flat() : named(files);
  const folders = entries.filter((entry) => entry.isDirectory).map((entry) => entry.name);
  if (!found.length && !folders.length)
    toast("There is no file in that. Save the picture first, or copy it and paste it here.");
  add(role, found, folders);
}

function addPasted({ clipboardData, target }) {
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length) add(roleAt(target), named(clipboardData.files));
  else if (roleAt(target) === "page" && text.trim().includes("\n"))
    add("page", named([new File([text], "Pasted text.txt")]));
}

export function startIntake() {
  for (const button of document.querySelectorAll("[data-pick]")) {
    const input = $(`#pick-${button.dataset.pick}`);
    button.onclick = () => {
      input.picker = button;
      input.click();
    };
    input.onchange = () => {
      if (!input.files.length && input.webkitdirectory) toast("That folder is empty.");
      add(roleAt(input.picker ?? input), named(input.files));
      input.value = ""; // so that the same file can be picked again
    };
  }
  document.addEventListener("paste", addPasted);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    $("#dropping").hidden = !event.dataTransfer.types.includes("Files");
  });
  document.addEventListener("dragleave", (event) => ($("#dropping").hidden ||= !event.relatedTarget));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    $("#dropping").hidden = true;
    addDropped(roleAt(event.target), event.dataTransfer).catch(() =>
      toast("That could not be read. Check its permissions."),
    );
  });
}
