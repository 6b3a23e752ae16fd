// Drawing one track: its curves, which the core has sampled, and its keys.

import { axis, isInView, timeAt, xOf } from "./axis.js";
import { short, svg } from "./dom.js";
import { findingsOn } from "./findings.js";
import { itemsOfRow, selectedIds } from "./items.js";
import { floats, view } from "./store.js";

/** @import {Curve, Fan, Row} from "./messages.js" */
/** @typedef {{low: number, high: number}} Limits */
/** @typedef {{times: Float32Array, values: Float32Array}} Samples */

// A key's shape says how the value moves: towards it in a physics clip, and on from it in a timed one.
const ROUND = "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0";
const STEP = "m-4.5 -4.5h5l4.5 4.5l-4.5 4.5h-5z";
const SQUARE = "m-4.5 -4.5h9v9h-9z";
/** @type {Record<string, string | undefined>} */
const SHAPES = {
  linear: "m0 -5.5l5.5 5.5l-5.5 5.5l-5.5 -5.5z",
  discrete: STEP,
  hold: STEP,
  bounce_bottom: "m-5.5 -4h11l-5.5 9.5z",
  bounce_top: "m-5.5 4h11l-5.5 -9.5z",
};

/** @type {WeakMap<Curve, Samples>} */
const decoded = new WeakMap();

/** How a row's values lie in its height. */
export class Scale {
  /**
   * @param {Limits} limits
   * @param {number} height
   * @param {boolean} isGraph
   */
  constructor({ low, high }, height, isGraph) {
    this.low = low;
    this.high = high;
    this.height = height;
    this.isGraph = isGraph;
    this.top = isGraph ? 16 : 4;
    this.perPixel = (high - low) / (height - 2 * this.top);
  }

  /** @param {number} value */
  y(value) {
    return Math.round(Math.min(Math.max(this.top + (this.high - value) / this.perPixel, -1e4), 1e4) * 10) / 10;
  }

  /** @param {number} value */
  keyY(value) {
    return this.isGraph ? this.y(value) : Math.floor(this.height / 2) - 1;
  }
}

/**
 * @param {Row} row
 * @param {Fan | undefined} fan
 * @returns {Limits}
 */
export function limitsOf(row, fan) {
  const lists = [floats(row.values), row.handles.map(({ value }) => value), fan ? [fan.low, fan.high] : []];
  let [low, high] = [Infinity, -Infinity];
  for (const list of [...lists, ...row.curves.map((curve) => samplesOf(curve).values)]) {
    for (const value of list) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  const room = high - low > 1e-6 * Math.max(-low, high) ? 0 : Math.max(1, Math.abs(low) / 10);
  return { low: low - room, high: high + room };
}

/**
 * @param {string} id
 * @param {Row} row
 * @param {Scale} scale
 */
export function* graphParts(id, row, scale) {
  const fan = view.fans[id];
  for (const [index, curve] of [...(fan?.curves ?? []).entries()].reverse()) yield* curvePaths(row, samplesOf(curve), scale, index ? "fan" : "fan worst");
  for (const curve of row.faint) yield* curvePaths(row, samplesOf(curve), scale, "faint");
  for (const curve of row.curves) yield* curvePaths(row, samplesOf(curve), scale, "own");
  if (scale.isGraph) {
    if (view.settings.speeds && !row.levels.length) yield* speedPaths(row, scale);
    for (const value of [scale.high, scale.low]) {
      const text = row.levels.length ? (row.levels[value] ?? "") : short(value, 4);
      yield svg("text", { class: "limit", x: axis.width - 18, y: scale.y(value) + 4, "text-anchor": "end" }, text);
    }
  }
  const values = floats(row.values);
  yield* extraParts(id, row, scale, values);
  yield* handleParts(id, row, scale, values);
  yield* keyParts(id, row, scale, values);
  for (const { time, message } of findingsOn(row)) {
    yield svg("path", { class: "finding", d: `M${xOf(time) - 10} 1l4.5 8h-9z`, title: message });
  }
}

/** @param {Curve} curve */
function samplesOf(curve) {
  const samples = decoded.get(curve) ?? { times: floats(curve.times), values: floats(curve.values) };
  decoded.set(curve, samples);
  return samples;
}

/**
 * @param {Row} row
 * @param {Samples} samples
 * @param {Scale} scale
 * @param {string} kind
 */
function* curvePaths(row, { times, values }, scale, kind) {
  const [start, end, last] = [timeAt(0), timeAt(axis.width), times.length - 1];
  // Past its last key a track holds, unless that key jumps.
  const jumps = row.extras.some(({ index, jump }) => index === row.times.length - 1 && jump !== null);
  const holds = kind === "own" && !jumps && times[last] >= row.times[row.times.length - 1] - 1e-4;
  for (let component = 0; component < row.width; component++) {
    let [d, lastX, lastY] = ["", NaN, NaN];
    for (let index = 0; index <= last && !(times[index - 1] > end); index++) {
      if (times[index + 1] < start) continue;
      const [x, y] = [xOf(times[index]), scale.y(values[index * row.width + component])];
      if (index < last && x - lastX < 1 && Math.abs(y - lastY) < 1) continue;
      d += !d ? `M${x} ${y}` : row.levels.length ? `H${x}V${y}` : `L${x} ${y}`;
      [lastX, lastY] = [x, y];
    }
    if (d) yield svg("path", { class: `curve ${kind} series-${component % 4}`, d: holds && lastX < axis.width ? `${d}H${axis.width}` : d });
  }
}

/**
 * How fast the samples change, on a scale of its own with 0 in the middle.
 * @param {Row} row
 * @param {Scale} scale
 */
function* speedPaths(row, scale) {
  const all = row.curves.map(samplesOf).map(({ times, values }) => {
    // Samples that lie a tick apart are the two sides of a leap.
    const kept = [...times.keys()].filter((index) => times[index + 1] - times[index] > 1e-4);
    const rates = kept.flatMap((index) =>
      Array.from({ length: row.width }, (_, component) => {
        const at = index * row.width + component;
        return (values[at + row.width] - values[at]) / (times[index + 1] - times[index]);
      }),
    );
    return { times: Float32Array.from(kept, (index) => (times[index] + times[index + 1]) / 2), values: Float32Array.from(rates) };
  });
  const top = all.reduce((top, { values }) => values.reduce((most, each) => Math.max(most, Math.abs(each)), top), 0);
  for (const samples of top ? all : []) yield* curvePaths(row, samples, new Scale({ low: -top, high: top }, scale.height, true), "speed");
  yield svg("text", { class: "limit", x: axis.width - 18, y: scale.height / 2, "text-anchor": "end" }, `top speed ${short(top, 3)}/s`);
}

/**
 * Jumps, shifts and actions.
 * @param {string} id
 * @param {Row} row
 * @param {Scale} scale
 * @param {Float32Array} values
 */
function* extraParts(id, row, scale, values) {
  const tips = itemsOfRow(id).slice(row.times.length);
  for (const { index, jump, shift, action, stops } of row.extras) {
    const [x, y, floor] = [xOf(row.times[index]), scale.keyY(values[index]), scale.height - 4.5];
    if (jump !== null) {
      const [tip, tipX] = [/** @type {typeof tips[0]} */ (tips.shift()), xOf(jump)];
      const d = `M${tipX} ${floor}l${tipX < x ? 8 : -8} -3.5v7z`;
      yield svg("path", { class: "jump", d: `M${x} ${y}V${floor}H${tipX}` });
      yield svg("path", { class: selectedIds().has(tip.id) ? "tip selected" : "tip", d, "data-ref": tip.id, "data-time": jump });
    }
    if (shift) yield svg("path", { class: "shift", d: `M${x} ${y - 9}h${Math.abs(shift) * axis.scale}` });
    if (action !== null && !stops) yield svg("path", { class: "action", d: `M${x + 9} ${y - 9}l-4 6h3l-1 5l5 -7h-3l2 -4z`, title: action });
  }
}

/**
 * Those of the curves on either side of a selected key.
 * @param {string} id
 * @param {Row} row
 * @param {Scale} scale
 * @param {Float32Array} values
 */
function* handleParts(id, row, scale, values) {
  const [items, ids] = [itemsOfRow(id), selectedIds()];
  for (const [nth, { index, component, side, time, value }] of row.handles.entries()) {
    if (!(ids.has(items[index].id) || ids.has(items[index + 1].id)) || !isInView(time)) continue;
    const [key, x, y] = [index + Number(side === "arrive"), xOf(time), scale.y(value)];
    yield svg("path", { class: "arm", d: `M${xOf(row.times[key])} ${scale.y(values[key * row.width + component])}L${x} ${y}` });
    yield svg("circle", { class: "handle", cx: x, cy: y, r: 4, "data-handle": nth });
  }
}

/**
 * @param {string} id
 * @param {Row} row
 * @param {Scale} scale
 * @param {Float32Array} values
 */
function* keyParts(id, row, scale, values) {
  const [items, ids, dimmed] = [itemsOfRow(id), selectedIds(), new Set(row.dimmed)];
  const extras = new Map(row.extras.map((extra) => [extra.index, extra]));
  let [lastX, wasSelected] = [-Infinity, false];
  for (const [index, time] of row.times.entries()) {
    const [x, extra, isSelected] = [xOf(time), extras.get(index), ids.has(items[index].id)];
    // A crowd of keys would only be drawn over each other.
    if (!isInView(time) || (x - lastX < 3 && row.times.length > 100 && isSelected === wasSelected && !extra)) continue;
    [lastX, wasSelected] = [x, isSelected];
    const kinds = ["key", isSelected && "selected", dimmed.has(index) && "dimmed", extra?.stops && "stop"];
    for (let component = 0; component < (scale.isGraph ? row.width : 1); component++) {
      const value = values[index * row.width + component];
      const notes = [row.levels[value] ?? short(value), row.hows[index], extra?.action, dimmed.has(index) && "never reached"];
      yield svg("path", {
        class: kinds.filter(Boolean).join(" "),
        d: `M${x} ${scale.keyY(value)}${extra?.stops ? SQUARE : (SHAPES[row.hows[index]] ?? ROUND)}`,
        title: notes.filter(Boolean).join(" · "),
        "data-ref": items[index].id,
        "data-time": time,
        "data-component": component,
      });
    }
  }
}
