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

async function load(game: string): Promise<void> {
  const call = <Result>(request: unknown, bytes?: ArrayBuffer): Promise<Result> => worker().call({ target: "engine", request, bytes });
  const files = await call<string[]>({ missing: game });
  await Promise.all(files.map(async (file) => call({ add: { game, file } }, await fetchFile(`data/${file}`))));
  await call({ prepare: game });
}

/** Resolves once the engine can play a game. After a failure the next call tries again. */
export function prepare(game: string): Promise<void> {
  const loading = loaded.get(game) ?? load(game);
  loaded.set(game, loading);
  loading.catch(() => loaded.delete(game));
  return loading;
}

export interface JobOptions<Report> {
  /** Ends the job, which then rejects with its reason. */
  cancel?: AbortSignal;
  /** In its place: ends the job, which then gives what it has. */
  finish?: AbortSignal;
  onReport?: (report: Report) => void;
}

/** `searcher.rs` lists the requests. */
export async function askEngine<Result, Report = never>(
  game: string,
  request: unknown,
  { cancel, finish, onReport }: JobOptions<Report> = {},
): Promise<Result> {
  await prepare(game);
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
