/** Damier's worker, with types. Lines are those of the native protocol (UGI or UCI), or of Hub. */
export interface Engine {
  /** Sends a line. */
  send(line: string): void;
  /** Calls `listener` with each line of the engine's, until the function that it returns is called. */
  listen(listener: (line: string) => void): () => void;
  /**
   * Sends a line, and gives the engine's lines up to the first that starts with `last`.
   * It rejects if the engine cannot be loaded, fails, or is terminated.
   */
  ask(line: string, last: string): Promise<string[]>;
  /** Ends the worker at once. */
  terminate(): void;
}

/**
 * Starts an engine.
 * @param script Where the site serves `damier.js`, with `damier.wasm` and `data` beside it.
 */
export function startEngine(script: string | URL): Engine {
  const worker = new Worker(script);
  const ended = new AbortController();
  worker.onerror = (event) => ended.abort(new Error(event.message ?? `cannot load ${script}`));

  const send = (line: string): void => worker.postMessage(line);
  const listen = (listener: (line: string) => void): (() => void) => {
    const hear = ({ data }: MessageEvent<string>): void => listener(data);
    worker.addEventListener("message", hear);
    return () => worker.removeEventListener("message", hear);
  };
  const ask = (line: string, last: string): Promise<string[]> =>
    new Promise((resolve, reject) => {
      ended.signal.throwIfAborted();
      const lines: string[] = [];
      const fail = (): void => reject(ended.signal.reason);
      const stopListening = listen((heard) => {
        lines.push(heard);
        if (!heard.startsWith(last)) return;
        stopListening();
        ended.signal.removeEventListener("abort", fail);
        resolve(lines);
      });
      ended.signal.addEventListener("abort", fail);
      send(line);
    });
  const terminate = (): void => {
    worker.terminate();
    ended.abort(new Error("the engine was terminated"));
  };
  return { send, listen, ask, terminate };
}
