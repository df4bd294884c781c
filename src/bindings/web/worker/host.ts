// What the WebAssembly calls. `host.rs` declares the same.

import type { Reply } from "./messages.ts";

/** A look is a call into another process, and the search waits for it. */
const LOOK_EVERY_MS = 20;

/** The URLs of the signals that are not yet known to be raised, by their names. See `signals.ts`. */
let watched = new Map<string, string>();
let nextLook = 0;
let canSeeSignals = false;

export function watch(signals: Record<string, string>, neverRaised: string): void {
  watched = new Map(Object.entries(signals));
  nextLook = 0;
  // Every search would otherwise end at once, with a poor move and no word of why.
  canSeeSignals ||= watched.size > 0 && !isRaised(neverRaised);
  if (watched.size > 0 && !canSeeSignals) throw new Error("a search needs to request blob: URLs, which this page or browser forbids");
}

function isRaised(url: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** The name of a signal that has been raised, once. */
export function takeSignal(): string | undefined {
  if (performance.now() < nextLook) return undefined;
  const raised = [...watched].find(([, url]) => isRaised(url))?.[0];
  if (raised) watched.delete(raised);
  nextLook = performance.now() + LOOK_EVERY_MS;
  return raised;
}

export function isStopped(): boolean {
  takeSignal();
  return !watched.has("stop");
}

export function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, transfer);
}

export function emit(output: string): void {
  reply({ output });
}

/** A file of weights, tables or openings, from the folder `data` beside the worker's script. */
export function fetchData(file: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", `data/${file}`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.responseURL} gives status ${request.status}`);
  return new Uint8Array(request.response);
}
