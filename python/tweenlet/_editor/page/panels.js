// The two panels. The server says which controls they have, and what each sends.

import { controlFor } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { view, watch } from "./store.js";

/** @import {Control} from "./controls.js" */

for (const name of /** @type {const} */ (["node_panel", "key_panel"])) {
  const panel = byId(name.replace("_", "-"));
  /** @type {Map<string, boolean>} */
  const isOpen = new Map();
  /** @type {Control[]} */
  let controls = [];
  let layout = "";

  // A control lasts while its panel has the same layout, so that it keeps the focus and what is being typed.
  watch([name, "transport"], () => {
    const groups = view[name];
    const fields = groups.flatMap((group) => group.fields);
    if (layout !== (layout = JSON.stringify(groups.map(({ title, fields }) => [title, fields.map(({ id, options, is_half }) => [id, options, is_half])])))) {
      const focused = panel.contains(document.activeElement) ? document.activeElement?.id : null;
      const made = groups.map((group) => group.fields.map((field) => controlFor(field, `${name} ${field.id}`)));
      controls = made.flat();
      fill(
        panel,
        groups.map(({ title, is_folded }, index) => {
          const body = html("div", { class: "fields" }, ...made[index].map((control) => control.element));
          const details = html("details", {}, html("summary", {}, title), body);
          details.open = isOpen.get(title) ?? !is_folded;
          details.addEventListener("toggle", () => isOpen.set(title, details.open));
          return details;
        }),
      );
      if (focused) document.getElementById(focused)?.focus();
    }
    controls.forEach((control, index) => control.show(fields[index]));
  });
}
