// The form for a new game.

import { fillGameSelect, gameTypes } from "./game_types.ts";
import { askModel } from "./model.ts";
import { remember, settings } from "./settings.ts";
import type { BoardView, GameInfo, Setup } from "./types.ts";
import { element, find, showForm } from "./ui.ts";

const OTHER = "other";

const field = <Type extends Element = HTMLInputElement>(name: string): Type => find(`#setup-dialog [name=${name}]`);

function showField(name: string, isShown: boolean): void {
  const label = field(name).parentElement;
  if (label) label.hidden = !isShown;
}

export function setupOf({ side, skill, minutes, increment }: Record<string, string>, hasBoard = true): Setup {
  if (!hasBoard) return { engine: 1, skill: 10, clock: "" };
  const person = side === "random" ? Math.round(Math.random()) : Number(side);
  const clock = minutes ? `${Number(minutes) * 60}+${Number(increment)}` : "";
  return { engine: side === "both" ? null : 1 - person, skill: Number(skill), clock };
}

/** Asks for a new game. With `from`, it is to go on from that board, and `start` gets no game. */
export function askForSetup(start: (setup: Setup, game?: string) => Promise<void>, from?: BoardView): void {
  const [games, sides] = [field<HTMLSelectElement>("game"), field<HTMLSelectElement>("side")];
  fillGameSelect(games, "", () => true);
  games.append(element("option", { value: OTHER }, "Another size…"));
  for (const [name, value] of Object.entries(settings.setup)) field(name).value = value;

  const update = (side: string): void => {
    const game = gameTypes.find(({ name }) => name === games.value);
    const names = from?.sides ?? game?.sides ?? ["First", "Second"];
    const options = { 0: names[0], 1: names[1], random: "Either, by chance", both: "Both sides, without the engine" };
    sides.replaceChildren(...Object.entries(options).map(([value, label]) => element("option", { value }, label)));
    sides.value = side;
    const hasBoard = Boolean(from) || (game?.hasBoard ?? true);
    showField("game", !from);
    showField("other", !from && games.value === OTHER);
    for (const name of ["side", "minutes", "increment"]) showField(name, hasBoard);
    showField("skill", hasBoard && side !== "both");
  };
  games.onchange = sides.onchange = () => update(sides.value);
  update(from ? String(from.mover) : settings.setup.side);
  find("#setup-title").textContent = from ? "Play on from here" : "New game";

  showForm("#setup-dialog", async (fields) => {
    if (from) return start(setupOf(fields));
    const game = await askModel<GameInfo>({ gameType: fields.game === OTHER ? fields.other : fields.game });
    await start(setupOf(fields, game.hasBoard), game.name);
    remember("setup", fields);
  });
}
