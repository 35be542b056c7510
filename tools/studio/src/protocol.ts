// Generated from bridge/src/protocol.rs, which says how. Do not edit.

export type Point = [number, number, number];

/** A rectangle of the set. */
export interface Place {
  name: string;
  label: string;
  /** The middle of its floor. */
  at: Point;
  size: Point;
  outdoors: boolean;
  /** The prop that it is inside, and goes with. */
  inside?: string | null;
}

/** Whom a player plays. */
export interface Player {
  who: string;
  /** False for the unseen player. */
  body: boolean;
  /** The actions that they may attempt. */
  may: string[];
}

/** A mood, which goes from `level` to `rest` along a straight line. */
export interface Mood {
  name: string;
  icon: string | null;
  level: number;
  rest: number;
  /** How long that takes, or null if it does not fade. */
  seconds: number | null;
}

/**
 * A character, prop, mark or door. As a message, it has just been spawned, or has come into the
 * sight of a peer that plays.
 */
export interface Thing {
  name: string;
  label: string;
  /** Its kind in the scenario. */
  kind: string;
  is: "character" | "prop" | "mark" | "door";
  /** Null if it is not on the set. */
  place: string | null;
  at: Point | null;
  /** A level unit vector. */
  facing: Point | null;
  /** For a door. */
  closed?: boolean;
  /** For a prop. */
  holder?: string | null;
  /** For a character. */
  inert?: boolean;
  /** For a character. */
  moods?: Mood[];
  /** For a character. */
  moving?: boolean;
  /** For a character, in units a second. */
  speed?: number;
}

/** A join between two places. */
export interface Way {
  between: [string, string];
  /** A point on the edge of each place. */
  mouths: [Point, Point];
  door: string | null;
  see_through: boolean;
}

/** The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all that was playing. */
export interface Welcome {
  protocol: number;
  title: string;
  t: number;
  seed: number;
  ticks_per_second: number;
  /** The first of `players`. */
  player: Player | null;
  /** The players, or those that this peer plays. */
  players: Player[];
  places: Place[];
  ways: Way[];
  things: Thing[];
  /** After a `load`, what in the save no longer fits. */
  warnings?: string[] | null;
  /** This peer only watches. */
  watching?: boolean;
}

/** Something that a writer has marked a part of a line with. */
export interface Markup {
  name: string;
  /** How many code points of the line's text come before it. */
  start: number;
  /** How many it covers. */
  length: number;
  properties: Record<string, string | number>;
}

/** A name or a phrase in a line. */
export interface Mention {
  /** The words, as the line has them. */
  text: string;
  /** What it stands for. Give this to `ask`, for the choices that relate to it. */
  about: string;
}

/** One answer to an offer: `text` to show, and an `act` to attempt. */
export interface OfferChoice {
  act: string;
  text: string;
  markup?: Markup[];
  /** The option's hashtags. */
  tags?: string[];
}

/** An answer that is shown and cannot be given. */
export interface Unavailable {
  /** Where it comes among all the answers, from 0. */
  index: number;
  text: string;
}

/** Something to show. */
export interface Cue {
  /** Its id. */
  cue: number;
  t: number;
  who: string;
  /** The story waits for `done` or `failed`. */
  report: boolean;
  /** Its kind. */
  do: string;
  /** The moments that a tree is waiting to hear of. */
  signals?: string[];
  /** How long the story waits before it fails the cue. */
  timeout?: number | null;
  /** For walk, face, say, attach, custom. */
  to?: string | null;
  /** For walk. It starts where they stand, and is only a forecast if the built-in stage does the walking. */
  path?: Point[];
  /** For walk. Units a second. */
  speed?: number;
  /** For walk. `to` is a place, and any point in it that the walker can reach will do. */
  anywhere?: boolean;
  /** For face. A level unit vector. */
  facing?: Point;
  /** For animate, mood. */
  name?: string;
  /** For animate, say, offer, mood, custom. */
  seconds?: number | null;
  /** For say. */
  text?: string;
  /** For say. The line's stable id. */
  line?: string;
  /** For say. The id of this very wording. */
  clip?: string;
  /** For say. */
  mentions?: Mention[];
  /** For say. The line is about `who`, and is not spoken by them. */
  narration?: boolean;
  /** For say. */
  markup?: Markup[];
  /** For say. The line's hashtags. */
  tags?: string[];
  /** For offer. */
  choices?: OfferChoice[];
  /** For offer. The act that is taken when the time is up. */
  default?: string | null;
  /** For offer. Answers to show, which cannot be given. */
  unavailable?: Unavailable[];
  /** For mood. */
  icon?: string | null;
  /** For mood. */
  level?: number;
  /** For mood. */
  rest?: number;
  /** For custom. The values of its input ports. */
  args?: Record<string, string | number>;
  /** For custom. It is a condition: `done` means yes, and `failed` means no. */
  question?: boolean;
}

/** Stop a cue, and do not answer it. */
export interface Cancel {
  cue: number;
  t: number;
  who: string;
}

/** Where something now is. A held prop has no poses. */
export interface Pose {
  who: string;
  /** Null if it has left the set. */
  place: string | null;
  at: Point | null;
  /** A level unit vector. */
  facing: Point | null;
  moving: boolean;
  /** For a door. */
  closed?: boolean | null;
}

/** Whether an attempt goes ahead. One that needs a walk first can still fail on arrival. */
export interface Ruling {
  id?: number | string | null;
  act: string;
  allowed: boolean;
  /** The failure mode that is played in its place. */
  instead?: string | null;
  /** Why it is not allowed. */
  why?: string | null;
}

/** An act that is open to the player. Its `group`, `topic` and `text` are three levels of a menu. */
export interface Choice {
  /** The things, goals, tasks and facts that it has to do with. */
  about: string[];
  /** Text for `attempt`. */
  act: string;
  group: string;
  text: string;
  topic: string;
}

/** The answer to `ask`: a `value`, or else `acts`, `choices` and `more`. */
export interface Answer {
  id?: number | string | null;
  /** A flag, a number, a name or null. */
  value?: boolean | number | string | null;
  /** Text for `attempt`. */
  acts?: string[];
  /** The same acts, for a menu. */
  choices?: Choice[];
  /** The acts were cut short. */
  more?: boolean;
}

/** The value of an expression that has been subscribed to. */
export interface Changed {
  id?: number | string | null;
  value: boolean | number | string | null;
}

/** A thing has been given another label. */
export interface Relabelled {
  who: string;
  label: string;
}

/** A character has become inert, and so stays on the set but does nothing, or has ceased to be. */
export interface Inert {
  who: string;
  inert: boolean;
}

/** The answer to `save`. */
export interface Saved {
  id?: number | string | null;
  /** Keep it as it is. */
  save: string;
}

/** An entry of the journal. Each type has more fields, and later releases may add types and fields. */
export interface JournalEntry {
  t: number;
  type: string;
  /** Where it happened. */
  place?: string | null;
  who?: string;
}

/** An entry of the journal. */
export interface Journal {
  entry: JournalEntry;
}

/** All up to this story time has been sent. It comes under either clock. */
export interface Ticked {
  t: number;
}

/** What was wrong with a message. */
export interface Error {
  id?: number | string | null;
  message: string;
  /** The connection closes. */
  fatal: boolean;
}

/** A message that Greenroom sends. */
export type FromGreenroom =
  | ({ type: "thing" } & Thing)
  | ({ type: "welcome" } & Welcome)
  | ({ type: "cue" } & Cue)
  | ({ type: "cancel" } & Cancel)
  | ({ type: "pose" } & Pose)
  | ({ type: "ruling" } & Ruling)
  | ({ type: "answer" } & Answer)
  | ({ type: "changed" } & Changed)
  | ({ type: "relabelled" } & Relabelled)
  | ({ type: "inert" } & Inert)
  | ({ type: "saved" } & Saved)
  | ({ type: "journal" } & Journal)
  | ({ type: "ticked" } & Ticked)
  | ({ type: "error" } & Error);

/** A message that an engine or a watcher sends. */
export type FromEngine = { id?: number | string } & (
  | { type: "hello"; protocol: number; engine?: string; can?: string[]; clock?: "free" | "lockstep"; axes?: "scenario" | "godot" | "three" | "unity" | "unreal"; origin?: Point; patience?: number; token?: string | null; watch?: boolean; takeover?: boolean; plays?: string[] }
  | { type: "tick"; dt: number }
  | { type: "ask"; expression?: string | null; about?: string | null; who?: string | null }
  | { type: "subscribe"; expression: string }
  | { type: "unsubscribe"; subscription?: number | null }
  | { type: "save" }
  | { type: "load"; save: string }
  | { type: "restart"; seed?: number | null }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "bye"; stop?: boolean }
  | { type: "attempt"; act: string; instant?: boolean }
  | { type: "withdraw"; who?: string | null }
  | { type: "happened"; act: string }
  | { type: "set"; effect: string }
  | { type: "spawn"; name: string; like: string; place: string; label?: string | null; pronouns?: string | null; at?: Point | null; set?: string | null }
  | { type: "relabel"; who: string; label?: string | null; pronouns?: string | null }
  | { type: "remove"; who: string; forget?: boolean }
  | { type: "hold"; who: string }
  | { type: "release"; who: string }
  | { type: "can"; can: string[]; who?: string | null }
  | { type: "done"; cue: number; outputs?: Record<string, boolean | number | string> }
  | { type: "failed"; cue: number; why?: string; retry?: boolean }
  | { type: "signal"; cue: number; name: string }
  | { type: "pose"; who: string; at?: Point | null; facing?: Point | null; place?: string | null }
  | { type: "sense"; who: string; what: string; sees?: boolean | null; hears?: boolean | null }
);
