// Buttons that switch a setting.

import { button, icon, iconButton, set } from "./dom.js";
import { configure } from "./server.js";
import { view, watch } from "./store.js";

/** @import {Icon} from "./dom.js" */
/** @typedef {"record" | "snap" | "ripple" | "ghosts" | "paths" | "speeds" | "device"} Switch */

/** @param {Switch} setting */
export function flip(setting) {
  configure({ [setting]: !view.settings[setting] });
}

/**
 * @param {Switch & Icon} setting
 * @param {string} title
 */
export function toggle(setting, title, text = "") {
  const act = () => flip(setting);
  const element = text ? button(text, act, { class: "toggle", title }) : iconButton(setting, title, act);
  if (text) element.prepend(icon(setting));
  watch(["settings"], () => set(element, { "aria-pressed": view.settings[setting] }));
  return set(element, { id: setting });
}
