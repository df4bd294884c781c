// The game that is studied. The panes and solving listen to it.

import { type Link, linkTo, setAddress } from "./address.ts";
import { keepOtherGames } from "./files.ts";
import { gameLabel } from "./game_types.ts";
import { MINE, OpenGame, PUZZLES, otherTabs } from "./library.ts";
import { askModel } from "./model.ts";
import { enter, isIn, type Section } from "./sections.ts";
import { type Reference, remember, settings } from "./settings.ts";
import { showTable, takeTable } from "./table.ts";
import type { Edit, Step, StudyAction, StudyView } from "./types.ts";
import { addCommands, find, setHeading, setMode, setStatus, showToast } from "./ui.ts";

export interface Studied {
  game: OpenGame;
  view: StudyView;
  isFlipped: boolean;
}

let studied: Studied | undefined;

/** Each is told of every change while the study has the page, and given nothing when it is left. */
export const watchers: ((studied: Studied | undefined) => void)[] = [];
/** Each is called before any action, and may put one of its own first. */
export const beforeAction: (() => void)[] = [];
/** Each may carry an action on. It is done once they are. */
export const afterAction: ((studied: Studied) => Promise<void>)[] = [];

export function current(): Studied {
  if (!studied) throw new Error("no game is being studied");
  return studied;
}

export const hasStudied = (): boolean => studied !== undefined;

export function show(): void {
  if (!studied || !isIn(study)) return;
  const { game, view, isFlipped } = studied;
  const isPuzzle = game.stored.shelf === PUZZLES;
  setMode(view.solving ? "solve" : "study", isPuzzle ? "puzzles" : "study");
  showTable(view, isFlipped);
  find("#bar").classList.toggle("flipped", isFlipped);
  const label = gameLabel(view.place.game);
  if (view.title === "Untitled") setHeading(label, view.details);
  else setHeading(view.title, [label, view.details].filter(Boolean).join(" · "));
  if (!view.solving) setStatus(view.outcome ?? view.turn);
  setAddress(linkTo(view, isFlipped), { reference: game.reference, node: view.solving ? undefined : view.current });
  if (game.reference) remember(isPuzzle ? "puzzle" : "studied", game.reference);
  for (const watcher of watchers) watcher(studied);
}

export async function act(action: StudyAction): Promise<void> {
  beforeAction.forEach((run) => run());
  const acted = current();
  const view = await askModel<StudyView>({ study: action });
  const isEdited = view.pdn !== acted.view.pdn;
  acted.view = view;
  const saved = isEdited && acted.game.save({ pdn: view.pdn }).then(show);
  if (acted !== studied) return;
  if (isEdited) keepOtherGames();
  show();
  await Promise.all([saved, ...afterAction.map((run) => run(acted))]);
}

export const go = (step: Step): Promise<void> => act({ go: step });
export const edit = (edit: Edit): Promise<void> => act({ edit });

/** Without a game of its own, what is opened is stored in My games at its first edit. */
async function load(action: StudyAction, game?: OpenGame, isFlipped?: boolean): Promise<void> {
  beforeAction.forEach((run) => run());
  const view = await askModel<StudyView>({ study: action });
  const bottom = view.solving?.solver ?? 1 - (game?.stored.setup?.engine ?? 1 - view.white);
  studied = { game: game ?? OpenGame.draft(MINE, view.pdn), view, isFlipped: isFlipped ?? bottom !== view.white };
}

export async function openPdn(pdn: string, node?: number, game?: OpenGame, isFlipped?: boolean): Promise<void> {
  await load({ open: { pdn, node } }, game, isFlipped);
  await enter(study);
}

export async function openLink({ place, ply, isFlipped }: Link): Promise<void> {
  await load({ openPlace: { place, ply } }, undefined, isFlipped);
  await enter(study);
}

export const openStart = (game: string, fen: string | null = null): Promise<void> =>
  openLink({ place: { game, fen, moves: [] }, isFlipped: false });

export async function openGame(reference: Reference, node?: number, isFlipped?: boolean): Promise<void> {
  const { game, warning } = await OpenGame.open(reference);
  if (!game.stored.pdn) throw new Error(warning ?? "that game has been deleted");
  await openPdn(game.stored.pdn, node, game, isFlipped);
  if (warning) showToast(warning);
}

/** Goes back to what was last studied, which a puzzle does not count as. */
export async function reopenStudy(): Promise<void> {
  if (studied && studied.game.stored.shelf !== PUZZLES) return enter(study);
  const startAfresh = (): Promise<void> => openStart("international");
  return settings.studied ? openGame(settings.studied).catch(startAfresh) : startAfresh();
}

async function catchUp(): Promise<void> {
  const { game, view, isFlipped } = current();
  if ((await game.refresh()) && game === studied?.game) {
    await load({ open: { pdn: game.stored.pdn ?? "", node: view.current } }, game, isFlipped);
  }
}

export const study: Section = {
  async enter() {
    await catchUp();
    takeTable({ gesture: (gesture) => act({ gesture }), goTo: (node) => isHidden() || go({ node }) });
    show();
  },
  leave() {
    beforeAction.forEach((run) => run());
    for (const watcher of watchers) watcher(undefined);
  },
};

/** Whether the moves ahead are still to be found. */
export const isHidden = (): boolean => studied?.view.solving?.isSolved === false;

const steps = ["start", "back", "forward", "end", "up", "down", "mistake"] as const;
addCommands({
  ...Object.fromEntries(steps.map((step) => [step, () => isHidden() || go(step)])),
  flip() {
    current().isFlipped = !current().isFlipped;
    show();
  },
}, "study", "solve");

otherTabs.addEventListener("change", async () => {
  if (!isIn(study)) return;
  await catchUp();
  show();
});
