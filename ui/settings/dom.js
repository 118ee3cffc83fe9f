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

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} name */
export function icon(name) {
  return makeSvg("svg", { "aria-hidden": "true" }, makeSvg("use", { href: `icons.svg#${name}` }));
}

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0;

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
 * Gives a menu these choices, unless it has them: replacing them would close it.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} choices Each a value and its name.
 * @param {string} chosen
 */
export function setOptions(menu, choices, chosen) {
  const present = [...menu.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) !== JSON.stringify(choices))
    menu.replaceChildren(...choices.map(([value, name]) => new Option(name, value)));
  if (menu.value !== chosen) menu.value = chosen;
}
