// What a prop that can be carried looks like, by the noun in its name.
import type { Shape } from "./furniture";
import { BRASS, CREAM, DARK_WOOD, INK, IRON, LEAF, QUARTER, RED, STEEL, WATER, WOOD } from "./parts";
import { ball, box, cone, disc, hoop, pad, pair, rod, shade, times } from "./parts";

const held = (make: Shape["make"]): Shape => ({ stands: "held", make });

export const PARCEL = held((it) => [
  pad(it, 0.3, 0.24, 0.3),
  box(CREAM, 0.31, 0.245, 0.05),
  box(CREAM, 0.05, 0.245, 0.31),
  ...pair((side) => hoop(CREAM, 0.04, 0.014).translate(side * 0.045, 0.27, 0)),
]);

export const PROPS: Record<string, Shape> = {
  "parcel box package present": PARCEL,
  "book diary ledger journal notebook bible": held((it) => [
    box(it, 0.3, 0.02, 0.38),
    box(CREAM, 0.27, 0.06, 0.35, 0, 0.02),
    box(it, 0.3, 0.02, 0.38, 0, 0.08),
    box(it, 0.02, 0.1, 0.38, -0.15),
    box(BRASS, 0.13, 0.005, 0.1, 0, 0.1, -0.05),
  ]),
  "letter note paper map ticket card photo passport": held((it) => [
    box(CREAM, 0.34, 0.015, 0.24),
    rod(it, 0.04, 0.025),
  ]),
  key: held(() => [
    hoop(BRASS, 0.06, 0.02).translate(0, 0.3, 0),
    rod(BRASS, 0.018, 0.24),
    ...times(2, (at) => box(BRASS, 0.07, 0.03, 0.02, 0.04, 0.01 + at * 0.06)),
  ]),
  "gun pistol revolver rifle": held(() => [
    pad(DARK_WOOD, 0.06, 0.16, 0.08),
    pad(IRON, 0.06, 0.08, 0.32, 0, 0.13, 0.1),
  ]),
  "knife sword dagger spike marlinspike": held(() => [
    rod(DARK_WOOD, 0.028, 0.12),
    box(BRASS, 0.14, 0.025, 0.05, 0, 0.12),
    cone(STEEL, 0.035, 0.004, 0.36, 0, 0.14),
  ]),
  "case suitcase briefcase bag luggage": held((it) => [
    pad(it, 0.16, 0.34, 0.5),
    ...pair((side) => box(DARK_WOOD, 0.17, 0.345, 0.04, 0, 0, side * 0.15)),
    hoop(DARK_WOOD, 0.06, 0.016, 2 * QUARTER)
      .rotateY(QUARTER)
      .translate(0, 0.34, 0),
  ]),
  "tin jar can pot": held((it) => [
    rod(it, 0.15, 0.17),
    rod(CREAM, 0.153, 0.05, 0, 0.05),
    rod(BRASS, 0.16, 0.04, 0, 0.17),
  ]),
  "bottle flask wine rum potion poison lemonade": held((it) => [
    rod(it, 0.075, 0.2),
    rod(CREAM, 0.078, 0.08, 0, 0.06),
    cone(it, 0.075, 0.025, 0.12, 0, 0.2),
    rod(WOOD, 0.028, 0.05, 0, 0.32),
  ]),
  "cup mug glass drink tea coffee": held((it) => [
    cone(it, 0.07, 0.09, 0.16),
    rod(DARK_WOOD, 0.075, 0.165),
    hoop(it, 0.045, 0.013).translate(0.1, 0.08, 0),
  ]),
  "plant flower bouquet rose geranium": held(() => [
    cone("#c9714b", 0.09, 0.13, 0.17),
    ball(LEAF, 0.16, 0, 0.27),
    ...times(5, (at) => ball(RED, 0.055, Math.cos(at * 1.26) * 0.11, 0.4, Math.sin(at * 1.26) * 0.11)),
  ]),
  "globe ball orb": held(() => [
    cone(DARK_WOOD, 0.13, 0.1, 0.08),
    ball(WATER, 0.15, 0, 0.2),
    ball("#fff", 0.05, 0.05, 0.28, 0.07),
  ]),
  "ring jewel gem necklace": held((it) => [hoop(BRASS, 0.08, 0.022).translate(0, 0.1, 0), ball(it, 0.045, 0, 0.22)]),
  "coin medal money": held(() => [disc(BRASS, 0.09, 0.025, 0, 0.09)]),
  "gold bullion ingot treasure": held(() =>
    times(3, (at) => pad(BRASS, 0.17, 0.11, 0.38, at * 0.09 - 0.09, (at % 2) * 0.11)),
  ),
  "candle torch lantern": held(() => [
    rod(BRASS, 0.09, 0.02),
    rod(CREAM, 0.035, 0.22),
    cone("#ffa630", 0.03, 0, 0.1, 0, 0.23),
  ]),
  "recorder radio camera": held((it) => [
    pad(it, 0.42, 0.26, 0.14),
    ...pair((side) => [
      disc(INK, 0.075, 0.02, side * 0.1, 0.14, 0.065),
      disc(CREAM, 0.025, 0.03, side * 0.1, 0.14, 0.065),
    ]),
    hoop(STEEL, 0.12, 0.012, 2 * QUARTER).translate(0, 0.24, 0),
  ]),
  "biscuit cookie cake pie bread food": held(() => [
    cone(CREAM, 0.12, 0.19, 0.025),
    rod("#dba55e", 0.13, 0.06, 0, 0.025),
    ...times(5, (at) => ball(DARK_WOOD, 0.02, Math.cos(at * 1.26) * 0.07, 0.085, Math.sin(at * 1.26) * 0.07)),
  ]),
  "apple fruit": held((it) => [ball(it, 0.11, 0, 0.1), ball(LEAF, 0.035, 0.02, 0.22)]),
  "fiddle violin guitar lute": held(() => [
    ...times(2, (at) => ball(WOOD, 0.12 - at * 0.025, 0, 0.12 + at * 0.15).scale(1, 1, 0.4)),
    box(INK, 0.035, 0.4, 0.03, 0, 0.16, 0.04),
  ]),
  horseshoe: held(() => [
    hoop(STEEL, 0.11, 0.028, 3 * QUARTER)
      .rotateZ(1.5 * QUARTER)
      .translate(0, 0.14, 0),
  ]),
  "veil cloth scarf cloak sheet": held(() => [
    cone("#ffffff", 0.2, 0.06, 0.34),
    hoop(shade(RED, 0.25), 0.07, 0.025).rotateX(QUARTER).translate(0, 0.33, 0),
  ]),
  "hat cap crown": held((it) => [rod(it, 0.19, 0.02), rod(it, 0.11, 0.17), rod(CREAM, 0.113, 0.04, 0, 0.03)]),
};
