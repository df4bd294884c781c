// Bringing games by file, by drop and by paste.

import { fillGameSelect } from "./game_types.ts";
import { showShelf } from "./games.ts";
import { MINE, OpenGame, files, firstRow, putFile } from "./library.ts";
import { askModel } from "./model.ts";
import { remember, settings } from "./settings.ts";
import { type StoredFile, newId } from "./store.ts";
import { act, openGame, openPdn } from "./study.ts";
import { addCommands, element, find, messageOf, mode, showForm, showToast } from "./ui.ts";

/** The library takes no longer a paste, so such a text is read as a file. */
const MAX_PASTE_BYTES = 2 ** 20;

/** Asks how to read a file whose game or encoding was guessed wrongly. */
function askHowToRead(file: StoredFile): void {
  const games = find<HTMLSelectElement>("#reading-dialog select");
  fillGameSelect(games, file.game ?? "");
  games.prepend(element("option", { value: "" }, "As its tags say, or a guess"));
  games.value = file.game ?? "";
  find<HTMLInputElement>("#reading-dialog input").value = file.encoding ?? "";
  showForm("#reading-dialog", async ({ game, encoding }) => {
    await putFile({ ...file, game: game || undefined, encoding: encoding.trim() || undefined });
    await showShelf(file.id);
  });
}

async function openFile(name: string, content: Blob): Promise<void> {
  const file = { id: newId(), name, content };
  showToast(`Reading ${name}…`);
  try {
    await putFile(file);
  } catch (error) {
    return showToast(messageOf(error), { label: "Read as…", run: () => askHowToRead(file) });
  }
  find("#toast").hidden = true;
  const { row, count } = await firstRow(file.id);
  if (count > 1 || !row) return showShelf(file.id);
  remember("shelf", file.id);
  await openGame({ shelf: file.id, id: row.id });
}

async function openFiles(brought: Iterable<File>): Promise<void> {
  for (const file of [...brought]) await openFile(file.name, file);
}

async function paste(text: string): Promise<void> {
  const content = new Blob([text]);
  if (content.size > MAX_PASTE_BYTES) return openFile("Pasted games", content);
  const [games, warning] = await askModel<[string[], string | null]>({ paste: [text, mode() === "study"] });
  if (games.length > 1) return openFile("Pasted games", content);
  if (games.length === 1) {
    const game = OpenGame.draft(MINE, games[0]);
    await openPdn(games[0], undefined, game);
    await game.save({});
  }
  await act("look");
  if (warning) showToast(warning);
}

const picker = find<HTMLInputElement>("#file");
picker.onchange = () => openFiles(picker.files ?? []).finally(() => (picker.value = ""));

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea, dialog"))) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length > 0) void openFiles(clipboardData.files);
  else if (text.trim()) void paste(text);
});

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
document.addEventListener("dragover", (event) => {
  if (hasFiles(event)) event.preventDefault();
  document.body.classList.toggle("dropping", hasFiles(event));
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!hasFiles(event)) return;
  event.preventDefault();
  void openFiles(event.dataTransfer?.files ?? []);
});

addCommands({
  "open-file": () => picker.click(),
  paste() {
    find<HTMLFormElement>("#paste-dialog form").reset();
    showForm("#paste-dialog", ({ text }) => paste(text));
  },
  reading() {
    const file = files.get(settings.shelf);
    if (file) askHowToRead(file);
  },
});
