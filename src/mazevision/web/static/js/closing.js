// Closing files and pupils' pages, with a way back.

import { toast } from "./dom.js";
import { changePages, send, withdraw } from "./outbox.js";
import { store } from "./store.js";
import { count } from "./words.js";

export function close(ids, what) {
  changePages(ids, { isClosed: true });
  toast(`Closed ${what}.`, () => changePages(ids, { isClosed: false }));
}

export async function closeUnsent(entry) {
  const withdrawn = await withdraw([entry]);
  toast(`Stopped sending ${entry.name}.`, () => send(...withdrawn));
}

/** Close these, and stop sending the files of that role. `undo` does whatever else it takes to go back. */
export async function closeAll(role, ids, what, undo = () => {}) {
  if (ids.length) changePages(ids, { isClosed: true });
  const withdrawn = await withdraw(store.unsent.filter((entry) => entry.role === role));
  const stopped = withdrawn.filter(({ path }) => path === "files").length;
  const act = () => {
    undo();
    if (ids.length) changePages(ids, { isClosed: false });
    send(...withdrawn);
  };
  toast(`Closed ${what}${stopped ? `, and stopped sending ${count(stopped, "file")}` : ""}.`, act);
}
