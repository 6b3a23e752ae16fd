// Which part of the world the viewport shows.

import { byId, clamp } from "./dom.js";
import { touch, view } from "./store.js";

/** @import {Shape} from "./messages.js" */

const viewport = byId("viewport");

// The point in the middle, and the pixels of the page for each of the world's.
export const camera = { x: 0, y: 0, zoom: 1 };

new ResizeObserver(() => touch("camera")).observe(viewport);

/** From the world to the viewport. */
export function cameraMatrix() {
  const middle = new DOMMatrix().translate(viewport.clientWidth / 2, viewport.clientHeight / 2);
  return middle.scale(camera.zoom).translate(-camera.x, -camera.y);
}

/** @param {{clientX: number, clientY: number}} pointer */
export function worldAt({ clientX, clientY }) {
  const { left, top } = viewport.getBoundingClientRect();
  return cameraMatrix().inverse().transformPoint({ x: clientX - left, y: clientY - top });
}

/** Where a new node goes. */
export function middleOfView() {
  return { x: Math.round(camera.x), y: Math.round(camera.y) };
}

/** @param {Partial<typeof camera>} changes */
export function moveCamera(changes) {
  Object.assign(camera, changes);
  touch("camera");
}

/** @param {Shape} shape */
export function cornersOf({ pose: [matrix, [x, y, width, height]] }) {
  return [x, x + width].flatMap((x) => [y, y + height].map((y) => new DOMMatrix(matrix).transformPoint({ x, y })));
}

/**
 * @param {Array<{x: number, y: number}>} points
 * @returns {number[]} The x, y, width and height.
 */
export function boundsOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/** Takes in the nodes, or the device's screen if that is being shown or there are none. */
export function fitViewport() {
  const [{ shapes, reach }, { device, width, height }] = [view.scene, view.settings];
  const points = [...shapes.flatMap(cornersOf), ...reach.map(([x, y]) => ({ x, y }))];
  const [x, y, across, down] = shapes.length && !device ? boundsOf(points) : [0, 0, width, height];
  // Small things are likely to move far beyond where they are now.
  const room = device ? 1.08 : shapes.length < 3 && shapes.length ? (reach.length ? 1.6 : 3) : 1.15;
  const zoom = Math.min(viewport.clientWidth / across, viewport.clientHeight / down) / room;
  moveCamera({ x: x + across / 2, y: y + down / 2, zoom: clamp(zoom || 1, 1e-3, 1e4) });
}
