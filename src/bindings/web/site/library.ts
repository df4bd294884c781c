// The shelves of games, which the model lists and the store keeps.

import { askModel } from "./model.ts";
import type { Reference } from "./settings.ts";
import * as store from "./store.ts";
import type { StoredFile, StoredGame } from "./store.ts";
import type { Query, Row } from "./types.ts";
import { messageOf, showToast } from "./ui.ts";

export const MINE = "mine";
export const PUZZLES = "puzzles";
/** For a game in play that has no move yet, or no board to open it on. */
export const UNLISTED = "unlisted";
export const OWN_SHELVES = new Map([[MINE, "My games"], [PUZZLES, "My puzzles"]]);

export const EVERY_GAME: Query = { words: "", here: false };

/** A worker's memory ends at 4 GB, and a file takes several times its size there. */
const MAX_FILE_MEGABYTES = 200;

export const files = new Map<string, StoredFile>();
/** The shelves that the model holds, each with the warning that reading it gave. */
const loaded = new Map<string, Promise<string | null>>();
/** Fires `change` when another tab has written. */
export const otherTabs = new EventTarget();

const channel = new BroadcastChannel("damier");
channel.onmessage = async ({ data: shelf }: MessageEvent<string>) => {
  if (store.hasFailed) return;
  loaded.delete(shelf);
  await listFiles();
  otherTabs.dispatchEvent(new Event("change"));
};

export async function listFiles(): Promise<void> {
  const stored = await store.readFiles();
  files.clear();
  for (const file of stored) files.set(file.id, file);
}

export const shelfName = (shelf: string): string => OWN_SHELVES.get(shelf) ?? files.get(shelf)?.name ?? "";

async function read(shelf: string, file?: StoredFile): Promise<string | null> {
  const games = (await store.readGames(shelf)).map(({ id, original, pdn }) => ({ id, original, pdn }));
  const load = { game: file?.game, encoding: file?.encoding, games };
  return askModel({ library: [shelf, { load }] }, await file?.content.arrayBuffer());
}

export function loadShelf(shelf: string): Promise<string | null> {
  const loading = loaded.get(shelf) ?? read(shelf, files.get(shelf));
  loaded.set(shelf, loading);
  return loading;
}

/** `library.rs` lists the actions. */
export async function askShelf<Result>(shelf: string, action: unknown): Promise<Result> {
  await loadShelf(shelf);
  return askModel({ library: [shelf, action] });
}

function unload(shelf: string): Promise<unknown> {
  loaded.delete(shelf);
  return askModel({ library: [shelf, "unload"] });
}

/** A shelf's first record, and how many it has. */
export async function firstRow(shelf: string): Promise<{ row?: Row; count: number }> {
  const [[row], count] = await askShelf<[Row[], number]>(shelf, { list: { query: EVERY_GAME, first: 0, count: 1, isReversed: false } });
  return { row, count };
}

/** Reads a file and keeps it, in place of any with its id. One without a readable game is refused. */
export async function putFile(file: StoredFile): Promise<void> {
  try {
    if (file.content.size > MAX_FILE_MEGABYTES * 2 ** 20) {
      throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB: take a part of it with damier pdn find`);
    }
    loaded.set(file.id, Promise.resolve(await read(file.id, file)));
    const kinds = await askShelf<string[]>(file.id, { gameTypes: EVERY_GAME });
    if (kinds.length === 0) throw new Error((await firstRow(file.id)).row?.details ?? "it holds no game");
  } catch (error) {
    await unload(file.id);
    throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
  }
  await store.writeFile(file);
  files.set(file.id, file);
  channel.postMessage(file.id);
  // Without this a browser that is short of room may clear the store unasked.
  void navigator.storage?.persist?.();
}

export async function removeFile(id: string): Promise<void> {
  await store.deleteFile(id);
  files.delete(id);
  await unload(id);
  channel.postMessage(id);
}

/** A game that is open on a board. Each change of it is stored at once. */
export class OpenGame {
  #saving: Promise<unknown> = Promise.resolve();

  constructor(public stored: StoredGame) {}

  /** A game that is stored only once it is saved. */
  static draft(shelf: string, pdn: string): OpenGame {
    return new OpenGame({ id: store.newId(), shelf, revision: 0, pdn });
  }

  /** A game of a shelf, with the warning that reading it gave. An unreadable one has no PDN. */
  static async open({ shelf, id }: Reference): Promise<{ game: OpenGame; warning: string | null }> {
    const stored = await store.readGame(id);
    const [original, pdn, warning] = await askShelf<[StoredGame["original"] | null, string | null, string | null]>(shelf, { get: id });
    const game = new OpenGame({ id, shelf, revision: 0, original: original ?? undefined, pdn, ...(store.hasFailed ? {} : stored) });
    return { game, warning };
  }

  /** Where it is, unless it is a draft. */
  get reference(): Reference | null {
    const { shelf, id, revision, original } = this.stored;
    return revision > 0 || original ? { shelf, id } : null;
  }

  save(changes: Partial<StoredGame>): Promise<unknown> {
    const saved = this.#saving.then(() => this.#write({ ...this.stored, ...changes, revision: this.stored.revision + 1 }));
    this.#saving = saved.catch(() => undefined);
    return saved;
  }

  /** Takes up what has been stored from elsewhere since, and tells whether there was anything. */
  async refresh(): Promise<boolean> {
    await this.#saving;
    const stored = await store.readGame(this.stored.id);
    if (!stored?.pdn || stored.revision <= this.stored.revision) return false;
    this.stored = stored;
    return true;
  }

  async #write(game: StoredGame): Promise<void> {
    if (!(await store.writeGame(game))) {
      if (!game.pdn) throw new Error("the game has just been changed in another tab");
      showToast("This game was changed elsewhere, so yours goes on as a copy in My games.");
      return this.#write({ ...game, id: store.newId(), shelf: game.shelf === UNLISTED ? UNLISTED : MINE, revision: 1, original: undefined });
    }
    this.stored = game;
    channel.postMessage(game.shelf);
    // A shelf that the model lacks is read from the store when it is wanted.
    const isHeld = loaded.has(game.shelf) || store.hasFailed;
    if (isHeld && game.shelf !== UNLISTED) await askShelf(game.shelf, { put: { id: game.id, pdn: game.pdn } });
  }
}
