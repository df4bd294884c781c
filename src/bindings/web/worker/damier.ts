// `damier.js`: the engine as a Web Worker, which takes and gives lines of text. It runs twice. The
// copy that the site starts stays free to listen, and passes the lines one by one to a second copy,
// which searches.

import init, { Protocol } from "../generated/damier.js";
import { reply, watch } from "./host.ts";
import type { Reply } from "./messages.ts";
import { Signal, neverRaised } from "./signals.ts";

const SEARCHER = "damier-searcher";
const PONDER_HITS = ["ponderhit", "ponder-hit"];
/** The commands that are answered at once during a search. */
const PINGS = new Map([["isready", "readyok"], ["ping", "pong"]]);

interface Task {
  line: string;
  /** The URLs of the signals that stand for commands, by those commands. */
  signals: Record<string, string>;
  neverRaised: string;
}

const commandOf = (line: string): string => line.trim().split(/\s/, 1)[0].toLowerCase();

function search(): void {
  const ready = init({ module_or_path: "damier.wasm" }).then(() => new Protocol());
  onmessage = async ({ data: { line, signals, neverRaised } }: MessageEvent<Task>) => {
    try {
      const protocol = await ready;
      watch(signals, neverRaised);
      reply({ result: protocol.send(line) });
    } catch (error) {
      reply({ crash: String(error) });
    }
  };
}

function listen(): void {
  const searcher = new Worker(location.href, { name: SEARCHER });
  let waiting: string[] = [];
  /** While the searcher has a line, the signals that it watches. Only a search has any. */
  let signals: Map<string, Signal> | undefined;

  function passOn(): void {
    const line = signals ? undefined : waiting.shift();
    if (line !== undefined) {
      const heard = commandOf(line) === "go" ? ["stop", ...(/\bponder\b/i.test(line) ? PONDER_HITS : [])] : [];
      signals = new Map(heard.map((command) => [command, new Signal()]));
      const urls = Object.fromEntries([...signals].map(([command, { url }]) => [command, url]));
      searcher.postMessage({ line, signals: urls, neverRaised } satisfies Task);
    }
    if (signals?.size) interrupt(signals);
  }

  /** Acts on the waiting lines that concern the search under way. */
  function interrupt(signals: Map<string, Signal>): void {
    let isForThisSearch = true;
    for (const command of waiting.map(commandOf)) {
      isForThisSearch &&= command !== "go";
      if (command === "stop" || command === "quit") signals.get("stop")?.raise();
      else if (PINGS.has(command)) postMessage(PINGS.get(command));
      else if (isForThisSearch) signals.get(command)?.raise();
    }
    waiting = waiting.filter((line) => !PINGS.has(commandOf(line)));
  }

  function fail(cause: string): void {
    postMessage(`info string error: the engine has failed: ${cause}`);
    reportError(new Error(cause));
    close();
  }

  onmessage = ({ data }: MessageEvent<unknown>) => {
    if (typeof data !== "string") return postMessage("info string error: a message must be a string");
    for (const line of data.split("\n")) waiting.push(line);
    passOn();
  };
  searcher.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("output" in data) return postMessage(data.output);
    if ("crash" in data) return fail(data.crash);
    signals?.forEach((signal) => signal.raise());
    signals = undefined;
    if ("result" in data && data.result) passOn();
    else close();
  };
}

if (self.name === SEARCHER) search();
else listen();
