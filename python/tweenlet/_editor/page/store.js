// What the server has last said, and who draws it.

/** @import {Row, View} from "./messages.js" */
/** @typedef {keyof View | "rows" | "reveal" | "axis" | "camera" | "pictures" | "findings"} Topic */

export const view = /** @type {View} */ ({});
/** @type {Map<string, Row>} */
export const rows = new Map();

/** @type {Array<{topics: Topic[], draw: () => void}>} */
const watchers = [];
/** @type {Set<Topic>} */
const touched = new Set();
/** @type {Set<unknown>} */
const work = new Set();

/**
 * Calls `draw` in the next frame after any of the topics has changed.
 * @param {Topic[]} topics
 * @param {() => void} draw
 */
export function watch(topics, draw) {
  watchers.push({ topics, draw });
}

/** @param {...Topic} topics */
export function touch(...topics) {
  if (!topics.length) return;
  if (!touched.size) requestAnimationFrame(drawTouched);
  for (const topic of topics) touched.add(topic);
  setBusy(touched, true);
}

/**
 * @param {unknown} job
 * @param {boolean} isBusy
 */
export function setBusy(job, isBusy) {
  work[isBusy ? "add" : "delete"](job);
  document.body.ariaBusy = String(work.size > 0);
}

/** @param {string} text 32-bit floats in base 64. */
export function floats(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Float32Array(bytes.buffer);
}

function drawTouched() {
  const topics = new Set(touched);
  touched.clear();
  for (const watcher of view.project ? watchers : []) {
    if (watcher.topics.some((topic) => topics.has(topic))) watcher.draw();
  }
  setBusy(touched, touched.size > 0);
}
