// Where a place has walls, and where they have gaps.
import type { Place, Point, Way } from "../protocol";
import type { World } from "../world";

/** One side of a place. It runs along x or z, which are axes 0 and 2. */
export interface Side {
  along: 0 | 2;
  across: 0 | 2;
  outward: 1 | -1;
}

export const SIDES: readonly [Side, ...Side[]] = [
  { along: 0, across: 2, outward: -1 },
  { along: 2, across: 0, outward: -1 },
  { along: 2, across: 0, outward: 1 },
  { along: 0, across: 2, outward: 1 },
];

export interface Stretch {
  from: number;
  to: number;
  /** The way that leads through it. */
  way?: Way;
  /** What is on the other side. */
  neighbour?: Place;
}

export const edge = (place: Place, { across, outward }: Side): number =>
  place.at[across] + (outward * place.size[across]) / 2;

/** The point so far along a side, and so far in from it. */
export function spot(place: Place, side: Side, along: number, inset: number): Point {
  const point: Point = [...place.at];
  point[side.along] = along;
  point[side.across] = edge(place, side) - side.outward * inset;
  return point;
}

/** The turn that makes a thing's front look in from a side. */
export const inward = ({ across, outward }: Side): number =>
  across === 2 ? Math.atan2(0, -outward) : Math.atan2(-outward, 0);

export const gapTo = (place: Place, side: Side, point: Point): number =>
  Math.abs(point[side.across] - edge(place, side));

export const nearestSide = (place: Place, point: Point): Side =>
  SIDES.reduce((best, side) => (gapTo(place, side, point) < gapTo(place, best, point) ? side : best));

export const holds = ({ at, size }: Place, point: Point, margin = 0): boolean =>
  Math.abs(point[0] - at[0]) < size[0] / 2 + margin && Math.abs(point[2] - at[2]) < size[2] / 2 + margin;

export const roomsOf = (world: World): Place[] => world.welcome.places.filter((it) => !it.inside);

export const waysOf = (world: World): Way[] =>
  world.welcome.ways.filter((way) => way.between.every((it) => !world.places.get(it)?.inside));

export const DOOR_WIDTH = 1.2;

function widthOf(world: World, way: Way): number {
  const isOutdoors = way.between.every((it) => world.places.get(it)?.outdoors);
  return way.door ? DOOR_WIDTH : isOutdoors ? 4 : way.see_through ? 2.4 : 1.4;
}

export function stretches(world: World, rooms: Place[], place: Place, side: Side): Stretch[] {
  const ends = (it: Place): [number, number] => [
    it.at[side.along] - it.size[side.along] / 2,
    it.at[side.along] + it.size[side.along] / 2,
  ];
  const gaps = waysOf(world).flatMap((way) => {
    const [mouth, half] = [way.mouths[way.between.indexOf(place.name)], widthOf(world, way) / 2];
    const isHere = mouth && nearestSide(place, mouth) === side;
    return isHere ? [{ way, from: mouth[side.along] - half, to: mouth[side.along] + half }] : [];
  });
  const near = rooms.filter((it) => {
    const beyond = spot(place, side, it.at[side.along], -1);
    return it !== place && Math.abs(it.at[1] - place.at[1]) < 1 && holds(it, beyond, 0.6);
  });
  const [first, last] = ends(place);
  const cuts = [...near.flatMap(ends), ...gaps.flatMap((it) => [it.from, it.to])].filter(
    (it) => it > first && it < last,
  );
  const sorted = [...new Set([first, last, ...cuts])].sort((a, b) => a - b);
  return sorted.slice(1).map((to, index) => {
    const from = sorted[index] ?? first;
    const middle = (from + to) / 2;
    const way = gaps.find((it) => it.from < middle && middle < it.to)?.way;
    return { from, to, way, neighbour: near.find((it) => ends(it)[0] < middle && middle < ends(it)[1]) };
  });
}
