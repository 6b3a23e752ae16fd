// The tree of nodes.

import { middleOfView } from "./camera.js";
import { askName, showHint } from "./dialogs.js";
import { byId, closest, fill, html, icon, iconButton, under } from "./dom.js";
import { follow, hasCtrl } from "./gesture.js";
import { addPictures } from "./pictures.js";
import { send } from "./server.js";
import { touch, view, watch } from "./store.js";

/** @import {Drag} from "./gesture.js" */
/** @import {NodeRef, TreeRow} from "./messages.js" */

const tree = byId("tree");
const chooser = /** @type {HTMLInputElement} */ (byId("picture-file"));
const onSelection = [
  iconButton("duplicate", "Duplicate the node", duplicateNodes, { id: "duplicate-node" }),
  iconButton("remove", "Delete the selected nodes", deleteNodes, { id: "delete-nodes" }),
];
/** @type {Set<string>} */
const folded = new Set();

byId("tree-tools").append(
  iconButton("rectangle", "Add a rectangle", () => send("add_node", { what: "rectangle", ...middleOfView() }), { id: "add-rectangle" }),
  iconButton("picture", "Add a picture from a file", () => chooser.click(), { id: "add-picture" }),
  iconButton("group", "Add an empty node, to hold others", () => send("add_node", { what: "group", ...middleOfView() }), { id: "add-group" }),
  ...onSelection,
);
chooser.addEventListener("change", () => (addPictures([...(chooser.files ?? [])], middleOfView()), (chooser.value = "")));

watch(["tree", "project"], () => {
  const text = view.project.subject ? "A clip by itself has no nodes. Choose a prefab below to see some." : "No nodes yet.";
  fill(tree, view.tree.length ? unfolded().map(entryFor) : [html("div", { class: "empty" }, text)]);
  tree.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  for (const button of onSelection) button.disabled = !selectedNodes().some((node) => node[2].length);
});

tree.addEventListener("pointerdown", (press) => {
  const row = rowOf(closest(press, ".entry"));
  if (press.button !== 0 || closest(press, "button")) return;
  if (!row) return send("select_nodes", { nodes: [] });
  if (press.shiftKey || hasCtrl(press)) return selectNode(row.node, true);
  if (!row.is_selected) selectNode(row.node, false);
  /** @param {Drag} drag */
  const end = (drag) => {
    const place = markDrop(drag);
    markDrop(null);
    if (place) send("move_nodes", place);
  };
  const hint = "Drop on a node to put it inside, or between two. What is lower in the list is drawn on top";
  follow(press, { move: markDrop, end, cancel: () => markDrop(null), click: () => row.is_selected && selectNode(row.node, false), hint });
});

tree.addEventListener("dblclick", (event) => under(event, "button") || renameNode(rowOf(under(event, ".entry"))));
tree.addEventListener("pointerenter", () => showHint("Drag to reorder, or into another node · Shift+click adds · Double click renames"));

tree.addEventListener("keydown", (event) => {
  const rows = unfolded();
  const [at, by] = [rows.findIndex((row) => row.is_selected), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (by && rows[at + by]) selectNode(rows[at + by].node, false);
  else if (rows[at] && ["ArrowLeft", "ArrowRight"].includes(event.key)) fold(rows[at], event.key === "ArrowLeft");
  else return;
  event.preventDefault();
  event.stopPropagation();
});

export function selectedNodes() {
  return view.tree.filter((row) => row.is_selected).map((row) => row.node);
}

/**
 * @param {NodeRef} node
 * @param {boolean} toggles Whether the others stay selected.
 */
export function selectNode(node, toggles) {
  const before = toggles ? selectedNodes() : [];
  const others = before.filter((each) => String(each) !== String(node));
  node[2].forEach((_, depth) => folded.delete(String([node[1], ...node[2].slice(0, depth)])));
  send("select_nodes", { nodes: others.length < before.length ? others : [...before, node] });
}

export function deleteNodes() {
  if (selectedNodes().length) send("delete", { refs: selectedNodes() });
}

export function duplicateNodes() {
  if (selectedNodes().length) send("duplicate_nodes", {});
}

export function renameNode(row = view.tree.find((each) => each.is_selected)) {
  if (row) askName("Rename the node", ["Rename"], (value) => send("rename", { ref: row.node, value }), row.name);
}

/** @param {HTMLElement | null} entry */
function rowOf(entry) {
  return view.tree.find(({ node }) => node[2].join("/") === entry?.dataset.path);
}

function unfolded() {
  return view.tree.filter(({ node: [, prefab, path] }) => !path.some((_, depth) => folded.has(String([prefab, ...path.slice(0, depth)]))));
}

/**
 * @param {TreeRow} row
 * @param {boolean} shouldFold
 */
function fold({ node: [, prefab, path] }, shouldFold) {
  folded[shouldFold ? "add" : "delete"](String([prefab, ...path]));
  touch("tree");
}

/** @param {TreeRow} row */
function entryFor(row) {
  const [, prefab, path] = row.node;
  const isFolded = folded.has(String([prefab, ...path]));
  const entry = html(
    "div",
    { class: "entry", role: "treeitem", "aria-level": path.length + 1, "aria-selected": row.is_selected, "data-path": path.join("/") },
    row.children
      ? iconButton(isFolded ? "closed" : "open", isFolded ? "Unfold" : "Fold", () => fold(row, !isFolded), { class: "fold", tabindex: -1 })
      : html("span", { class: "fold" }),
    icon(row.icon),
    html("span", { class: row.name ? "name" : "name unnamed", title: row.clip && `Plays ${row.clip}` }, row.name || (path.length ? row.icon : prefab)),
    ...(row.clip ? [icon("key", "animated")] : []),
  );
  entry.style.setProperty("--depth", String(path.length));
  return entry;
}

/**
 * Shows where a drop would put the nodes, and returns that.
 * @param {{clientX: number, clientY: number} | null} pointer
 * @returns {{parent: NodeRef, index: number | null} | null}
 */
function markDrop(pointer) {
  for (const entry of tree.children) entry.classList.remove("drop-before", "drop-into", "drop-after");
  const entry = pointer && under(pointer, "#tree .entry");
  const row = rowOf(entry);
  if (!pointer || !entry || !row || row.is_selected) return null;
  const [{ top, height }, [, prefab, path]] = [entry.getBoundingClientRect(), row.node];
  const share = path.length ? (pointer.clientY - top) / height : 0.5;
  const zone = share < 0.27 ? "before" : share > 0.73 ? "after" : "into";
  entry.classList.add(`drop-${zone}`);
  if (zone === "into") return { parent: row.node, index: null };
  return { parent: ["node", prefab, path.slice(0, -1)], index: path[path.length - 1] + Number(zone === "after") };
}
