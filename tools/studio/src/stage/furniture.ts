// What a mark or a large prop looks like, by the noun in its name. The front is +z.
import { BRASS, CREAM, DARK_WOOD, INK, IRON, LEAF, QUARTER, RED, STEEL, STONE, WATER, WOOD } from "./parts";
import { ball, box, cone, disc, hoop, legs, pad, pair, rod, shade, times, type Part } from "./parts";

export interface Shape {
  /** How it stands to the point where a character uses it. */
  stands: "seat" | "before" | "wall" | "around" | "held";
  make: (colour: string) => Part[];
}

export const HUES = ["#d9695f", "#4f9da6", "#e3a73f", "#7b6fb8", "#5e9e6e", "#d985a6", "#5b83c4"] as const;
const hue = (index: number): string => HUES[index % HUES.length] ?? RED;

const as =
  (stands: Shape["stands"]) =>
  (make: Shape["make"]): Shape => ({ stands, make });
const [seat, before, wall, around] = [as("seat"), as("before"), as("wall"), as("around")];

const upholstery = (colour: string, wide: number): Part[] => [
  pad(shade(colour, -0.06), wide, 0.26, 0.8, 0, 0.06),
  pad(shade(colour, 0.05), wide - 0.36, 0.14, 0.62, 0, 0.28, 0.08),
  pad(colour, wide, 0.66, 0.22, 0, 0.24, -0.32),
  ...pair((side) => pad(colour, 0.2, 0.36, 0.8, side * (wide / 2 - 0.08), 0.24)),
  ...legs(DARK_WOOD, wide - 0.2, 0.08, 0.6),
];

const cabinet = (colour: string, wide: number): Part[] => [
  box(colour, wide, 0.72, 0.55),
  pad(CREAM, wide + 0.06, 0.07, 0.62, 0, 0.72),
  ...pair((side) => box(shade(colour, 0.06), wide / 2 - 0.1, 0.55, 0.03, (side * wide) / 4, 0.09, 0.28)),
  ...pair((side) => ball(BRASS, 0.03, side * 0.11, 0.52, 0.31)),
];

const bars = (wide: number, high: number): Part[] => [
  ...times(Math.round(wide / 0.24) + 1, (at) => box(IRON, 0.035, high, 0.035, at * 0.24 - wide / 2)),
  box(IRON, wide + 0.1, 0.07, 0.07, 0, high),
];

export const tree = (colour: string): Part[] => [
  cone(DARK_WOOD, 0.17, 0.11, 1.3),
  ball(colour, 0.85, 0, 1.9),
  ball(shade(colour, 0.04), 0.6, 0.5, 1.5, 0.3),
  ball(shade(colour, -0.03), 0.55, -0.55, 1.55, 0.1),
];

export const shrub = (colour: string): Part[] => [
  ball(LEAF, 0.36, 0, 0.22),
  ball(shade(LEAF, 0.05), 0.27, 0.34, 0.16, 0.08),
  ...times(5, (at) => ball(colour, 0.06, Math.cos(at * 2.4) * 0.25 + 0.06, 0.47, Math.sin(at * 2.4) * 0.22)),
];

export const FURNITURE: Record<string, Shape> = {
  "sofa couch settee": seat((it) => upholstery(it, 2)),
  "armchair throne": seat((it) => upholstery(it, 1)),
  "chair seat": seat((it) => [
    pad(it, 0.5, 0.07, 0.5, 0, 0.35),
    pad(WOOD, 0.5, 0.5, 0.06, 0, 0.42, -0.24),
    ...legs(WOOD, 0.4, 0.36, 0.4),
  ]),
  stool: seat((it) => [cone(it, 0.31, 0.27, 0.09, 0, 0.33), ...legs(DARK_WOOD, 0.3, 0.34, 0.3)]),
  "bench pew": seat(() => [
    pad(WOOD, 1.8, 0.07, 0.46, 0, 0.35),
    pad(WOOD, 1.8, 0.3, 0.06, 0, 0.55, -0.22),
    ...pair((side) => [box(IRON, 0.07, 0.36, 0.42, side * 0.8), box(IRON, 0.07, 0.8, 0.05, side * 0.8, 0, -0.26)]),
  ]),
  "bed bunk cot hammock": seat((it) => [
    pad(DARK_WOOD, 2, 0.26, 0.95),
    pad(DARK_WOOD, 0.09, 0.8, 0.95, -0.98),
    pad(CREAM, 1.88, 0.14, 0.86, 0, 0.24),
    pad(it, 1.3, 0.2, 0.92, 0.3, 0.22),
    pad("#ffffff", 0.36, 0.13, 0.6, -0.68, 0.37),
  ]),
  "table altar": before((it) => [
    pad(WOOD, 1.4, 0.07, 0.7, 0, 0.62),
    box(it, 0.5, 0.012, 0.71, 0, 0.685),
    ...legs(DARK_WOOD, 1.2, 0.63, 0.52),
  ]),
  desk: before((it) => [
    pad(WOOD, 1.5, 0.07, 0.6, 0, 0.68),
    ...pair((side) => box(DARK_WOOD, 0.4, 0.68, 0.52, side * 0.5)),
    box(CREAM, 0.3, 0.02, 0.24, 0.05, 0.75, 0.05),
    rod(BRASS, 0.015, 0.26, -0.52, 0.75, -0.1),
    cone(it, 0.14, 0.06, 0.13, -0.52, 1, -0.1),
  ]),
  "counter bar dresser sideboard": before((it) => cabinet(it, 1.6)),
  "sink basin": wall(() => [
    ...cabinet("#7fb2ad", 1.4),
    box(STEEL, 0.7, 0.02, 0.42, 0, 0.785),
    box(WATER, 0.6, 0.02, 0.32, 0, 0.79),
    hoop(STEEL, 0.1, 0.022, 2 * QUARTER)
      .rotateY(QUARTER)
      .translate(0, 0.96, -0.14),
    rod(STEEL, 0.022, 0.18, 0, 0.79, -0.24),
  ]),
  "stove oven cooker": wall(() => [
    pad(CREAM, 0.8, 0.8, 0.58),
    box(INK, 0.56, 0.34, 0.02, 0, 0.2, 0.29),
    ...pair((side) => rod(INK, 0.13, 0.02, side * 0.19, 0.8)),
    cone(RED, 0.13, 0.09, 0.17, 0.19, 0.82),
  ]),
  fridge: wall(() => [
    pad("#dff0ee", 0.75, 1.5, 0.6),
    box(STEEL, 0.73, 0.02, 0.02, 0, 1.02, 0.3),
    box(STEEL, 0.04, 0.3, 0.05, -0.27, 0.62, 0.31),
  ]),
  "wardrobe cupboard closet locker cabinet": wall(() => [
    box(DARK_WOOD, 1.2, 1.85, 0.58),
    pad(DARK_WOOD, 1.34, 0.1, 0.68, 0, 1.85),
    ...pair((side) => [
      box(WOOD, 0.52, 1.6, 0.03, side * 0.28, 0.14, 0.29),
      ball(BRASS, 0.04, side * 0.08, 0.95, 0.33),
    ]),
  ]),
  "shelf shelves bookcase": wall(() => [
    box(DARK_WOOD, 1.3, 1.5, 0.3),
    ...times(21, (at) => {
      const [x, y] = [(at % 7) * 0.16 - 0.48, Math.floor(at / 7) * 0.46 + 0.12];
      return box(hue(at * at + Math.floor(at / 3)), 0.13, 0.28 + (at % 3) * 0.04, 0.1, x, y, 0.14);
    }),
  ]),
  "chest trunk coffer": before(() => [
    pad(DARK_WOOD, 1.25, 0.5, 0.7),
    pad(WOOD, 1.3, 0.24, 0.75, 0, 0.48),
    ...pair((side) => box(BRASS, 0.07, 0.73, 0.77, side * 0.4)),
    box(BRASS, 0.13, 0.16, 0.03, 0, 0.4, 0.38),
  ]),
  "hamper basket": before((it) => [
    cone("#d5ab68", 0.38, 0.46, 0.75),
    ...times(3, (at) => rod("#b98d4c", 0.41 + at * 0.027, 0.04, 0, 0.18 + at * 0.25)),
    ball(CREAM, 0.36).scale(1, 0.4, 1).translate(0, 0.76, 0),
    ball(it, 0.15, 0.15, 0.84, 0.1),
  ]),
  "crate pallet": before(() => [
    box(WOOD, 0.75, 0.7, 0.7),
    ...times(2, (at) => box(DARK_WOOD, 0.79, 0.09, 0.74, 0, at * 0.63)),
    box("#cfa36b", 0.46, 0.4, 0.44, 0.06, 0.72).rotateY(0.3),
  ]),
  "barrel cask keg": before(() => [
    cone(WOOD, 0.31, 0.38, 0.42),
    cone(WOOD, 0.38, 0.31, 0.42, 0, 0.42),
    ...times(2, (at) => rod(IRON, 0.36, 0.05, 0, 0.18 + at * 0.44)),
  ]),
  "bin bucket": before((it) => [cone(it, 0.24, 0.31, 0.7), cone(shade(it, -0.1), 0.34, 0.2, 0.1, 0, 0.7)]),
  "stand hatstand": before((it) => [
    cone(DARK_WOOD, 0.25, 0.04, 0.1),
    rod(DARK_WOOD, 0.03, 1.7),
    box(DARK_WOOD, 0.5, 0.04, 0.04, 0, 1.5),
    cone(it, 0.19, 0.07, 0.8, 0.18, 0.72),
    cone(INK, 0.16, 0.07, 0.12, -0.22, 1.54),
  ]),
  lamp: before(() => [cone(IRON, 0.2, 0.03, 0.08), rod(IRON, 0.025, 1.3), cone("#ffe6a3", 0.31, 0.17, 0.34, 0, 1.25)]),
  "lamppost streetlight": before(() => [
    cone(IRON, 0.13, 0.04, 0.5),
    rod(IRON, 0.04, 2.3),
    cone("#ffe6a3", 0.11, 0.18, 0.3, 0, 2.3),
    cone(IRON, 0.24, 0.02, 0.16, 0, 2.6),
  ]),
  "palm fern": before((it) => [
    cone(it, 0.17, 0.24, 0.38),
    ...times(7, (at) =>
      ball(shade(LEAF, (at % 3) * 0.04), 0.13, 0, 0.13)
        .scale(1, 3.2, 0.4)
        .rotateX(0.25 + (at % 2) * 0.35)
        .rotateY(at * 0.9)
        .translate(0, 0.34, 0),
    ),
  ]),
  "tree oak": before(() => tree(LEAF)),
  "bush shrub hedge": before(shrub),
  window: wall((it) => [
    box(CREAM, 1.2, 1.1, 0.08, 0, 0.85),
    ...pair((x) => times(2, (y) => box("#bfe6f5", 0.48, 0.44, 0.1, x * 0.27, 0.93 + y * 0.5))),
    ...pair((side) => pad(it, 0.24, 1.3, 0.12, side * 0.66, 0.72, 0.03)),
    box(DARK_WOOD, 1.7, 0.05, 0.07, 0, 2.01, 0.03),
  ]),
  "door gate exit entrance": wall((it) => [
    box(CREAM, 1.2, 2.05, 0.1),
    box(it, 1, 1.95, 0.14),
    ...times(2, (at) => box(shade(it, 0.06), 0.7, 0.7, 0.17, 0, 0.18 + at * 0.9)),
    ball(BRASS, 0.05, 0.4, 0.98, 0.1),
  ]),
  "vault safe": wall(() => [
    pad(IRON, 2.4, 2.2, 0.5),
    disc(STEEL, 0.9, 0.12, 0, 1.1, 0.24),
    hoop(BRASS, 0.3, 0.035).translate(0, 1.1, 0.43),
    ...times(3, (at) =>
      box(BRASS, 0.8, 0.04, 0.04, 0, -0.02)
        .rotateZ(at * 1.047)
        .translate(0, 1.1, 0.42),
    ),
  ]),
  "machine dispenser console": wall((it) => [
    pad(it, 0.95, 1.75, 0.62),
    box("#d8f1f7", 0.58, 0.95, 0.03, -0.1, 0.65, 0.3),
    ...times(9, (at) => rod(hue(at), 0.055, 0.18, (at % 3) * 0.18 - 0.28, 0.7 + Math.floor(at / 3) * 0.3, 0.31)),
    box(INK, 0.58, 0.18, 0.03, -0.1, 0.25, 0.3),
  ]),
  "phone telephone": wall(() => [
    box(IRON, 0.12, 0.8, 0.12),
    pad(RED, 0.55, 0.8, 0.26, 0, 0.8),
    pad(INK, 0.1, 0.42, 0.1, -0.14, 1, 0.15),
    disc(CREAM, 0.1, 0.03, 0.09, 1.2, 0.13),
  ]),
  "button switch lever plate": wall((it) => [
    box(IRON, 0.1, 0.8, 0.1),
    pad(STEEL, 0.42, 0.12, 0.36, 0, 0.8),
    ball(it, 0.14, 0, 0.92),
  ]),
  "bell alarm": before(() => [
    ...pair((side) => box(DARK_WOOD, 0.1, 2, 0.1, side * 0.5)),
    box(DARK_WOOD, 1.2, 0.1, 0.12, 0, 2),
    cone(BRASS, 0.32, 0.15, 0.36, 0, 1.48),
    ball(BRASS, 0.16, 0, 1.83),
  ]),
  "railing fence balustrade": wall(() => bars(1.92, 0.85)),
  barrier: before(() => [
    ...pair((side) => [
      cone(STEEL, 0.16, 0.03, 0.08, side),
      rod(STEEL, 0.03, 0.85, side),
      ball(BRASS, 0.06, side, 0.88),
    ]),
    box(RED, 2, 0.09, 0.02, 0, 0.68),
  ]),
  "carousel conveyor": before(() => [
    pad(STEEL, 4, 0.34, 1.3),
    pad(INK, 3.8, 0.06, 1.1, 0, 0.32),
    ...times(3, (at) => pad(hue(at * 2), 0.65, 0.24, 0.45, at * 1.2 - 1.2, 0.38, 0.1 - (at % 2) * 0.2)),
  ]),
  "stall kiosk shop": before((it) => [
    box(WOOD, 2.4, 0.7, 0.9),
    ...legs(DARK_WOOD, 2.4, 2, 0.9),
    ...times(7, (at) =>
      box(at % 2 ? CREAM : it, 0.39, 0.06, 1.4, at * 0.39 - 1.17)
        .rotateX(0.2)
        .translate(0, 2, 0),
    ),
    ...times(18, (at) => ball(hue(Math.floor(at / 6) * 2), 0.11, Math.floor(at / 2) * 0.25 - 1, 0.78, (at % 2) * 0.3)),
  ]),
  fountain: around(() => [
    rod(STONE, 0.62, 0.38),
    rod(WATER, 0.53, 0.4),
    cone(STONE, 0.16, 0.08, 1.7),
    ...times(2, (at) => {
      const [radius, y] = [0.5 - at * 0.16, 1.05 + at * 0.6];
      return [cone(STONE, 0.1, radius, 0.18, 0, y), rod(WATER, radius - 0.03, 0.02, 0, y + 0.17)];
    }),
    ball(WATER, 0.15, 0, 2),
  ]),
  well: before(() => [
    rod(STONE, 0.62, 0.6),
    rod("#39627a", 0.46, 0.61),
    ...pair((side) => box(DARK_WOOD, 0.08, 1.6, 0.08, side * 0.54)),
    ...pair((side) =>
      box(RED, 1.4, 0.05, 0.62, 0, 0, side * 0.29)
        .rotateX(side * 0.6)
        .translate(0, 1.8, 0),
    ),
  ]),
  "pillar column statue post mast": before(() => [
    box(STONE, 0.7, 0.16, 0.7),
    cone(CREAM, 0.31, 0.26, 1.9, 0, 0.16),
    box(STONE, 0.68, 0.14, 0.68, 0, 2.06),
  ]),
  cage: around(() => times(4, (at) => bars(2.4, 2).map((it) => it.translate(0, 0, 1.2).rotateY(at * QUARTER)))),
  "grating hatch drain trapdoor": around(() => [
    box(INK, 1.1, 0.02, 1.1),
    ...times(5, (at) => [
      box(WOOD, 1.2, 0.04, 0.07, 0, 0, at * 0.28 - 0.56),
      box(WOOD, 0.07, 0.045, 1.2, at * 0.28 - 0.56),
    ]),
  ]),
  "rug mat doormat carpet": around((it) => [box(it, 1.1, 0.02, 0.8), box(shade(it, 0.12), 0.9, 0.024, 0.6)]),
  "line stripe": around((it) => [box(it, 2.4, 0.015, 0.16, 0, 0, -0.5)]),
};

/** The cross that a stage manager tapes to the floor. */
export const PLAIN_MARK = around((it) => pair((side) => box(it, 0.6, 0.015, 0.1).rotateY(side * 0.785)));
