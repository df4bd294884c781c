// The address bar. Its link holds a line of play whole, so that it opens on any computer.

import type { Reference } from "./settings.ts";
import type { Place, StudyView } from "./types.ts";

/** Safari allows a hundred changes of the address in ten seconds, so after a burst each one waits. */
const WINDOW_MS = 10_000;
const BURST = 50;
const WAIT_MS = 250;

/** What the history adds to a link in this browser: which stored game it is. */
export interface Bookmark {
  reference: Reference | null;
  /** Its place in the list of moves, unless it is being solved. */
  node?: number;
}

export interface Link {
  place: Place;
  ply?: number;
  isFlipped: boolean;
}

export function linkTo({ place, ahead }: StudyView, isFlipped: boolean): string {
  const moves = [...place.moves, ...ahead].join(",");
  const fields = { game: place.game, fen: place.fen, moves, ply: ahead.length > 0 && String(place.moves.length), flip: isFlipped && "1" };
  const query = new URLSearchParams(Object.entries(fields).filter((field): field is [string, string] => Boolean(field[1])));
  return `study?${String(query).replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

export function readAddress(): { section: string; link?: Link; bookmark?: Bookmark } {
  const [section, query] = location.hash.slice(1).split(/\?(.*)/);
  if (!query) return { section };
  const fields = new URLSearchParams(query);
  const place = { game: fields.get("game") ?? "international", fen: fields.get("fen"), moves: fields.get("moves")?.match(/[^,\s]+/g) ?? [] };
  const ply = fields.get("ply")?.match(/^\d{1,6}$/);
  return { section, link: { place, ply: ply ? Number(ply[0]) : undefined, isFlipped: fields.has("flip") }, bookmark: history.state ?? undefined };
}

let pending: number | undefined;
/** When the address was changed, within the window. */
let changes: number[] = [];

/** A change of section is a step in the browser's history, and a change within one is not. */
export function setAddress(hash: string, bookmark?: Bookmark): void {
  clearTimeout(pending);
  const isStep = location.hash !== "" && readAddress().section.replace("puzzles", "study") !== hash.split("?")[0];
  const change = (): void => {
    changes.push(performance.now());
    history[isStep ? "pushState" : "replaceState"](bookmark, "", `#${hash}`);
  };
  changes = changes.filter((time) => time > performance.now() - WINDOW_MS);
  if (isStep || changes.length < BURST) change();
  else pending = setTimeout(change, WAIT_MS);
}

addEventListener("popstate", () => clearTimeout(pending));
