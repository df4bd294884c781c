// Owns a worker and the signals that stop it, for whoever holds the other end of a port.

import type { Call, Program, Reply } from "../worker/messages.ts";
import { Signal, neverRaised } from "../worker/signals.ts";

/** Calls are numbered from 0 in their order. */
export type Order = { program: Program } | { call: Omit<Call, "stop" | "neverRaised"> } | { stop: number };

export function relay(port: MessagePort, script: string): void {
  const worker = new Worker(script);
  const stops = new Map<number, Signal>();
  let [made, answered] = [0, 0];

  port.onmessage = ({ data }: MessageEvent<Order>) => {
    if ("program" in data) return worker.postMessage(data.program);
    if ("stop" in data) return stops.get(data.stop)?.raise();
    const stop = data.call.target === "engine" ? new Signal() : undefined;
    if (stop) stops.set(made, stop);
    made++;
    worker.postMessage({ ...data.call, stop: stop?.url, neverRaised } satisfies Call, data.call.bytes ? [data.call.bytes] : []);
  };

  const pass = (reply: Reply): void => {
    port.postMessage(reply, "result" in reply && reply.result instanceof Uint8Array ? [reply.result.buffer] : []);
    if ("crash" in reply) worker.terminate();
    if ("output" in reply) return;
    stops.get(answered)?.raise();
    stops.delete(answered++);
  };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => pass(data);
  worker.onerror = (event) => pass({ crash: event.message ?? "its worker cannot be loaded" });
}
