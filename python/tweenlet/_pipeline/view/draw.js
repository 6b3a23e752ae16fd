// Draws nodes on a canvas, for the preview and for the editor.

/**
 * A matrix, a box, an opacity, a tint, a look, which picture it is or what to write under a stand-in, and any scissor.
 * @typedef {[number[], number[], number, number, string, string | number, (number[] | null)?]} DrawnPose
 * @typedef {HTMLImageElement | OffscreenCanvas} Picture
 */

const UNTINTED = 0xffffff;
/** @type {WeakMap<Picture, Map<number, OffscreenCanvas>>} */
const tinted = new WeakMap();

/**
 * The round number that divides a length into at most ten parts.
 * @param {number} length
 */
export function stepFor(length) {
  const power = 10 ** Math.floor(Math.log10(length / 10));
  return power * ([1, 2, 5].find((multiple) => length <= 10 * multiple * power) ?? 10);
}

/** @param {{start: number, end: number}} range */
export function ticksOf({ start, end }, step = stepFor(end - start)) {
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.floor(end / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {DOMMatrix} camera
 */
export function drawGrid(context, camera) {
  const { width, height } = context.canvas;
  const [low, high] = [{}, { x: width, y: height }].map((point) => camera.inverse().transformPoint(point));
  const step = stepFor(Math.min(high.x - low.x, high.y - low.y));
  context.fillStyle = "#8882";
  for (const line of ticksOf({ start: low.x, end: high.x }, step)) {
    context.fillRect(Math.round(camera.transformPoint({ x: line }).x), 0, 1, height);
  }
  for (const line of ticksOf({ start: low.y, end: high.y }, step)) {
    context.fillRect(0, Math.round(camera.transformPoint({ y: line }).y), width, 1);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {DOMMatrix} camera
 * @param {DrawnPose} pose
 * @param {Picture | undefined} picture
 * @param {string} color Of a stand-in that has no tint.
 */
export function drawPose(context, camera, [matrix, box, opacity, tint, look, shown, scissor], picture, color) {
  const [transform, [x, y, width, height]] = [camera.multiply(new DOMMatrix(matrix)), box];
  context.save();
  if (scissor) {
    const [left, top, right, bottom] = scissor;
    context.setTransform(camera);
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
  }
  context.globalAlpha *= opacity;
  context.setTransform(transform);
  if (look === "rectangle") {
    context.fillStyle = cssColor(tint);
    context.fillRect(x, y, width, height);
  } else if (look === "stand-in") {
    drawStandIn(context, transform, box, tint === UNTINTED ? color : cssColor(tint), String(shown));
  } else if (picture) {
    context.drawImage(tint === UNTINTED ? picture : tintedPicture(picture, tint), x, y, width, height);
  }
  context.restore();
}

/**
 * A box with a line from its middle to its right side, so that turns show. Its strokes and its name keep their size.
 * @param {CanvasRenderingContext2D} context
 * @param {DOMMatrix} transform
 * @param {number[]} box
 * @param {string} color
 * @param {string} name
 */
function drawStandIn(context, transform, [x, y, width, height], color, name) {
  context.beginPath();
  context.rect(x, y, width, height);
  context.moveTo(x + width / 2, y + height / 2);
  context.lineTo(x + width, y + height / 2);
  context.resetTransform();
  Object.assign(context, {
    fillStyle: `${color}38`,
    strokeStyle: color,
    lineWidth: 1.5 * devicePixelRatio,
    lineJoin: "round",
  });
  context.fill();
  context.stroke();
  const corners = [x, x + width].flatMap((x) => [y, y + height].map((y) => transform.transformPoint({ x, y })));
  Object.assign(context, {
    fillStyle: color,
    font: `${11 * devicePixelRatio}px system-ui, sans-serif`,
    textAlign: "center",
  });
  const bottom = Math.max(...corners.map((corner) => corner.y));
  context.fillText(name, (corners[0].x + corners[3].x) / 2, bottom + 13 * devicePixelRatio);
}

/** @param {number} tint */
function cssColor(tint) {
  return `#${tint.toString(16).padStart(6, "0")}`;
}

/**
 * @param {Picture} picture
 * @param {number} tint
 */
function tintedPicture(picture, tint) {
  const known = tinted.get(picture) ?? new Map();
  tinted.set(picture, known);
  if (!known.has(tint)) {
    // An animated tint would otherwise fill the memory.
    if (known.size >= 8) known.clear();
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(picture, 0, 0);
    Object.assign(context, { globalCompositeOperation: "multiply", fillStyle: cssColor(tint) });
    context.fillRect(0, 0, picture.width, picture.height);
    context.globalCompositeOperation = "destination-in";
    context.drawImage(picture, 0, 0);
    known.set(tint, canvas);
  }
  return known.get(tint);
}
