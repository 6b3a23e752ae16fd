// The lists of the project's prefabs, clips and pictures.

import { middleOfView } from "./camera.js";
import { askName } from "./dialogs.js";
import { button, byId, fill, html, icon, iconButton } from "./dom.js";
import { pictures } from "./pictures.js";
import { send } from "./server.js";
import { view, watch } from "./store.js";

/** @import {ClipRef, ImageRef, PrefabRef} from "./messages.js" */

let listed = "";

watch(["project", "images", "pictures"], () => {
  const [{ prefabs, clips, subject }, images] = [view.project, view.images.filter((image) => image.is_listed)];
  // Drawing it again would take the focus from its buttons.
  if (listed === (listed = JSON.stringify([prefabs, clips, subject, images, [...pictures.keys()]]))) return;
  const addClip = () =>
    askName("New clip", ["Add a physics clip", "Add a timed clip"], (value, choice) => send("add_clip", { kind: choice ? "timed" : "physics", value }));
  fill(byId("library"), [
    heading("Prefabs", "prefab", () => askName("New prefab", ["Add"], (value) => send("add_prefab", { value }))),
    ...prefabs.map((name) => entry(["prefab", name], icon("reference"), "Open this prefab")),
    heading("Clips", "clip", addClip),
    ...clips.map(({ name, kind }) => entry(["clip", name], icon("clip"), `Open this ${kind} clip by itself`)),
    heading("Pictures", "picture", () => byId("picture-file").click()),
    ...images.map(({ name, url }) => entry(["image", name], thumbnail(name), url ? "Add a node that shows this" : "Its file is not found")),
  ]);
});

/**
 * @param {string} title
 * @param {string} noun
 * @param {() => void} add
 */
function heading(title, noun, add) {
  return html("h2", {}, html("span", {}, title), iconButton("add", `Add a ${noun}`, add, { id: `new-${noun}` }));
}

/** @param {string} name */
function thumbnail(name) {
  const picture = pictures.get(name);
  if (!picture) return icon("picture");
  const scale = 32 / Math.max(picture.width, picture.height);
  const canvas = html("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {PrefabRef | ClipRef | ImageRef} ref
 * @param {Element} sign
 * @param {string} title
 */
function entry(ref, sign, title) {
  const [[kind, name], { subject }] = [ref, view.project];
  const isCurrent = String(ref) === String(subject);
  const addNode = () => send("add_node", { what: kind === "image" ? "picture" : "reference", name, ...middleOfView() });
  const rename = () => askName(`Rename the ${kind}`, ["Rename"], (value) => send("rename", { ref, value }), name);
  return html(
    "div",
    { class: isCurrent ? "entry current" : "entry", "data-ref": JSON.stringify(ref) },
    sign,
    button(name, ref[0] === "image" ? addNode : () => send("show", { subject: ref }), { class: "name", title }),
    ...(kind === "prefab" && subject?.[0] === "prefab" && !isCurrent ? [iconButton("add", "Put a copy into the open prefab", addNode)] : []),
    iconButton("rename", "Rename", rename),
    ...(ref[0] === "image" ? [] : [iconButton("duplicate", "Duplicate", () => send("duplicate", { ref }))]),
    iconButton("remove", "Delete", () => send("delete", { refs: [ref] })),
  );
}
