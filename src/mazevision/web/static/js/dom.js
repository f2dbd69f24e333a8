// Making elements. Text only ever goes in as text, so a file's name cannot become markup.

export const $ = (selector, within = document) => within.querySelector(selector);

function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  withContent(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) => svg("svg", { class: "icon" }, svg("use", { href: `icons.svg#${name}` }));

/** Point a link somewhere or, given nothing, disable it. */
export function link(element, address) {
  if (address) element.href = address;
  else element.removeAttribute("href");
}

/** For a live region, which would be read out again if it were set to the same words. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Give the list an element for each item. One whose key is the same as before stays, so that it keeps the
 * focus and its pictures, and is given the item to `update` itself with, if it can.
 */
export function fill(list, items, make, keyOf = (item) => item) {
  const old = new Map([...list.children].map((element) => [element.key, element]));
  const wanted = items.map((item) => old.get(keyOf(item)) ?? Object.assign(make(item), { key: keyOf(item) }));
  const staying = new Set(wanted);
  for (const element of old.values()) if (!staying.has(element)) element.remove();
  let next = list.firstElementChild;
  wanted.forEach((element, index) => {
    if (element === next) next = next.nextElementSibling;
    else list.insertBefore(element, next);
    element.update?.(items[index], index);
  });
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

let toastTimer;

/** Say something for a while. Given an `undo`, it has a button that calls that. */
export function toast(message, undo = null) {
  const hide = () => ($("#toast").hidden = true);
  const button = undo && html("button", { onclick: () => (hide(), undo()) }, "Undo");
  $("#toast").replaceChildren(...[message, button].filter(Boolean));
  $("#toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hide, undo ? 20_000 : 9000);
}
