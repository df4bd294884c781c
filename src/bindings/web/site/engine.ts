// The engine, which does one job at a time and fetches a game's data when that is first wanted.

import { fetchFile } from "./files.ts";
import { Remote } from "./remote.ts";

let remote: Remote | undefined;
const loaded = new Map<string, Promise<void>>();

/** The job after a crash starts another worker. */
function worker(): Remote {
  return (remote ??= new Remote(() => {
    remote = undefined;
    loaded.clear();
  }));
}

async function load(game: string, isFirstMove: boolean): Promise<void> {
  if (!isFirstMove) await prepare(game, true);
  const call = <Result>(request: unknown, bytes?: ArrayBuffer): Promise<Result> => worker().call({ target: "engine", request, bytes });
  const files = (await call<string[]>({ missing: game })).filter((file) => !(isFirstMove && file.startsWith("tables/")));
  await Promise.all(files.map(async (file) => call({ add: { game, file } }, await fetchFile(`data/${file}`))));
  await call({ prepare: game });
}

/**
 * Resolves once the engine can play a game. After a failure the next call tries again.
 * A game's first move does not wait for the endgame tables, which it cannot reach.
 */
export function prepare(game: string, isFirstMove = false): Promise<void> {
  const key = `${game} ${isFirstMove}`;
  const loading = loaded.get(key) ?? load(game, isFirstMove);
  loaded.set(key, loading);
  loading.catch(() => loaded.delete(key));
  return loading;
}

export interface JobOptions<Report> {
  /** Ends the job, which then rejects with its reason. */
  cancel?: AbortSignal;
  /** In its place: ends the job, which then gives what it has. */
  finish?: AbortSignal;
  onReport?: (report: Report) => void;
  isFirstMove?: boolean;
}

/** `searcher.rs` lists the requests. */
export async function askEngine<Result, Report = never>(
  game: string,
  request: unknown,
  { cancel, finish, onReport, isFirstMove }: JobOptions<Report> = {},
): Promise<Result> {
  await prepare(game, isFirstMove);
  cancel?.throwIfAborted();
  try {
    return await worker().call<Result, Report>({ target: "engine", request }, cancel ?? finish, (report) => cancel?.aborted || onReport?.(report));
  } finally {
    cancel?.throwIfAborted();
  }
}

/** Holds the one job of a kind that is wanted. */
export class Slot {
  #job?: AbortController;

  /** Cancels the last job, and gives the signal for the next. */
  renew(): AbortSignal {
    this.cancel();
    return (this.#job = new AbortController()).signal;
  }

  cancel(): void {
    this.#job?.abort();
  }
}
