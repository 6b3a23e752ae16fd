// The keys, jumps, labels and cues of the timeline, on screen or not, and selecting and dragging them.

import { axis, snapped } from "./axis.js";
import { call, followEdit, hasCtrl } from "./gesture.js";
import { perform, send } from "./server.js";
import { rows, view } from "./store.js";

/** @import {Drag} from "./gesture.js" */
/** @import {Item, Lift, Row} from "./messages.js" */
/** @typedef {{ref: Item, id: string, time: number, lane: string}} Placed */

/** @type {WeakMap<Row, Placed[]>} */
const itemsOfRows = new WeakMap();
/** @type {WeakMap<Item[], Set<string>>} */
const selections = new WeakMap();

/** @param {Item} ref */
export function idOf(ref) {
  return JSON.stringify(ref);
}

export function selectedIds() {
  const ids = selections.get(view.items) ?? new Set(view.items.map(idOf));
  selections.set(view.items, ids);
  return ids;
}

/**
 * The keys in order, and then the tips of the jumps.
 * @param {string} lane
 */
export function itemsOfRow(lane) {
  const row = rows.get(lane);
  if (!row) return [];
  const items = itemsOfRows.get(row) ?? [
    ...row.times.map((time, index) => placed(["key", row.clip, row.track, index], time, lane)),
    ...row.extras.flatMap(({ index, jump }) => (jump === null ? [] : [placed(["jump", row.clip, row.track, index], jump, lane)])),
  ];
  itemsOfRows.set(row, items);
  return items;
}

export function allItems() {
  return view.strips.flatMap((strip) => [
    ...strip.marks.map(({ ref, time }) => placed(ref, time, strip.clip)),
    ...strip.rows.flatMap(itemsOfRow),
  ]);
}

/**
 * The first and the last selected time, if they differ.
 * @returns {[number, number] | null}
 */
export function selectedSpan() {
  const ids = selectedIds();
  let [first, last] = [Infinity, -Infinity];
  for (const { id, time } of ids.size > 1 ? allItems() : []) {
    if (ids.has(id)) [first, last] = [Math.min(first, time), Math.max(last, time)];
  }
  return last - first > 1e-6 ? [first, last] : null;
}

/** The times that a drag snaps to. */
export function magnets(but = new Set()) {
  return [...new Set(allItems().flatMap(({ id, time }) => (but.has(id) ? [] : [time])))];
}

/**
 * @param {Placed[]} items
 * @param {Item[]} beside Those that stay selected.
 */
export function select(items, beside = []) {
  send("select", { items: [...beside, ...items.map(({ ref }) => ref)] });
}

/**
 * A press on one item, or on all that share a time.
 * @param {PointerEvent} press
 * @param {Item[]} refs
 * @param {number} time
 * @param {{lift?: (drag: Drag) => Lift, done?: () => void}} graph How a drag up or down changes values.
 */
export function pressItems(press, refs, time, { lift, done } = {}) {
  const [before, ids, own, { revision }] = [view.items, selectedIds(), new Set(refs.map(idOf)), view];
  const isSelected = [...own].every((id) => ids.has(id));
  const adds = press.shiftKey || hasCtrl(press);
  const items = isSelected ? before : adds ? [...before, ...refs] : refs;
  const marker = refs[0][0] === "key" && !adds ? time : null;
  if (!isSelected) send("select", { items, marker });
  const others = magnets(new Set(press.altKey ? [] : items.map(idOf)));

  /** @param {Drag} drag */
  const callFor = (drag) => {
    const seconds = Math.abs(drag.dx) < 3 ? 0 : snapped(time + drag.dx / axis.scale, drag.shift, others) - time;
    const ripple = drag.ctrl !== view.settings.ripple;
    return call("drag", { seconds, grabbed: time, copy: drag.alt, ripple, lift: lift?.(drag) ?? null });
  };
  const click = () => {
    if (isSelected && hasCtrl(press)) perform({ ...call("select", { items: before.filter((ref) => !own.has(idOf(ref))) }), revision });
    else if (isSelected && !adds) perform({ ...call("select", { items: refs, marker }), revision });
  };
  const hint = `Alt moves a copy · Ctrl ${view.settings.ripple ? "leaves" : "takes along"} all that is later · Shift suspends snapping`;
  followEdit(press, callFor, { click, done, hint });
}

/**
 * @param {Item} ref
 * @param {number} time
 * @param {string} lane
 * @returns {Placed}
 */
function placed(ref, time, lane) {
  return { ref, id: idOf(ref), time, lane };
}
