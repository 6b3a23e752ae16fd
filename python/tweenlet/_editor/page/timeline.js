// What the pointer does in the timeline's rows, and how they are framed.

import { axis, contentEnd, fit, isInView, panTo, pointerX, setHeadWidth, setRowHeight, snapped, timeAt, zoom } from "./axis.js";
import { askName, showHint } from "./dialogs.js";
import { byId, clamp, closest, html, iconButton, under } from "./dom.js";
import { call, follow, followEdit, hasCtrl, isGestureUnderWay } from "./gesture.js";
import { allItems, itemsOfRow, magnets, pressItems, select, selectedIds, selectedSpan } from "./items.js";
import { askMark, holdScale, lanes, scaleOf } from "./lanes.js";
import { send } from "./server.js";
import { floats, rows, view, watch } from "./store.js";
import { toggle } from "./toggles.js";

/** @import {Drag} from "./gesture.js" */
/** @import {Lane} from "./lanes.js" */
/** @import {Item, Row} from "./messages.js" */

const [timeline, scroller, sheet, box] = ["timeline", "lanes", "sheet", "box"].map(byId);
const heights = html("input", { id: "row-height", type: "range", min: 20, max: 64, title: "Row height (Alt+wheel)", "aria-label": "Row height" });
/** @type {string | undefined} */
let framed;
let followed = 0;

byId("timeline-tools").append(
  toggle("snap", "Snap to frames, keys and labels; Shift suspends it (S)"),
  toggle("ripple", "Ripple: a drag takes along all that is later"),
  toggle("speeds", "Draw the speed in graphs"),
  iconButton("fit", "Fit the selection, or else all (F)", fitTimeline, { id: "fit-timeline" }),
  heights,
);
heights.addEventListener("input", () => setRowHeight(heights.valueAsNumber));
watch(["axis"], () => (heights.valueAsNumber = axis.rowHeight));

watch(["project", "strips", "tree"], () => {
  const { subject } = view.project;
  setHeadWidth(Math.max(0, ...[...rows.values()].map(({ track }) => track.length)));
  if (framed !== (framed = JSON.stringify(subject))) fit(0, Math.max(contentEnd(), 1.5));
  const text = view.strips.some((strip) => strip.rows.length) ? "" : adviceFor(subject?.[0]);
  byId("timeline-message").replaceChildren(...(text ? [html("p", {}, text)] : []));
});

watch(["reveal"], () => {
  const ids = selectedIds();
  const first = allItems().find(({ id }) => ids.has(id));
  const lane = lanes().find(({ id }) => id === first?.lane);
  if (!isInView(first?.time ?? view.transport.marker, -10)) centreOn(first?.time ?? view.transport.marker);
  if (lane) scroller.scrollTop = clamp(scroller.scrollTop, lane.top + lane.height - scroller.clientHeight, lane.top);
});

timeline.addEventListener(
  "wheel",
  (event) => {
    if (pointerX(event) < 0 && !event.altKey) return;
    event.preventDefault();
    const unit = event.deltaMode ? 30 : 1;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.altKey) setRowHeight(axis.rowHeight - Math.sign(down) * 3);
    else if (event.shiftKey || Math.abs(across) > Math.abs(down)) panTo(axis.start + (across || down) / axis.scale);
    else zoom(pointerX(event), Math.exp(-down / 500));
  },
  { passive: false },
);

timeline.addEventListener("pointerdown", (press) => {
  if (press.button === 1) return pan(press);
  if (press.button !== 0 || !closest(press, "#sheet") || pointerX(press) < 0) return;
  const [lane, item, handle] = [laneAt(press), closest(press, "[data-ref]"), closest(press, ".handle")];
  if (lane?.row && handle) dragHandle(press, lane, lane.row, Number(handle.dataset.handle));
  else if (lane && item) pressItem(press, lane, item);
  else if (lane?.row && hasCtrl(press)) send("point_jumps", { seconds: timeUnder(press) });
  else selectBox(press);
});

timeline.addEventListener("contextmenu", (event) => {
  const [lane, item] = [laneAt(event), under(event, "[data-ref]")];
  event.preventDefault();
  if (item) send("discard", { item: refOf(item) });
  else if (lane) addAt(event, lane);
});

sheet.addEventListener("dblclick", (event) => {
  const [lane, item] = [laneAt(event), under(event, "[data-ref]")];
  const mark = lane?.strip.marks.find(({ ref }) => JSON.stringify(ref) === item?.dataset.ref);
  if (mark) askName(`Rename the ${mark.ref[0]}`, ["Rename"], (value) => send("rename", { ref: mark.ref, value }), mark.name);
  else if (lane && !item && !under(event, ".handle")) addAt(event, lane);
});

sheet.addEventListener("pointermove", (event) => isGestureUnderWay() || showHint(hintAt(event)));

byId("splitter").addEventListener("pointerdown", (press) => {
  const height = timeline.clientHeight;
  follow(press, { move: ({ dy }) => document.body.style.setProperty("--timeline", `${clamp(height - dy, 90, innerHeight - 180)}px`) });
});

watch(["transport"], () => {
  const { marker } = view.transport;
  if (followed !== (followed = marker) && !isGestureUnderWay() && !isInView(marker, 0)) centreOn(marker);
});

/** @param {number} time */
function centreOn(time) {
  panTo(time - axis.width / axis.scale / 2);
}

export function fitTimeline() {
  const [start, end] = selectedSpan() ?? [0, contentEnd() || 1.5];
  fit(Math.max(start, 0), end);
}

/** @param {string | undefined} subject */
function adviceFor(subject) {
  if (subject === "clip") return "This clip has no tracks. Name one in the panel on the right.";
  if (!subject) return "Tracks and keys will be here, once there is a node to animate.";
  if (!view.tree.some((row) => row.is_selected)) return "Select a node to animate it.";
  return "To animate this node, click a time on the ruler, and then move the node or change a property. A property's diamond makes a key too.";
}

/** @param {MouseEvent} event */
function hintAt(event) {
  const [lane, kind] = [laneAt(event), JSON.parse(closest(event, "[data-ref]")?.dataset.ref ?? "[]")[0]];
  if (pointerX(event) < 0) return "The wheel scrolls here · A double click renames a track";
  if (closest(event, ".handle")) return "Drag to shape the curve";
  if (kind) {
    const more = { key: "Right click deletes it, or its action", jump: "Right click removes the jump" }[String(kind)];
    const shared = "Drag moves · Shift+click adds · Ctrl+click toggles · Alt+drag copies · Ctrl+drag ripples";
    return `${shared} · ${more ?? "Double click renames · Right click deletes"}`;
  }
  const adds = lane && `Right click adds a ${lane.row ? "key" : "label"}`;
  const points = lane?.row && lane.strip.kind === "physics" && view.items.length && "Ctrl+click points the selected keys' jumps here";
  return ["Drag selects a box", "Shift adds", adds, points, "The wheel zooms", "The middle button pans"].filter(Boolean).join(" · ");
}

/** @param {{clientY: number}} pointer */
function sheetY({ clientY }) {
  return clientY - sheet.getBoundingClientRect().top;
}

/** @param {MouseEvent} event */
function laneAt(event) {
  const y = under(event, "#sheet") && pointerX(event) >= 0 ? sheetY(event) : -1;
  return lanes().find(({ top, height }) => y >= top && y < top + height);
}

/** @param {MouseEvent} event */
function timeUnder(event) {
  return Math.max(snapped(timeAt(pointerX(event)), event.shiftKey, magnets()), 0);
}

/**
 * @param {HTMLElement} element
 * @returns {Item}
 */
function refOf(element) {
  return JSON.parse(element.dataset.ref ?? "");
}

/**
 * @param {MouseEvent} event
 * @param {Lane} lane
 */
function addAt(event, { row, strip }) {
  if (row) send("add_key", { clip: row.clip, track: row.track, seconds: timeUnder(event) });
  else askMark(strip, timeUnder(event));
}

/** @param {PointerEvent} press */
function pan(press) {
  const [start, top] = [axis.start, scroller.scrollTop];
  press.preventDefault();
  follow(press, { move: ({ dx, dy }) => (panTo(start - dx / axis.scale), (scroller.scrollTop = top - dy)) });
}

/**
 * A change of value for a drag of so many pixels, with no more digits than a pixel is worth.
 * @param {number} pixels
 * @param {number} perPixel
 */
function valueFor(pixels, perPixel) {
  return Number((pixels * perPixel).toFixed(clamp(-Math.floor(Math.log10(perPixel)), 0, 20)));
}

/**
 * @param {PointerEvent} press
 * @param {Lane} lane
 * @param {HTMLElement} element
 */
function pressItem(press, lane, element) {
  const [ref, time, row] = [refOf(element), Number(element.dataset.time), lane.row];
  if (!row || !lane.isGraph || ref[0] !== "key" || row.levels.length || row.kind === "rotation") return pressItems(press, [ref], time);
  const [scale, component] = [scaleOf(lane, row), Number(element.dataset.component)];
  /** @param {Drag} drag */
  const lift = ({ dy }) => ({ clip: row.clip, track: row.track, component, by: Math.abs(dy) < 3 ? 0 : valueFor(-dy, scale.perPixel) });
  pressItems(press, [ref], time, { lift, done: holdScale(lane.id, scale) });
}

/**
 * @param {PointerEvent} press
 * @param {Lane} lane
 * @param {Row} row
 * @param {number} nth
 */
function dragHandle(press, lane, row, nth) {
  const [{ index, component, side, time, value }, scale] = [row.handles[nth], scaleOf(lane, row)];
  const [[start, end], { revision }] = [row.times.slice(index), view];
  /** @param {Drag} drag */
  const callFor = ({ dx, dy }) => {
    const place = { share: (time + dx / axis.scale - start) / (end - start), value: value + valueFor(-dy, scale.perPixel) };
    return { ...call("set_handle", { key: ["key", row.clip, row.track, index], side, component, ...place }), revision };
  };
  followEdit(press, callFor, { done: holdScale(lane.id, scale), hint: "The handle stays between its keys" });
}

/** @param {PointerEvent} press */
function selectBox(press) {
  const [before, fromX, fromY] = [view.items, pointerX(press), sheetY(press)];
  const kept = press.shiftKey ? before : [];
  /** @param {Drag} drag */
  const move = (drag) => {
    const [left, right] = [fromX, pointerX(drag)].sort((first, second) => first - second);
    const [top, bottom] = [fromY, sheetY(drag)].sort((first, second) => first - second);
    const edges = { left, top: top - scroller.scrollTop, width: right - left, height: bottom - top };
    for (const [name, pixels] of Object.entries(edges)) box.style.setProperty(name, `${pixels}px`);
    box.hidden = false;
    const inside = lanes().flatMap((lane) => itemsWithin(lane, top - lane.top, bottom - lane.top));
    select(inside.filter(({ time }) => time >= timeAt(left - 3) && time <= timeAt(right + 3)), kept);
  };
  const hide = () => (box.hidden = true);
  follow(press, { move, end: hide, click: () => select([], kept), cancel: () => (hide(), select([], before)) });
}

/**
 * In a graph, a key must itself lie between the two heights. Elsewhere it is enough to touch the row.
 * @param {Lane} lane
 * @param {number} top
 * @param {number} bottom
 */
function itemsWithin(lane, top, bottom) {
  const { id, row, height } = lane;
  if (bottom < 3 || top > height - 3) return [];
  if (!row) return allItems().filter((item) => item.lane === id && ["label", "cue"].includes(item.ref[0]));
  if (!lane.isGraph) return itemsOfRow(id);
  const [scale, values] = [scaleOf(lane, row), floats(row.values)];
  return itemsOfRow(id).filter(({ ref }, index) => {
    const ys = ref[0] === "key" ? [...values.subarray(index * row.width, (index + 1) * row.width)].map((value) => scale.y(value)) : [height - 4];
    return ys.some((y) => y >= top - 3 && y <= bottom + 3);
  });
}
