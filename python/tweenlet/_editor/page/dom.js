// Making elements. Names come from files, so they only ever become text nodes and attributes.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

// Each is drawn in a box of 16. Those that start with a star are filled.
const ICONS = {
  add: "M8 3v10M3 8h10",
  clip: "M2 12c5 0 5-8 12-8",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  closed: "M6.5 4.5L10 8l-3.5 3.5",
  device: "M4 4h8v8H4zM6 1.5V4M10 1.5V4M6 12v2.5M10 12v2.5M1.5 6H4M1.5 10H4M12 6h2.5M12 10h2.5",
  diamond: "M8 3.5L12.5 8 8 12.5 3.5 8z",
  duplicate: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  ghosts: "M10.5 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7M5.5 5a4 4 0 000 6M2.5 5.8a4 4 0 000 4.4",
  group: "M2.5 4h4L8 5.5h5.5v7h-11z",
  help: "M5.5 6a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M8 12.7v.1",
  key: "*M8 3.5L12.5 8 8 12.5 3.5 8z",
  label: "M4 14V2.5h8L10 5.5l2 3H4",
  loop: "M3 8V7a2.5 2.5 0 012.5-2.5H13l-2-2M13 8v1a2.5 2.5 0 01-2.5 2.5H3l2 2",
  next: "*M6 5l4 3-4 3z",
  open: "M4.5 6.5L8 10l3.5-3.5",
  paths: "M2.5 13C3 4 9 2 13.5 8M2.5 13v.1M13.5 8l-3-.5M13.5 8V5",
  picture: "M2.5 3h11v10h-11zM2.5 11L6 7.5l3 3L10.5 9l3 2.5M10.5 5.8v.1",
  play: "*M5 3l8 5-8 5z",
  previous: "*M10 5L6 8l4 3z",
  record: "*M8 4a4 4 0 100 8 4 4 0 000-8",
  rectangle: "M3 4h10v8H3z",
  redo: "M13 6.5H6.5a3.25 3.25 0 000 6.5H9M10 3.5l3 3-3 3",
  reference: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  remove: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  ripple: "M3 3v10M6 5l3 3-3 3M10.5 5l3 3-3 3",
  snap: "M3.5 2.5V9a4.5 4.5 0 009 0V2.5h-3V9a1.5 1.5 0 01-3 0V2.5zM3.5 5.5h3M9.5 5.5h3",
  speeds: "M2 12c3 0 3.5-8 6-8s3 8 6 8",
  start: "*M4 3.5v9M12.5 4L7 8l5.5 4z",
  stop: "*M4.5 4.5h7v7h-7z",
  timeline: "M2 3h12v10H2zM2 9h12M5 11h.1M8 11h.1",
  undo: "M3 6.5h6.5a3.25 3.25 0 010 6.5H7M6 3.5l-3 3 3 3",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are null or undefined are removed.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes A `title` becomes a tooltip.
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function svg(tag, { title, ...attributes } = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children, ...(title ? [svg("title", {}, String(title))] : []));
  return element;
}

/**
 * Unlike `replaceChildren`, it takes any number.
 * @param {Element} parent
 * @param {Iterable<Node>} children
 */
export function fill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** @param {Icon} name */
export function icon(name, kind = "") {
  const attributes = { class: `icon ${ICONS[name].startsWith("*") ? "filled" : ""} ${kind}`, viewBox: "0 0 16 16" };
  return svg("svg", { ...attributes, "aria-hidden": true }, svg("path", { d: ICONS[name].replace("*", "") }));
}

/**
 * @param {string} text
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(text, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {Icon} name
 * @param {string} title
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function iconButton(name, title, act, attributes = {}) {
  const element = button("", act, { title, "aria-label": title, ...attributes, class: `icon ${attributes.class ?? ""}` });
  element.append(icon(name));
  return element;
}

/**
 * The nearest element at or above an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 */
export function closest({ target }, selector) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
}

/**
 * The same for what is under the pointer now, as a click may have had its target drawn anew.
 * @param {{clientX: number, clientY: number}} pointer
 * @param {string} selector
 */
export function under({ clientX, clientY }, selector) {
  return /** @type {HTMLElement | null} */ (document.elementFromPoint(clientX, clientY)?.closest(selector) ?? null);
}

/** @param {number} number */
export function short(number, digits = 6) {
  return String(Number(number.toPrecision(digits)));
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
