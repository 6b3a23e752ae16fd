// What the pointer does in the viewport, and its tools.

import { camera, fitViewport, middleOfView, moveCamera, worldAt } from "./camera.js";
import { showHint } from "./dialogs.js";
import { button, byId, clamp, closest, fill, html, iconButton } from "./dom.js";
import { follow, hasCtrl, isGestureUnderWay } from "./gesture.js";
import { dragHandle, isAtOrBelow } from "./handles.js";
import { addPictures } from "./pictures.js";
import { configure, send } from "./server.js";
import { view, watch } from "./store.js";
import { toggle } from "./toggles.js";
import { selectedNodes, selectNode } from "./tree.js";

const viewport = byId("viewport");
const inputs = /** @type {const} */ (["width", "height", "fps"]).map((setting) => {
  const input = html("input", { id: `device-${setting}`, type: "text", inputmode: "numeric", "aria-label": `The device's ${setting}` });
  const most = setting === "fps" ? 240 : 4096;
  input.addEventListener("change", () => (configure({ [setting]: clamp(parseInt(input.value) || view.settings[setting], 1, most) }), input.blur()));
  watch(["settings"], () => (input.value = String(view.settings[setting])));
  return input;
});
const deviceTools = html("span", { id: "device-tools" }, inputs[0], "×", inputs[1], "at", inputs[2], "fps");
/** @type {string | undefined} */
let framed;

byId("viewport-tools").append(
  toggle("ghosts", "Ghosts: the poses just before and after (G)"),
  toggle("paths", "Motion paths, with a dot for each frame (P)"),
  iconButton("fit", "Fit the view (F)", fitViewport),
  deviceTools,
);

watch(["settings", "project"], () => {
  const { device, width, height, record } = view.settings;
  viewport.classList.toggle("recording", record && Boolean(view.project.subject));
  deviceTools.hidden = !device;
  // A first node must not move the view that it was put into.
  const isFirst = framed?.startsWith("[null");
  if (framed !== (framed = JSON.stringify([view.project.subject, device && [width, height]])) && !(isFirst && view.tree.length === 2)) fitViewport();
});

watch(["labels"], () => {
  const title = "Play from this label. While the scene runs, it keeps its inertia";
  fill(byId("entries"), view.labels.map((label) => button(label, () => send("play", { label }), { title })));
});

watch(["scene", "project", "tree"], () => byId("viewport-message").replaceChildren(...message()));

viewport.addEventListener("pointerdown", (press) => {
  if (closest(press, "#viewport-tools, button") || press.button > 1) return;
  const [grip, node] = [closest(press, "[data-grip]")?.dataset.grip, nodeAt(press)];
  if (press.button === 1 || !(grip || node)) return pan(press);
  if (grip || !node) return dragHandle(press, grip ?? "move");
  if (press.shiftKey || hasCtrl(press)) return selectNode(node, true);
  // A press on a part of a selected group drags the group, and a click picks the part.
  const click = () => selectNode(node, false);
  if (selectedNodes().some((each) => isAtOrBelow(node, each) && each[2].length)) return dragHandle(press, "move", { click });
  click();
  dragHandle(press, "move", { nodes: [node] });
});

viewport.addEventListener("pointermove", () => {
  const keys = view.settings?.record ? "Record is on, so a change after time 0 makes a key" : "Record is off, so a change shifts the whole track";
  if (!isGestureUnderWay()) showHint(`Drag a node to move it, or the floor to pan · Shift+click adds · The wheel zooms · ${keys}`);
});

viewport.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const [{ x, y }, zoom] = [worldAt(event), clamp(camera.zoom * Math.exp((-event.deltaY * (event.deltaMode ? 30 : 1)) / 500), 1e-3, 1e4)];
    moveCamera({ x: x + ((camera.x - x) * camera.zoom) / zoom, y: y + ((camera.y - y) * camera.zoom) / zoom, zoom });
  },
  { passive: false },
);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const { x, y } = closest(event, "#viewport") ? worldAt(event) : middleOfView();
  addPictures(event.dataTransfer?.files ?? [], { x: Math.round(x), y: Math.round(y) });
});

function message() {
  const [{ problem, shapes }, { subject }] = [view.scene, view.project];
  if (problem) return [html("p", {}, problem)];
  if (subject?.[0] === "clip" && !shapes.length) {
    return [html("p", {}, "This clip is shown by itself. Tracks with names such as x, rotation or arm.position would move a box here.")];
  }
  if (shapes.length || view.tree.length > 1 || (view.tree[0] && view.tree[0].icon !== "group")) return [];
  return [
    html("p", {}, "Nothing is here yet. Add something to animate, or drop a picture on this page."),
    html(
      "div",
      {},
      button("Add a rectangle", () => send("add_node", { what: "rectangle", ...middleOfView() }), { class: "primary" }),
      button("Add a picture…", () => byId("picture-file").click()),
    ),
  ];
}

/**
 * The topmost.
 * @param {MouseEvent} event
 */
function nodeAt(event) {
  const point = worldAt(event);
  return view.scene.shapes.findLast(({ pose: [matrix, [left, top, width, height]] }) => {
    const { x, y } = new DOMMatrix(matrix).inverse().transformPoint(point);
    return x >= left && x <= left + width && y >= top && y <= top + height;
  })?.node;
}

/** @param {PointerEvent} press */
function pan(press) {
  const { x, y, zoom } = camera;
  if (press.button === 1) press.preventDefault();
  follow(press, {
    move: ({ dx, dy }) => moveCamera({ x: x - dx / zoom, y: y - dy / zoom }),
    click: () => press.button === 0 && send("select_nodes", { nodes: [] }),
  });
}
