// The engine that follows the study: its lines, its arrows, the evaluation bar, and the book.

import type { Arrow } from "../../../analysis/page/board.js";
import { Slot, askEngine } from "./engine.ts";
import { askShelf, shelfName } from "./library.ts";
import { pane, showLines } from "./panes.ts";
import { isReviewing, mistakeArrows } from "./review.ts";
import { remember, settings } from "./settings.ts";
import { type Studied, edit, show, watchers } from "./study.ts";
import { board } from "./table.ts";
import type { Analysis, Choice } from "./types.ts";
import { addCommands, element, find, messageOf, mode } from "./ui.ts";

const job = new Slot();
const [isOn, lineCount] = [find<HTMLInputElement>("#engine-on"), find<HTMLSelectElement>("#engine-lines")];
/** What the job is about, so that an edit or a picked piece does not start it again. */
let subject = "";
let analysis: Analysis | undefined;
let frame = 0;

function showArrows(): void {
  if (mode() !== "study") return;
  const choices = analysis?.choices.slice(0, analysis.isFromTables ? 1 : undefined) ?? [];
  const own = choices.map(({ first }, rank): Arrow => ({ path: first.path, kind: rank === 0 ? "best" : "other" }));
  board.setArrows(pane === "review" ? mistakeArrows() : own);
}

function draw(state?: string): void {
  const millions = (analysis?.nodesPerSecond ?? 0) / 1e6;
  const speed = millions < 0.1 ? "" : ` · ${millions.toFixed(1)} M nodes/s`;
  find("#engine-state").textContent = state ?? (analysis?.isFromTables ? "Endgame tables" : `Depth ${analysis?.depth}${speed}`);
  showArrows();
  showLines(find("#lines"), analysis?.choices ?? [], showArrows);
  if (analysis && analysis.chances !== null) {
    find("#bar").style.setProperty("--share", String((1 + analysis.chances) / 2));
    find("#bar").ariaLabel = analysis.choices[0]?.verdict ?? "";
  }
}

async function showBook({ game, view }: Studied, cancel: AbortSignal): Promise<void> {
  const { shelf } = game.stored;
  const [book, played] = await Promise.all([
    askEngine<Choice[]>(view.place.game, { book: { pdn: view.pdn, node: view.current } }, { cancel }),
    askShelf<Choice[]>(shelf, { openings: "" }),
  ]);
  cancel.throwIfAborted();
  const part = (title: string, choices: Choice[]): HTMLElement[] => {
    const list = element("div");
    showLines(list, choices, showArrows);
    return choices.length > 0 ? [element("h2", {}, title), list] : [];
  };
  const parts = [...part("Damier's book", book), ...part(`Played in ${shelfName(shelf)}`, played)];
  find("#book-pane").replaceChildren(...parts, parts.length > 0 ? "" : element("p", { className: "soft" }, "The book has no move here."));
}

async function analyse(studied: Studied, cancel: AbortSignal): Promise<void> {
  const { view } = studied;
  if (pane === "book") await showBook(studied, cancel);
  if (!settings.isEngineOn || view.outcome) return draw(view.outcome ?? "");
  draw("Starting…");
  const onReport = (report: Analysis): void => {
    analysis = report;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => draw());
  };
  const analyse = { pdn: view.pdn, node: view.current, lines: settings.lines };
  onReport(await askEngine<Analysis, Analysis>(view.place.game, { analyse }, { cancel, onReport }));
}

function follow(studied: Studied | undefined): void {
  const isWanted = studied && !studied.view.solving && !isReviewing();
  const wanted = isWanted ? JSON.stringify([studied.game.stored.shelf, studied.view.place, studied.view.fen, settings.isEngineOn, settings.lines, pane === "book"]) : "";
  [isOn.checked, lineCount.value] = [settings.isEngineOn, String(settings.lines)];
  find("#bar").hidden = !settings.isEngineOn;
  if (wanted === subject) return showArrows();
  [subject, analysis] = [wanted, undefined];
  cancelAnimationFrame(frame);
  const cancel = job.renew();
  board.setArrows([]);
  find("#book-pane").replaceChildren();
  if (studied) draw(isReviewing() ? "Waiting for the review" : "");
  if (isWanted) analyse(studied, cancel).catch((error) => cancel.aborted || draw(messageOf(error)));
}

watchers.push(follow);

isOn.onchange = lineCount.onchange = () => {
  remember("isEngineOn", isOn.checked);
  remember("lines", Number(lineCount.value));
  show();
};

addCommands({ "best-move": () => analysis?.choices[0] && edit({ line: [analysis.choices[0].first.id] }) }, "study");
