// Coloured solids, from which everything on the stage is made. Each stands on y, but a ball is centred there.
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Part = THREE.BufferGeometry;
export type Colour = THREE.ColorRepresentation;

export const WOOD = "#b9824f";
export const DARK_WOOD = "#7d5236";
export const CREAM = "#fbf3e2";
export const STEEL = "#aab6bf";
export const IRON = "#4a5460";
export const BRASS = "#f2bd45";
export const STONE = "#c4bdb0";
export const LEAF = "#5da35a";
export const WATER = "#8fd3ea";
export const RED = "#d9534a";
export const INK = "#2d2a32";
export const QUARTER = Math.PI / 2;

export const PAINT = new THREE.MeshLambertMaterial({ vertexColors: true });

export function painted(colour: Colour, solid: Part): Part {
  const part = solid.index ? solid.toNonIndexed() : solid;
  const [tint, count] = [new THREE.Color(colour), part.getAttribute("position").count];
  const colours = new Float32Array(count * 3);
  for (let at = 0; at < count; at++) tint.toArray(colours, at * 3);
  return part.deleteAttribute("uv").setAttribute("color", new THREE.BufferAttribute(colours, 3));
}

export const box = (colour: Colour, wide: number, high: number, deep: number, x = 0, y = 0, z = 0): Part =>
  painted(colour, new THREE.BoxGeometry(wide, high, deep)).translate(x, y + high / 2, z);

/** A box with soft edges. */
export function pad(colour: Colour, wide: number, high: number, deep: number, x = 0, y = 0, z = 0): Part {
  const radius = Math.min(0.07, Math.min(wide, high, deep) / 3);
  return painted(colour, new RoundedBoxGeometry(wide, high, deep, 1, radius)).translate(x, y + high / 2, z);
}

export function cone(colour: Colour, foot: number, top: number, high: number, x = 0, y = 0, z = 0): Part {
  const sides = Math.round(Math.min(40, 7 + Math.max(foot, top) * 24));
  return painted(colour, new THREE.CylinderGeometry(top, foot, high, sides)).translate(x, y + high / 2, z);
}

export const rod = (colour: Colour, radius: number, high: number, x = 0, y = 0, z = 0): Part =>
  cone(colour, radius, radius, high, x, y, z);

/** A rod that lies towards the front. */
export const disc = (colour: Colour, radius: number, deep: number, x = 0, y = 0, z = 0): Part =>
  rod(colour, radius, deep).rotateX(QUARTER).translate(x, y, z);

export function ball(colour: Colour, radius: number, x = 0, y = 0, z = 0): Part {
  const [around, down] = radius > 0.2 ? [12, 8] : [7, 5];
  return painted(colour, new THREE.SphereGeometry(radius, around, down)).translate(x, y, z);
}

/** It is upright, and faces the front. */
export const hoop = (colour: Colour, radius: number, thick: number, arc = 4 * QUARTER): Part =>
  painted(colour, new THREE.TorusGeometry(radius, thick, 5, 14, arc));

export const shade = (colour: Colour, by: number): THREE.Color => new THREE.Color(colour).offsetHSL(0, 0, by);

export const times = (count: number, make: (index: number) => Part | Part[]): Part[] =>
  Array.from({ length: count }, (_, index) => make(index)).flat();

export const pair = (make: (side: number) => Part | Part[]): Part[] => [-1, 1].flatMap(make);

export const legs = (colour: Colour, wide: number, high: number, deep: number): Part[] =>
  pair((x) => pair((z) => box(colour, 0.07, high, 0.07, (x * wide) / 2, 0, (z * deep) / 2)));

export const merged = (parts: Part[]): Part => (parts.length ? mergeGeometries(parts) : new THREE.BufferGeometry());

export function solid(parts: Part[]): THREE.Mesh {
  const mesh = new THREE.Mesh(merged(parts), PAINT);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Takes it off the stage, and frees what the graphics card holds of it. */
export function strike(object: THREE.Object3D): void {
  object.removeFromParent().traverse((it) => {
    if (it instanceof THREE.Mesh) (it.geometry as Part).dispose();
    if (it instanceof THREE.InstancedMesh) it.dispose();
  });
}
