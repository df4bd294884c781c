// The graph of a reviewed game: White's chances fill it from below, and each mistake is a dot.

import { draw } from "./board.js";

/**
 * @typedef {object} Point A position of the main line.
 * @property {number} chances White's, from -1 to 1.
 * @property {string} title
 * @property {string} [severity] Of the move that led here.
 */

const GRAPH_WIDTH = 600;
const GRAPH_HEIGHT = 110;
const GRAPH_PADDING = 8;

export class Graph {
  #svg;
  #steps = 1;
  /** @type {SVGPathElement | undefined} */
  #now;

  /**
   * @param {HTMLElement} host
   * @param {(index: number) => void} choose Is told which point was clicked.
   */
  constructor(host, choose) {
    const viewBox = `0 0 ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`;
    this.#svg = draw(host, "svg", { class: "damier-graph", viewBox, role: "img", "aria-label": "White's chances over the game" });
    this.#svg.addEventListener("click", (event) => {
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
      const index = Math.round(((x - GRAPH_PADDING) / (GRAPH_WIDTH - 2 * GRAPH_PADDING)) * this.#steps);
      choose(Math.min(Math.max(index, 0), this.#steps));
    });
  }

  /** @param {Point[]} points The start, then the position after each move. */
  show(points) {
    const [svg, middle] = [this.#svg, GRAPH_HEIGHT / 2];
    this.#steps = Math.max(points.length - 1, 1);
    const heights = points.map(({ chances }) => middle - chances * (middle - GRAPH_PADDING));
    const outline = heights.map((y, index) => `${this.#x(index)},${y}`).join(" ");
    svg.replaceChildren();
    draw(svg, "polygon", {
      points: `0,${GRAPH_HEIGHT} 0,${heights[0]} ${outline} ${GRAPH_WIDTH},${heights.at(-1)} ${GRAPH_WIDTH},${GRAPH_HEIGHT}`,
    });
    draw(svg, "path", { class: "axis", d: `M0 ${middle}H${GRAPH_WIDTH}` });
    this.#now = draw(svg, "path", { class: "now", d: `M0 0V${GRAPH_HEIGHT}` });
    points.forEach(({ severity, title }, index) => {
      if (!severity) return;
      const dot = draw(svg, "circle", { class: severity, cx: this.#x(index), cy: heights[index], r: 6 });
      draw(dot, "title").textContent = title;
    });
  }

  /** @param {number} index */
  setCurrent(index) {
    this.#now?.setAttribute("transform", `translate(${this.#x(index)})`);
  }

  /** @param {number} index */
  #x(index) {
    return GRAPH_PADDING + (index / this.#steps) * (GRAPH_WIDTH - 2 * GRAPH_PADDING);
  }
}
