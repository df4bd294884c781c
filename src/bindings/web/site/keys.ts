// The keyboard's shortcuts. The help in `index.html` lists them.

import { runCommand } from "./ui.ts";

/** For each key, its command in whichever mode has one. */
const KEYS: Record<string, string[]> = {
  ArrowLeft: ["back"], ArrowRight: ["forward"], ArrowUp: ["up"], ArrowDown: ["down"], Home: ["start"], End: ["end"],
  Escape: ["cancel"], Delete: ["delete"], " ": ["best-move"], "/": ["type"], "?": ["help"], "[": ["previous-game"], "]": ["next-game"],
  f: ["flip"], h: ["hint", "solve-hint"], m: ["mistake"], n: ["new-game", "new-study"], u: ["take-back", "undo"],
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(target instanceof HTMLElement || target instanceof SVGElement) || document.querySelector("dialog[open]")) return;
  if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") target.blur();
    // The empty field for moves has no use for the keys that step through them.
    if (!target.matches("#typing input:placeholder-shown") || key.length === 1 || key === "Delete") return;
  }
  if (event.altKey || event.ctrlKey || event.metaKey || (key === " " && target.matches("button, input, a"))) return;
  // The digit itself then goes into the field.
  if (/^\d$/.test(key)) runCommand("type");
  else if (KEYS[key.length === 1 ? key.toLowerCase() : key]?.some(runCommand)) event.preventDefault();
});
