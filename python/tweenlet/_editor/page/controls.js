// A control for each kind of field.

import { latestNotice, showNotice } from "./dialogs.js";
import { button, html, iconButton, set, short, svg } from "./dom.js";
import { followEdit } from "./gesture.js";
import { perform, send } from "./server.js";
import { floats, touch, view } from "./store.js";

/** @import {Field} from "./messages.js" */
/** @typedef {{element: HTMLElement, show: (field: Field) => void}} Control */
/**
 * @typedef {object} Kit What a maker is given.
 * @property {Field} field As it is now.
 * @property {string} id
 * @property {HTMLLabelElement} label
 * @property {(value: Field["value"]) => NonNullable<Field["call"]>} callWith
 */

const DIAMONDS = { none: "Not animated. Click to make a key", track: "Animated. Click to make a key here", key: "A key is here. Click to delete it" };

/** @type {Record<Field["kind"], (kit: Kit) => {parts: Element[], show: () => void}>} */
const MAKERS = { number: typed, text: typed, switch: checkbox, choice, color, easing, slider, button: action, note };

/**
 * @param {Field} field
 * @param {string} id
 * @returns {Control}
 */
export function controlFor(field, id) {
  const label = html("label", { for: id, class: "tail", title: field.label }, html("bdi", {}, field.label));
  /** @type {Kit} */
  const kit = { field, id, label, callWith: (value) => ({ intent: kit.field.call?.intent ?? "", arguments: { ...kit.field.call?.arguments, value } }) };
  const { parts, show } = MAKERS[field.kind](kit);
  const isLong = field.label.length > 8 && field.kind !== "button";
  const kinds = `field ${field.kind} ${isLong ? "long" : field.is_half ? "half" : ""}`;
  const element = html("div", { class: kinds, "data-field": field.label }, ...(field.label && field.kind !== "button" ? [label] : []), ...parts);
  const diamond = field.diamond && iconButton("diamond", "", () => send("toggle_property", { names: field.properties }), { class: "diamond" });
  if (diamond) element.append(diamond);
  return {
    element,
    show(now) {
      kit.field = now;
      element.title = now.hint;
      if (diamond && now.diamond) set(diamond, { "data-diamond": now.diamond, title: DIAMONDS[now.diamond], "aria-label": `${now.label}: ${DIAMONDS[now.diamond]}` });
      show();
    },
  };
}

/**
 * A number can also be dragged by its label, and stepped with the arrow keys.
 * @param {Kit} kit
 */
function typed(kit) {
  const isNumber = kit.field.kind === "number";
  const list = html("datalist", { id: `${kit.id} list` }, ...kit.field.options.map((value) => html("option", { value })));
  const input = html("input", { id: kit.id, type: "text", autocomplete: "off", spellcheck: false, list: kit.field.options.length ? list.id : null });
  let isTyping = false;
  // Values that differ have nothing to step from.
  const isMixed = () => input.placeholder === "mixed" && !input.value;
  const stepped = (/** @type {number} */ from, /** @type {number} */ steps) => Number((from + steps * kit.field.step).toPrecision(7));
  const show = () => {
    const { value, blank } = kit.field;
    const text = typeof value === "number" ? short(value) : String(value ?? "");
    input.placeholder = blank ?? (value === null ? "mixed" : "");
    if (isTyping || input.value === text) return;
    input.value = text;
    if (document.activeElement === input) input.select();
  };
  input.addEventListener("input", () => (isTyping = true));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => ((isTyping = false), touch("transport")));
  input.addEventListener("change", () => {
    const text = input.value.trim();
    if (!isTyping) return;
    isTyping = false;
    if (!text && kit.field.blank) perform(kit.callWith(null));
    else if (!isNumber) perform(kit.callWith(text));
    else if (text && Math.abs(Number(text)) < 1e30) perform(kit.callWith(Number(text)));
    else showNotice({ text: `${kit.field.label} must be a number such as -1.5, of at most 30 digits, got “${text}”`, is_error: true });
    touch("transport");
  });
  input.addEventListener("keydown", (event) => {
    const steps = isNumber && !isMixed() && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") (isTyping = false), show();
    if (event.key === "Escape" || event.key === "Enter") input.blur();
    if (!steps) return;
    event.preventDefault();
    isTyping = false;
    perform(kit.callWith(stepped(Number(input.value) || 0, steps * (event.shiftKey ? 10 : 1))));
  });
  kit.label.addEventListener("pointerdown", (press) => {
    if (!isNumber || isMixed() || press.button !== 0) return;
    const from = Number(kit.field.value ?? 0);
    followEdit(press, ({ dx, shift }) => kit.callWith(stepped(from, Math.round(dx) * (shift ? 10 : 1))), { hint: "Shift takes larger steps" });
  });
  return { parts: [input, list], show };
}

/** @param {Kit} kit */
function checkbox(kit) {
  const input = html("input", { id: kit.id, type: "checkbox" });
  input.addEventListener("change", () => perform(kit.callWith(input.checked)));
  return { parts: [input], show: () => Object.assign(input, { checked: Boolean(kit.field.value), indeterminate: kit.field.value === null }) };
}

/** @param {Kit} kit */
function choice(kit) {
  const select = html("select", { id: kit.id });
  // What it has now, if that is not on offer.
  const other = html("option", { value: "other", disabled: "" });
  const blank = html("option", { value: "blank" });
  select.append(other, blank, ...kit.field.options.map((text, value) => html("option", { value }, text)));
  select.addEventListener("change", () => perform(kit.callWith(kit.field.options[Number(select.value)] ?? null)));
  const show = () => {
    const { value, options, blank: word } = kit.field;
    const [index, isMixed] = [options.indexOf(String(value)), value === null && (word === null || word === "mixed")];
    Object.assign(blank, { hidden: word === null, textContent: word === "mixed" ? "nothing" : word });
    Object.assign(other, { hidden: !isMixed && (value === null || index >= 0), textContent: isMixed ? "mixed" : value });
    select.value = !other.hidden ? "other" : value === null ? "blank" : String(index);
  };
  return { parts: [select], show };
}

/** @param {Kit} kit */
function color(kit) {
  const input = html("input", { id: kit.id, type: "color" });
  input.addEventListener("input", () => perform(kit.callWith(input.value), "preview"));
  input.addEventListener("change", () => perform(kit.callWith(input.value)));
  input.addEventListener("blur", () => view.transport.is_pending && send("cancel", {}));
  return { parts: [input], show: () => view.transport.is_pending || (input.value = String(kit.field.value ?? "#808080")) };
}

/** @param {Kit} kit */
function easing(kit) {
  const buttons = view.easings.map(({ name, shares }) => {
    const values = floats(shares);
    const points = [...values].map((share, index) => `${index / (values.length - 1)},${1 - share}`).join(" ");
    const element = button("", () => perform(kit.callWith(name)), { title: name, "aria-label": name });
    element.append(svg("svg", { viewBox: "-0.12 -0.4 1.24 1.8", preserveAspectRatio: "none" }, svg("polyline", { points })));
    return element;
  });
  const show = () => buttons.forEach((each) => set(each, { "aria-pressed": each.title === kit.field.value }));
  return { parts: [html("div", { class: "easings" }, ...buttons)], show };
}

/**
 * It tries its change out, until that is applied.
 * @param {Kit} kit
 */
function slider(kit) {
  const { options: [min, max], step, value } = kit.field;
  const [input, report] = [html("input", { id: kit.id, type: "range", min, max, step, value }), html("div")];
  const apply = button("Apply", () => perform(kit.callWith(input.valueAsNumber)), { class: "primary" });
  const verdict = html("div", {}, report, apply, button("Cancel", () => send("cancel", {})));
  let isTrying = false;
  input.addEventListener("input", () => ((isTrying = true), perform(kit.callWith(input.valueAsNumber), "preview")));
  const show = () => {
    if (!verdict.hidden && !view.transport.is_pending) [isTrying, input.value] = [false, String(value)];
    verdict.hidden = !(isTrying && view.transport.is_pending);
    if (latestNotice) report.textContent = latestNotice.text;
  };
  verdict.hidden = true;
  return { parts: [input, verdict], show };
}

/** @param {Kit} kit */
function action(kit) {
  return { parts: [button(kit.field.label, () => kit.field.call && perform(kit.field.call), { id: kit.id })], show() {} };
}

/** @param {Kit} kit */
function note(kit) {
  const paragraph = html("p");
  return { parts: [paragraph], show: () => (paragraph.textContent = String(kit.field.value)) };
}
