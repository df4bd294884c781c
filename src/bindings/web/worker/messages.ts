// What passes between a worker that holds the WebAssembly and its owner.

/** Each call ends with one `result`, `error` or `crash`, in the order of the calls. */
export type Reply = { output: string } | { result: unknown } | { error: string } | { crash: string };

/** The first message to the site's worker. */
export type Program = WebAssembly.Module | ArrayBuffer;

/** Each later one. */
export interface Call {
  target: "model" | "engine";
  request: unknown;
  bytes?: ArrayBuffer;
  /** The URL of the signal that stops it. */
  stop?: string;
  neverRaised: string;
}
