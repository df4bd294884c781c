// Replays the games of a report, each from the JSON that follows its section. The address names
// the game, the move and the flip: `#g2/15/flipped`.

import { Board } from "../../page/board.js";
import { Graph } from "../../page/board_graph.js";
import { LINE_LABELS, MoveList, element, moveLabel } from "../../page/board_moves.js";

/**
 * @typedef {object} Analysed
 * @property {number[]} [children] The continuation, then its variations.
 * @property {string} board
 * @property {string} mover
 * @property {number[]} [path]
 * @property {number[]} [taken]
 * @property {string} [score]
 * @property {number} [chances]
 * @property {{severity: string, was: string, better?: number, refutation?: number}} [fault]
 *
 * @typedef {import("../../page/board_moves.js").ListedMove & Analysed} GameNode
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string} colour
 * @property {number} [accuracy]
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 * @property {number} missed
 *
 * @typedef {object} Game
 * @property {number} files
 * @property {number} ranks
 * @property {import("../../page/board.js").Layout["squares"]} squares
 * @property {Player[]} players
 * @property {string} [notice]
 * @property {string} [verdict]
 * @property {GameNode[]} nodes
 */

/**
 * @param {ParentNode} parent
 * @param {string} selector Of an element that the page always has.
 */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {Player[]} players */
function countRows(players) {
  /** @type {(name: string, short: string, className?: string) => HTMLElement} */
  const heading = (name, short, className = "") => element("th", { className }, element("abbr", { title: name }, short));
  const headings = element("tr", {}, element("th"), element("th", {}, "Accuracy"), heading("Inaccuracies", "?!", "Inaccuracy"),
    heading("Mistakes", "?", "Mistake"), heading("Blunders", "??", "Blunder"), heading("Missed combinations", "Missed"));
  const rows = players.map(({ name, colour, accuracy, inaccuracies, mistakes, blunders, missed }) => {
    const player = element("td", {}, `${name} `, element("span", { className: "soft" }, name === colour ? "" : colour));
    const counts = [accuracy === undefined ? "" : `${Math.round(accuracy)}%`, inaccuracies, mistakes, blunders, missed];
    return element("tr", {}, player, ...counts.map((count) => element("td", {}, String(count))));
  });
  return [headings, ...rows];
}

class Viewer {
  current = 0;
  isFlipped = false;

  /** @param {HTMLElement} section */
  constructor(section) {
    /** @type {Game} */
    const game = JSON.parse(part(document, `#data-${section.id}`).textContent ?? "");
    const nodes = (this.nodes = game.nodes);
    this.section = section;
    this.layout = { style: /** @type {const} */ ("draughts"), columns: game.files, rows: game.ranks, squares: game.squares };
    this.mainLine = [...nodes.keys()].filter((node) => nodes[node].depth === 0);
    this.board = new Board(part(section, ".diagram"));
    this.list = new MoveList(part(section, ".moves"), (node) => this.goTo(node));
    this.list.show(nodes);
    part(section, ".notice").textContent = [game.verdict, game.notice].filter(Boolean).join(". ");

    const scored = (this.scored = this.mainLine.filter((node) => nodes[node].chances !== undefined));
    if (scored.length > 1 && !game.verdict) {
      this.graph = new Graph(part(section, ".graph"), (index) => this.goTo(scored[index]));
      const points = scored.map((node) => nodes[node]);
      this.graph.show(points.map((node) => ({ chances: node.chances ?? 0, title: moveLabel(node), severity: node.fault?.severity })));
      part(section, ".counts").append(...countRows(game.players));
    }
    for (const button of section.querySelectorAll("button[data-action]")) {
      button.addEventListener("click", () => this.act(button.getAttribute("data-action") ?? ""));
    }
  }

  /** The node, then those before it up to the first of the main line. */
  wayToMainLine() {
    const way = [this.current];
    while (this.nodes[way[way.length - 1]].depth > 0) way.push(this.nodes[way[way.length - 1]].parent ?? 0);
    return way;
  }

  /** The move of the game that the line on the board is about. */
  gameMove() {
    const [fork, first] = this.wayToMainLine().reverse();
    if (first === undefined) return fork;
    const punished = this.mainLine.find((node) => this.nodes[node].fault?.refutation === first);
    return punished ?? this.mainLine[this.mainLine.indexOf(fork) + 1] ?? fork;
  }

  /** @param {number} step */
  sibling(step) {
    const { parent } = this.nodes[this.current];
    const siblings = parent === undefined ? [] : (this.nodes[parent].children ?? []);
    return siblings.at((siblings.indexOf(this.current) + step) % siblings.length);
  }

  /**
   * Where a button or a key leads, if anywhere.
   * @param {string} action
   * @returns {number | undefined}
   */
  target(action) {
    const { parent, children, depth } = this.nodes[this.current];
    const { fault } = this.nodes[this.gameMove()];
    const mistakes = this.mainLine.filter((node) => this.nodes[node].fault);
    return {
      start: 0,
      back: parent,
      forward: children?.[0],
      end: this.mainLine.at(-1),
      up: this.sibling(-1),
      down: this.sibling(1),
      mistake: mistakes.find((node) => node > this.gameMove()) ?? mistakes[0],
      better: fault?.better,
      refutation: fault?.refutation,
      game: depth > 0 ? this.gameMove() : undefined,
    }[action];
  }

  /** @param {string} action */
  act(action) {
    if (action === "flip") this.isFlipped = !this.isFlipped;
    this.goTo(this.target(action) ?? this.current);
  }

  /** @param {number} node */
  goTo(node) {
    this.show(node);
    history.replaceState(null, "", `#${this.section.id}/${node}${this.isFlipped ? "/flipped" : ""}`);
  }

  /** @param {number} index */
  show(index) {
    this.current = index;
    const { nodes, board } = this;
    const { parent, board: pieces, path, taken = [], children = [] } = nodes[index];
    board.setLayout(this.layout, this.isFlipped);
    board.show({ pieces, last: path && parent !== undefined ? { path, taken, before: nodes[parent].board } : null });
    // Both moves start from the position before the mistake.
    const next = nodes[children[0]];
    const better = next?.fault?.better;
    board.setArrows(better === undefined ? [] : [{ path: nodes[better].path ?? [], kind: "best" }, { path: next.path ?? [], kind: "bad" }]);

    this.list.setCurrent(index);
    this.graph?.setCurrent(this.scored.findLastIndex((node) => node <= this.gameMove()));
    part(this.section, ".status").textContent = this.status();
    for (const action of ["better", "refutation", "game", "mistake"]) {
      part(this.section, `[data-action=${action}]`).toggleAttribute("disabled", this.target(action) === undefined);
    }
  }

  status() {
    const node = this.nodes[this.current];
    const line = this.wayToMainLine().map((index) => this.nodes[index].line).findLast(Boolean);
    const score = line?.score ?? (node.fault ? `${node.fault.was} → ${node.score}` : node.score);
    const label = this.current === 0 ? `${node.mover} to move` : moveLabel(node);
    const kind = line ? `${LINE_LABELS[line.kind]}: ` : node.depth > 0 ? "Variation: " : "";
    return [kind + label, score].filter(Boolean).join(" · ");
  }
}

const sections = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".game"))];
const indexSection = part(document, "#index");
/** @type {Map<HTMLElement, Viewer>} */
const viewers = new Map();
/** @type {Viewer | undefined} */
let viewer;
/** How far the index was scrolled when it was left. */
let indexScroll = Number(history.state) || 0;

/** Shows what the address names, or else the index. A lone game needs no index. */
function route() {
  const [id, node, flip] = location.hash.slice(1).split("/");
  const shown = sections.length === 1 ? sections[0] : sections.find((section) => section.id === id);
  if (viewer) viewer.section.hidden = true;
  indexSection.hidden = Boolean(shown);
  viewer = undefined;
  if (!shown) return scrollTo(0, indexScroll);

  shown.hidden = false;
  viewer = viewers.get(shown) ?? new Viewer(shown);
  viewers.set(shown, viewer);
  if (node !== undefined) viewer.isFlipped = flip === "flipped";
  viewer.show(Number(node) in viewer.nodes ? Number(node) : viewer.current);
  for (const link of shown.querySelectorAll("a")) {
    link.hidden = sections.length === 1 || !document.getElementById(link.hash.slice(1));
  }
  scrollTo(0, 0);
}

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "up", ArrowDown: "down", Home: "start", End: "end",
  m: "mistake", f: "flip", b: "better", p: "refutation", Escape: "game",
};

addEventListener("keydown", (event) => {
  if (!viewer || !KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  viewer.act(KEYS[event.key]);
});
// The place in the index is noted before a link to a game moves it, and before a reload.
indexSection.addEventListener("click", () => (indexScroll = scrollY));
addEventListener("scrollend", () => viewer || history.replaceState(scrollY, ""));
addEventListener("hashchange", route);
history.scrollRestoration = "manual";
route();
