// The list of a shelf's games, and its filter.

import { setAddress } from "./address.ts";
import { gameLabel } from "./game_types.ts";
import { EVERY_GAME, MINE, OWN_SHELVES, OpenGame, askShelf, files, loadShelf, otherTabs, removeFile, shelfName } from "./library.ts";
import { gameInPlay, play } from "./play.ts";
import { findPuzzles } from "./puzzles.ts";
import { enter, isIn, type Section } from "./sections.ts";
import { remember, settings } from "./settings.ts";
import { current, go, hasStudied, openGame } from "./study.ts";
import type { Query, Row } from "./types.ts";
import { addCommands, button, confirm, download, element, find, messageOf, setMode, showToast } from "./ui.ts";

const PAGE_ROWS = 50;

const shelves = find<HTMLSelectElement>("#shelf");
const [words, here] = [find<HTMLInputElement>("#filter"), find<HTMLInputElement>("#filter-here")];
const rows = find("#rows");
/** Counts the listings, so that only the latest is shown. */
let listings = 0;
let scrolled = 0;

const query = (): Query => ({ words: words.value, here: here.checked });
const isFiltered = (): boolean => words.value.trim() !== "" || here.checked;
const counted = (games: number): string => `${games.toLocaleString("en")} ${games === 1 ? "game" : "games"}`;

async function open({ id, ply }: Row): Promise<void> {
  const playing = gameInPlay();
  if (playing?.game.stored.id === id && !playing.view.outcome) return enter(play);
  await openGame({ shelf: settings.shelf, id });
  if (ply > 0) await go({ ply });
}

async function remove({ id }: Row): Promise<void> {
  const { game } = await OpenGame.open({ shelf: settings.shelf, id });
  const { pdn } = game.stored;
  const save = (pdn: string | null): Promise<void> => game.save({ pdn }).then(() => list(0, rows.children.length + 1));
  // What cannot be read could not be put back.
  if (!pdn) return confirm("Delete this record, which cannot be read?", "Delete", () => save(null));
  await save(null);
  showToast("The game is deleted.", { label: "Undo", run: () => save(pdn) });
}

function rowElement(row: Row): HTMLElement {
  const details = [row.game && gameLabel(row.game), row.details].filter(Boolean).join(" · ");
  const cells = [
    element("span", { className: "number" }, String(row.number)), element("b", {}, row.title),
    element("span", {}, row.result === "*" ? "" : row.result), element("small", { title: details }, details),
  ];
  const label = `Delete game ${row.number}`;
  const cross = element("button", { className: "quiet", ariaLabel: label, title: label }, "✕");
  // The second click of a double one would hit the game that has moved up.
  cross.onclick = ({ detail }) => detail > 1 || remove(row);
  return element("li", {}, element("button", { className: "game", onclick: () => open(row) }, ...cells), cross);
}

/** Lists the games from the `first` on, in place of any that are listed there. */
async function list(first = 0, count = PAGE_ROWS): Promise<void> {
  const [listing, { shelf }] = [++listings, settings];
  try {
    const list = { query: query(), first, count, isReversed: shelf === MINE };
    const [page, found, all] = await askShelf<[Row[], number, number]>(shelf, { list });
    const warning = await loadShelf(shelf);
    if (listing !== listings) return;
    if (first === 0) rows.replaceChildren();
    rows.append(...page.map(rowElement));
    const empty = "Nothing is here yet. Play a game, or open, drop or paste a PDN file.";
    find("#found").textContent = all === 0 ? empty : isFiltered() ? `${found.toLocaleString("en")} of ${counted(all)}` : counted(all);
    Object.assign(find("#shelf-warning"), { hidden: !warning, textContent: warning });
    button("more-rows").hidden = rows.children.length >= found;
    button("download").disabled = button("make-puzzles").disabled = found === 0;
    button("download").textContent = isFiltered() ? "Download these" : "Download";
  } catch (error) {
    if (listing === listings) find("#found").textContent = messageOf(error);
  }
}

function show(): Promise<void> {
  if (!shelfName(settings.shelf)) remember("shelf", MINE);
  shelves.replaceChildren(...[...OWN_SHELVES.keys(), ...files.keys()].map((value) => element("option", { value }, shelfName(value))));
  shelves.value = settings.shelf;
  button("remove-file").hidden = button("reading").hidden = !files.has(settings.shelf);
  here.disabled = !hasStudied();
  return list(0, Math.max(rows.children.length, PAGE_ROWS));
}

export const games: Section = {
  async enter() {
    setMode("games", "games");
    setAddress("games");
    document.title = "Games · Damier";
    await show();
    scrollTo(0, scrolled);
  },
  leave() {
    scrolled = scrollY;
    scrollTo(0, 0);
  },
};

export function showShelf(shelf: string): Promise<void> {
  remember("shelf", shelf);
  [words.value, here.checked, scrolled] = ["", false, 0];
  rows.replaceChildren();
  find("#found").textContent = "Reading…";
  return enter(games);
}

/** Opens the game so many places on from the one that is studied, and tells whether there is one. */
export async function stepThroughList(step: number): Promise<boolean> {
  const { shelf, id } = current().game.stored;
  const neighbour = { id, step, query: shelf === settings.shelf ? { words: words.value, here: false } : EVERY_GAME };
  const next = await askShelf<string | null>(shelf, { neighbour });
  if (next) await openGame({ shelf, id: next });
  return next !== null;
}

async function downloadShelf(): Promise<void> {
  const { shelf } = settings;
  const bytes = await askShelf<Uint8Array<ArrayBuffer> | null>(shelf, { download: isFiltered() ? query() : null });
  const name = shelfName(shelf).replace(/\.(pdn|txt)$/i, "");
  // A file that nobody has changed goes back byte for byte.
  download(`${name}${isFiltered() ? " (selection)" : ""}.pdn`, bytes ?? files.get(shelf)?.content ?? "");
}

async function makePuzzles(): Promise<void> {
  const bytes = await askShelf<Uint8Array>(settings.shelf, { download: query() });
  await findPuzzles(new TextDecoder().decode(bytes), await askShelf(settings.shelf, { gameTypes: query() }));
}

shelves.onchange = () => showShelf(shelves.value);
words.oninput = here.onchange = () => list();
otherTabs.addEventListener("change", () => isIn(games) && show());

addCommands({
  download: downloadShelf,
  "make-puzzles": makePuzzles,
  "more-rows": () => list(rows.children.length),
  type: () => words.focus(),
  "remove-file": () => confirm(`Remove ${shelfName(settings.shelf)}, with your changes to it, from this browser?`, "Remove", async () => {
    await removeFile(settings.shelf);
    await showShelf(MINE);
  }),
}, "games");
addCommands({
  "previous-game": async () => (await stepThroughList(-1)) || showToast("No game comes before this one."),
  "next-game": async () => (await stepThroughList(1)) || showToast("No game comes after this one."),
}, "study", "solve");
