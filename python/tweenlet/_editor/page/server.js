// Talking to the server, with one request in flight.

import { showDialog, showNotice } from "./dialogs.js";
import { html } from "./dom.js";
import { rows, setBusy, touch, view } from "./store.js";

/** @import {Call, Download, Intents, Reply, Settings, View} from "./messages.js" */
/** @typedef {Call & {phase: "preview" | "commit", revision?: number}} Request */

const CLIENT = crypto.randomUUID();
// Nobody waits for these, and they leave a notice as it is.
const ROUTINE = ["poll", "tick"];
// Only the newest of these matters.
const ABSOLUTE = ["seek", "select", "configure"];

/** @type {Request[]} */
const queue = [];
/** @type {Request | undefined} */
let inFlight;
let isCutOff = false;

/**
 * @template {keyof Intents} Intent
 * @param {Intent} intent
 * @param {Intents[Intent]} given
 * @param {Request["phase"]} phase A preview is applied afresh to the state before it, until a commit or a cancel.
 */
export function send(intent, given, phase = "commit") {
  perform({ intent, arguments: given }, phase);
}

/**
 * @param {Call & {revision?: number}} call Its references are to that revision, by default the one that is shown.
 * @param {Request["phase"]} phase
 */
export function perform(call, phase = "commit") {
  const last = queue.at(-1);
  if (last?.intent === call.intent && (last.phase === "preview" || ABSOLUTE.includes(call.intent))) queue.pop();
  queue.push({ revision: view.revision, ...call, phase });
  if (!ROUTINE.includes(call.intent) && !isCutOff) setBusy(queue, true);
  if (!inFlight) work();
}

/** @param {Partial<Settings>} changes */
export function configure(changes) {
  view.settings = { ...view.settings, ...changes };
  touch("settings");
  send("configure", { settings: view.settings });
}

/** @param {string} [intent] By default, any. */
export function isWaiting(intent) {
  return isCutOff || [inFlight, ...queue].some((each) => each && (!intent || each.intent === intent));
}

/**
 * @param {string} path
 * @param {object} body
 */
export function post(path, body) {
  return fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

async function work() {
  while ((inFlight = queue.shift())) {
    const response = await post("do", { client: CLIENT, ...inFlight }).catch(() => null);
    if (response?.ok) apply(await response.json(), inFlight);
    else await fail(response);
    setBusy(queue, queue.some(({ intent }) => !ROUTINE.includes(intent)));
  }
}

/**
 * @param {Reply} reply
 * @param {Request} request
 */
function apply(reply, request) {
  Object.assign(view, reply.view);
  for (const [id, row] of Object.entries(reply.rows)) rows.set(id, row);
  if (reply.view.strips) {
    const shown = new Set(view.strips.flatMap((strip) => strip.rows));
    for (const id of rows.keys()) if (!shown.has(id)) rows.delete(id);
  }
  touch(.../** @type {Array<keyof View>} */ (Object.keys(reply.view)));
  if (Object.keys(reply.rows).length) touch("rows");
  if (reply.notice || !ROUTINE.includes(request.intent)) showNotice(reply.notice);
  // A control that has sent something shows again what is so, also if that was refused.
  if (reply.notice) touch("transport");
  if (reply.reveals) touch("reveal");
  reply.downloads.forEach(download);
}

/** @param {Response | null} response */
async function fail(response) {
  if (response && ![403, 409].includes(response.status)) return showNotice({ text: await response.text(), is_error: true });
  isCutOff = true;
  setBusy(queue, false);
  const [title, text, choice] =
    response?.status === 409
      ? ["Open in another tab", "Only one tab can edit the project. Nothing is lost by changing over.", "Edit here"]
      : ["The editor does not answer", "If it has stopped, run tweenlet edit again. It will offer your unsaved work.", "Try again"];
  await showDialog(title, html("p", {}, text), [choice], { isRequired: true });
  isCutOff = false;
  queue.splice(0, queue.length, { intent: "hello", arguments: {}, phase: "commit" });
}

/** @param {Download} file */
function download({ name, data }) {
  html("a", { href: `data:application/json;base64,${data}`, download: name }).click();
}
