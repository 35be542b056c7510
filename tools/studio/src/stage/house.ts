// The set as a doll's house. Walls are cut down to the knee, but for the outer ones that are behind the action.
import * as THREE from "three";
import type { Place, Point } from "../protocol";
import { pick } from "../words";
import type { World } from "../world";
import { HUES } from "./furniture";
import { grounds } from "./grounds";
import type { Models } from "./models";
import {
  BRASS,
  CREAM,
  IRON,
  LEAF,
  QUARTER,
  STONE,
  WATER,
  ball,
  box,
  merged,
  painted,
  rod,
  shade,
  solid,
  times,
} from "./parts";
import type { Colour, Part } from "./parts";
import { AFLOAT, decorOf, flooring, styleOf, type Decor } from "./rooms";
import { SHAPES } from "./shapes";
import { SIDES, inward, roomsOf, spot, stretches, waysOf, type Side, type Stretch } from "./walls";

const [KNEE, CEILING, THICK, PLINTH] = [0.5, 2.4, 0.1, 0.16];
/** The most hangings, or fence posts, on one stretch. */
const REPEATS = 40;

const picture = (name: string): Part[] => [
  box(BRASS, 0.72, 0.56, 0.04, 0, 1.5),
  box(shade(pick(HUES, name), 0.15), 0.62, 0.46, 0.05, 0, 1.55),
  box(LEAF, 0.62, 0.14, 0.056, 0, 1.55),
  ball(CREAM, 0.07).scale(1, 1, 0.5).translate(0.14, 1.87, 0.01),
];

const bars = (): Part[] => [
  box(IRON, 0.8, 0.7, 0.05, 0, 1.35),
  ...times(4, (at) => box(WATER, 0.13, 0.58, 0.06, at * 0.18 - 0.27, 1.41)),
];

export class House {
  readonly root = new THREE.Group();
  readonly bounds = new THREE.Box3();
  readonly rooms: Place[];
  private fixed: Part[] = [];
  /** The tops of the outer walls by their side, and under null those of the inner ones. */
  private tops = new Map<Side | null, Part[]>([...SIDES, null].map((it) => [it, []]));
  private cutaways: [Side | null, THREE.Mesh][];
  /** Where no furniture may go. */
  private taken: Point[];

  constructor(
    private world: World,
    private models: Models,
  ) {
    this.rooms = roomsOf(world);
    const things = [...world.things.values()].filter((it) => it.is === "mark" || (it.is === "prop" && !it.holder));
    this.taken = [...waysOf(world).flatMap((it) => it.mouths), ...things.flatMap((it) => (it.at ? [it.at] : []))];
    this.rooms.forEach((it) => this.room(it));
    waysOf(world).forEach((it) => this.path(...it.mouths));
    if (this.bounds.isEmpty()) this.bounds.set(new THREE.Vector3(-2, 0, -2), new THREE.Vector3(2, 0, 2));
    this.root.add(
      grounds(
        this.bounds,
        this.rooms,
        this.rooms.some((it) => styleOf(world, it) === AFLOAT),
        PLINTH,
      ),
    );
    this.cutaways = [...this.tops].map(([side, parts]) => [side, Object.assign(solid(parts), { castShadow: false })]);
    this.root.add(solid(this.fixed), ...this.cutaways.map(([, mesh]) => mesh));
    this.fixed = [];
    this.tops.clear();
  }

  /** Opens it to one who looks that way from outside, or with null puts every wall back. */
  cutAway(looking: THREE.Vector3 | null): void {
    for (const [side, mesh] of this.cutaways) {
      mesh.visible = !looking || (side !== null && looking.getComponent(side.across) * side.outward > 0.05);
    }
  }

  private room(place: Place): void {
    const [[x, y, z], [wide, , deep], decor] = [place.at, place.size, decorOf(this.world, place)];
    this.bounds.expandByPoint(new THREE.Vector3(x - wide / 2, y, z - deep / 2));
    this.bounds.expandByPoint(new THREE.Vector3(x + wide / 2, y, z + deep / 2));
    const own = this.models.puppet(this.world.modelOf(place.name))?.root;
    if (own) return void this.root.add(own.translateX(x).translateY(y).translateZ(z));
    const floor = painted(decor.floor, new THREE.PlaneGeometry(wide, deep).rotateX(-QUARTER)).translate(x, y, z);
    const corners = floor.getAttribute("position");
    const uvs = Array.from({ length: corners.count }, (_, at) => [corners.getX(at) / 2, corners.getZ(at) / 2]);
    floor.setAttribute("uv", new THREE.Float32BufferAttribute(uvs.flat(), 2));
    this.root.add(Object.assign(new THREE.Mesh(floor, flooring(decor.pattern)), { receiveShadow: true }));
    this.fixed.push(box(place.outdoors ? STONE : CREAM, wide + 0.16, PLINTH - 0.01, deep + 0.16, x, y - PLINTH, z));
    if (!place.outdoors && !decor.isBare && ["planks", "carpet"].includes(decor.pattern) && Math.min(wide, deep) >= 5) {
      const [colour, radius] = [shade(pick(HUES, `${place.name} rug`), 0.08), Math.min(wide, deep, 8) * 0.27];
      const rings = times(3, (at) => rod(at === 1 ? CREAM : colour, radius - at * 0.13, 0.004 * (at + 1)));
      this.fixed.push(merged(rings).scale(1.25, 1, 1).translate(x, y, z));
    }
    const furniture = Array.from({ length: Math.min(4, Math.ceil((wide + deep) / 17)) }, () => decor.furniture).flat();
    for (const side of SIDES) {
      for (const stretch of stretches(this.world, this.rooms, place, side)) {
        const parts = place.outdoors ? this.fence(decor, stretch) : this.wall(place, decor, side, stretch);
        this.fixed.push(...this.stood(parts, place, side, (stretch.from + stretch.to) / 2, THICK / 2));
        // On the near side it would hide the cast.
        if (!stretch.way && side !== SIDES[3]) this.taken.push(...this.furnish(place, side, stretch, furniture));
      }
    }
  }

  private stood(parts: Part[], place: Place, side: Side, along: number, inset: number): Part[] {
    return parts.map((it) => it.rotateY(inward(side)).translate(...spot(place, side, along, inset)));
  }

  private fence({ pattern }: Decor, { from, to, way, neighbour }: Stretch): Part[] {
    const length = to - from;
    if (way || (neighbour && !neighbour.outdoors)) return [];
    if (pattern === "grass") return [box(shade(LEAF, -0.04), length, 0.5, 0.4)];
    if (pattern === "flags") return [box(STONE, length, 0.25, 0.25)];
    const posts = Math.min(REPEATS, Math.ceil(length / 0.35));
    const post = (at: number): Part => box(CREAM, 0.05, 0.7, 0.05, (at / posts - 0.5) * length);
    return [box(CREAM, length, 0.06, 0.1, 0, 0.7), ...times(posts + 1, post)];
  }

  /** Gives its foot, and keeps its top. */
  private wall(place: Place, decor: Decor, side: Side, { from, to, way, neighbour }: Stretch): Part[] {
    const [length, middle] = [to - from, (from + to) / 2];
    const band = (colour: Colour, y: number, high: number, thick = THICK): Part =>
      box(colour, length, high, thick, 0, y);
    const foot = way ? 2.05 : KNEE;
    const top = [band(decor.wall, foot, CEILING - foot), band(CREAM, CEILING, 0.06, THICK + 0.04)];
    const count = way ? 0 : Math.min(REPEATS, Math.floor(length / 2.1));
    const hanging = (at: number): Part[] => {
      const isWindow = !neighbour && at % 2 === 0;
      const window = decor.isBare ? bars() : (SHAPES.get("window")?.make(pick(HUES, place.name)) ?? []);
      const parts = isWindow ? window : decor.isBare ? [] : picture(`${place.name} ${from} ${at}`);
      return parts.map((it) => it.translate(((at + 0.5) / count - 0.5) * length, 0, 0.04));
    };
    this.tops
      .get(neighbour ? null : side)
      ?.push(...this.stood([...top, ...times(count, hanging)], place, side, middle, THICK / 2));
    return way ? [] : [band(shade(decor.wall, -0.1), 0, KNEE - 0.05), band(CREAM, KNEE - 0.05, 0.05, THICK + 0.03)];
  }

  private furnish(place: Place, side: Side, { from, to }: Stretch, furniture: string[]): Point[] {
    const stood: Point[] = [];
    const spacing = place.outdoors ? Math.max(0.5, (to - from) / 5) : Math.max(0.12, (to - from - 6) / 4);
    for (let along = from + 0.25, tries = 0; furniture[0] && along < to && tries < 100; tries++) {
      const piece = merged(SHAPES.get(furniture[0])?.make(pick(HUES, `${place.name} ${furniture.length}`)) ?? []);
      piece.computeBoundingBox();
      const size = piece.boundingBox?.getSize(new THREE.Vector3()) ?? new THREE.Vector3();
      const [middle, inset] = [along + size.x / 2, THICK + Math.min(size.z, 1.2) / 2 + 0.03];
      const at = spot(place, side, middle, inset);
      const isFree = this.taken.every((it) => Math.hypot(it[0] - at[0], it[2] - at[2]) > size.x / 2 + 0.9);
      if (along + size.x > to - 0.2) break;
      along += isFree ? size.x + spacing : 0.4;
      if (!isFree) continue;
      this.fixed.push(...this.stood([piece], place, side, middle, inset));
      stood.push(at);
      furniture.shift();
    }
    return stood;
  }

  /** Between places that do not touch. */
  private path(from: Point, to: Point): void {
    const [start, end] = [new THREE.Vector3(...from), new THREE.Vector3(...to)];
    const length = start.distanceTo(end);
    if (length < 0.2) return;
    const strip = box(STONE, 1.4, PLINTH - 0.02, length, 0, -PLINTH, length / 2);
    this.fixed.push(strip.lookAt(end.sub(start)).translate(...from));
  }
}
