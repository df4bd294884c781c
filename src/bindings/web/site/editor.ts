// Setting up a position to study.

import { draw, drawPiece } from "../../../analysis/page/board.js";
import { fillGameSelect } from "./game_types.ts";
import { askModel } from "./model.ts";
import { enter, type Section } from "./sections.ts";
import { current, openStart, study } from "./study.ts";
import { board, takeTable } from "./table.ts";
import type { EditorAction, EditorView, Gesture } from "./types.ts";
import { addCommands, button, element, find, messageOf, setHeading, setMode, setStatus } from "./ui.ts";

const PIECE_NAMES: Record<string, string> = { w: "White man", W: "White king", b: "Black man", B: "Black king", x: "X", o: "O", "#": "Covered" };

const games = find<HTMLSelectElement>("#editor-game");
const movers = find<HTMLSelectElement>("#editor-mover");
const fen = find<HTMLInputElement>("#editor-fen");
let view: EditorView;
/** The piece that a click places, by its place in the palette. */
let chosen = 0;

function choose(piece: number): void {
  chosen = piece;
  [...find("#palette").children].forEach((choice, index) => (choice.ariaChecked = String(index === chosen)));
}

function showGame(): void {
  const choices = [...view.palette].map((letter, piece) => {
    const choice = element("button", { role: "radio", ariaLabel: PIECE_NAMES[letter], onclick: () => choose(piece) });
    drawPiece(draw(choice, "svg", { class: "damier-board", viewBox: "-5 -5 10 10" }), letter, view.layout.style);
    return choice;
  });
  find("#palette").replaceChildren(...choices);
  choose(0);
  fillGameSelect(games, view.game);
  movers.replaceChildren(...view.sides.map((name) => element("option", {}, name)));
}

async function act(action: EditorAction): Promise<void> {
  const before = view;
  view = await askModel({ editor: action });
  if (view.game !== before?.game) showGame();
  board.setLayout(view.layout, false);
  board.show({ pieces: view.pieces, last: null });
  board.setMarks({ movable: [...view.layout.squares.keys()] });
  movers.selectedIndex = view.mover;
  if (document.activeElement !== fen) fen.value = view.fen ?? "";
  showFault(view.fault);
}

function showFault(fault: string | null): void {
  button("use-position").disabled = fault !== null;
  setStatus(fault ?? "Click a square to place or remove the piece. Drag a piece to move it.", fault ? "bad" : "plain");
}

const open = (game: string, fen: string | null = null): Promise<void> => act({ open: { game, fen, moves: [] } });

async function gesture(gesture: Gesture): Promise<void> {
  if (gesture === "cancel") return;
  if ("click" in gesture) await act({ toggle: [gesture.click, chosen] });
  if ("drop" in gesture) await act({ shift: gesture.drop });
}

const editor: Section = {
  async enter() {
    takeTable({ gesture, discard: (square) => act({ shift: [square, null] }) });
    await act({ open: current().view.place });
    setMode("edit", "study");
    setHeading("Set up a position", "");
  },
};

games.onchange = () => open(games.value);
movers.onchange = () => act({ mover: movers.selectedIndex });
fen.oninput = () => open(view.game, fen.value).catch((error) => showFault(messageOf(error)));

addCommands({ "edit-position": () => enter(editor) }, "study", "solve");
addCommands({
  clear: () => act("clear"),
  reset: () => open(view.game),
  "cancel-edit": () => enter(study),
  "use-position": () => openStart(view.game, view.fen),
}, "edit");
