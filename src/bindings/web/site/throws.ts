// Rock-paper-scissors, which has buttons in place of a board. The person is the first player.

import type { PlayView } from "./types.ts";
import { find } from "./ui.ts";

const NAMES: Record<string, string> = { r: "rock", p: "paper", s: "scissors" };

/** `expected` is the throw that the engine had foreseen. */
export function showThrows({ tally, place, mover, outcome }: PlayView, expected: string | null, send: (id: string) => unknown): void {
  find("#board").hidden = tally !== null;
  find("#throws").hidden = tally === null;
  if (!tally) return;
  const [wins, losses, ties, rounds] = tally;
  const played = wins + losses + ties;
  const [own, other] = place.moves.slice(2 * played - 2).map((id) => NAMES[id]);
  find("#tally").textContent = `${wins} : ${losses}`;
  find("#round").textContent = [
    outcome ? `All ${rounds} rounds are played.` : `Round ${played + 1} of ${rounds}. Damier does not see your throw.`,
    played > 0 ? `You threw ${own}, and Damier ${other}.` : "",
    played > 0 && expected ? `It expected ${NAMES[expected]}.` : "",
  ].join("\n");
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-throw]")) {
    button.disabled = outcome !== null;
    button.onclick = () => mover === 0 && send(button.dataset.throw ?? "");
  }
}
