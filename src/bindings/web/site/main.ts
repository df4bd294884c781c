// Starts the site, and leads from one section to another.

import { readAddress } from "./address.ts";
import "./analysis.ts";
import "./editor.ts";
import { keepOffline } from "./files.ts";
import { fillGameSelect, loadGameTypes } from "./game_types.ts";
import { games } from "./games.ts";
import "./importing.ts";
import "./keys.ts";
import { listFiles } from "./library.ts";
import "./notes.ts";
import { showPane } from "./panes.ts";
import { gameInPlay, play, startGame } from "./play.ts";
import { reopenPuzzles } from "./puzzles.ts";
import { review } from "./review.ts";
import { enter } from "./sections.ts";
import { loadSettings } from "./settings.ts";
import { askForSetup } from "./setup.ts";
import "./share.ts";
import { current, go, openGame, openLink, openPdn, openStart, reopenStudy } from "./study.ts";
import { addCommands, find, messageOf, showAlert, showError, showForm } from "./ui.ts";

/** Shows what the address names. */
async function route(): Promise<void> {
  const { section, link, bookmark } = readAddress();
  if (link && bookmark?.reference) return openGame(bookmark.reference, bookmark.node, link.isFlipped).catch(() => openLink(link));
  if (link) return openLink(link);
  if (section === "study") return reopenStudy();
  if (section === "puzzles") return reopenPuzzles();
  return enter(section === "games" ? games : play);
}

/** A game that goes on is studied as a copy, so that no trial move becomes part of it. */
async function studyGameInPlay(): Promise<void> {
  const playing = gameInPlay();
  if (!playing) return;
  const { game: { reference, stored }, view } = playing;
  if (view.outcome && reference) {
    await openGame(reference, 0);
    await (current().game.stored.review ? showPane("review") : review());
  } else {
    await openPdn(view.pdn, 0, undefined, stored.setup?.engine === view.white);
    await go({ ply: view.current });
  }
}

function newStudy(): void {
  fillGameSelect(find("#new-dialog select"), current().view.place.game);
  showForm("#new-dialog", ({ game }) => openStart(game));
}

addCommands({ help: () => find<HTMLDialogElement>("#help-dialog").showModal() });
addCommands({ "study-game": studyGameInPlay }, "play");
addCommands({
  menu: () => find<HTMLDialogElement>("#menu-dialog").showModal(),
  "new-study": newStudy,
  "play-on": () => askForSetup(startGame, current().view),
}, "study", "solve");

async function start(): Promise<void> {
  await Promise.all([loadSettings(), listFiles(), loadGameTypes()]);
  addEventListener("popstate", route);
  await route().catch((error) => {
    showError(error);
    return enter(play);
  });
  await keepOffline();
}

start().catch((error) => {
  find("#loading").hidden = true;
  showAlert(`Damier cannot start: ${messageOf(error)}`);
});
