// Calls into a worker that holds the WebAssembly.

import type { Call, Program, Reply } from "../worker/messages.ts";
import { fetchFile, isSingleFile } from "./files.ts";
import { type Order, relay } from "./relay.ts";
import { element } from "./ui.ts";

// A compiled module cannot pass into a sandboxed frame.
const program = fetchFile("damier.wasm").then<Program>((bytes) => (isSingleFile ? bytes : WebAssembly.compile(bytes)));

async function relayInFrame(port: MessagePort): Promise<void> {
  const [script, worker] = await Promise.all([fetchFile("frame.js"), fetchFile("worker.js")]);
  const frame = element("iframe", { hidden: true, srcdoc: `<script>${new TextDecoder().decode(script)}</script>` });
  frame.sandbox.add("allow-scripts");
  frame.onload = () => frame.contentWindow?.postMessage(worker, "*", [port]);
  document.body.append(frame);
}

interface Waiter {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onReport?(report: unknown): void;
}

export class Remote {
  #waiters: Waiter[] = [];
  #calls = 0;
  #failure?: Error;
  #port: MessagePort;
  #started: Promise<void>;

  /** After a crash, `onCrash` is told once and every call fails. */
  constructor(private onCrash: (error: Error) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }: MessageEvent<Reply>) => this.#hear(data);
    const relaying = isSingleFile ? relayInFrame(port2) : relay(port2, "worker.js");
    this.#started = Promise.all([program, relaying]).then(([program]) => this.#send({ program }));
  }

  /** Only the engine heeds `stop`. */
  async call<Result, Report = never>(
    call: Pick<Call, "target" | "request" | "bytes">,
    stop?: AbortSignal,
    onReport?: (report: Report) => void,
  ): Promise<Result> {
    await this.#started;
    if (this.#failure) throw this.#failure;
    const number = this.#calls++;
    this.#send({ call }, call.bytes ? [call.bytes] : []);
    if (stop?.aborted) this.#send({ stop: number });
    stop?.addEventListener("abort", () => this.#send({ stop: number }));
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject, onReport }));
  }

  #send(order: Order, transfer: Transferable[] = []): void {
    this.#port.postMessage(order, transfer);
  }

  #hear(reply: Reply): void {
    if ("output" in reply) return this.#waiters[0]?.onReport?.(JSON.parse(reply.output));
    if ("result" in reply) return this.#waiters.shift()?.resolve(reply.result);
    if ("error" in reply) return this.#waiters.shift()?.reject(new Error(reply.error));
    const failure = (this.#failure = new Error(`Damier has failed: ${reply.crash}`));
    for (const waiter of this.#waiters.splice(0)) waiter.reject(failure);
    this.onCrash(failure);
  }
}
