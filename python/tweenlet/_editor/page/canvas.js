// Drawing the nodes, as on a desktop or as the device will.

import { drawGrid, drawPose } from "../../_pipeline/view/draw.js";
import { camera, cameraMatrix } from "./camera.js";
import { byId, html } from "./dom.js";
import { pictures } from "./pictures.js";
import { view, watch } from "./store.js";

/** @typedef {import("./messages.js").Shape["pose"]} Pose */

const COLORS = ["#6aa5f8", "#f58a7a", "#74cf8a", "#c79df5", "#4fcdb4", "#f2c25b"];
// From this zoom on, the device's pixels get lines between them.
const GRID_ZOOM = 6;

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
const context = contextOf(canvas);
const screen = contextOf(html("canvas"), { willReadFrequently: true });

watch(["scene", "settings", "camera", "pictures"], () => {
  const [{ shapes, ghosts, background }, { device, width, height }] = [view.scene, view.settings];
  Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio });
  if (!canvas.width || !canvas.height) return;
  const matrix = new DOMMatrix().scale(devicePixelRatio).multiply(cameraMatrix());
  const [{ x, y }, pixel] = [matrix.transformPoint(), matrix.a];
  const poses = shapes.map(({ pose }) => pose);
  if (background && !device) {
    context.fillStyle = background;
    context.fillRect(0, 0, canvas.width, canvas.height);
  } else if (!device) {
    drawGrid(context, matrix);
  }
  context.imageSmoothingEnabled = camera.zoom < 2;
  drawPoses(context, matrix, poses, device ? 0.12 : 1);
  if (device) {
    context.imageSmoothingEnabled = false;
    context.drawImage(devicePicture(poses), x, y, width * pixel, height * pixel);
    if (camera.zoom >= GRID_ZOOM) drawPixelGrid(x, y, pixel);
  }
  for (const { frames, poses } of ghosts) drawPoses(context, matrix, poses, 0.32 - Math.abs(frames) * 0.018);
  Object.assign(context, { strokeStyle: device ? "#98a2b1" : "#98a2b140", lineWidth: devicePixelRatio });
  if (view.project.subject?.[0] === "prefab" || device) context.strokeRect(x - 0.5, y - 0.5, width * pixel + 1, height * pixel + 1);
});

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
function contextOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * @param {CanvasRenderingContext2D} target
 * @param {DOMMatrix} matrix
 * @param {Pose[]} poses
 * @param {number} opacity
 */
function drawPoses(target, matrix, poses, opacity) {
  target.globalAlpha = opacity;
  poses.forEach((pose, index) => drawPose(target, matrix, pose, pictures.get(pose[5]), COLORS[index % COLORS.length]));
  target.globalAlpha = 1;
}

/**
 * The screen, with five bits of red and blue and six of green.
 * @param {Pose[]} poses
 */
function devicePicture(poses) {
  const { width, height } = view.settings;
  Object.assign(screen.canvas, { width, height });
  screen.fillStyle = view.scene.background ?? "#000";
  screen.fillRect(0, 0, width, height);
  drawPoses(screen, new DOMMatrix(), poses, 1);
  const image = screen.getImageData(0, 0, width, height);
  const bytes = image.data;
  for (let index = 0; index < bytes.length; index++) {
    const top = [31, 63, 31, 255][index % 4];
    bytes[index] = (Math.round((bytes[index] * top) / 255) * 255) / top;
  }
  screen.putImageData(image, 0, 0);
  return screen.canvas;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} pixel
 */
function drawPixelGrid(x, y, pixel) {
  const { width, height } = view.settings;
  context.fillStyle = "#0003";
  for (let column = 1; column < width; column++) context.fillRect(Math.round(x + column * pixel), y, 1, height * pixel);
  for (let row = 1; row < height; row++) context.fillRect(x, Math.round(y + row * pixel), width * pixel, 1);
}
