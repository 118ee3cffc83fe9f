// Finding and making elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [scope]
 * @returns {T}
 */
export function find(selector, type, scope = document) {
  const element = scope.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function findAll(selector, type) {
  return [...document.querySelectorAll(selector)].flatMap((element) =>
    element instanceof type ? [element] : [],
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `icons.svg#${name}`);
  return svg;
}

/**
 * @param {HTMLElement} button
 * @param {string} name Of an icon.
 * @param {string} label
 */
export function setIcon(button, name, label) {
  if (button.title !== label) button.replaceChildren(icon(name));
  button.title = button.ariaLabel = label;
}

/**
 * Of the elements that have a list in this `data-` attribute, shows those that list `choice`.
 * @param {string} attribute
 * @param {string} choice
 */
export function showOnlyFor(attribute, choice) {
  for (const element of findAll(`[data-${attribute}]`, HTMLElement)) {
    element.hidden = !element.dataset[attribute]?.split(" ").includes(choice);
  }
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it and a selection survives.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows a banner with this message, or hides it if there is none.
 * @param {HTMLElement} banner
 * @param {string | null | undefined} message
 */
export function setBanner(banner, message) {
  banner.hidden = !message;
  setText(find("p", HTMLElement, banner), message ?? "");
}

/**
 * The item that an arrow, Home or End key leads to from the one in focus.
 * @template {Element} T
 * @param {KeyboardEvent} event
 * @param {T[]} items
 */
export function itemForKey(event, items) {
  const at = items.findIndex((item) => item === document.activeElement);
  /** @type {Record<string, number>} */
  const targets = {
    ArrowUp: at - 1,
    ArrowLeft: at - 1,
    ArrowDown: at + 1,
    ArrowRight: at + 1,
    Home: 0,
    End: -1,
  };
  const target = targets[event.key];
  if (target === undefined) return undefined;
  event.preventDefault();
  return items.at(target % items.length);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayBuffer} png
 */
export async function paintPng(canvas, png) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
}
