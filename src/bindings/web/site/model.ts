// The model, which has the rules, the games and the collections.

import { Remote } from "./remote.ts";
import { showAlert } from "./ui.ts";

const remote = new Remote((error) => showAlert(`${error.message}. Reload the page to go on with your stored games.`));

/** `model.rs` lists the requests. They are answered in order. */
export function askModel<Result>(request: unknown, bytes?: ArrayBuffer): Promise<Result> {
  return remote.call({ target: "model", request, bytes });
}
