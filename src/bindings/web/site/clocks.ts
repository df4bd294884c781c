// The clocks of the game in play. The model keeps the times, and is told how long they have run.

import { playerBar } from "./table.ts";
import type { PlayView } from "./types.ts";
import { find } from "./ui.ts";

const LOW_MS = 10_000;

function timeText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < LOW_MS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
}

export class Clocks {
  /** When the mover's clock was last read, while it runs. */
  #since?: number;
  #timer?: number;

  /** The milliseconds that the mover's clock has run since the last call. */
  takeElapsed(): number {
    if (this.#since === undefined) return 0;
    const elapsed = Math.floor(performance.now() - this.#since);
    this.#since += elapsed;
    return elapsed;
  }

  /** The engine's or a person's time starts now, unless it was running. */
  setRunning(isRunning: boolean): void {
    this.#since = isRunning ? (this.#since ?? performance.now()) : undefined;
  }

  /** Shows the times until `hide`. `onFlag` is called when the mover has none left. */
  show(view: PlayView, isFlipped: boolean, onFlag: () => void): void {
    const since = this.#since;
    const draw = (): void => {
      view.times.forEach((time, side) => {
        const isRunning = since !== undefined && side === view.mover;
        const left = Math.max(isRunning ? time - (performance.now() - since) : time, 0);
        const clock = find(".clock", playerBar(view, side, isFlipped));
        clock.textContent = timeText(left);
        clock.classList.toggle("running", isRunning);
        clock.classList.toggle("low", left < LOW_MS);
        if (isRunning && left === 0) onFlag();
      });
    };
    clearInterval(this.#timer);
    if (since !== undefined) this.#timer = setInterval(draw, 100);
    draw();
  }

  hide(): void {
    clearInterval(this.#timer);
    for (const clock of document.querySelectorAll(".clock")) clock.textContent = "";
  }
}
