// What the server says, as far as the page reads it. docs/protocol.md has the meanings.

export type Point = [number, number, number];

export interface Place {
  name: string;
  label: string;
  at: Point;
  size: Point;
  outdoors: boolean;
  inside?: string;
}

export interface Way {
  between: [string, string];
  mouths: [Point, Point];
  door: string | null;
  see_through: boolean;
}

export interface Mood {
  name: string;
  icon: string | null;
  level: number;
  rest: number;
  seconds: number | null;
}

export interface Pose {
  place: string | null;
  at: Point | null;
  facing: Point | null;
  moving?: boolean;
  closed?: boolean;
}

export interface Thing extends Pose {
  name: string;
  label: string;
  kind: string;
  is: "character" | "prop" | "mark" | "door";
  holder?: string | null;
  moods?: Mood[];
}

export interface Welcome {
  title: string;
  t: number;
  ticks_per_second: number;
  watching?: boolean;
  player: { who: string; body: boolean } | null;
  places: Place[];
  ways: Way[];
  things: Thing[];
}

export interface Choice {
  act: string;
  text: string;
  group?: string;
}

export interface Cue extends Partial<Mood> {
  cue: number;
  t: number;
  who: string | null;
  do: string;
  to?: string | null;
  text?: string;
  narration?: boolean;
  choices?: Choice[];
  default?: string | null;
  args?: Record<string, unknown>;
}

export interface Ruling {
  act: string;
  allowed: boolean;
  why?: string;
  instead?: string;
}

export interface Mention {
  text: string;
  about: string;
}

/** An entry of the journal, with what the studio adds to it. */
export interface Entry {
  t: number;
  type: string;
  who?: string;
  place?: string;
  to?: string;
  act?: string;
  performer?: string;
  text?: string;
  mentions?: Mention[];
  why?: string;
  for?: string;
  thing?: string;
  plan?: string;
  goal?: string;
  scene?: string;
  ending?: string | null;
  events?: string[];
  attempt?: string;
  ruling?: string;
  response?: string;
  instead?: string;
  awaits?: string;
  by?: string;
}

export type Message = { id?: number } & (
  | ({ type: "welcome" } & Welcome)
  | ({ type: "thing" } & Thing)
  | ({ type: "cue" } & Cue)
  | { type: "cancel"; cue: number }
  | ({ type: "pose"; who: string } & Pose)
  | ({ type: "ruling" } & Ruling)
  | { type: "journal"; entry: Entry }
  | { type: "ticked"; t: number }
  | { type: "error"; message: string; fatal: boolean }
  | { type: "answer" | "inspection" | "steered" }
);

export interface Offers {
  choices: Choice[];
  more: boolean;
}

export interface Progress {
  t: number;
  horizon: number;
  whole: boolean;
  length: number;
  seed: string;
  clock: string | null;
  ending: string | null;
  fault: string | null;
  problem: string | null;
  warnings: string | null;
  reloads: number;
  pattern: string;
  /** How many moves of the player's the story was begun with, and its jitter as a percentage. */
  moves: number;
  jitter: number;
  /** The player's acts that this telling leaves out, each with the reason. */
  lost: string[];
  /** How many entries of the script have happened. */
  told: number;
  script: { draft: number; from: number; more: boolean; entries: Entry[] };
}

export interface Model {
  url: string | null;
  problem: string | null;
  shape: string | null;
  colour: string | null;
  scale: number;
  turn: number;
  at: string;
}

export interface Casting {
  kinds: string[];
  crowd: boolean;
  pronoun: string;
  model: number | null;
}

export interface Design {
  models: Model[];
  things: Record<string, Casting>;
}

export interface Node {
  depth: number;
  kind: string;
  label: string;
  state: "current" | "done" | "past" | "open" | "later" | "futile" | "barred" | "idle";
  why?: string | null;
  cost?: number | null;
  formula?: string | null;
  others?: number;
  at: string | null;
}

export interface Level {
  name: string;
  level: number;
}

export interface Mind {
  who: string;
  moods: Level[];
  traits: Level[];
  goals: string[];
  mistakes: { fact: string; believed: string; truth: string }[];
  plans: { name: string; state: string; why: string | null; nodes: Node[] }[];
  acts: { act: string; rank: string; nodes: Node[] }[];
}

export interface Schedule {
  goals: { text: string; state: "reached" | "missed" | "current" | "later" }[];
  planning: boolean;
  excuse: string | null;
  steps: { act: string; running: boolean; round: number; cast: string[] }[];
  links: { from: number | null; to: number; needs: string }[];
}

export interface Keepsake {
  xml: string;
  file: string | null;
  flaw: string | null;
}
