// What the server and the page send each other. The Rust side is in `view` and `message.rs`.

export type Side = 1 | 2;
/** A column from the left and a row from the bottom, both counted from 0. */
export type Cell = [number, number];
export type Tone = "plain" | "good" | "bad";

export interface Step {
  removed: Cell[];
  moved: [Cell, Cell][];
}

export interface Effect {
  side: Side;
  disc: string;
  landed: Cell;
  steps: Step[];
}

export interface Worth {
  short: string;
  words: string;
  sentence: string;
  tone: Tone;
  best: boolean;
}

export interface Option extends Effect {
  value: Worth | null;
}

export interface Turn extends Effect {
  /** The key of the board on which it was played. */
  from: string;
  said: string;
}

export interface Board {
  rows: number;
  cols: number;
  key: string;
  grid: string[];
  columns: string[];
  trail: Turn[];
  last: Cell | null;
  lines: Cell[][];
  options: Option[];
  threats: { side: Side; cell: Cell }[];
  suggestion: Effect | null;
}

export interface Command {
  do: string;
  [detail: string]: unknown;
}

export interface Action {
  label: string;
  icon: string;
  send: Command;
  key: string | null;
  enabled: boolean;
  primary: boolean;
  pressed: boolean | null;
  confirm: string | null;
}

export interface Held {
  name: string;
  label: string;
  left: number;
  effect: string;
}

export interface Seat {
  side: Side;
  name: string;
  detail: string;
  hand: Held[];
  active: boolean;
  connected: boolean | null;
}

export interface Move {
  number: number;
  side: Side;
  text: string;
  mark: string | null;
  depth: number;
  opens: boolean;
  current: boolean;
  send: Command | null;
}

export interface Graph {
  points: number[];
  marks: (string | null)[];
  current: number | null;
  summary: string[];
}

export interface Invitation {
  link: string;
  note: string;
  qr: { size: number; path: string };
}

export interface Guide {
  goal: string;
  judging: string;
  specials: Held[];
}

export interface View {
  type: "view";
  at: string;
  title: string;
  subtitle: string;
  guide: Guide;
  board: Board;
  side: Side;
  discs: Held[];
  seats: Seat[];
  status: { text: string; tone: Tone; busy: boolean; notes: string[] };
  question: { text: string; actions: Action[] } | null;
  actions: Action[];
  steps: Action[];
  moves: Move[];
  values: { side: Side; disc: string; column: number; text: string; value: Worth }[];
  graph: Graph | null;
  invitation: Invitation | null;
  /** Whether room is kept under the columns for their values. */
  valued: boolean;
  joining: string | null;
  editing: boolean;
  position: string | null;
}

export type News =
  | View
  | { type: "made" | "beat" }
  | { type: "refused"; message: string }
  | { type: "go"; to: string }
  | { type: "file"; name: string; text: string };

export interface Setup {
  game: string;
  rows: number;
  cols: number;
  /** Null for the line that goes with the size. */
  win: number | null;
  specials: string[];
}

export interface Preview {
  goal: string;
  warning: string | null;
  win: number;
  demo: { board: Board; caption: string }[];
}

export interface Entry {
  id: string;
  game: string;
  opponent: string;
  result: string;
  tone: Tone;
  when: string;
  plays: number;
  rating: number | null;
  grid: string[];
}

export interface Lobby {
  games: { id: string; name: string; adjustable: boolean }[];
  levels: { id: string; name: string; description: string }[];
  specials: Held[];
  unfinished: Entry[];
}

export interface History {
  ratings: { game: string; rating: string; summary: string; points: number[] }[];
  games: Entry[];
  total: number;
  damaged: string[];
}

export interface SignedIn {
  id: string;
  name: string;
  since: string;
  current: boolean;
}
