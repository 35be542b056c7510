// How a place is decorated, by the noun in its name.
import * as THREE from "three";
import type { Place } from "../protocol";
import { Glossary, luck, pick } from "../words";
import type { World } from "../world";

type Pattern = "planks" | "tiles" | "carpet" | "flags" | "grass";

export interface Decor {
  pattern: Pattern;
  floor: string;
  wall: string;
  /** It has no curtains or pictures. */
  isBare: boolean;
  /** The shapes that stand along its walls. They are no part of the story. */
  furniture: string[];
}

const WALLS = ["#f2c9a0", "#a9d1c8", "#f0b9b0", "#b9c8ea", "#e9dc9f", "#cdbbe0"] as const;

const decor = (pattern: Pattern, floor: string, furniture: string, wall = ""): Decor => ({
  pattern,
  floor,
  wall,
  isBare: wall !== "",
  furniture: furniture.split(" "),
});

const OUTDOORS = decor("flags", "#dccfb4", "lamppost shrub bench lamppost shrub");

export const AFLOAT = decor("planks", "#cfa373", "barrel crate barrel", "#b98a5c");

export const ROOMS = new Glossary({
  "lounge parlour sitting living salon": decor("planks", "#e0b07a", "bookcase lamp sideboard palm armchair"),
  "kitchen scullery pantry galley": decor("tiles", "#f3ead6", "fridge counter stove counter palm"),
  "bedroom dormitory nursery": decor("carpet", "#dfb3b6", "bed lamp dresser palm"),
  "washroom bathroom laundry": decor("tiles", "#cfe8ec", "sink sink bucket", "#bcd6d8"),
  "library study": decor("planks", "#bd8a5c", "bookcase bookcase armchair lamp bookcase desk bookcase"),
  "office control station booth": decor("carpet", "#a9bfc9", "desk cabinet palm bookcase"),
  "hall lobby foyer reception arrivals arcade": decor("tiles", "#ead9bd", "palm bench palm lamp"),
  "cell dungeon": decor("flags", "#b9bcbd", "bunk bucket", "#b4c0c4"),
  "block passage corridor gallery gatehouse port": decor("flags", "#cfcdc4", "bench", "#bccbc4"),
  "store storeroom cellar attic box strongroom warehouse": decor("planks", "#c8a67e", "crate barrel crate", "#d9c7a6"),
  "hold deck ship boat": AFLOAT,
  "chapel church temple": decor("flags", "#e3dccb", "pillar pew pillar pew pillar pew pillar", "#efe6d2"),
  "lawn garden park field arbour meadow walk": decor("grass", "#9ccb78", "shrub tree shrub bench shrub shrub"),
  "street road square yard step row lane": OUTDOORS,
  "balcony terrace porch patio": decor("planks", "#c9a988", "palm bench shrub"),
});

const INDOORS = decor("planks", "#d9b586", "palm");

export const styleOf = (world: World, place: Place): Decor =>
  ROOMS.get(world.modelOf(place.name)?.shape ?? "") ??
  ROOMS.find(place.name, place.label) ??
  (place.outdoors ? OUTDOORS : INDOORS);

export function decorOf(world: World, place: Place): Decor {
  const found = styleOf(world, place);
  const floor = world.modelOf(place.name)?.colour ?? found.floor;
  return { ...found, floor, wall: found.wall || pick(WALLS, place.name) };
}

/** Cells across and down two metres, how much their greys differ, and how dark the joints are. */
const WEAVES: Record<Pattern, [number, number, number, number]> = {
  planks: [1, 8, 0.1, 0.2],
  tiles: [4, 4, 0.02, 0.08],
  carpet: [32, 32, 0.05, 0],
  flags: [3, 4, 0.09, 0.16],
  grass: [24, 24, 0.07, 0],
};

function texture(pattern: Pattern): THREE.Texture {
  const [size, [across, down, variety, joint]] = [384, WEAVES[pattern]];
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const [pen, wide, high] = [canvas.getContext("2d"), size / across, size / down];
  for (let row = 0; pen && row < down; row++) {
    const stagger = pattern === "planks" ? luck(`${row}`) : pattern === "flags" ? (row % 2) / 2 : 0;
    for (let column = -1; column < across; column++) {
      const check = pattern === "tiles" && (row + column) % 2 ? 0.13 : 0;
      const grey = 1 - check - variety * luck(`${row} ${(column + across) % across}`);
      const [x, y, gap] = [(column + stagger) * wide, row * high, joint ? 2 : 0];
      pen.fillStyle = `hsl(0 0% ${(grey - joint) * 100}%)`;
      pen.fillRect(x, y, wide, high);
      pen.fillStyle = `hsl(0 0% ${grey * 100}%)`;
      pen.fillRect(x + gap, y + gap, wide - gap, high - gap);
    }
  }
  const wrapping = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace };
  return Object.assign(new THREE.CanvasTexture(canvas), wrapping);
}

const floorings = new Map<Pattern, THREE.Material>();

/** It is grey, and takes its colour from the floor's corners. */
export function flooring(pattern: Pattern): THREE.Material {
  const material =
    floorings.get(pattern) ?? new THREE.MeshLambertMaterial({ map: texture(pattern), vertexColors: true });
  floorings.set(pattern, material);
  return material;
}
