// The board, its players and its moves, as playing, studying and setting up share them.

import { Board, type Arrow, type Listener } from "../../../analysis/page/board.js";
import { MoveList } from "../../../analysis/page/board_moves.js";
import type { BoardView, Gesture, Side } from "./types.ts";
import { addCommands, element, find } from "./ui.ts";

/** Whoever has the table now. */
export interface Owner {
  gesture(gesture: Gesture): Promise<void>;
  /** Takes a drop off the board. */
  discard?(square: number): Promise<void>;
  goTo?(move: number): unknown;
}

let owner: Owner | undefined;

const listener: Listener = {
  click: (square) => void owner?.gesture({ click: square }),
  grab: (square) => void owner?.gesture({ grab: square }),
  drop: async (from, to) => (to === null ? owner?.discard?.(from) : owner?.gesture({ drop: [from, to] })),
};

export const board = new Board(find("#board"), listener);
const moveList = new MoveList(find("#moves"), (move) => owner?.goTo?.(move));
let listed = "";

export function takeTable(newOwner: Owner): void {
  owner = newOwner;
  board.setArrows([]);
  find("#board").hidden = false;
  find("#throws").hidden = find("#choices").hidden = true;
}

export const playerBar = (view: BoardView, side: Side, isFlipped: boolean): HTMLElement =>
  find((side === view.white) === isFlipped ? "#top" : "#bottom");

/** Shows an arrow while the pointer or the focus is on an element, and then calls `restore`. */
export function previewOn(target: HTMLElement, arrow: Arrow, restore: () => void): void {
  target.onpointerenter = target.onfocus = () => board.setArrows([arrow]);
  target.onpointerleave = target.onblur = restore;
}

export function showTable(view: BoardView, isFlipped: boolean): void {
  const isDraughts = view.layout.style === "draughts";
  board.setLayout(view.layout, isFlipped && isDraughts);
  board.show(view.scene);
  board.setMarks(view.marks);

  const moves = JSON.stringify(view.moves);
  if (moves !== listed) moveList.show(view.moves);
  listed = moves;
  moveList.setCurrent(view.current);

  view.players.forEach((name, side) => {
    const bar = playerBar(view, side, isFlipped);
    const colours = isDraughts ? ["white", "black"] : view.layout.style === "stones" ? ["black", "white"] : ["red", "blue"];
    find(".name", bar).textContent = isDraughts || view.layout.rows === 0 || name === view.sides[side] ? name : `${name} (${view.sides[side]})`;
    find(".chip", bar).dataset.colour = colours[Number(side !== view.white)];
  });

  const choices = view.choices.map(({ id, text, path }) => {
    const choice = element("button", { onclick: () => owner?.gesture({ choose: id }) }, text);
    previewOn(choice, { path, kind: "best" }, () => board.setArrows([]));
    return choice;
  });
  const isNewQuestion = find("#choices").hidden && choices.length > 0;
  find("#choices").hidden = choices.length === 0;
  find("#choices").replaceChildren("Which capture?", ...choices);
  if (isNewQuestion) choices[0].focus();
}

const typed = find<HTMLInputElement>("#typing input");
find("#typing").onsubmit = (event) => {
  event.preventDefault();
  const text = typed.value;
  typed.value = "";
  if (text.trim()) void owner?.gesture({ type: text });
};

addCommands({ type: () => typed.focus(), cancel: () => owner?.gesture("cancel") }, "play", "study", "solve");
