// What lies around the set: a garden, or the sea.
import * as THREE from "three";
import type { Place, Point } from "../protocol";
import { luck, pick } from "../words";
import { HUES, shrub, tree } from "./furniture";
import { LEAF, QUARTER, box, hoop, merged, pair, solid, type Part } from "./parts";
import { holds } from "./walls";

/** How far beyond the places things are scattered, and the most that there are. */
const [VERGE, MOST] = [7, 200];
const LEAVES = [LEAF, "#7db560", "#4c9466", "#d9a44e"] as const;

const wave = (): Part[] =>
  pair((side) =>
    hoop("#e6f6fa", 0.3, 0.035, 2 * QUARTER)
      .rotateX(QUARTER)
      .translate(side * 0.3, 0, 0),
  );

/** It is `drop` below the lowest floor. */
export function grounds(bounds: THREE.Box3, rooms: Place[], isSea: boolean, drop: number): THREE.Object3D {
  const [{ min, max }, centre, size] = [
    bounds,
    bounds.getCenter(new THREE.Vector3()),
    bounds.getSize(new THREE.Vector3()),
  ];
  const [wide, deep, y] = [size.x + 2 * VERGE, size.z + 2 * VERGE, min.y - drop];
  const ground = solid([box(isSea ? "#62aecb" : "#a5c986", wide * 12, 0.1, deep * 12, centre.x, y - 0.1, centre.z)]);
  const isClear = (at: Point, margin: number): boolean => !rooms.some((it) => holds(it, at, margin));
  const scattered: Part[] = [];
  for (let index = 0; index < Math.min(MOST, (wide * deep) / 11); index++) {
    const at: Point = [min.x - VERGE + luck(`x${index}`) * wide, y, min.z - VERGE + luck(`${index}z`) * deep];
    if (!isClear(at, 1.1)) continue;
    // A tree must not stand between the camera and a room.
    const isTree =
      index % 3 && at[2] < max.z && [0, 2, 4, 6].every((it) => isClear([at[0] - it * 0.3, y, at[2] - it], 1.6));
    const plant = (): Part =>
      merged(isTree ? tree(pick(LEAVES, `${index}`)) : shrub(pick(HUES, `${index}`))).rotateY(index);
    const scale = 0.8 + luck(`size ${index}`) * 0.5;
    scattered.push((isSea ? merged(wave()) : plant()).scale(scale, scale, scale).translate(...at));
  }
  return new THREE.Group().add(Object.assign(ground, { castShadow: false }), solid(scattered));
}
