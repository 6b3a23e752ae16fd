// The selected nodes' handles and motion paths. A handle sets properties, as the panel does.

import { boundsOf, cameraMatrix, cornersOf, worldAt } from "./camera.js";
import { byId, fill, svg } from "./dom.js";
import { call, followEdit } from "./gesture.js";
import { floats, view, watch } from "./store.js";

/** @import {Drag} from "./gesture.js" */
/** @import {Frame, NodeRef} from "./messages.js" */
/** @typedef {(frame: Frame, drag: Drag, isFree: boolean) => Record<string, number>} Change */

const DEGREE = Math.PI / 180;

watch(["scene", "camera"], () => fill(byId("overlay"), view.scene.frames.flatMap((frame) => [...pathParts(frame), ...frameParts(frame)])));

/**
 * @param {NodeRef} node
 * @param {NodeRef} top
 */
export function isAtOrBelow(node, top) {
  return top[2].every((index, depth) => node[2][depth] === index);
}

/**
 * @param {PointerEvent} press
 * @param {string} grip
 * @param {{nodes?: NodeRef[], click?: () => void}} options `nodes` are those that the press has selected, if it has.
 */
export function dragHandle(press, grip, { nodes, click } = {}) {
  const from = worldAt(press);
  const change = grip === "move" ? moving(from) : grip === "turn" ? turning(from) : scaling(from, grip);
  /** @type {Frame[]} */
  let frames = [];
  /** @param {Drag} drag */
  const callFor = (drag) => {
    // The frames of nodes that have just been selected may still be on their way.
    const isReady = !nodes || JSON.stringify(view.scene.frames.map(({ node }) => node)) === JSON.stringify(nodes);
    if (!frames.length && isReady) frames = view.scene.frames;
    const tops = frames.filter(({ node }) => !frames.some((other) => other.node !== node && isAtOrBelow(node, other.node)));
    const isFree = drag.shift || !view.settings.snap;
    return call("set_properties", { changes: tops.map((frame) => [frame.node, finite(change(frame, drag, isFree))]) });
  };
  followEdit(press, callFor, { click, hint: `Shift suspends snapping${grip === "move" ? " · Alt keeps to one axis" : ""}` });
}

/**
 * Without those that are to stay as they are, and those of a node that has no size and so no inverse.
 * @param {Record<string, number>} values
 */
function finite(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => Number.isFinite(value)));
}

/**
 * @param {number[]} matrix
 * @param {DOMPoint} point
 */
function within(matrix, point) {
  return new DOMMatrix(matrix).inverse().transformPoint(point);
}

/**
 * @param {DOMPoint} from
 * @returns {Change}
 */
function moving(from) {
  return ({ parent, values }, drag, isFree) => {
    const [start, end] = [from, worldAt(drag)].map((point) => within(parent, point));
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const [x, y] = [values.x + dx, values.y + dy].map((each) => Number(each.toFixed(isFree ? 2 : 0)));
    const isAcross = Math.abs(dx) > Math.abs(dy);
    return { x: drag.alt && !isAcross ? NaN : x, y: drag.alt && isAcross ? NaN : y };
  };
}

/**
 * It adds up the pointer's turning, so that one can go round more than once.
 * @param {DOMPoint} from
 * @returns {Change}
 */
function turning(from) {
  const turns = new Map();
  return (frame, drag, isFree) => {
    const { parent, values } = frame;
    const [start, end] = [from, worldAt(drag)].map((point) => within(parent, point)).map(({ x, y }) => Math.atan2(y - values.y, x - values.x));
    const before = turns.get(frame) ?? 0;
    const turn = end - start + 2 * Math.PI * Math.round((before - end + start) / (2 * Math.PI));
    turns.set(frame, turn);
    const angle = values.rotation + turn;
    return { rotation: Number((isFree ? angle : Math.round(angle / (5 * DEGREE)) * 5 * DEGREE).toFixed(4)) };
  };
}

/**
 * @param {DOMPoint} from
 * @param {string} axes
 * @returns {Change}
 */
function scaling(from, axes) {
  return ({ matrix, values }, drag, isFree) => {
    const [start, end] = [from, worldAt(drag)]
      .map((point) => within(matrix, point))
      .map(({ x, y }) => [axes.includes("x") ? x - values["pivot.x"] : 0, axes.includes("y") ? y - values["pivot.y"] : 0]);
    const factor = (start[0] * end[0] + start[1] * end[1]) / (start[0] ** 2 + start[1] ** 2);
    return Object.fromEntries([...axes].map((axis) => [`scale.${axis}`, Number((values[`scale.${axis}`] * factor).toFixed(isFree ? 4 : 2))]));
  };
}

/**
 * A node's own box, or else that of all below it.
 * @param {Frame} frame
 */
function boxOf({ node, matrix, box }) {
  const below = box ? [] : view.scene.shapes.filter((shape) => shape.node && isAtOrBelow(shape.node, node));
  return box ?? (below.length ? boundsOf(below.flatMap(cornersOf).map((corner) => within(matrix, corner))) : [-16, -16, 32, 32]);
}

/** @param {Frame} frame */
function* frameParts(frame) {
  const [matrix, [x, y, width, height], { values }] = [cameraMatrix().multiply(new DOMMatrix(frame.matrix)), boxOf(frame), frame];
  /** @type {(across: number, down: number) => DOMPoint} */
  const at = (across, down) => matrix.transformPoint({ x: x + across * width, y: y + down * height });
  const [corners, top, middle] = [[at(0, 0), at(1, 0), at(1, 1), at(0, 1)], at(0.5, 0), at(0.5, 0.5)];
  const origin = matrix.transformPoint({ x: values["pivot.x"], y: values["pivot.y"] });
  const reach = 20 / Math.hypot(top.x - middle.x, top.y - middle.y);
  if (Number.isFinite(reach)) {
    const knob = { cx: top.x + (top.x - middle.x) * reach, cy: top.y + (top.y - middle.y) * reach };
    yield svg("path", { class: "outline", d: `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}zM${top.x} ${top.y}L${knob.cx} ${knob.cy}` });
    yield svg("circle", { class: "grip", "data-grip": "turn", ...knob, r: 4.5, title: "Turn" });
    const grips = { xy: corners, x: [at(0, 0.5), at(1, 0.5)], y: [top, at(0.5, 1)] };
    for (const [axes, points] of Object.entries(grips)) {
      // One that lies on the origin could scale nothing.
      for (const { x, y } of points.filter(({ x, y }) => Math.hypot(x - origin.x, y - origin.y) > 10)) {
        yield svg("rect", { class: "grip", "data-grip": axes, x: x - 3.5, y: y - 3.5, width: 7, height: 7, title: "Scale" });
      }
    }
  }
  yield svg("circle", { class: "grip", "data-grip": "move", cx: origin.x, cy: origin.y, r: 5, title: "Move" });
}

/**
 * A dot for each frame shows the spacing.
 * @param {Frame} frame
 */
function* pathParts({ parent, path }) {
  const [matrix, numbers] = [cameraMatrix().multiply(new DOMMatrix(parent)), floats(path ?? "")];
  const points = Array.from({ length: numbers.length / 2 }, (_, index) => matrix.transformPoint({ x: numbers[2 * index], y: numbers[2 * index + 1] }));
  if (!points.length) return;
  yield svg("path", { class: "path", d: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` });
  yield svg("path", { class: "path frames", d: points.map(({ x, y }) => `M${x} ${y}h0`).join("") });
}
