// Replays the games of a report. All that came from the file is in the markup, as text; each move's
// button holds its parent's number, the board after it, and the squares that it passes and takes.
"use strict";

const SLIDE_MS = 140;
const MISTAKES = ".moves > .Inaccuracy, .moves > .Mistake, .moves > .Blunder";

function svg(name, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

const numbers = (text) => (text ? text.split(" ").map(Number) : []);

class Viewer {
  constructor(section) {
    this.section = section;
    this.board = section.querySelector(".board");
    this.size = Number(section.dataset.size);
    this.squares = section.dataset.squares.split(" ").map((square) => square.split(","));
    this.moves = [...section.querySelectorAll(".move")];
    this.mainLine = this.moves.filter((move) => move.parentElement.matches(".moves"));
    this.isFlipped = false;
    section.addEventListener("click", (event) => this.click(event));
    this.show(this.moves[0]);
  }

  parent(move) {
    return this.moves[move.dataset.parent];
  }

  // The continuation, then its variations.
  children(move) {
    return this.moves.filter((other) => this.parent(other) === move);
  }

  sibling(step) {
    const siblings = this.children(this.parent(this.current));
    return siblings.at((siblings.indexOf(this.current) + step) % siblings.length);
  }

  nextMistake() {
    const mistakes = [...this.section.querySelectorAll(MISTAKES)];
    const here = this.moves.indexOf(this.current);
    return mistakes.find((move) => this.moves.indexOf(move) > here) ?? mistakes[0];
  }

  act(action) {
    if (action === "flip") this.isFlipped = !this.isFlipped;
    const targets = {
      start: () => this.moves[0],
      back: () => this.parent(this.current),
      forward: () => this.children(this.current)[0],
      end: () => this.mainLine.at(-1),
      up: () => this.sibling(-1),
      down: () => this.sibling(1),
      mistake: () => this.nextMistake(),
      flip: () => this.current,
    };
    this.show(targets[action]() ?? this.current);
  }

  click(event) {
    const target = event.target.closest(".move, [data-action], .graph");
    if (target?.matches(".move")) {
      this.show(target);
    } else if (target?.matches(".graph")) {
      const { left, width } = target.getBoundingClientRect();
      this.show(this.mainLine[Math.round(((event.clientX - left) / width) * target.dataset.steps)] ?? this.mainLine.at(-1));
    } else if (target) {
      this.act(target.dataset.action);
    }
  }

  show(move) {
    const isStep = this.current && this.parent(move) === this.current;
    this.current?.classList.remove("current");
    this.current = move;
    move.classList.add("current");
    this.drawBoard(isStep);
    this.section.querySelector(".status").textContent = move.title;
    const list = move.closest(".moves");
    list.scrollTop = move.offsetTop - list.clientHeight / 3;

    let fork = move;
    while (!this.mainLine.includes(fork)) fork = this.parent(fork);
    const graph = this.section.querySelector(".graph");
    const x = graph && (this.mainLine.indexOf(fork) / graph.dataset.steps) * graph.viewBox.baseVal.width;
    graph?.querySelector(".now").setAttribute("transform", `translate(${x})`);
  }

  // The top left corner of a square, which is 10 units wide.
  corner(square) {
    const [x, y] = this.squares[square].slice(0, 2).map((line) => 10 * (this.isFlipped ? this.size - 1 - line : line));
    return { x, y };
  }

  drawBoard(slides) {
    const { board: pieces, path, taken, better } = this.current.dataset;
    const [route, before] = [numbers(path), this.parent(this.current)?.dataset.board];
    this.board.replaceChildren();
    this.squares.forEach(([, , name], square) => {
      const { x, y } = this.corner(square);
      svg("rect", { class: "dark", x, y, width: 10, height: 10 }, this.board);
      if (route.includes(square)) svg("rect", { class: "trail", x, y, width: 10, height: 10 }, this.board);
      svg("text", { x: x + 0.3, y: y + 2.3 }, this.board).textContent = name;
    });
    for (const square of numbers(taken)) {
      svg("use", { class: "taken", href: `#${before[square]}`, ...this.corner(square) }, this.board);
    }
    [...pieces].forEach((piece, square) => {
      if (piece === ".") return;
      const picture = svg("use", { class: "piece", href: `#${piece}`, ...this.corner(square) }, this.board);
      picture.dataset.square = this.squares[square][2];
      if (slides && square === route.at(-1)) this.slide(picture, route);
    });
    if (better) this.drawArrow(numbers(better));
  }

  slide(picture, route) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const corners = route.map((square) => this.corner(square));
    const end = corners.at(-1);
    const frames = corners.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
    picture.animate(frames, SLIDE_MS * (route.length - 1));
  }

  drawArrow(route) {
    const centres = route.map((square) => this.corner(square)).map(({ x, y }) => [x + 5.3, y + 5.5]);
    svg("polyline", { points: centres.join(" ") }, this.board);
    const [cx, cy] = centres.at(-1);
    svg("circle", { class: "tip", cx, cy, r: 1.6 }, this.board);
  }
}

const games = [...document.querySelectorAll(".game")];
const viewers = new Map();
let viewer;

// Shows the game that the address names, or else the index. A lone game needs none.
function route() {
  const shown = games.length === 1 ? games[0] : games.find((game) => `#${game.id}` === location.hash);
  games.forEach((game) => (game.hidden = game !== shown));
  const index = document.getElementById("index");
  index.hidden = Boolean(shown);
  if (shown && !viewers.has(shown)) viewers.set(shown, new Viewer(shown));
  viewer = viewers.get(shown);
  for (const link of shown?.querySelectorAll("nav a") ?? []) {
    link.hidden = games.length === 1 || !document.getElementById(link.hash.slice(1));
  }
  scrollTo(0, 0);
}

const KEYS = {
  ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "up", ArrowDown: "down",
  Home: "start", End: "end", m: "mistake", f: "flip",
};

addEventListener("keydown", (event) => {
  if (!viewer || !KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  viewer.act(KEYS[event.key]);
});
addEventListener("hashchange", route);
route();
