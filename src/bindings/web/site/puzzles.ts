// Making puzzles: from a person's games, or from games that the engine plays for the purpose.

import { askEngine, prepare } from "./engine.ts";
import { gameLabel } from "./game_types.ts";
import { OpenGame, PUZZLES } from "./library.ts";
import { whileSuspended } from "./sections.ts";
import { settings } from "./settings.ts";
import { current, openGame, openPdn } from "./study.ts";
import { addCommands, showToast, whileBusy } from "./ui.ts";

/** Stores puzzles, and opens the first. Next leads to the others. */
async function offer(puzzles: string[]): Promise<void> {
  const games = puzzles.map((pdn) => OpenGame.draft(PUZZLES, pdn));
  for (const game of games) await game.save({});
  await openPdn(puzzles[0], undefined, games[0]);
}

export function nextPuzzle(): Promise<void> {
  const game = settings.puzzleGame;
  return whileSuspended(async () => {
    const puzzles = await whileBusy("Damier is composing a puzzle…", (cancel) => askEngine<string[]>(game, { inventPuzzles: game }, { cancel }));
    if (puzzles.length === 0) throw new Error(`Damier found no puzzle in its games of ${gameLabel(game)}`);
    await offer(puzzles);
  });
}

export const reopenPuzzles = (): Promise<void> => (settings.puzzle ? openGame(settings.puzzle).catch(nextPuzzle) : nextPuzzle());

/** `games` are the kinds of game that `pdn` holds. */
export function findPuzzles(pdn: string, games: string[]): Promise<void> {
  return whileSuspended(async () => {
    if (games.length === 0) throw new Error("there are no games to look in");
    const puzzles = await whileBusy("Looking for puzzles…", async (finish, onReport) => {
      await Promise.all(games.map((game) => prepare(game)));
      return askEngine<string[], number>(games[0], { findPuzzles: pdn }, { finish, onReport });
    });
    if (puzzles.length > 0) await offer(puzzles);
    showToast(puzzles.length > 0 ? `${puzzles.length} added to My puzzles.` : "Damier found no position with exactly one winning move.");
  });
}

addCommands({ "game-puzzles": () => findPuzzles(current().view.pdn, [current().view.place.game]) }, "study", "solve");
