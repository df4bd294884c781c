// The program's own files. The site fetches them, and the single HTML file has them in its text.

/** Whether this is the single HTML file. */
export const isSingleFile = document.getElementById("worker.js") !== null;

export async function fetchFile(name: string): Promise<ArrayBuffer> {
  const inlined = document.getElementById(name)?.textContent;
  const response = await fetch(inlined ? `data:;base64,${inlined}` : name).catch(() => undefined);
  if (!response?.ok) throw new Error(`cannot download ${name}: are you offline?`);
  return response.arrayBuffer();
}

/** Keeps the site for use without a network. It needs HTTPS, or the loopback address. */
export async function keepOffline(): Promise<void> {
  if (isSingleFile || !navigator.serviceWorker) return;
  document.addEventListener("visibilitychange", keepOtherGames);
  await navigator.serviceWorker.register("offline.js").catch(console.warn);
}

let hasKeptOtherGames = false;

/** The data of the other games must not hold up the first one, so it waits for a move or a farewell. */
export function keepOtherGames(): void {
  if (isSingleFile || hasKeptOtherGames) return;
  hasKeptOtherGames = true;
  void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep the rest"));
}
