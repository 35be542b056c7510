// The marks, props and doors.
import * as THREE from "three";
import type { Point, Thing } from "../protocol";
import type { World } from "../world";
import { headingOf, type Cast } from "./cast";
import type { Shape } from "./furniture";
import type { Models } from "./models";
import {
  BRASS,
  CREAM,
  DARK_WOOD,
  IRON,
  PAINT,
  WOOD,
  ball,
  box,
  cone,
  pair,
  rod,
  shade,
  solid,
  strike,
  times,
} from "./parts";
import { colourOf, shapeOf } from "./shapes";
import { DOOR_WIDTH, gapTo, inward, nearestSide, spot, type Side } from "./walls";

const [TABLE_TOP, DOOR_HEIGHT] = [0.55, 1.95];
/** Small things are drawn larger than life while they wait to be picked up. */
const ON_SHOW = 1.35;
const GHOST = new THREE.MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.3 });

interface Item {
  root: THREE.Group;
  body: THREE.Object3D;
  stands: Shape["stands"];
  size: THREE.Vector3;
  /** What a small prop lies on, or what a door hangs in. */
  support?: THREE.Object3D;
  /** Where it was when its bounds were taken. */
  placed: string;
  bounds: THREE.Box3;
  /** The wall that it stands against. */
  side?: Side;
}

const table = (): THREE.Mesh =>
  solid([
    cone(DARK_WOOD, 0.2, 0.04, 0.1),
    rod(DARK_WOOD, 0.04, TABLE_TOP - 0.05),
    rod(WOOD, 0.32, 0.05, 0, TABLE_TOP - 0.05),
  ]);

const frame = (): THREE.Mesh =>
  solid([
    ...pair((side) => box(CREAM, 0.1, DOOR_HEIGHT, 0.26, (side * DOOR_WIDTH) / 2)),
    box(CREAM, DOOR_WIDTH + 0.1, 0.1, 0.26, 0, DOOR_HEIGHT),
  ]);

/** It turns about its edge. */
function leaf(colour: string, isBarred: boolean): THREE.Mesh {
  const wide = DOOR_WIDTH - 0.1;
  const bars = [
    ...times(6, (at) => box(IRON, 0.04, DOOR_HEIGHT, 0.04, 0.02 + (at * (wide - 0.04)) / 5)),
    ...times(3, (at) => box(colour, wide, 0.1, 0.06, wide / 2, at * 0.9)),
  ];
  const panels = [
    box(colour, wide, DOOR_HEIGHT, 0.06, wide / 2),
    ...times(2, (at) => box(shade(colour, 0.07), wide - 0.3, 0.68, 0.09, wide / 2, 0.2 + at * 0.88)),
    ...pair((side) => ball(BRASS, 0.05, wide - 0.1, 0.98, side * 0.07)),
  ];
  return solid(isBarred ? bars : panels);
}

export class Scenery {
  readonly root = new THREE.Group();
  readonly items = new Map<string, Item>();

  constructor(private models: Models) {}

  clear(): void {
    this.items.forEach((it) => strike(it.root));
    this.items.clear();
  }

  private item(world: World, thing: Thing): Item {
    const known = this.items.get(thing.name);
    if (known) return known;
    const [model, colour, shape] = [world.modelOf(thing.name), colourOf(world, thing), shapeOf(world, thing)];
    const isBarred = world.welcome.ways.some((it) => it.door === thing.name && it.see_through);
    const own = (): THREE.Mesh => {
      const mesh = thing.is === "door" ? leaf(colour, isBarred) : solid(shape.make(colour));
      const scale = model?.url ? 1 : (model?.scale ?? 1);
      mesh.geometry.scale(scale, scale, scale).rotateY(THREE.MathUtils.degToRad(model?.turn ?? 0));
      return mesh;
    };
    const puppet = this.models.puppet(model);
    const [body, root, stands] = [puppet?.root ?? own(), new THREE.Group(), puppet ? "around" : shape.stands];
    const support = thing.is === "door" ? frame() : stands === "held" ? table() : undefined;
    const size = new THREE.Box3().setFromObject(body).getSize(new THREE.Vector3());
    // Shadows are drawn only when something has been put down.
    body.traverse((it) => (it.castShadow = thing.is === "mark"));
    const item: Item = { root, body, stands, size, support, placed: "", bounds: new THREE.Box3() };
    this.root.add(root.add(body, ...(support ? [support] : [])));
    this.items.set(thing.name, item);
    return item;
  }

  /** Says whether anything has been put down or taken up. */
  update(world: World, cast: Cast, ease: number): boolean {
    const [loads, heaps] = [new Map<string, number>(), new Map<string, number>()];
    const turn = (counts: Map<string, number>, key: string): number =>
      counts.set(key, (counts.get(key) ?? -1) + 1).get(key) ?? 0;
    let hasChanged = false;
    for (const thing of world.things.values()) {
      if (thing.is === "character") continue;
      const item = this.item(world, thing);
      const isOut = thing.at !== null && !thing.holder && !world.hideoutOf(thing);
      const before = isOut && thing.is === "prop" ? turn(heaps, String(thing.at)) : 0;
      const placed = isOut ? String([thing.at, thing.facing, before]) : "away";
      if (thing.is === "door") item.body.rotation.y += ((thing.closed ? 0 : 1.75) - item.body.rotation.y) * ease;
      if (thing.holder) this.carry(item, cast, thing.holder, turn(loads, thing.holder));
      else item.root.visible = isOut;
      if (placed === item.placed) continue;
      [item.placed, hasChanged] = [placed, true];
      if (item.support) item.support.visible = isOut;
      if (isOut) this.stand(world, thing, item, before);
      else item.bounds.makeEmpty();
    }
    return hasChanged;
  }

  /** What is tall, and against a wall that has been cut away, can be seen through. */
  cutAway(looking: THREE.Vector3 | null): void {
    for (const { body, side, size } of this.items.values()) {
      const isInTheWay = looking && side && size.y > 1.3 && looking.getComponent(side.across) * side.outward < -0.4;
      if (body instanceof THREE.Mesh) body.material = isInTheWay ? GHOST : PAINT;
    }
  }

  /** What has no hand to go in is in a pocket. */
  private carry({ root, body, size }: Item, cast: Cast, holder: string, before: number): void {
    const actor = cast.actors.get(holder);
    const hand = actor?.isShown ? actor.hands[before] : undefined;
    root.visible = hand !== undefined;
    if (!actor || !hand) return;
    const scale = Math.min(1, 0.7 / Math.max(size.x, size.y, size.z));
    root.position.copy(hand);
    root.rotation.y = actor.heading;
    body.scale.setScalar(scale);
    body.position.set(0, -size.y * scale * 0.35, 0.08);
  }

  private stand(world: World, thing: Thing, item: Item, before: number): void {
    const { root, body, stands, size, bounds } = item;
    item.side = undefined;
    const [place, at] = [world.places.get(thing.place ?? ""), thing.at ?? ([0, 0, 0] as Point)];
    const side = place && nearestSide(place, at);
    root.position.set(...at);
    root.rotation.y = thing.is === "prop" ? 0 : headingOf(thing);
    body.position.set(0, 0, 0);
    body.scale.setScalar(stands === "held" && thing.is !== "door" ? ON_SHOW : 1);
    if (thing.is === "door") {
      body.position.x = 0.05 - DOOR_WIDTH / 2;
    } else if (stands === "held") {
      body.position.y = TABLE_TOP;
      if (before)
        root.position.add(
          new THREE.Vector3(Math.cos(before * 2.4), 0, Math.sin(before * 2.4)).multiplyScalar(0.7 * Math.sqrt(before)),
        );
    } else if (stands === "wall" && side && gapTo(place, side, at) < 1.7) {
      root.position.set(...spot(place, side, at[side.along], 0.1 + size.z / 2));
      root.rotation.y = inward(side);
      item.side = side;
    } else if (thing.is === "mark" && (stands === "wall" || stands === "before")) {
      root.translateZ(0.35 + size.z / 2).rotation.y += Math.PI;
    }
    bounds.setFromObject(root);
  }
}
