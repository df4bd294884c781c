// What the person last chose, and had open.

import { readSetting, writeSetting } from "./store.ts";

/** A game of a shelf. */
export interface Reference {
  shelf: string;
  id: string;
}

export const settings = {
  /** The fields of the form for a new game. */
  setup: { game: "international", other: "", side: "0", skill: "3", minutes: "", increment: "" } as Record<string, string>,
  /** The id of the game in play. */
  playing: "",
  studied: null as Reference | null,
  puzzle: null as Reference | null,
  shelf: "mine",
  puzzleGame: "international",
  isEngineOn: true,
  lines: 3,
};

export async function loadSettings(): Promise<void> {
  const stored = await Promise.all(Object.keys(settings).map(async (name) => [name, await readSetting(name)]));
  Object.assign(settings, Object.fromEntries(stored.filter(([, value]) => value !== undefined)));
}

export function remember<Name extends keyof typeof settings>(name: Name, value: (typeof settings)[Name]): void {
  if (JSON.stringify(settings[name]) === JSON.stringify(value)) return;
  settings[name] = value;
  void writeSetting(name, value);
}
