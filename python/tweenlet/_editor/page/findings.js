// The status bar's findings and cost.

import { FRAME } from "./axis.js";
import { button, byId, fill, html, set, short } from "./dom.js";
import { post, send } from "./server.js";
import { touch, view, watch } from "./store.js";

/** @import {FindingView, Row} from "./messages.js" */

const REST = 300;
const MAX_LISTED = 200;

/** @type {FindingView[]} */
export let findings = [];
let [timer, isChecking] = [0, false];

const [opener, list] = [byId("findings-button"), byId("findings")];

/** @param {Row} row */
export function findingsOn(row) {
  return findings.filter(({ clip, track }) => clip === row.clip && track === row.track);
}

// The check is slow, so it waits until the pointer rests.
watch(["revision"], () => {
  set(opener, { "aria-busy": true }).textContent ||= "Checking…";
  checkSoon();
});

watch(["transport"], () => opener.ariaBusy === "true" && checkSoon());

watch(["cost"], () => {
  const { scalar, bank, ram, problem } = view.cost;
  const bytes = (/** @type {number | null} */ count) => (count === null ? "–" : `${count.toLocaleString("en")} B`);
  const title = problem ?? "The baked bank, and the RAM that a microcontroller needs to play all of its clips, or any one prefab";
  set(byId("cost"), { title, class: problem ? "problem" : "" }).textContent = `${scalar} · bank ${bytes(bank)} · RAM ${bytes(ram)}`;
});

function checkSoon() {
  clearTimeout(timer);
  timer = setTimeout(check, REST);
}

async function check() {
  if (isChecking) return checkSoon();
  const revision = view.revision;
  isChecking = true;
  const response = await post("check", {}).catch(() => null);
  const found = response?.ok ? await response.json() : null;
  isChecking = false;
  if (revision !== view.revision) return;
  findings = found ?? [];
  const count = `${findings.length || "No"} finding${findings.length === 1 ? "" : "s"}`;
  set(opener, { "aria-busy": false, class: findings.length ? "some" : "" }).textContent = found ? count : "Not checked";
  const why = found ? "The checker finds nothing that is likely to be wrong." : ((await response?.text()) ?? "The editor does not answer.");
  fill(list, findings.length ? findings.slice(0, MAX_LISTED).map(entryFor) : [html("p", {}, why)]);
  touch("findings");
}

/** @param {FindingView} finding */
function entryFor({ rule, clip, track, time, message }) {
  const isPhysics = view.project.clips.some(({ name, kind }) => name === clip && kind === "physics");
  const place = track && ` · ${clip} · ${track} · at ${isPhysics ? Math.round(time / FRAME) : `${short(time, 4)} s`}`;
  const entry = button(message, () => (list.hidePopover(), send("reveal", { clip, track, seconds: time })));
  entry.prepend(html("small", {}, rule + place));
  entry.disabled = !track;
  return entry;
}
