// Comments, marks, variations and tags of the game that is studied.

import { beforeAction, current, edit, watchers } from "./study.ts";
import { addCommands, button, element, find, showForm } from "./ui.ts";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const TAGS = ["White", "Black", "Result", "Event", "Site", "Date", "Round"];
/** A comment is stored after this long a pause in the typing. */
const PAUSE_MS = 400;

const comment = find<HTMLTextAreaElement>("#comment");
/** It runs while the comment has changes that the model lacks. */
let timer: number | undefined;
/** The move whose comment the field holds. */
let commented = "";

function sendComment(): void {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  void edit({ comment: comment.value });
}

comment.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(sendComment, PAUSE_MS);
};
comment.onblur = sendComment;
beforeAction.push(sendComment);
document.addEventListener("visibilitychange", sendComment);

const markButtons = MARKS.map((mark) => {
  const toggle = element("button", { onclick: () => edit({ mark: toggle.ariaPressed === "true" ? null : mark }) }, mark);
  return find("#marks").appendChild(toggle);
});

watchers.push((studied) => {
  if (!studied) return;
  const { view, game } = studied;
  const [move, id] = [view.moves[view.current], `${game.stored.id} ${view.current}`];
  if (id !== commented || document.activeElement !== comment) comment.value = view.comment;
  commented = id;
  for (const toggle of markButtons) {
    toggle.ariaPressed = String(toggle.textContent === move.mark);
    toggle.disabled = move.text === undefined;
  }
  button("promote").disabled = move.depth === 0;
  button("delete").disabled = view.current === 0;
});

function editTags(): void {
  const { tags } = current().view;
  const valueOf = (name: string): string => tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1] ?? "";
  const fields = TAGS.map((name) => element("label", {}, name, element("input", { name, value: valueOf(name) })));
  find("#tag-fields").replaceChildren(...fields);
  showForm("#tags-dialog", (fields) => edit({ tags: Object.entries(fields).filter(([name, value]) => value !== valueOf(name)) }));
}

addCommands({ promote: () => edit("promote"), delete: () => edit("delete"), undo: () => edit("undo") }, "study");
addCommands({ tags: editTags }, "study", "solve");
