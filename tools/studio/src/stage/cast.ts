// Where each character is drawn, and in what posture.
import * as THREE from "three";
import type { Cue, Thing } from "../protocol";
import { luck } from "../words";
import type { World } from "../world";
import { costumeOf, type Costume } from "./costumes";
import { Figures } from "./figures";
import { gestureOf, standing, talking, walking, type Posture } from "./gestures";
import type { Models, Puppet } from "./models";
import { shapeOf } from "./shapes";

/** Those who share a spot are drawn this far apart. */
const ELBOW_ROOM = 0.62;
const UP = new THREE.Vector3(0, 1, 0);

export interface Actor {
  at: THREE.Vector3;
  heading: number;
  isShown: boolean;
  hands: [THREE.Vector3, THREE.Vector3];
  costume: Costume;
  posture?: Posture;
  puppet?: Puppet;
}

export const headingOf = ({ facing }: Thing): number => (facing ? Math.atan2(facing[0], facing[2]) : 0);

/** The story lets people stand in one another. */
function spread(things: Thing[]): Map<Thing, THREE.Vector3> {
  const [spots, cells] = [new Map<Thing, THREE.Vector3>(), new Map<string, THREE.Vector3[]>()];
  const cell = ({ x, z }: THREE.Vector3, across = 0, down = 0): string =>
    `${Math.floor(x / ELBOW_ROOM) + across} ${Math.floor(z / ELBOW_ROOM) + down}`;
  const isTaken = (at: THREE.Vector3): boolean =>
    [-1, 0, 1].some((x) =>
      [-1, 0, 1].some((z) => cells.get(cell(at, x, z))?.some((it) => it.distanceTo(at) < ELBOW_ROOM * 0.95)),
    );
  for (const thing of things) {
    const [own, at] = [new THREE.Vector3(...(thing.at ?? [])), new THREE.Vector3(...(thing.at ?? []))];
    for (let step = 1; !thing.moving && step < 40 && isTaken(at); step++) {
      const [radius, angle] = [ELBOW_ROOM * Math.sqrt(1 + step / 3), step * 2.4];
      at.set(own.x + Math.cos(angle) * radius, own.y, own.z + Math.sin(angle) * radius);
    }
    if (!thing.moving) cells.set(cell(at), [...(cells.get(cell(at)) ?? []), at]);
    spots.set(thing, at);
  }
  return spots;
}

export class Cast {
  readonly actors = new Map<string, Actor>();
  private figures = new Figures();
  readonly root = new THREE.Group().add(this.figures.root);
  private feet = new THREE.Object3D();

  constructor(private models: Models) {}

  dismiss(): void {
    this.actors.forEach((it) => it.puppet?.root.removeFromParent());
    this.actors.clear();
  }

  private actor(world: World, thing: Thing): Actor {
    const known = this.actors.get(thing.name);
    if (known) return known;
    const [costume, puppet] = [costumeOf(world, thing), this.models.puppet(world.modelOf(thing.name))];
    const hands: Actor["hands"] = [new THREE.Vector3(), new THREE.Vector3()];
    const actor = { at: new THREE.Vector3(), heading: 0, isShown: false, hands, costume, puppet };
    if (puppet) this.root.add(puppet.root);
    this.actors.set(thing.name, actor);
    return actor;
  }

  /** `ease` is how much of the way to its place each one goes. The viewer is left undrawn. */
  update(world: World, t: number, ease: number, viewer: string | null): void {
    const all = [...world.things.values()];
    const seats = all.filter(
      (it) => it.is !== "character" && it.at && !it.holder && shapeOf(world, it).stands === "seat",
    );
    const present = all.filter((it) => it.is === "character" && it.at && !world.hideoutOf(it));
    const byWho = (sort: string): Map<string | null, Cue> =>
      new Map(world.playing(sort).flatMap((it) => (it.narration ? [] : [[it.who, it]])));
    const [lines, animations, spots] = [byWho("say"), byWho("animate"), spread(present)];
    const [carriers, sitters] = [new Set(all.map((it) => it.holder)), new Map<Thing, number>()];
    this.figures.begin();
    for (const thing of all.filter((it) => it.is === "character")) {
      const [actor, spot] = [this.actor(world, thing), spots.get(thing)];
      const own = spot && actor.isShown && spot.distanceTo(actor.at) < 6 ? ease : 1;
      actor.isShown = spot !== undefined;
      if (actor.puppet) actor.puppet.root.visible = actor.isShown && thing.name !== viewer;
      if (!spot) {
        if (thing.at) actor.at.set(...thing.at);
        continue;
      }
      const seat = thing.moving
        ? undefined
        : seats.find((it) => spot.distanceTo(new THREE.Vector3(...(it.at ?? []))) < 0.85);
      if (seat?.at) {
        const before = sitters.get(seat) ?? 0;
        const aside = new THREE.Vector3(Math.ceil(before / 2) * (before % 2 ? 0.6 : -0.6), 0, 0.06);
        spot.set(...seat.at).add(aside.applyAxisAngle(UP, headingOf(seat)));
        sitters.set(seat, before + 1);
      }
      const turn = headingOf(seat ?? thing) - actor.heading;
      actor.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * own ** 1.3;
      actor.at.lerp(spot, own);
      const [line, animation, time] = [lines.get(thing.name), animations.get(thing.name), t + luck(thing.name) * 60];
      const posture: Posture = {
        ...standing(time),
        ...(seat && { seated: 1, left: 0.5, right: 0.5 }),
        ...(line && talking(time)),
        ...(thing.moving && walking(time)),
        ...(carriers.has(thing.name) && { right: 0.95, rightOut: 0.1 }),
        ...(animation && gestureOf(animation.name ?? "")(time)),
      };
      for (const key of Object.keys(posture) as (keyof Posture)[]) {
        posture[key] = THREE.MathUtils.lerp(actor.posture?.[key] ?? posture[key], posture[key], own);
      }
      actor.posture = posture;
      const clips = [thing.moving && "walk", line && "talk", seat && "sit", "idle"].filter(
        (it) => typeof it === "string",
      );
      actor.puppet?.pose([
        [animation?.name ?? "", t - (animation?.t ?? t)],
        ...clips.map((it): [string, number] => [it, time]),
      ]);
      this.draw(actor, posture, thing.name !== viewer);
    }
    this.figures.end();
  }

  private draw({ at, heading, costume, puppet, hands }: Actor, posture: Posture, isSeen: boolean): void {
    const feet = puppet?.root ?? this.feet;
    feet.position.copy(at);
    feet.rotation.y = heading;
    feet.scale.setScalar(puppet ? 1 : costume.scale);
    feet.updateMatrix();
    this.figures.put("shadow", feet.matrix);
    if (isSeen && !puppet) this.figures.draw(feet.matrix, costume, posture, hands);
    else hands.forEach((hand, index) => hand.set(index ? 0.25 : -0.25, 0.9, 0.4).applyMatrix4(feet.matrix));
  }
}
