// What outlives the page, in IndexedDB. docs/formats.md gives the format.

import type { Review, Setup } from "./types.ts";
import { messageOf, showAlert } from "./ui.ts";

const NAME = "damier";
const VERSION = 1;

/** A file as it was brought. It is never written again. */
export interface StoredFile {
  id: string;
  name: string;
  content: Blob;
  /** How to read it, where that is not to be guessed. */
  game?: string;
  encoding?: string;
}

export interface StoredGame {
  id: string;
  /** The id of a file, or a shelf of Damier's own. */
  shelf: string;
  /** Counts the writes, by which a tab sees that another has written. */
  revision: number;
  /** A deleted game has none. */
  pdn: string | null;
  /** The record of the file that it stands in for. */
  original?: { index: number; hash: string };
  setup?: Setup;
  review?: Review & { mainLine: string };
}

let lastTime = 0;

/** Ids sort by their age. */
export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return [lastTime, ...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36).padStart(9, "0")).join("");
}

const database = new Promise<IDBDatabase>((resolve, reject) => {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "id" });
    request.result.createObjectStore("games", { keyPath: "id" }).createIndex("shelf", "shelf");
    request.result.createObjectStore("settings");
  };
  request.onerror = () => reject(request.error?.name === "VersionError" ? "a later release of Damier wrote the store" : request.error);
  request.onsuccess = () => {
    request.result.onversionchange = () => request.result.close();
    resolve(request.result);
  };
});
database.catch(() => undefined);

/** Once it has, the page's memory holds games that the store lacks. */
export let hasFailed = false;

/** Runs a transaction. If that fails it says so, and gives nothing. */
async function transact<Result>(
  mode: IDBTransactionMode,
  work: (stores: Record<"files" | "games" | "settings", IDBObjectStore>) => { result: Result } | void,
): Promise<Result | undefined> {
  try {
    const transaction = (await database).transaction(["files", "games", "settings"], mode, { durability: "strict" });
    const [files, games, settings] = ["files", "games", "settings"].map((name) => transaction.objectStore(name));
    const request = work({ files, games, settings });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request?.result;
  } catch (error) {
    hasFailed = true;
    const cause = error instanceof DOMException && error.name === "QuotaExceededError" ? "its storage is full" : messageOf(error);
    showAlert(`This browser cannot store your games: ${cause}. Download them from Games before you leave.`);
    return undefined;
  }
}

export const readFiles = async (): Promise<StoredFile[]> => (await transact("readonly", ({ files }) => files.getAll())) ?? [];

export const writeFile = (file: StoredFile): Promise<unknown> => transact("readwrite", ({ files }) => files.put(file));

export function deleteFile(id: string): Promise<unknown> {
  return transact("readwrite", ({ files, games }) => {
    files.delete(id);
    const keys = games.index("shelf").getAllKeys(id);
    keys.onsuccess = () => keys.result.forEach((key) => games.delete(key));
  });
}

export async function readGames(shelf: string): Promise<StoredGame[]> {
  return (await transact("readonly", ({ games }) => games.index("shelf").getAll(shelf))) ?? [];
}

export const readGame = (id: string): Promise<StoredGame | undefined> => transact("readonly", ({ games }) => games.get(id));

/** Writes a game's next revision. It gives `false` if another tab has written since, or has removed its file. */
export async function writeGame(game: StoredGame): Promise<boolean> {
  const isWritten = await transact("readwrite", ({ files, games }) => {
    const [outcome, file, stored] = [{ result: false }, files.count(game.shelf), games.get(game.id)];
    stored.onsuccess = () => {
      outcome.result = (stored.result?.revision ?? 0) < game.revision && (!game.original || file.result > 0 || hasFailed);
      if (outcome.result) games.put(game);
    };
    return outcome;
  });
  return isWritten ?? true;
}

export const readSetting = <Value>(name: string): Promise<Value | undefined> => transact("readonly", ({ settings }) => settings.get(name));

export const writeSetting = (name: string, value: unknown): Promise<unknown> => transact("readwrite", ({ settings }) => settings.put(value, name));
