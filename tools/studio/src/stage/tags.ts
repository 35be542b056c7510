// Which things are named on the stage, and which lines are shown.
import * as THREE from "three";
import type { Entry } from "../inspections";
import type { Cue } from "../protocol";
import { capital } from "../words";
import type { World } from "../world";
import type { Cast } from "./cast";
import { coatOf } from "./costumes";
import type { Tag } from "./overlay";
import type { Scenery } from "./scenery";
import { roomsOf } from "./walls";

/** Props are named when the camera is nearer than this, and places when it is further. */
const NEAR = 24;

export interface Sight {
  world: World;
  cast: Cast;
  scenery: Scenery;
  range: number;
  chosen: string | null;
  pointedAt?: string;
  /** Those who are named whatever they are. */
  noted: Set<string | null | undefined>;
  /** The only place that can be seen into, if walls hide the rest. */
  within?: string | null;
  /** Nothing if it is out of view. */
  project: (point: THREE.Vector3) => { x: number; y: number } | undefined;
}

export function tagsOf({ world, cast, scenery, range, chosen, pointedAt, noted, within, project }: Sight): Tag[] {
  const tags: Tag[] = [];
  const add = (point: THREE.Vector3, tag: Omit<Tag, "x" | "y">): void => {
    const at = project(point);
    if (at) tags.push({ ...tag, ...at });
  };
  for (const { name, label, at, size } of within === undefined ? roomsOf(world) : []) {
    const point = new THREE.Vector3(at[0], at[1], at[2] + size[2] / 2 - 0.5);
    if (range > NEAR && Math.max(size[0], size[2]) > range / 14) add(point, { name, sort: "place", text: label });
  }
  for (const thing of world.things.values()) {
    const { name, label, is, place } = thing;
    const [actor, bounds] = [cast.actors.get(name), scenery.items.get(name)?.bounds];
    if (!thing.at || (within !== undefined && place !== within)) continue;
    if (actor && (noted.has(name) || !world.casting(name).crowd)) {
      const hideout = world.hideoutOf(thing);
      const top = hideout ? (scenery.items.get(hideout)?.size.y ?? 1) + 0.5 : 1.72 * actor.costume.scale;
      const text = capital(label) + (hideout ? `, in ${world.label(hideout)}` : "");
      const tag = {
        name,
        text,
        colour: coatOf(world, name),
        mood: world.moodOf(name),
        isChosen: name === chosen,
        isPointedAt: name === pointedAt,
      };
      add(actor.at.clone().setY(actor.at.y + top), { ...tag, sort: "character" });
    } else if (bounds && !bounds.isEmpty() && (noted.has(name) || (is === "prop" && range < NEAR))) {
      add(bounds.getCenter(new THREE.Vector3()).setY(bounds.max.y + 0.1), { name, sort: "prop", text: label });
    }
  }
  const order = ["character", "prop", "place"];
  return tags.sort((a, b) => order.indexOf(a.sort) - order.indexOf(b.sort));
}

/** A crowd is heard only when it is in the script. Those in the place in view come first, and then the latest. */
export function linesOf(world: World, script: Entry[], told: number, place: string | null | undefined): Cue[] {
  const recent = new Set(script.slice(Math.max(0, told - 40), told).map((it) => it.text));
  const isHere = ({ who }: Cue): number => Number(world.things.get(who ?? "")?.place === place);
  const lines = world.playing("say").filter((it) => recent.has(it.text) || !world.casting(it.who ?? "").crowd);
  return lines.sort((a, b) => isHere(b) - isHere(a) || b.t - a.t);
}
