// The JSON of the model and of the searcher. The Rust files of the same names define it.

import type { Layout, Marks, Scene } from "../../../analysis/page/board.js";
import type { ListedMove } from "../../../analysis/page/board_moves.js";

/** 0 for the side that moves first. */
export type Side = number;

export interface GameInfo {
  name: string;
  isDraughts: boolean;
  hasBoard: boolean;
  sides: string[];
}

export interface Place {
  game: string;
  fen: string | null;
  moves: string[];
}

export interface MoveView {
  id: string;
  text: string;
  path: number[];
}

export type Gesture =
  | { click: number } | { grab: number } | { drop: [number, number] } | { type: string } | { choose: string } | "cancel";

export interface BoardView {
  layout: Layout;
  scene: Scene;
  marks: Marks;
  choices: MoveView[];
  turn: string;
  place: Place;
  fen: string;
  sides: string[];
  players: string[];
  white: Side;
  mover: Side;
  moves: ListedMove[];
  current: number;
  pdn: string;
  outcome: string | null;
}

export interface Setup {
  engine: Side | null;
  skill: number;
  /** Seconds and increment, as `300+3`, or empty. */
  clock: string;
}

export type PlayAction =
  | "look" | "takeBack" | "resign" | "agreeDraw"
  | { gesture: Gesture } | { engineMove: string } | { hint: string } | { goTo: number } | { offerDraw: number };

export interface PlayView extends BoardView {
  times: number[];
  increment: number;
  hasStarted: boolean;
  tally: [wins: number, losses: number, ties: number, rounds: number] | null;
}

export type Step = "start" | "back" | "forward" | "end" | "up" | "down" | "mistake" | { node: number } | { ply: number };

export type Edit =
  | "promote" | "delete" | "undo"
  | { line: string[] } | { mark: string | null } | { comment: string } | { tags: [string, string][] }
  | { annotate: { old: string; new: string } };

export type StudyAction =
  | "look" | "solve" | "reply" | "hint" | "restart" | "reveal"
  | { open: { pdn: string; node?: number } } | { openPlace: { place: Place; ply?: number } }
  | { gesture: Gesture } | { go: Step } | { edit: Edit } | { guess: number } | { try: { id: string; isAsGood: boolean } };

export interface StudyView extends BoardView {
  title: string;
  details: string;
  tags: [string, string][];
  comment: string;
  ahead: string[];
  mainLine: string;
  mainPly: number;
  solving: {
    solver: Side;
    isSolved: boolean;
    wasHelped: boolean;
    task: string;
    question: { id: string; solution: string[] } | null;
    verdict: string | null;
  } | null;
}

export type EditorAction =
  | "clear" | { open: Place } | { toggle: [number, number] } | { shift: [number, number | null] } | { mover: Side };

export interface EditorView {
  layout: Layout;
  pieces: string;
  palette: string;
  sides: string[];
  mover: Side;
  game: string;
  fen: string | null;
  fault: string | null;
}

export interface Query {
  words: string;
  here: boolean;
}

export interface Row {
  id: string;
  number: number;
  title: string;
  details: string;
  game: string | null;
  result: string;
  ply: number;
}

export interface Chosen {
  id: string;
  score: number;
  expected: string | null;
}

export interface Choice {
  first: MoveView;
  moves: string[];
  text: string;
  verdict: string;
  results: [wins: number, draws: number, losses: number] | null;
}

export interface Analysis {
  choices: Choice[];
  isFromTables: boolean;
  chances: number | null;
  depth: number;
  nodesPerSecond: number;
}

export interface Review {
  /** The start, and the position after each move. The last four fields come with a faulty move. */
  points: { chances: number; title: string; severity?: string; mover?: Side; played?: number[]; better?: number[] }[];
  players: { accuracy: number | null; counts: number[] }[];
  verdict: string | null;
}
