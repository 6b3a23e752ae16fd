// The timeline's axis of time, which is in seconds.

import { stepFor, ticksOf } from "../../_pipeline/view/draw.js";
import { byId, clamp, short } from "./dom.js";
import { touch, view } from "./store.js";

export const FRAME = 1 / 60;

// The room before time 0, in pixels.
const MARGIN = 18;
const ruler = byId("ruler");

export const axis = { start: 0, scale: 300, rowHeight: 26, width: 800 };

new ResizeObserver(() => {
  axis.width = ruler.clientWidth || axis.width;
  touch("axis");
}).observe(ruler);

/** @param {number} letters Of the longest name of a track. */
export function setHeadWidth(letters) {
  byId("timeline").style.setProperty("--head", `${clamp(190 + 7 * letters, 248, 400)}px`);
  axis.width = ruler.clientWidth || axis.width;
}

/** @param {number} time */
export function xOf(time) {
  return Math.round((MARGIN + (time - axis.start) * axis.scale) * 100) / 100;
}

/** @param {number} x */
export function timeAt(x) {
  return axis.start + (x - MARGIN) / axis.scale;
}

/** @param {{clientX: number}} pointer */
export function pointerX({ clientX }) {
  return clientX - ruler.getBoundingClientRect().left;
}

/** @param {number} time */
export function isInView(time, margin = 12) {
  return xOf(time) > -margin && xOf(time) < axis.width + margin;
}

export function countsSteps() {
  return view.strips.length ? view.strips.some((strip) => strip.kind === "physics") : view.settings.kind === "physics";
}

/** @param {number} time */
export function timeText(time) {
  return countsSteps() ? short(Math.round(time / FRAME), 9) : short(time, 5);
}

export function contentEnd() {
  return view.strips.reduce((end, strip) => Math.max(end, strip.end), 0);
}

/** The times that get a number on the ruler. */
export function gridTimes() {
  const least = 56 / axis.scale;
  const steps = [1, 2, 5, 10, 30].find((count) => count * FRAME >= least);
  const step = countsSteps() && steps ? steps * FRAME : stepFor(10 * least);
  return ticksOf({ start: Math.max(timeAt(-30), 0), end: timeAt(axis.width + 30) }, step);
}

/** @param {number} start */
export function panTo(start) {
  axis.start = Math.max(start, 0);
  touch("axis");
}

/**
 * @param {number} x What stays where it is.
 * @param {number} factor
 */
export function zoom(x, factor) {
  const time = timeAt(x);
  axis.scale = clamp(axis.scale * factor, 0.01, 60000);
  panTo(time - (x - MARGIN) / axis.scale);
}

/**
 * @param {number} start
 * @param {number} end
 */
export function fit(start, end) {
  axis.width = ruler.clientWidth || axis.width;
  axis.scale = clamp((axis.width - 2 * MARGIN - 60) / (end - start), 0.01, 3000);
  panTo(start && start - 20 / axis.scale);
}

/** @param {number} height */
export function setRowHeight(height) {
  axis.rowHeight = clamp(Math.round(height), 20, 64);
  touch("axis");
}

/**
 * The nearest of some times if it is within reach, or else the nearest frame.
 * @param {number} time
 * @param {boolean} isSuspended
 * @param {number[]} magnets
 */
export function snapped(time, isSuspended, magnets) {
  if (isSuspended || !view.settings.snap) return countsSteps() ? Math.round(time / FRAME) * FRAME : Number(time.toFixed(4));
  const nearest = magnets.reduce((best, each) => (Math.abs(each - time) < Math.abs(best - time) ? each : best), Infinity);
  return Math.abs(nearest - time) * axis.scale < 4 ? nearest : Math.round(time / FRAME) * FRAME;
}
