// How a figure holds itself, by the verb in an animation's name. Angles are in radians.
import { Glossary } from "../words";

export interface Posture {
  /** Each arm's swing forward, and out to the side. */
  left: number;
  right: number;
  leftOut: number;
  rightOut: number;
  /** Of the right leg. The left does the opposite. */
  stride: number;
  lean: number;
  nod: number;
  shake: number;
  /** In metres. */
  hop: number;
  /** From 0 to 1. */
  seated: number;
  mouth: number;
}

/** It is given the time in seconds. */
export type Gesture = (t: number) => Partial<Posture>;

const { sin, abs } = Math;

export const standing = (t: number): Posture => ({
  left: 0,
  right: 0,
  leftOut: 0.14,
  rightOut: 0.14,
  stride: 0,
  lean: 0,
  nod: 0,
  shake: sin(t * 0.6) * 0.18,
  hop: sin(t * 2) * 0.006,
  seated: 0,
  mouth: 0,
});

export const walking: Gesture = (t) => {
  const swing = sin(t * 8);
  return { stride: swing * 0.65, left: swing * 0.6, right: -swing * 0.6, lean: 0.07, shake: 0, hop: abs(swing) * 0.04 };
};

export const talking: Gesture = (t) => ({
  right: 0.8 + sin(t * 3.1) * 0.35,
  rightOut: 0.4,
  left: 0.3 + sin(t * 2.3) * 0.3,
  nod: sin(t * 5) * 0.06,
  shake: 0,
  mouth: abs(sin(t * 11)),
});

const busy: Gesture = (t) => ({ left: 0.6 + sin(t * 2.5) * 0.3, right: 0.6 - sin(t * 2.5) * 0.3, nod: 0.08 });

const GESTURES = new Glossary<Gesture>({
  "take pick drop put open close unlock lock press push search tidy load hide leave pinch pilfer stow cut lay make": (
    t,
  ) => ({ left: 0.9 + sin(t * 6) * 0.2, right: 1.2 - sin(t * 6) * 0.2, lean: 0.3, nod: 0.2, shake: 0 }),
  "give hand present offer pay buy bribe propose shake show": (t) => ({ right: 1.4 + sin(t * 7) * 0.08, lean: 0.15 }),
  "read write study record audit": (t) => ({
    left: 1.2,
    right: 1.2,
    leftOut: -0.3,
    rightOut: -0.3,
    nod: 0.4,
    shake: sin(t * 3) * 0.15,
  }),
  "wave greet summon hail shoo": (t) => ({ right: 0.3, rightOut: 2.4 + sin(t * 9) * 0.35 }),
  "accuse berate shout confront condemn object heckle harangue point retort": (t) => ({
    right: 1.6 + sin(t * 12) * 0.2,
    leftOut: 0.6,
    lean: 0.2,
    shake: 0,
  }),
  "shoot aim threaten": () => ({ right: 1.55, left: 1.4, leftOut: -0.4, rightOut: 0, shake: 0 }),
  "hit knock punch bang slam attack fight": (t) => ({ right: 1.6 + sin(t * 10), left: 1.2 - sin(t * 10), lean: 0.15 }),
  "cheer dance celebrate congratulate sing play": (t) => ({
    leftOut: 2.2 + sin(t * 6) * 0.4,
    rightOut: 2.2 - sin(t * 6) * 0.4,
    hop: abs(sin(t * 6)) * 0.12,
  }),
  "hug kiss embrace marry plead beg": () => ({
    left: 1.3,
    right: 1.3,
    leftOut: 0.5,
    rightOut: 0.5,
    lean: 0.25,
    shake: 0,
  }),
  "eat drink swallow sip gargle telephone phone": (t) => ({ right: 2.2 + sin(t * 4) * 0.2, rightOut: -0.4, nod: -0.2 }),
  "think dither hesitate guess brood wonder": (t) => ({
    right: 2.4,
    rightOut: -0.2,
    nod: -0.15,
    shake: sin(t * 2) * 0.4,
  }),
  "sulk cry sigh despair lose apologise sleep": () => ({ lean: 0.22, nod: 0.55, leftOut: 0.05, rightOut: 0.05 }),
  "look peer watch listen overhear sneak": (t) => ({
    right: 2.5,
    rightOut: -0.1,
    lean: 0.25,
    shake: sin(t * 1.5) * 0.7,
  }),
  "nod accept agree": (t) => ({ nod: 0.15 + sin(t * 8) * 0.25, shake: 0 }),
  "refuse deny": (t) => ({ shake: sin(t * 9) * 0.5 }),
  shrug: () => ({ left: 0.6, right: 0.6, leftOut: 1, rightOut: 1 }),
  bow: () => ({ lean: 0.8 }),
  "sit rest": () => ({ seated: 1 }),
});

export const gestureOf = (name: string): Gesture =>
  name
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .map((it) => GESTURES.get(it))
    .find(Boolean) ?? busy;
