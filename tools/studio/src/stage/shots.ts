// Whom the camera should be on. It follows from the script alone, so scrubbing gives the same shot.
import type { Entry } from "../inspections";
import type { World } from "../world";

/** Seconds for which a shot is held against something said elsewhere, and against something done. */
const [HOLD_FOR_LINES, HOLD_FOR_ACTS] = [3.5, 6];
const LOOK_BACK = 80;

export interface Shot {
  who: string;
  /** Against the usual distance. */
  reach: number;
}

const REACHES = new Map<unknown, number>([
  ["close", 0.55],
  ["wide", 1.8],
]);

export function shotOf(world: World, script: Entry[], told: number): Shot | undefined {
  const cue = world.playing("camera").at(-1);
  const asked = cue?.to ?? cue?.who;
  if (asked && world.things.get(asked)?.at) return { who: asked, reach: REACHES.get(cue?.args?.shot) ?? 1 };
  let held: (Entry & { who: string }) | undefined;
  for (const entry of script.slice(Math.max(0, told - LOOK_BACK), told)) {
    const [who, isSaid] = [entry.who ?? entry.performer, entry.type === "line"];
    if (!who || !world.things.get(who)?.at || !(isSaid || ["started", "failed", "looking"].includes(entry.type)))
      continue;
    const isHeld = held && held.place !== entry.place && entry.t - held.t < (isSaid ? HOLD_FOR_LINES : HOLD_FOR_ACTS);
    if (!isHeld) held = { ...entry, who };
  }
  return held && { who: held.who, reach: 1 };
}
