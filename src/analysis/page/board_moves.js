// A game's moves with their variations and comments. All that came from a file is set as text.

/**
 * @typedef {object} ListedMove In the order in which PDN prints them. The first is the start.
 * @property {number} [parent] Its index in the list.
 * @property {number} depth 0 in the main line.
 * @property {number} [ply] The plies before it.
 * @property {string} [text] A set-up has none.
 * @property {string} [mark]
 * @property {string} [before] The comment before it.
 * @property {string} [comment]
 * @property {{kind: string, score?: string}} [line] On the first move of a line of the engine's.
 */

/** @type {Record<string, string>} */
const SEVERITIES = { "?!": "Inaccuracy", "?": "Mistake", "??": "Blunder" };

/** @type {Record<string, string>} */
export const LINE_LABELS = { better: "Better", refutation: "Punishment", solution: "Solution" };

/**
 * Makes an element that holds text or other elements.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string)[]} children
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * A move with its number and mark. A reply needs no number straight after the move that it answers.
 * @param {ListedMove} move
 * @param {boolean} isMidLine
 */
export function moveLabel({ parent, text, mark = "", ply = 0 }, isMidLine = false) {
  if (text === undefined) return parent === undefined ? "Start" : "Diagram";
  const number = (ply >> 1) + 1;
  return `${ply % 2 === 0 ? `${number}. ` : isMidLine ? "" : `${number}... `}${text}${mark}`;
}

export class MoveList {
  #host;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #current;
  /** Whether the next move to be marked is one that was clicked. */
  #isClicking = false;

  /**
   * @param {HTMLElement} host
   * @param {(index: number) => void} choose Is told which move was clicked.
   */
  constructor(host, choose) {
    this.#host = host;
    host.classList.add("damier-moves");
    host.addEventListener("click", ({ target }) => {
      const index = this.#buttons.findIndex((button) => button === target);
      this.#isClicking = index >= 0;
      if (index >= 0) choose(index);
    });
  }

  /** @param {ListedMove[]} moves */
  show(moves) {
    /** @type {(DocumentFragment | HTMLElement)[]} The main line, and the variations that are open. */
    const open = [document.createDocumentFragment()];
    /** @param {string} [words] */
    const comment = (words) => (words ? [element("span", { className: "comment" }, words), " "] : []);
    this.#buttons = moves.map((move, index) => {
      const parent = moves[move.parent ?? index];
      if (move.depth > parent.depth) {
        open[move.depth] = open[move.depth - 1].appendChild(element("div", { className: "variation" }));
        if (move.line) {
          const label = [LINE_LABELS[move.line.kind], move.line.score && `(${move.line.score})`].filter(Boolean).join(" ");
          open[move.depth].append(element("span", { className: "label" }, label), " ");
        }
      }
      const isMidLine = move.parent === index - 1 && move.depth === parent.depth && parent.text !== undefined;
      const className = `move ${SEVERITIES[move.mark ?? ""] ?? ""}`;
      const button = element("button", { className, tabIndex: -1 }, moveLabel(move, isMidLine));
      open[move.depth].append(...comment(move.before), button, " ", ...comment(move.comment));
      return button;
    });
    this.#host.replaceChildren(open[0]);
  }

  /**
   * Marks a move. The list scrolls only if that is out of sight, so never under the pointer.
   * @param {number} index
   */
  setCurrent(index) {
    this.#current?.classList.remove("current");
    this.#current = this.#buttons[index];
    if (!this.#current) return;
    this.#current.classList.add("current");
    const [move, list] = [this.#current.getBoundingClientRect(), this.#host.getBoundingClientRect()];
    const isCut = move.top < list.top || move.bottom > list.bottom;
    if (isCut && !this.#isClicking) {
      this.#host.scrollTop += move.top - list.top - list.height / 3;
    }
    this.#isClicking = false;
  }
}
