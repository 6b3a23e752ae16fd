// The project's pictures: cutting them from their sheets, and adding more.

import { showNotice } from "./dialogs.js";
import { send } from "./server.js";
import { setBusy, touch, view, watch } from "./store.js";

/** @import {ImageView} from "./messages.js" */

// A request may have 32 MiB, and base 64 adds a third.
const MAX_BYTES = 23 << 20;
const MAX_PIXELS = 8192 * 8192;

/** @type {Map<string, OffscreenCanvas>} */
export const pictures = new Map();
/** @type {Map<string, Promise<HTMLImageElement | null>>} */
const sheets = new Map();

watch(["images"], async () => {
  const images = view.images;
  setBusy(images, true);
  const cuts = await Promise.all(images.map(cut));
  setBusy(images, false);
  if (images !== view.images) return;
  pictures.clear();
  cuts.forEach((canvas, index) => canvas && pictures.set(images[index].name, canvas));
  touch("pictures");
});

/**
 * @param {Iterable<File>} files
 * @param {{x: number, y: number}} place
 */
export function addPictures(files, place) {
  for (const file of files) {
    if (file.size > MAX_BYTES) return showNotice({ text: `${file.name} is larger than ${MAX_BYTES >> 20} MiB`, is_error: true });
    const reader = new FileReader();
    setBusy(reader, true);
    reader.onload = () => send("add_picture", { name: file.name, data: String(reader.result).split("base64,")[1] ?? "", ...place });
    reader.onerror = () => showNotice({ text: `${file.name} cannot be read`, is_error: true });
    reader.onloadend = () => setBusy(reader, false);
    reader.readAsDataURL(file);
  }
}

/**
 * An image with its trimmed edges put back.
 * @param {ImageView} image
 */
async function cut({ url, frame: [x, y, width, height], offset: [left, top], size }) {
  if (!url || !(size[0] * size[1] > 0 && size[0] * size[1] <= MAX_PIXELS)) return null;
  if (!sheets.has(url)) {
    const sheet = Object.assign(new Image(), { src: url });
    sheets.set(url, sheet.decode().then(() => sheet, () => null));
  }
  const sheet = await sheets.get(url);
  if (!sheet) return null;
  const canvas = new OffscreenCanvas(size[0], size[1]);
  canvas.getContext("2d")?.drawImage(sheet, x, y, width, height, left, top, width, height);
  return canvas;
}
