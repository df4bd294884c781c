// Finding hidden moves: a puzzle's, a game's, or the better one at each mistake.

import { askEngine } from "./engine.ts";
import { fillGameSelect } from "./game_types.ts";
import { PUZZLES } from "./library.ts";
import { stepThroughList } from "./games.ts";
import { nextPuzzle } from "./puzzles.ts";
import { remember } from "./settings.ts";
import { type Studied, act, afterAction, current, go, watchers } from "./study.ts";
import { addCommands, button, find, setStatus, showToast } from "./ui.ts";

/** The reply is held back this long, so that the move before it can be seen. */
const REPLY_MS = 450;

/** The mistakes that are being gone through, by the moves of the main line before each. */
let lesson: { studied: Studied; plies: number[]; done: number } | undefined;
let replyTimer: number | undefined;
const gameSelect = find<HTMLSelectElement>("#puzzle-game");

export async function learnFromMistakes(plies: number[]): Promise<void> {
  lesson = { studied: current(), plies, done: 0 };
  await act({ guess: plies[0] });
}

async function next(): Promise<void> {
  if (!lesson) {
    const hasNext = await stepThroughList(1);
    if (!hasNext && current().game.stored.shelf === PUZZLES) await nextPuzzle();
    else if (!hasNext) showToast("That was the last one.");
  } else if (++lesson.done < lesson.plies.length) {
    await act({ guess: lesson.plies[lesson.done] });
  } else {
    lesson = undefined;
    await go({ node: current().view.current });
    showToast("That was the last mistake.");
  }
}

function task({ view, game }: Studied): string {
  const solver = view.sides[view.solving?.solver ?? 0];
  if (!lesson) return view.solving?.task || `${solver} to play. Find the move.`;
  const played = game.stored.review?.points[lesson.plies[lesson.done] + 1].title.split(" · ")[0];
  return `Mistake ${lesson.done + 1} of ${lesson.plies.length}: ${played} was played. Find a better move for ${solver}.`;
}

watchers.push((studied) => {
  clearTimeout(replyTimer);
  if (lesson?.studied !== studied) lesson = undefined;
  const solving = studied?.view.solving;
  const isPuzzle = studied?.game.stored.shelf === PUZZLES;
  // After a look at the solution, the way on is still there.
  find("#solve-actions").dataset.for = lesson || isPuzzle ? "solve study" : "solve";
  if (!studied) return;
  for (const command of ["solve-hint", "reveal"]) button(command).hidden = !solving || solving.isSolved;
  button("restart").hidden = !solving;
  button("next-task").classList.toggle("primary", !solving || solving.isSolved);
  gameSelect.hidden = !isPuzzle;
  if (isPuzzle && gameSelect.value !== studied.view.place.game) fillGameSelect(gameSelect, studied.view.place.game);
  if (!solving) return;

  const { isSolved, wasHelped, verdict, question, solver } = solving;
  const isReplyDue = !isSolved && studied.view.mover !== solver;
  if (isSolved) setStatus([verdict, wasHelped ? "Solved." : "Solved without help!"].join(" ").trim(), "good");
  else if (question) setStatus("Damier looks at your move…");
  else if (verdict) setStatus(verdict, isReplyDue ? "good" : "bad");
  else setStatus(studied.view.current > 1 && !lesson && solving.task ? `Go on. ${studied.view.turn}` : task(studied));
  if (isReplyDue) replyTimer = setTimeout(() => act("reply"), REPLY_MS);
});

afterAction.push(async (studied) => {
  const { place, solving } = studied.view;
  const question = solving?.question;
  if (!question) return;
  const isAsGood = await askEngine<boolean>(place.game, { judge: { place, ...question } });
  if (studied === current() && studied.view.solving?.question === question) await act({ try: { id: question.id, isAsGood } });
});

gameSelect.onchange = () => {
  remember("puzzleGame", gameSelect.value);
  return nextPuzzle();
};

addCommands({
  "solve-hint": () => act("hint"),
  restart: () => act("restart"),
  reveal: () => act("reveal"),
  "next-task": next,
  "guess-moves"() {
    if (current().view.ahead.length === 0) return showToast("No move follows here. Go back first.");
    lesson = undefined;
    return act("solve");
  },
}, "solve", "study");
