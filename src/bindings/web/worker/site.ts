// The site's worker. One copy holds the model, which always answers at once, and one the engine.

import { Model, Searcher, initSync } from "../generated/damier.js";
import { reply, watch } from "./host.ts";
import type { Call, Program } from "./messages.ts";

const targets: { model?: Model; engine?: Searcher } = {};

function call({ target, request, bytes = new ArrayBuffer(0), stop, neverRaised }: Call): void {
  watch(stop ? { stop } : {}, neverRaised);
  const callee = target === "model" ? (targets.model ??= new Model()) : (targets.engine ??= new Searcher());
  const answer: string | Uint8Array = callee.call(JSON.stringify(request), new Uint8Array(bytes));
  if (typeof answer === "string") reply({ result: JSON.parse(answer) });
  else reply({ result: answer }, [answer.buffer]);
}

onmessage = ({ data }: MessageEvent<Program | Call>) => {
  try {
    if ("target" in data) call(data);
    else initSync({ module: data });
  } catch (error) {
    // A refusal is a string. After anything else the module's memory cannot be trusted.
    reply(typeof error === "string" ? { error } : { crash: String(error) });
  }
};
