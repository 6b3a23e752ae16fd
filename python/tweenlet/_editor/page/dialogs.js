// Questions, notices and the status line.

import { byId, html } from "./dom.js";

/** @import {Notice} from "./messages.js" */

let noticeTimer = 0;
/** @type {Notice | null} */
export let latestNotice = null;

/** @param {Notice | null} notice */
export function showNotice(notice) {
  latestNotice = notice;
  // A word gets a capital, but a file's name does not.
  const text = notice?.text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  Object.assign(byId("notice"), { textContent: text ?? "", className: notice?.is_error ? "error" : "" });
  clearTimeout(noticeTimer);
  if (notice) noticeTimer = setTimeout(() => byId("notice").replaceChildren(), 2000 + 70 * notice.text.length);
}

/** @param {string} text */
export function showHint(text) {
  byId("hint").textContent = forThisSystem(text);
}

/** @param {string} text */
export function forThisSystem(text) {
  return navigator.platform.startsWith("Mac") ? text.replaceAll("Ctrl", "Cmd").replaceAll("Alt", "Option") : text;
}

/**
 * @param {string} title
 * @param {Node} content
 * @param {string[]} choices The first is the default.
 * @returns {Promise<number>} Which was chosen, or -1 for Esc.
 */
export function showDialog(title, content, choices, { isRequired = false } = {}) {
  const buttons = choices.map((choice, index) => html("button", { value: index, class: index ? null : "primary" }, choice));
  const form = html("form", { method: "dialog" }, html("h1", {}, title), content, html("menu", {}, ...buttons));
  const dialog = document.body.appendChild(html("dialog", { "aria-label": title }, form));
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      if (isRequired && !dialog.returnValue) return dialog.showModal();
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : -1);
    }),
  );
}

/**
 * @param {string} title
 * @param {string[]} choices
 * @param {(name: string, choice: number) => void} use
 */
export async function askName(title, choices, use, name = "") {
  const input = html("input", { type: "text", value: name, "aria-label": "Name", autocomplete: "off", spellcheck: false });
  const answer = showDialog(title, input, [...choices, "Cancel"]);
  input.select();
  const choice = await answer;
  if (choice >= 0 && choice < choices.length) use(input.value.trim(), choice);
}
