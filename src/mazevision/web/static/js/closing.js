// Closing files, with a way back.

import { request } from "./api.js";
import { toast } from "./dom.js";
import { refresh, store } from "./store.js";
import { stopSending } from "./uploads.js";
import { count } from "./words.js";

// The next card slides under the finger, where the second half of a double tap would close it too.
const DOUBLE_TAP_MS = 700;
let lastTap = -Infinity;

async function askOfEach(files, method) {
  try {
    for (const file of files) await request(`files/${file}`, method);
    return true;
  } catch (error) {
    toast(error.message);
    return false;
  } finally {
    await refresh();
  }
}

async function close(files, what) {
  if (files.length && (await askOfEach(files, "DELETE")))
    toast(`Closed ${what}.`, { name: "Undo", act: () => askOfEach(files, "PUT") });
}

export function closeFile({ file, name, pages }, { timeStamp }) {
  const isDouble = timeStamp - lastTap < DOUBLE_TAP_MS;
  lastTap = timeStamp;
  if (!isDouble) close([file], pages > 1 ? `all ${pages} pages of ${name}` : name);
}

export async function closeAll() {
  await stopSending();
  const files = [...new Set([...store.pages.values()].map((page) => page.file))];
  await close(files, count(files.length, "file"));
}
