// The board of the analysis page and of the site. It draws what it is given and reports gestures,
// and knows no rule. A square is its index in `Layout.squares`.

/**
 * @typedef {object} Layout
 * @property {"draughts" | "marks" | "stones" | "dominoes"} style
 * @property {number} columns
 * @property {number} rows
 * @property {{column: number, row: number, name: string}[]} squares From the top left, unflipped.
 *
 * @typedef {object} Step A move, as it is seen.
 * @property {number[]} path The squares that a piece passes, or that a mark or a domino fills.
 * @property {number[]} taken
 *
 * @typedef {object} Scene
 * @property {string} pieces A letter for each square: `w b` men, `W B` kings, `x o` marks, `#` or `.`.
 * @property {(Step & {before: string}) | null} last The move that led here, and the pieces before it.
 * @property {number[][]} [dominoes] The pairs of squares that are known to be one domino.
 *
 * @typedef {Partial<Record<"picked" | "target" | "victim" | "hint" | "movable", number[]>>} Marks
 * @typedef {{path: number[], kind: "best" | "other" | "bad"}} Arrow
 *
 * @typedef {object} Listener
 * @property {(square: number) => void} click
 * @property {(square: number) => void} grab A drag has begun.
 * @property {(from: number, to: number | null) => Promise<void>} drop Resolves when its outcome is shown.
 */

/** The side of a square, in the picture's units. */
const UNIT = 10;
const HOP_MS = 190;
const DRAG_PIXELS = 5;
const CROWN = "M-2 1.5l-.45-3 1.45 1.15 1-1.75 1 1.75 1.45-1.15-.45 3z";

/** @type {Record<string, string>} */
const PIECE_NAMES = {
  w: "white man", W: "white king", b: "black man", B: "black king",
  x: "X", o: "O", "#": "covered", ".": "empty",
};

/** @type {Record<string, [number, number]>} */
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Adds an SVG element to `parent`.
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Element} parent
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 */
export function draw(parent, name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return parent.appendChild(element);
}

/**
 * Draws a piece around the origin.
 * @param {Element} parent
 * @param {string} letter
 * @param {Layout["style"]} style
 */
export function drawPiece(parent, letter, style) {
  const colour = "bBx".includes(letter) ? "black" : "white";
  const piece = draw(parent, "g", { class: `piece ${colour}`, "data-piece": letter });
  if (letter === "#") {
    draw(piece, "rect", { class: "covered", x: -4.4, y: -4.4, width: 8.8, height: 8.8, rx: 1 });
  } else if (style === "marks" && letter === "x") {
    draw(piece, "path", { class: "cross", d: "M-2.5-2.5l5 5m0-5l-5 5" });
  } else if (style === "marks") {
    draw(piece, "circle", { class: "nought", r: 2.8 });
  } else if (style === "stones") {
    draw(piece, "circle", { class: "face", r: 4.5 });
  } else {
    draw(piece, "circle", { class: "side", cy: 0.5, r: 3.7 });
    draw(piece, "circle", { class: "face", r: 3.7 });
    if ("WB".includes(letter)) draw(piece, "path", { class: "crown", d: CROWN });
    else draw(piece, "circle", { class: "ring", r: 2.3 });
  }
  return piece;
}

/** @param {{x: number, y: number}} point */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Board {
  /** @type {Layout} */
  #layout = { style: "draughts", columns: 0, rows: 0, squares: [] };
  /** @type {Scene} */
  #scene = { pieces: "", last: null };
  /** @type {Marks} */
  #marks = {};
  /** @type {Arrow[]} */
  #arrows = [];
  #isFlipped = false;
  /** @type {Map<number, SVGGElement>} */
  #pieces = new Map();
  /** @type {{from: number, x: number, y: number, isDragging: boolean} | null} */
  #press = null;
  /** Whether the person has carried the piece already, so that it must not glide. */
  #isDropping = false;
  #cursor = { column: 0, row: 0 };
  #svg;
  #layers;
  #announcer = document.createElement("span");

  /**
   * @param {HTMLElement} host
   * @param {Listener} [listener] Without one, the board only shows.
   */
  constructor(host, listener) {
    const svg = (this.#svg = draw(host, "svg", { class: "damier-board", role: "img", "aria-label": "The board" }));
    const layer = () => draw(svg, "g");
    this.#layers = { squares: layer(), trail: layer(), marks: layer(), labels: layer(), pieces: layer(), arrows: layer(), cursor: layer() };
    if (!listener) return;
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-label", "The board. Arrow keys choose a square, and Enter picks it.");
    svg.tabIndex = 0;
    this.#announcer.className = "damier-announcer";
    this.#announcer.ariaLive = "polite";
    host.append(this.#announcer);
    this.#listenToPointer(listener);
    svg.addEventListener("keydown", (event) => this.#pressKey(event, listener));
  }

  /**
   * @param {Layout} layout
   * @param {boolean} isFlipped
   */
  setLayout(layout, isFlipped) {
    if (isFlipped === this.#isFlipped && JSON.stringify(layout) === JSON.stringify(this.#layout)) return;
    if (JSON.stringify(layout) !== JSON.stringify(this.#layout)) {
      [this.#scene, this.#marks, this.#arrows] = [{ pieces: "", last: null }, {}, []];
      this.#cursor = { column: layout.columns >> 1, row: layout.rows >> 1 };
    }
    [this.#layout, this.#isFlipped] = [layout, isFlipped];
    this.#drawSquares();
    this.#drawScene();
    this.setMarks(this.#marks);
    this.setArrows(this.#arrows);
    this.#drawCursor();
  }

  /**
   * Shows a position. If it is one move before or after the one shown, the piece glides.
   * @param {Scene} scene
   */
  show(scene) {
    const old = this.#scene;
    if (JSON.stringify(scene) === JSON.stringify(old)) return;
    this.#scene = scene;
    this.#press = null;
    this.#drawScene();
    if (this.#layout.style !== "draughts" || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (scene.last?.before === old.pieces) this.#playOut(scene.last);
    else if (old.last?.before === scene.pieces) this.#glide([...old.last.path].reverse(), HOP_MS);
  }

  /** @param {Marks} marks */
  setMarks(marks) {
    this.#marks = marks;
    const layer = this.#layers.marks;
    layer.replaceChildren();
    for (const kind of /** @type {const} */ (["hint", "picked", "victim"])) {
      for (const square of marks[kind] ?? []) this.#fill(layer, square, kind);
    }
    for (const square of marks.target ?? []) {
      const { x: cx, y: cy } = this.#centre(square);
      draw(layer, "circle", { class: "target", cx, cy, r: 1.7 });
    }
    this.#pieces.forEach((piece, square) => piece.classList.toggle("movable", marks.movable?.includes(square) ?? false));
  }

  /** @param {Arrow[]} arrows The first is drawn on top. */
  setArrows(arrows) {
    this.#arrows = arrows;
    this.#layers.arrows.replaceChildren();
    for (const { path, kind } of [...arrows].reverse()) {
      const group = draw(this.#layers.arrows, "g", { class: `arrow ${kind}` });
      const points = path.map((square) => this.#centre(square));
      if (this.#layout.style === "draughts" && points.length > 1) drawArrow(group, points);
      else for (const { x: cx, y: cy } of points) draw(group, "circle", { cx, cy, r: 2.2 });
    }
  }

  /** @param {number} square */
  #centre(square) {
    const { columns, rows, squares } = this.#layout;
    const { column, row } = squares[square];
    const [x, y] = this.#isFlipped ? [columns - 1 - column, rows - 1 - row] : [column, row];
    return { x: (x + 0.5) * UNIT, y: (y + 0.5) * UNIT };
  }

  /**
   * The square under a point of the picture.
   * @param {{x: number, y: number}} point
   */
  #squareAt({ x, y }) {
    const square = this.#layout.squares.findIndex((_, square) => {
      const centre = this.#centre(square);
      return Math.max(Math.abs(centre.x - x), Math.abs(centre.y - y)) <= UNIT / 2;
    });
    return square < 0 ? null : square;
  }

  /**
   * @param {Element} layer
   * @param {number} square
   * @param {string} kind
   */
  #fill(layer, square, kind) {
    const { x, y } = this.#centre(square);
    return draw(layer, "rect", { class: kind, x: x - UNIT / 2, y: y - UNIT / 2, width: UNIT, height: UNIT });
  }

  #drawSquares() {
    const { style, columns, rows, squares } = this.#layout;
    const [width, height, { squares: layer, labels }] = [columns * UNIT, rows * UNIT, this.#layers];
    const isNumbered = squares.every(({ name }) => /^\d+$/.test(name));
    const margin = isNumbered ? 0 : 0.04 * Math.max(width, height);
    const frame = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
    this.#svg.setAttribute("viewBox", Object.values(frame).join(" "));
    this.#svg.dataset.style = style;
    this.#svg.classList.toggle("full", squares.length === columns * rows);
    layer.replaceChildren();
    labels.replaceChildren();
    draw(layer, "rect", { class: "frame", ...frame });
    draw(layer, "rect", { class: "light", width, height });

    /** @type {Map<string, {x: number, y: number}>} */
    const edgeLabels = new Map();
    squares.forEach(({ name }, square) => {
      const { x, y } = this.#centre(square);
      this.#fill(layer, square, "square").dataset.square = name;
      if (isNumbered) draw(labels, "text", { class: "number", x: x - 4.7, y: y - 3.1 }).textContent = name;
      else edgeLabels.set(name[0], { x, y: height + margin / 2 }).set(name.slice(1), { x: -margin / 2, y });
    });
    for (const [label, point] of edgeLabels) {
      draw(labels, "text", { class: "edge", "font-size": 0.68 * margin, ...point }).textContent = label;
    }
    if (style === "stones") {
      const across = Array.from({ length: rows }, (_, row) => `M5 ${row * UNIT + 5}H${width - 5}`);
      const down = Array.from({ length: columns }, (_, column) => `M${column * UNIT + 5} 5V${height - 5}`);
      draw(layer, "path", { class: "grid", d: [...across, ...down].join("") });
    }
  }

  #drawScene() {
    const [{ pieces, last, dominoes = [] }, { trail, pieces: layer }] = [this.#scene, this.#layers];
    trail.replaceChildren();
    layer.replaceChildren();
    this.#pieces.clear();
    for (const square of last?.path ?? []) this.#fill(trail, square, "trail");
    if (last?.taken.length) {
      const points = last.path.map((square) => this.#centre(square)).map(({ x, y }) => `${x},${y}`);
      draw(trail, "polyline", { class: "route", points: points.join(" ") });
      for (const square of last.taken) this.#place(trail, last.before[square], square).classList.replace("piece", "taken");
    }
    const paired = new Set(dominoes.flat());
    [...pieces].forEach((letter, square) => {
      if (letter === "." || paired.has(square)) return;
      const piece = this.#place(layer, letter, square);
      piece.dataset.at = this.#layout.squares[square].name;
      this.#pieces.set(square, piece);
    });
    for (const pair of dominoes) {
      const [first, second] = pair.map((square) => this.#centre(square));
      const [width, height] = [Math.abs(first.x - second.x) + 8.4, Math.abs(first.y - second.y) + 8.4];
      const [x, y] = [Math.min(first.x, second.x) - 4.2, Math.min(first.y, second.y) - 4.2];
      draw(layer, "rect", { class: `domino ${height > width ? "upright" : "flat"}`, x, y, width, height, rx: 1.6 });
    }
  }

  /**
   * @param {Element} layer
   * @param {string} letter
   * @param {number} square
   */
  #place(layer, letter, square) {
    const piece = drawPiece(layer, letter, this.#layout.style);
    piece.style.transform = translation(this.#centre(square));
    return piece;
  }

  /**
   * The piece hops along its path, and what it takes fades when it has landed.
   * @param {Step} step
   */
  #playOut({ path }) {
    const duration = this.#isDropping ? 0 : HOP_MS * Math.max(path.length - 1, 0) * (path.length > 2 ? 1.3 : 1);
    this.#glide(path, duration);
    for (const victim of this.#layers.trail.querySelectorAll(".taken")) {
      victim.animate([{ opacity: 1 }, {}], { delay: duration, duration: 250, fill: "backwards" });
    }
  }

  /**
   * @param {number[]} path
   * @param {number} duration
   */
  #glide(path, duration) {
    const piece = this.#pieces.get(path[path.length - 1]);
    if (!piece) return;
    this.#layers.pieces.append(piece);
    piece.animate(path.map((square) => ({ transform: translation(this.#centre(square)), easing: "ease-in-out" })), duration);
  }

  /** @param {Listener} listener */
  #listenToPointer(listener) {
    const svg = this.#svg;
    /** @param {PointerEvent} event */
    const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    /** @param {number} square */
    const putBack = (square) => this.#pieces.get(square)?.style.setProperty("transform", translation(this.#centre(square)));

    // The focus stays where it is, so that the arrow keys go on stepping through the moves.
    svg.addEventListener("mousedown", (event) => event.preventDefault());
    svg.addEventListener("pointerdown", (event) => {
      const from = this.#squareAt(pointOf(event));
      if (from === null || event.button !== 0 || !event.isPrimary) return;
      this.#press = { from, x: event.clientX, y: event.clientY, isDragging: false };
      svg.setPointerCapture(event.pointerId);
    });
    svg.addEventListener("pointermove", (event) => {
      const press = this.#press;
      const piece = press && this.#pieces.get(press.from);
      if (!piece?.classList.contains("movable") || !press || !event.isPrimary) return;
      if (!press.isDragging) {
        if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PIXELS) return;
        press.isDragging = true;
        this.#layers.pieces.append(piece);
        listener.grab(press.from);
      }
      piece.style.transform = `${translation(pointOf(event))} scale(1.12)`;
    });
    svg.addEventListener("pointerup", async (event) => {
      const [press, to] = [this.#press, this.#squareAt(pointOf(event))];
      if (!press || !event.isPrimary) return;
      this.#press = null;
      if (!press.isDragging) return to === press.from ? listener.click(to) : undefined;
      this.#isDropping = true;
      try {
        if (to !== press.from) await listener.drop(press.from, to);
      } finally {
        this.#isDropping = false;
        putBack(press.from);
      }
    });
    svg.addEventListener("pointercancel", () => {
      if (this.#press) putBack(this.#press.from);
      this.#press = null;
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Listener} listener
   */
  #pressKey(event, listener) {
    const step = CURSOR_KEYS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    const { columns, rows, squares } = this.#layout;
    if (step) {
      const { column, row } = this.#cursor;
      this.#cursor = { column: (column + step[0] + columns) % columns, row: (row + step[1] + rows) % rows };
      this.#drawCursor();
    }
    const square = this.#squareAt({ x: (this.#cursor.column + 0.5) * UNIT, y: (this.#cursor.row + 0.5) * UNIT });
    if (square === null) return;
    this.#announcer.textContent = `${squares[square].name}, ${PIECE_NAMES[this.#scene.pieces[square]]}`;
    if (!step) listener.click(square);
  }

  #drawCursor() {
    const [x, y] = [this.#cursor.column * UNIT + 0.4, this.#cursor.row * UNIT + 0.4];
    this.#layers.cursor.replaceChildren();
    draw(this.#layers.cursor, "rect", { class: "cursor", x, y, width: UNIT - 0.8, height: UNIT - 0.8, rx: 0.6 });
  }
}

/**
 * @param {Element} parent
 * @param {{x: number, y: number}[]} points At least two.
 */
function drawArrow(parent, points) {
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const neck = { x: tip.x - 3.4 * Math.cos(angle), y: tip.y - 3.4 * Math.sin(angle) };
  draw(parent, "polyline", { points: [...points.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" ") });
  const transform = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  draw(parent, "path", { d: "M.4 0l-4.2 2.4v-4.8z", transform });
}
