// Messages, dialogs and commands, which every part of the page uses.

import { element } from "../../../analysis/page/board_moves.js";

export { element };

/** An element of `index.html`. */
export function find<Type extends Element = HTMLElement>(selector: string, parent: ParentNode = document): Type {
  const found = parent.querySelector<Type>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export type Mode = "play" | "study" | "solve" | "edit" | "games";

export const mode = (): Mode => document.body.dataset.mode as Mode;

export function setMode(mode: Mode, section: string): void {
  document.body.dataset.mode = mode;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${section}` ? "page" : null;
  }
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A message that stays, above all else. */
export function showAlert(message: string): void {
  Object.assign(find("#alert"), { textContent: message, hidden: false });
}

let toastTimer: number | undefined;

/** A message that goes, after time enough to read it. */
export function showToast(message: string, offer?: { label: string; run: () => unknown }): void {
  const toast = find("#toast");
  const hide = (): void => void (toast.hidden = true);
  const button = offer && element("button", { onclick: () => (hide(), offer.run()) }, offer.label);
  toast.replaceChildren(message, button ?? "");
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hide, (offer ? 8000 : 2000) + 60 * message.length);
}

/** Tells of a failure, unless it is only that of a job which nobody wants any more. */
export function showError(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) showToast(messageOf(error));
}

export function setStatus(message: string, tone: "plain" | "good" | "bad" = "plain"): void {
  const status = find("#status");
  status.dataset.tone = tone;
  // A screen reader would read it out again.
  if (status.textContent !== message) status.textContent = status.title = message;
}

export function setHeading(title: string, details: string): void {
  Object.assign(find("#title"), { textContent: title, title });
  Object.assign(find("#details"), { textContent: details, title: details });
  document.title = `${title} · Damier`;
}

/** Shows a dialog's form until `submit` takes it. What that throws is shown in the dialog. */
export function showForm(id: string, submit: (fields: Record<string, string>) => unknown): void {
  const dialog = find<HTMLDialogElement>(id);
  const [form, warning] = [find<HTMLFormElement>("form", dialog), find(".warning", dialog)];
  warning.textContent = "";
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit(Object.fromEntries(new FormData(form)) as Record<string, string>);
      dialog.close();
    } catch (error) {
      warning.textContent = messageOf(error);
    }
  };
  dialog.showModal();
}

export function confirm(question: string, yes: string, run: () => unknown): void {
  find("#confirm-title").textContent = question;
  find("#confirm-dialog .primary").textContent = yes;
  showForm("#confirm-dialog", run);
}

/** Shows the progress of long work, whose signal is raised if the person stops it. */
export async function whileBusy<Result>(
  title: string,
  work: (stopped: AbortSignal, showShare: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  const [dialog, stop] = [find<HTMLDialogElement>("#busy-dialog"), new AbortController()];
  const progress = find<HTMLProgressElement>("progress", dialog);
  find("#busy-title").textContent = title;
  progress.removeAttribute("value");
  // The event of an earlier closing may still be on its way.
  dialog.onclose = () => dialog.open || stop.abort();
  dialog.showModal();
  try {
    return await work(stop.signal, (share) => (progress.value = share));
  } finally {
    dialog.close();
  }
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export type Commands = Record<string, () => unknown>;

const commands: { modes?: Mode[]; table: Commands }[] = [];

/** Binds the buttons that name these commands in `data-command`, and the keys of `keys.ts`. */
export function addCommands(table: Commands, ...modes: Mode[]): void {
  commands.push({ table, modes: modes.length > 0 ? modes : undefined });
}

/** Runs a command, and tells whether this mode has it. */
export function runCommand(name: string): boolean {
  const run = commands.find(({ modes, table }) => name in table && (modes?.includes(mode()) ?? true))?.table[name];
  const button = document.querySelector<HTMLButtonElement>(`[data-command="${name}"]`);
  if (!run || button?.disabled || button?.hidden) return false;
  run();
  return true;
}

export const button = (command: string): HTMLButtonElement => find(`[data-command="${command}"]`);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.matches("#menu-dialog") || target.closest(".close, .menu button")) target.closest("dialog")?.close();
  const command = target.closest<HTMLElement>("[data-command]")?.dataset.command;
  if (command) runCommand(command);
});

// Whatever a person starts and the model or the engine refuses ends here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
