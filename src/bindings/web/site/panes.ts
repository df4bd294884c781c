// The tabs beside the study, and the lists of lines that two of them hold.

import { edit, show } from "./study.ts";
import { board, previewOn } from "./table.ts";
import type { Choice } from "./types.ts";
import { element, find } from "./ui.ts";

export type Pane = "engine" | "book" | "review" | "notes";

export let pane: Pane = "engine";

const tabs = document.querySelectorAll<HTMLElement>("[data-pane]");

export function showPane(chosen: Pane): void {
  pane = chosen;
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.dataset.pane === pane);
    find(`#${tab.dataset.pane}-pane`).hidden = tab.dataset.pane !== pane;
  }
  show();
}

for (const tab of tabs) tab.onclick = () => showPane(tab.dataset.pane as Pane);
showPane(pane);

/**
 * Fills a list with lines to play. Its rows stay, so that a click or the focus outlives the engine's
 * next report. `restoreArrows` is called when the pointer leaves a line.
 */
export function showLines(list: HTMLElement, choices: Choice[], restoreArrows: () => void): void {
  while (list.children.length > choices.length) list.lastElementChild?.remove();
  choices.forEach(({ first, moves, text, verdict, results }, index) => {
    const row = list.children[index] ?? list.appendChild(newRow());
    const [playFirst, playAll] = row.querySelectorAll("button");
    find("b", row).textContent = verdict;
    find("span", row).textContent = playFirst.title = text;
    find("small", row).textContent = results ? `+${results[0]} =${results[1]} −${results[2]}` : "";
    playFirst.onclick = () => edit({ line: [first.id] });
    playAll.onclick = () => edit({ line: moves });
    playAll.hidden = moves.length < 2;
    previewOn(playFirst, { path: first.path, kind: "best" }, restoreArrows);
    // After a tap, a row stays hovered though no pointer is there.
    if (playFirst.matches(":hover") && matchMedia("(hover: hover)").matches) board.setArrows([{ path: first.path, kind: "best" }]);
  });
}

function newRow(): HTMLElement {
  const label = "Add the whole line to the game";
  const playFirst = element("button", {}, element("b"), element("span"), element("small"));
  return element("div", { className: "line" }, playFirst, element("button", { title: label, ariaLabel: label }, "+"));
}
