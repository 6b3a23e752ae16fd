// The strips and rows of the timeline. Only those on screen have elements.

import { axis, gridTimes, isInView, xOf } from "./axis.js";
import { askName } from "./dialogs.js";
import { byId, fill, html, iconButton, set, short, svg } from "./dom.js";
import { findings } from "./findings.js";
import { graphParts, limitsOf, Scale } from "./graph.js";
import { idOf, itemsOfRow, selectedIds } from "./items.js";
import { configure, send } from "./server.js";
import { floats, rows, touch, view, watch } from "./store.js";

/** @import {Limits} from "./graph.js" */
/** @import {Row, Strip} from "./messages.js" */
/**
 * A strip's id is its clip's name.
 * @typedef {{id: string, strip: Strip, row?: Row, top: number, height: number, isGraph: boolean}} Lane
 * @typedef {{element: HTMLElement, body: SVGElement, heads: SVGElement, drawnFrom: unknown[]}} Drawn
 */

const STRIP_HEIGHT = 24;
const GRAPH_ROWS = 5.5;

const [scroller, sheet] = [byId("lanes"), byId("sheet")];
/** @type {Map<string, Drawn>} */
const drawn = new Map();
/** @type {Map<string, Limits>} */
const heldLimits = new Map();
/** @type {WeakMap<Row, [unknown, Limits]>} */
const knownLimits = new WeakMap();

scroller.addEventListener("scroll", () => touch("axis"));
new ResizeObserver(() => touch("axis")).observe(scroller);
watch(["axis", "strips", "rows", "items", "settings", "fans", "findings"], drawLanes);
watch(["axis", "strips", "rows", "settings", "heads", "transport"], drawHeads);

export function lanes() {
  /** @type {Lane[]} */
  const all = [];
  let top = 0;
  for (const strip of view.strips) {
    all.push({ id: strip.clip, strip, top, height: STRIP_HEIGHT, isGraph: false });
    top += STRIP_HEIGHT;
    for (const id of strip.rows) {
      const isGraph = view.settings.graphs.includes(id);
      const height = Math.round(axis.rowHeight * (isGraph ? GRAPH_ROWS : 1));
      all.push({ id, strip, row: rows.get(id), top, height, isGraph });
      top += height;
    }
  }
  return all;
}

/**
 * @param {Lane} lane
 * @param {Row} row
 */
export function scaleOf({ id, height, isGraph }, row) {
  const [fan, known] = [view.fans[id], knownLimits.get(row)];
  const limits = known && known[0] === fan ? known[1] : limitsOf(row, fan);
  knownLimits.set(row, [fan, limits]);
  return new Scale(heldLimits.get(id) ?? limits, height, isGraph);
}

/**
 * Keeps a row's scale as it is, until the function that this returns is called.
 * @param {string} id
 * @param {Limits} limits
 */
export function holdScale(id, limits) {
  heldLimits.set(id, limits);
  return () => (heldLimits.delete(id), touch("axis"));
}

/**
 * @param {Strip} strip
 * @param {number} seconds
 */
export function askMark({ clip, kind }, seconds) {
  const choices = kind === "timed" ? ["Add a label", "Add a cue"] : ["Add the label"];
  askName(kind === "timed" ? "New label or cue" : "New label", choices, (value, choice) =>
    send(choice ? "add_cue" : "add_label", { clip, seconds, value }),
  );
}

function drawLanes() {
  const all = lanes();
  sheet.style.height = `${all.reduce((sum, lane) => sum + lane.height, 0) + axis.rowHeight}px`;
  const [top, bottom] = [scroller.scrollTop - 60, scroller.scrollTop + scroller.clientHeight + 60];
  const shown = new Map(all.filter((lane) => lane.top + lane.height > top && lane.top < bottom).map((lane) => [nameOf(lane), lane]));
  for (const [name, { element }] of drawn) {
    if (!shown.has(name)) element.remove(), drawn.delete(name);
  }
  const [times, ids] = [gridTimes(), selectedIds()];
  for (const [name, lane] of shown) {
    const own = drawn.get(name) ?? newLane(lane);
    drawn.set(name, own);
    Object.assign(own.element.style, { top: `${lane.top}px`, height: `${lane.height}px` });
    const { id, row, strip, height } = lane;
    const selection = (row ? itemsOfRow(id).map(({ id }) => id) : strip.marks.map(({ ref }) => idOf(ref))).map((each) => Number(ids.has(each)));
    const from = [row, JSON.stringify([strip.marks, strip.end, strip.title]), height, axis.start, axis.scale, axis.width, selection.join("")];
    const sources = [...from, view.fans[id], findings, view.settings.speeds, heldLimits.get(id)];
    if (sources.every((each, index) => each === own.drawnFrom[index])) continue;
    own.drawnFrom = sources;
    own.element.classList.toggle("graph", lane.isGraph);
    fill(own.body, [...backdrop(lane, times), ...(row ? graphParts(id, row, scaleOf(lane, row)) : markParts(strip)), own.heads]);
  }
}

/** @param {Lane} lane */
function nameOf({ id, row, strip, isGraph }) {
  return row ? `row ${isGraph} ${id}` : `strip ${strip.kind} ${strip.title} ${id}`;
}

/**
 * @param {Lane} lane
 * @returns {Drawn}
 */
function newLane(lane) {
  const { id, row } = lane;
  const [body, head] = [svg("svg"), row ? rowHead(lane, row) : stripHead(lane.strip)];
  const attributes = { class: row ? `lane row ${row.kind}` : "lane strip", "data-lane": id };
  const element = sheet.appendChild(html("div", attributes, html("div", { class: "head" }, ...head), body));
  return { element, body, heads: svg("g"), drawnFrom: [] };
}

/** @param {Strip} strip */
function stripHead(strip) {
  return [
    html("span", { class: "name", title: `Plays the ${strip.kind} clip ${strip.clip}` }, strip.title),
    html("output", {}, strip.kind),
    iconButton("label", "Add a label at the marker", () => askMark(strip, view.transport.marker)),
  ];
}

/**
 * @param {Lane} lane
 * @param {Row} row
 */
function rowHead({ id, isGraph }, { clip, track }) {
  const flip = () => configure({ graphs: isGraph ? view.settings.graphs.filter((each) => each !== id) : [...view.settings.graphs, id] });
  const name = html("span", { class: "name tail", title: track }, html("bdi", {}, track));
  name.addEventListener("dblclick", () =>
    askName("Rename the track", ["Rename"], (value) => send("rename", { ref: ["track", clip, track], value }), track),
  );
  return [
    iconButton(isGraph ? "open" : "closed", isGraph ? "Close the graph" : "Open as a graph", flip, { class: "fold" }),
    name,
    html("output"),
    iconButton("previous", "Previous key", () => send("go_to_key", { direction: -1, row: [clip, track] }), { class: "previous" }),
    iconButton("diamond", "Add or delete a key at the marker", () => send("toggle_key", { clip, track }), { class: "diamond" }),
    iconButton("next", "Next key", () => send("go_to_key", { direction: 1, row: [clip, track] }), { class: "next" }),
    iconButton("close", "Remove the track", () => send("delete", { refs: [["track", clip, track]] }), { class: "remove" }),
  ];
}

/**
 * @param {Lane} lane
 * @param {number[]} times
 */
function* backdrop({ strip, row, height }, times) {
  /** @param {number} time */
  const upright = (time) => `M${Math.round(xOf(time)) + 0.5} 0v${height}`;
  yield svg("path", { class: "tick", d: times.map(upright).join("") });
  const marks = strip.marks.filter(({ ref, time }) => row && ref[0] === "label" && isInView(time));
  yield svg("path", { class: "guide", d: marks.map(({ time }) => upright(time)).join("") });
  if (strip.kind === "timed") yield svg("rect", { class: "past-end", x: Math.max(xOf(strip.end), 0), width: axis.width, height });
}

/** @param {Strip} strip */
function* markParts({ marks }) {
  const shown = marks.filter(({ time }) => isInView(time, 200)).sort((first, second) => first.time - second.time);
  for (const [index, { ref, name, time }] of shown.entries()) {
    const [id, x, isCue] = [idOf(ref), xOf(time), ref[0] === "cue"];
    const room = Math.floor((xOf(shown[index + 1]?.time ?? Infinity) - x - 14) / 6.2);
    yield svg(
      "g",
      { class: `mark ${ref[0]} ${selectedIds().has(id) ? "selected" : ""}`, "data-ref": id, "data-time": time, title: name },
      svg("path", { d: isCue ? `M${x - 5} 7h10l-5 11z` : `M${x - 1} 4h9l-3 4.5l3 4.5h-7v10h-2z` }),
      svg("text", { x: x + 11, y: 16 }, name.length > room ? name.slice(0, Math.max(room - 1, 0)) + "…".repeat(Number(room > 1)) : name),
    );
  }
}

function drawHeads() {
  for (const lane of lanes()) {
    const [own, head, row] = [drawn.get(nameOf(lane)), view.heads[lane.id], lane.row];
    if (!own || !head || !row) continue;
    const [output, diamond] = ["output", ".diamond"].map((selector) => /** @type {Element} */ (own.element.querySelector(selector)));
    output.textContent = head.values.map((value) => (typeof value === "number" ? short(value, row.width > 1 ? 3 : 5) : value)).join(", ");
    set(output, { title: head.values.join(", ") });
    set(diamond, { "data-diamond": row.times.some((time) => Math.abs(time - view.transport.marker) < 7e-6) ? "key" : "track" });
    own.heads.replaceChildren();
    if (!view.transport.is_playing) continue;
    own.heads.append(svg("path", { class: "playhead", d: `M${xOf(head.time)} 0v${lane.height}` }));
    if (head.arrived !== null && head.arrived < row.times.length) {
      const cy = scaleOf(lane, row).keyY(floats(row.values)[head.arrived * row.width]);
      own.heads.append(svg("circle", { class: "arrived", cx: xOf(row.times[head.arrived]), cy, r: 8 }));
    }
  }
}
