// Playing against the engine, or another person.

import { setAddress } from "./address.ts";
import { Clocks } from "./clocks.ts";
import { Slot, askEngine, prepare } from "./engine.ts";
import { keepOtherGames } from "./files.ts";
import { gameLabel } from "./game_types.ts";
import { MINE, OpenGame, UNLISTED, otherTabs } from "./library.ts";
import { askModel } from "./model.ts";
import { enter, isIn, type Section } from "./sections.ts";
import { remember, settings } from "./settings.ts";
import { askForSetup, setupOf } from "./setup.ts";
import { readGame } from "./store.ts";
import { showTable, takeTable } from "./table.ts";
import { showThrows } from "./throws.ts";
import type { Chosen, PlayAction, PlayView, Setup } from "./types.ts";
import { addCommands, button, confirm, messageOf, setHeading, setMode, setStatus, showToast } from "./ui.ts";

const MOVE_MS = 1000;
const ADVICE_MS = 700;
/** The engine's move waits so long for the person's to be seen. */
const PAUSE_MS = 350;
/** The engine's clock also runs while its move is on the way. */
const LAG_MS = 100;
const FULL_SKILL = 10;

const clocks = new Clocks();
const thought = new Slot();
const advice = new Slot();
/** These three are set by `start`, before anything else happens. */
let game: OpenGame;
let setup: Setup;
let view: PlayView;
let isFlipped = false;
/** A game that is taken up again waits for the person, so that no clock and no second tab runs ahead. */
let isPaused = false;
let isEngineReady = false;
/** The position that the engine is thinking about. */
let thinkingAbout = "";
let expectedThrow: string | null = null;

const isAtEnd = (): boolean => view.current === view.moves.length - 1;
const isEnginesTurn = (): boolean => setup.engine === view.mover && !view.outcome;

export const gameInPlay = (): { game: OpenGame; view: PlayView } | undefined => game && { game, view };

async function start(request: unknown, newSetup: Setup, stored?: OpenGame): Promise<void> {
  view = await askModel({ startPlay: [request, newSetup] });
  setup = newSetup;
  game = stored ?? OpenGame.draft(UNLISTED, view.pdn);
  isFlipped = setup.engine === view.white && !view.tally;
  isPaused = Boolean(stored) && !view.outcome && (setup.clock !== "" || isEnginesTurn());
  stopThinking();
  clocks.setRunning(false);
  isEngineReady = false;
  expectedThrow = null;
}

/** Starts a game of this name, or else from the position that is being studied. */
export async function startGame(newSetup: Setup, name?: string): Promise<void> {
  await start({ new: { game: name, date: today() } }, newSetup);
  // A game without a move would clutter the list, so it is kept aside.
  await game.save({ shelf: UNLISTED, setup });
  remember("playing", game.stored.id);
  await enter(play);
}

function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
}

async function store(): Promise<void> {
  const saved = game;
  await saved.save({ pdn: view.pdn, setup, shelf: view.tally ? UNLISTED : MINE });
  if (saved === game) remember("playing", saved.stored.id);
}

async function resume(stored: OpenGame): Promise<void> {
  if (stored.stored.setup) await start({ resume: stored.stored.pdn }, stored.stored.setup, stored);
}

async function act(action: PlayAction): Promise<void> {
  const acted = game;
  const after = await askModel<PlayView>({ play: [clocks.takeElapsed(), action] });
  if (acted !== game) return;
  const before = view;
  view = after;
  if (after.current !== before.current || after.outcome) {
    clocks.setRunning(false);
    advice.cancel();
  }
  show();
  if (after.pdn !== before.pdn) await store();
  if (after.current > 1) keepOtherGames();
}

function actAsPerson(action: PlayAction): Promise<void> {
  isPaused = false;
  return act(action);
}

function stopThinking(): void {
  thought.cancel();
  advice.cancel();
  thinkingAbout = "";
}

/** On a clock all is fetched before the game starts, so that no later move pays for it. */
const isFirstMove = (): boolean => !setup.clock && view.place.fen === null && view.place.moves.length < 2;

async function think(): Promise<void> {
  const { place, times, mover, increment, tally } = view;
  if (thinkingAbout === JSON.stringify(place)) return;
  thinkingAbout = JSON.stringify(place);
  const cancel = thought.renew();
  const time = setup.clock ? { clock: { left: Math.max(times[mover] - LAG_MS, 0), increment } } : { fixed: MOVE_MS };
  const pauseMs = tally ? 0 : Math.min(PAUSE_MS, setup.clock ? times[mover] / 200 : Infinity);
  const pause = new Promise((resolve) => setTimeout(resolve, pauseMs));
  const { id, expected } = await askEngine<Chosen>(place.game, { move: { place, skill: setup.skill, time } }, { cancel, isFirstMove: isFirstMove() });
  await pause;
  cancel.throwIfAborted();
  expectedThrow = expected;
  await act({ engineMove: id });
}

/** Resume tries again. */
function pauseAfter(error: unknown): void {
  if (error instanceof DOMException) return;
  isPaused = true;
  show();
  if (isIn(play)) setStatus(messageOf(error), "bad");
}

async function prepareEngine(): Promise<void> {
  const { game } = view.place;
  await prepare(game, isFirstMove());
  if (isEngineReady || game !== view.place.game) return;
  isEngineReady = true;
  show();
}

function status(): string {
  if (view.outcome) return `${view.outcome}.`;
  if (!isAtEnd()) return isEnginesTurn() ? "An earlier position." : `${view.turn} in an earlier position. A move goes on from here.`;
  if (isPaused) return "The game is paused.";
  if (isEnginesTurn()) return isEngineReady ? "Damier is thinking…" : "Damier is loading this game…";
  return view.tally ? "Choose your throw." : view.turn;
}

function show(): void {
  if (!isIn(play)) return;
  const isLive = !isPaused && !view.outcome && isAtEnd();
  clocks.setRunning(isLive && (isEnginesTurn() ? isEngineReady : view.hasStarted));
  if (!isEngineReady && !isPaused && setup.engine !== null) prepareEngine().catch(pauseAfter);
  if (isLive && isEnginesTurn() && isEngineReady) think().catch(pauseAfter);
  else if (thinkingAbout) stopThinking();

  showTable(view, isFlipped);
  showThrows(view, expectedThrow, (id) => actAsPerson({ gesture: { choose: id } }));
  if (setup.clock) clocks.show(view, isFlipped, () => void act("look"));
  else clocks.hide();
  const [base, increment] = setup.clock.split("+").map(Number);
  setHeading(gameLabel(view.place.game), setup.clock ? `${Number((base / 60).toFixed(2))} min + ${increment} s a move` : "No clock");
  setStatus(status(), view.outcome ? "good" : "plain");

  const mayAsk = !view.outcome && !isEnginesTurn() && !view.tally;
  button("resume").hidden = !isPaused;
  button("hint").disabled = !mayAsk;
  button("take-back").disabled = view.current === 0 || Boolean(view.tally);
  button("draw").disabled = !mayAsk || !isAtEnd();
  button("resign").disabled = Boolean(view.outcome) || !isAtEnd();
  button("study-game").disabled = Boolean(view.tally);
  button("study-game").textContent = view.outcome ? "Review" : "Study";
  button("new-game").classList.toggle("primary", Boolean(view.outcome));
}

function advise(): Promise<Chosen> {
  const move = { place: view.place, skill: FULL_SKILL, time: { fixed: ADVICE_MS } };
  return askEngine(view.place.game, { move }, { cancel: advice.renew() });
}

async function offerDraw(): Promise<void> {
  if (setup.engine === null) return confirm(`${view.sides[view.mover]} offers a draw`, "Accept", () => actAsPerson("agreeDraw"));
  showToast("Damier considers your offer…");
  await actAsPerson({ offerDraw: (await advise()).score });
}

async function catchUp(): Promise<void> {
  if (await game.refresh()) await resume(game);
}

export const play: Section = {
  async enter() {
    if (game) {
      await catchUp();
    } else {
      const stored = await readGame(settings.playing);
      if (stored?.pdn) await resume(new OpenGame(stored)).catch((error) => showToast(messageOf(error)));
    }
    if (!game) await start({ new: { game: "international", date: today() } }, setupOf({ ...settings.setup, side: "0" }));
    setMode("play", "play");
    setAddress("play");
    takeTable({ gesture: (gesture) => actAsPerson({ gesture }), goTo: (ply) => act({ goTo: ply }) });
    show();
  },
  leave() {
    if (!game) return;
    void act("look");
    isPaused ||= setup.clock !== "" && view.hasStarted && !view.outcome;
    clocks.setRunning(false);
    clocks.hide();
    stopThinking();
  },
};

addCommands({
  "new-game": () => askForSetup(startGame),
  resume: () => actAsPerson("look"),
  hint: async () => act({ hint: (await advise()).id }),
  "take-back": () => actAsPerson("takeBack"),
  draw: offerDraw,
  resign: () => confirm("Resign this game?", "Resign", () => actAsPerson("resign")),
  start: () => act({ goTo: 0 }),
  back: () => act({ goTo: Math.max(view.current - 1, 0) }),
  forward: () => act({ goTo: view.current + 1 }),
  end: () => act({ goTo: view.moves.length }),
  flip() {
    isFlipped = !isFlipped;
    return act("look");
  },
}, "play");

otherTabs.addEventListener("change", async () => {
  if (!isIn(play) || !game) return;
  await catchUp();
  show();
});
