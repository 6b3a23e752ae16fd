// The page hit-tests, draws and sends intents. It never eases or steps a value.

import "./canvas.js";
import "./header.js";
import "./library.js";
import "./panels.js";
import "./ruler.js";
import "./viewport.js";
import { showDialog, showHint } from "./dialogs.js";
import { html } from "./dom.js";
import { perform, send } from "./server.js";
import { view, watch } from "./store.js";

let isAsking = false;

watch(["question"], async () => {
  const { question } = view;
  if (!question || isAsking) return;
  isAsking = true;
  const choice = await showDialog(question.title, html("p", {}, question.text), question.choices.map(({ label }) => label));
  isAsking = false;
  perform(question.choices[choice]?.call ?? { intent: "dismiss", arguments: {} });
});

// What is being typed belongs to the old selection, so it must be sent before a press changes that.
addEventListener(
  "pointerdown",
  ({ target }) => {
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement && focused !== target && !focused.closest("dialog")) focused.blur();
  },
  { capture: true },
);

showHint("Press ? for the shortcuts");
send("hello", {});
