// The review of the game that is studied: its graph, each player's accuracy, and the way to learn.

import type { Arrow } from "../../../analysis/page/board.js";
import { Graph } from "../../../analysis/page/board_graph.js";
import { Slot, askEngine } from "./engine.ts";
import { showPane } from "./panes.ts";
import { learnFromMistakes } from "./solving.ts";
import { type Studied, current, edit, go, show, watchers } from "./study.ts";
import type { Review, Side } from "./types.ts";
import { addCommands, element, find, showToast } from "./ui.ts";

const job = new Slot();
const graph = new Graph(find("#graph"), (ply) => go({ ply }));
const progress = find<HTMLProgressElement>("#review-running progress");
/** The game that is being reviewed. */
let reviewed: Studied | undefined;
let drawn: Review | undefined;

export const isReviewing = (): boolean => reviewed !== undefined;

/** The stored review, as long as the main line is the one that it judged. */
function reviewOf({ game, view }: Studied): Review | undefined {
  return game.stored.review?.mainLine === view.mainLine ? game.stored.review : undefined;
}

/** Before a mistake of the main line: the better move, and the one that was played. */
export function mistakeArrows(): Arrow[] {
  const { moves, current: node, mainPly } = current().view;
  const { better, played } = reviewOf(current())?.points[mainPly + 1] ?? {};
  return better && played && moves[node].depth === 0 ? [{ path: better, kind: "best" }, { path: played, kind: "bad" }] : [];
}

export async function review(): Promise<void> {
  const [studied, cancel] = [current(), job.renew()];
  const { pdn, place, mainLine } = studied.view;
  reviewed = studied;
  progress.removeAttribute("value");
  showPane("review");
  try {
    const onReport = (share: number): number => (progress.value = share);
    const result = await askEngine<Review, number>(place.game, { review: pdn }, { cancel, onReport });
    const old = studied.view.pdn;
    await edit({ annotate: { old, new: await askEngine<string>(place.game, { annotate: old }, { cancel }) } });
    await studied.game.save({ pdn: studied.view.pdn, review: { ...result, mainLine } });
    if (result.verdict) showToast(result.verdict);
  } finally {
    if (!cancel.aborted) stop();
  }
}

function stop(): void {
  job.cancel();
  reviewed = undefined;
  show();
}

function playerRow(review: Review, side: Side, name: string): HTMLElement {
  const { accuracy, counts } = review.players[side];
  const plies = [...review.points.keys()].filter((ply) => review.points[ply].mover === side).map((ply) => ply - 1);
  const title = `Guess the better move at each mistake of ${name}`;
  const learn = element("button", { title, disabled: plies.length === 0, onclick: () => learnFromMistakes(plies) }, "Learn");
  const cells = [name, accuracy === null ? "" : `${Math.round(accuracy)}%`, ...counts.map(String), learn];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

watchers.push((studied) => {
  if (reviewed && reviewed !== studied) return stop();
  if (!studied) return;
  const review = reviewed ? undefined : reviewOf(studied);
  const hasGraph = review !== undefined && review.points.length > 1;
  find("#review-running").hidden = !reviewed;
  find("#review-result").hidden = !hasGraph;
  find("#review-offer").hidden = hasGraph || Boolean(reviewed);
  if (!hasGraph) return;
  if (review !== drawn) {
    drawn = review;
    graph.show(review.points);
    const marks = Object.entries({ Inaccuracy: "?!", Mistake: "?", Blunder: "??" });
    const headings = marks.map(([name, mark]) => element("th", { className: name, title: name }, mark));
    const rows = studied.view.sides.map((name, side) => playerRow(review, side, name));
    find("#accuracy").replaceChildren(element("tr", {}, element("td"), element("th", {}, "Accuracy"), ...headings), ...rows);
  }
  graph.setCurrent(studied.view.mainPly);
});

addCommands({ review, "stop-review": stop }, "study");
