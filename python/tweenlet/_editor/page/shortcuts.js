// The keyboard, and the list of what it and the pointer do.

import { contentEnd } from "./axis.js";
import { fitViewport } from "./camera.js";
import { forThisSystem, showDialog } from "./dialogs.js";
import { byId, closest, html } from "./dom.js";
import { hasCtrl } from "./gesture.js";
import { allItems, select } from "./items.js";
import { send } from "./server.js";
import { view } from "./store.js";
import { fitTimeline } from "./timeline.js";
import { flip } from "./toggles.js";
import { step, toggleLoop, togglePlay } from "./transport.js";
import { deleteNodes, duplicateNodes, renameNode } from "./tree.js";

/**
 * By heading: the keys, with a space between two that do the same; what they do; and the function that does it.
 * @type {Record<string, Array<[string, string, (() => unknown)?]>>}
 */
const SHORTCUTS = {
  Project: [
    ["Ctrl+S", "Save", () => send("save", {})],
    ["Ctrl+Z", "Undo", () => send("undo", {})],
    ["Ctrl+Y Ctrl+Shift+Z", "Redo", () => send("redo", {})],
    ["Ctrl+D", "Duplicate the node", duplicateNodes],
    ["F2", "Rename the node", () => renameNode()],
    ["?", "This list", showShortcuts],
  ],
  Time: [
    ["Space Ctrl+Space", "Play or stop", togglePlay],
    [",", "A frame back", () => step(-1)],
    [".", "A frame on", () => step(1)],
    ["Ctrl+,", "Previous key", () => send("go_to_key", { direction: -1 })],
    ["Ctrl+.", "Next key", () => send("go_to_key", { direction: 1 })],
    ["Home", "To the start", () => send("seek", { seconds: 0 })],
    ["End", "To the end", () => send("seek", { seconds: contentEnd() })],
    ["L", "Loop the selection, or all", toggleLoop],
  ],
  Selection: [
    ["Ctrl+A", "Select all", () => select(allItems())],
    ["Escape", "Drop a drag, or deselect", deselect],
    ["Ctrl+C", "Copy", () => send("copy", {})],
    ["Ctrl+V", "Paste at the marker", () => send("paste", { in_place: false })],
    ["Ctrl+Shift+V", "Paste at the copied times", () => send("paste", { in_place: true })],
    ["Delete Backspace", "Delete it, or else the node", deleteSelection],
  ],
  View: [
    ["R", "Record", () => flip("record")],
    ["S", "Snap", () => flip("snap")],
    ["G", "Ghosts", () => flip("ghosts")],
    ["P", "Motion paths", () => flip("paths")],
    ["D", "The device's view", () => flip("device")],
    ["F", "Fit what the pointer is over", () => (byId("viewport").matches(":hover") ? fitViewport() : fitTimeline())],
    ["Ctrl+L", "Hide or show the timeline", toggleTimeline],
    ["Wheel", "Zoom; Shift pans"],
    ["Alt+wheel", "Row height"],
    ["Middle\u00a0button", "Pan"],
  ],
  "In a row": [
    ["Click", "Select; Shift adds, Ctrl toggles"],
    ["Drag", "Move, or select a box"],
    ["Alt+drag", "Move a copy"],
    ["Ctrl+drag", "Take along all that is later"],
    ["Shift+drag", "Move with no snapping"],
    ["Right\u00a0click", "Add a key or a label, or delete one"],
    ["Ctrl+click", "Point the selected keys' jumps"],
    ["Double\u00a0click", "Rename a label"],
  ],
  "On the ruler": [
    ["Drag", "Scrub"],
    ["Shift+drag", "Select those times"],
    ["Alt+drag", "Set the range to loop"],
  ],
};

const ACTIONS = new Map(
  Object.values(SHORTCUTS).flatMap((group) => group.flatMap(([keys, , act]) => keys.split(" ").map((key) => /** @type {const} */ ([key, act])))),
);

addEventListener("keydown", (event) => {
  // On a layout with other letters, the key's place counts.
  const key = event.key === " " ? "Space" : /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const isLetter = /^[a-z]$/i.test(key);
  const name = `${hasCtrl(event) ? "Ctrl+" : ""}${event.shiftKey && isLetter ? "Shift+" : ""}${isLetter ? key.toUpperCase() : key}`;
  const [act, control] = [ACTIONS.get(name), closest(event, "input, select")];
  if (!act || !view.project || event.altKey || document.querySelector("dialog") || (control && takes(control, name))) return;
  event.preventDefault();
  // What is being typed is sent first.
  if (name === "Ctrl+S") control?.blur();
  act();
});

// Space would also press the button that has the focus.
addEventListener("keyup", (event) => event.key === " " && closest(event, "button") && !closest(event, "dialog") && event.preventDefault());

export function toggleTimeline() {
  document.body.classList.toggle("no-timeline");
}

export function showShortcuts() {
  const sections = Object.entries(SHORTCUTS).map(([title, group]) => {
    const entries = group.flatMap(([keys, text]) => [html("dt", {}, forThisSystem(keys.split(" ")[0])), html("dd", {}, forThisSystem(text))]);
    return html("section", {}, html("h2", {}, title), html("dl", {}, ...entries));
  });
  showDialog("Shortcuts", html("div", { class: "shortcuts" }, ...sections), ["Close"]);
}

/**
 * Whether a control has a use of its own for a key.
 * @param {HTMLElement} control
 * @param {string} name
 */
function takes(control, name) {
  if (control.matches('[type="text"]')) return name !== "Ctrl+S";
  if (control.matches('[type="checkbox"]')) return name === "Space" && control.matches(":focus-visible");
  return ["Home", "End"].includes(name) || (control.matches("select") && /^[A-Z]$/.test(name));
}

function deselect() {
  if (byId("findings").matches(":popover-open")) byId("findings").hidePopover();
  else if (view.transport.is_pending) send("cancel", {});
  else if (view.items.length) select([]);
  else send("select_nodes", { nodes: [] });
}

function deleteSelection() {
  if (view.items.length) send("delete", {});
  else if (document.activeElement?.closest("#tree, #viewport")) deleteNodes();
}
