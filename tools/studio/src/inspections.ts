// What the studio's server says to its own page, besides the stage protocol.
import type { Choice, FromEngine, FromGreenroom, JournalEntry, Mention } from "./protocol";

/** An entry of the journal, with what the studio adds to it. */
export interface Entry extends JournalEntry {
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
  cast?: string[];
  attempt?: string;
  ruling?: string;
  response?: string;
  instead?: string;
  awaits?: string;
  by?: string;
}

export type Message = { id?: number } & (
  Exclude<FromGreenroom, { type: "journal" }> | { type: "journal"; entry: Entry } | { type: "inspection" | "steered" }
);

export type Request = FromEngine | { type: "inspect" | "steer"; id?: number; what: string };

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
  /** How many moves of the player's the story was begun with, and its jitter and failed cues as percentages. */
  moves: number;
  jitter: number;
  fail_cues: number;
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
  pool: { name: string; running: string[]; rests_until: number | null }[];
  planning: boolean;
  excuse: string | null;
  steps: { act: string; running: boolean; round: number; cast: string[]; goal: string | null }[];
  links: { from: number | null; to: number; needs: string }[];
}

export interface ExportedTest {
  xml: string;
  file: string | null;
  flaw: string | null;
}
