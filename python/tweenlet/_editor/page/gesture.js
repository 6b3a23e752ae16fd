// Following the pointer from a press to its release.

import { showHint } from "./dialogs.js";
import { perform, send } from "./server.js";

/** @import {Call, Intents} from "./messages.js" */
/**
 * Where the pointer is, how far it has come, and the keys that are held.
 * @typedef {{clientX: number, clientY: number, dx: number, dy: number, shift: boolean, alt: boolean, ctrl: boolean}} Drag
 * @typedef {{move?: (drag: Drag) => void, end?: (drag: Drag) => void, click?: () => void, cancel?: () => void, hint?: string}} Handlers
 */

const SLOP = 3;

let isDragging = false;

export function isGestureUnderWay() {
  return isDragging;
}

/** @param {MouseEvent | KeyboardEvent} event */
export function hasCtrl(event) {
  return event.ctrlKey || event.metaKey;
}

/**
 * A press that stays where it is, is a click. Esc cancels a drag, and a change of modifier counts as a move.
 * @param {PointerEvent} press
 * @param {Handlers} handlers
 */
export function follow(press, { move, end, click, cancel, hint }) {
  const listening = new AbortController();
  /** @type {MouseEvent} */
  let pointer = press;

  /** @param {MouseEvent | KeyboardEvent} event */
  const dragAt = (event) => {
    const { clientX, clientY } = (pointer = event instanceof MouseEvent ? event : pointer);
    const keys = { shift: event.shiftKey, alt: event.altKey, ctrl: hasCtrl(event) };
    return { clientX, clientY, dx: clientX - press.clientX, dy: clientY - press.clientY, ...keys };
  };
  /** @param {MouseEvent | KeyboardEvent} event */
  const update = (event) => {
    const drag = dragAt(event);
    isDragging ||= Math.hypot(drag.dx, drag.dy) > SLOP;
    if (!isDragging) return;
    if (hint) showHint(`${hint} · Esc cancels`);
    move?.(drag);
  };
  /** @param {(wasDragging: boolean) => void} then */
  const finish = (then) => {
    const wasDragging = isDragging;
    isDragging = false;
    listening.abort();
    then(wasDragging);
  };
  const drop = () => finish((wasDragging) => wasDragging && cancel?.());
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    event.stopPropagation();
    event.preventDefault();
    if (event.key === "Escape") drop();
    else update(event);
  };

  /** @param {PointerEvent} event */
  const release = (event) => finish((wasDragging) => (wasDragging ? end?.(dragAt(event)) : click?.()));

  const options = { signal: listening.signal, capture: true };
  // A release can be missed, as when another window opens.
  addEventListener("pointermove", (event) => (event.buttons ? update(event) : drop()), options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", drop, options);
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
}

/**
 * A drag that is an edit: each move previews it, and the release makes it one step of undo.
 * @param {PointerEvent} press
 * @param {(drag: Drag) => Call} callFor
 * @param {{click?: () => void, done?: () => void, hint?: string}} more
 */
export function followEdit(press, callFor, { click, done, hint } = {}) {
  follow(press, {
    move: (drag) => perform(callFor(drag), "preview"),
    end: (drag) => (perform(callFor(drag)), done?.()),
    cancel: () => (send("cancel", {}), done?.()),
    click: () => (click?.(), done?.()),
    hint,
  });
}

/**
 * @template {keyof Intents} Intent
 * @param {Intent} intent
 * @param {Intents[Intent]} given
 * @returns {Call}
 */
export function call(intent, given) {
  return { intent, arguments: given };
}
