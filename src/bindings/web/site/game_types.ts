// The games that can be chosen.

import { askModel } from "./model.ts";
import type { GameInfo } from "./types.ts";
import { capitalised, element } from "./ui.ts";

/** The names that say more than those of the protocol. */
const LABELS: Record<string, string> = {
  international: "International draughts", english: "English draughts (checkers)", pool: "Pool checkers", frysk: "Frysk!",
  killer: "Killer draughts", giveaway: "Giveaway (poddavki)",
  tictactoe: "Tic-tac-toe", "gomoku-exact": "Gomoku, exactly five", "caro-overline": "Caro, six wins too",
  "rps-20": "Rock-paper-scissors",
};

export const gameTypes: GameInfo[] = [];

export async function loadGameTypes(): Promise<void> {
  const all = await askModel<GameInfo[]>("gameTypes");
  // The usual thousand rounds of rock-paper-scissors are for programs.
  gameTypes.push(...all.map((game) => (game.hasBoard ? game : { ...game, name: "rps-20" })));
}

export const gameLabel = (name: string): string => LABELS[name] ?? capitalised(name);

/** Lists the games that fit, and the chosen one whatever it is. */
export function fillGameSelect(select: HTMLSelectElement, chosen: string, fits = (game: GameInfo): boolean => game.hasBoard): void {
  const option = (name: string): HTMLElement => element("option", { value: name }, gameLabel(name));
  const group = (label: string, isDraughts: boolean): HTMLElement[] => {
    const games = gameTypes.filter((game) => game.isDraughts === isDraughts && fits(game));
    return games.length > 0 ? [element("optgroup", { label }, ...games.map(({ name }) => option(name)))] : [];
  };
  select.replaceChildren(...group("Draughts", true), ...group("Other games", false));
  if (chosen && !gameTypes.some(({ name }) => name === chosen)) select.append(option(chosen));
  select.value = chosen;
}
