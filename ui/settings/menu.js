// A menu that opens at the pointer or under a button.

import { find, itemForKey, make } from "./dom.js";

/** @typedef {[label: string, choose: () => unknown] | "line" | false} MenuItem */

const MARGIN_PX = 8;

const dialog = find("#menu", HTMLDialogElement);
const menu = find("[role=menu]", HTMLElement, dialog);

/**
 * @param {MenuItem[]} items
 * @param {{ x: number, y: number }} corner
 */
export function openMenu(items, { x, y }) {
  menu.replaceChildren(...items.flatMap((item) => (!item ? [] : item === "line" ? make("hr") : entry(item))));
  dialog.showModal();
  dialog.style.left = `${Math.min(x, innerWidth - dialog.offsetWidth - MARGIN_PX)}px`;
  dialog.style.top = `${Math.min(y, innerHeight - dialog.offsetHeight - MARGIN_PX)}px`;
}

/** @param {Element} element */
export function below(element) {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom + 4 };
}

/** @param {[string, () => unknown]} item */
function entry([label, choose]) {
  const button = make("button", { role: "menuitem" }, label);
  button.onpointermove = () => button.focus();
  button.onclick = () => {
    dialog.close();
    choose();
  };
  return button;
}

dialog.addEventListener("keydown", (event) =>
  itemForKey(event, [...menu.querySelectorAll("button")])?.focus(),
);
dialog.addEventListener("pointerdown", ({ target }) => {
  if (target === dialog) dialog.close();
});
addEventListener("resize", () => dialog.close());

// A browser's menu, with its Back and Reload, has no place here except where there is text to edit.
addEventListener("contextmenu", (event) => {
  if (!(event.target instanceof Element && event.target.matches("input, textarea"))) event.preventDefault();
});
