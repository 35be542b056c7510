// The pieces of a figure, and which of them each character wears. A figure faces +z.
import * as THREE from "three";
import type { Thing } from "../protocol";
import { Glossary, luck, pick } from "../words";
import type { World } from "../world";
import { BRASS, INK, QUARTER, ball, box, cone, hoop, merged, painted, pair, rod, type Part } from "./parts";

/** Each wearer's own colour shows where a piece is this. */
const DYED = "#ffffff";
const [HEAD, MIDDLE] = [0.27, 0.24];

const orb = (radius: number, down = Math.PI): Part =>
  painted(DYED, new THREE.SphereGeometry(radius, 14, Math.ceil(down * 3), 0, 4 * QUARTER, 0, down));

const scalp = (down = 1.55): Part =>
  orb(HEAD + 0.022, down)
    .rotateX(-0.55)
    .translate(0, MIDDLE + 0.01, 0);

const torso = [
  [0, -0.04],
  [0.2, -0.02],
  [0.225, 0.1],
  [0.21, 0.34],
  [0.15, 0.47],
  [0, 0.5],
] as const;

/** Limbs hang from the origin, the body stands on the hips, and what is on the head stands on the neck. */
export const PIECES = {
  body: () =>
    painted(
      DYED,
      new THREE.LatheGeometry(
        torso.map((it) => new THREE.Vector2(...it)),
        12,
      ),
    ).scale(1, 1, 0.8),
  skirt: () => cone(DYED, 0.31, 0.21, 0.36, 0, -0.26).scale(1, 1, 0.85),
  collar: () => merged([cone(DYED, 0.16, 0.11, 0.07, 0, 0.43), box(DYED, 0.06, 0.2, 0.03, 0, 0.24, 0.16)]),
  arm: () => merged([ball(DYED, 0.072), cone(DYED, 0.058, 0.072, 0.34, 0, -0.34)]),
  hand: () => ball(DYED, 0.068, 0, -0.38),
  leg: () =>
    merged([cone(DYED, 0.07, 0.09, 0.48, 0, -0.48), ball("#555", 0.09).scale(1, 0.65, 1.45).translate(0, -0.49, 0.04)]),
  head: () =>
    merged([
      orb(HEAD).translate(0, MIDDLE, 0),
      ball("#f4d9d0", 0.04, 0, MIDDLE - 0.03, HEAD - 0.005),
      ...pair((side) =>
        ball(INK, 0.03)
          .scale(1, 1.4, 0.6)
          .translate(side * 0.095, MIDDLE + 0.025, HEAD - 0.018),
      ),
      ...pair((side) =>
        ball("#ffb3ad", 0.045)
          .scale(1, 0.7, 0.4)
          .rotateY(side * 0.6)
          .translate(side * 0.155, MIDDLE - 0.06, 0.208),
      ),
    ]),
  mouth: () => painted("#8a3a3a", new THREE.CircleGeometry(0.055, 8, Math.PI, Math.PI)).translate(0, 0.015, 0.014),
  glasses: () => merged(pair((side) => hoop(DYED, 0.068, 0.01).translate(side * 0.09, MIDDLE + 0.025, HEAD))),
  crop: () =>
    merged([
      scalp(),
      ball(DYED, 0.11)
        .scale(1.5, 0.7, 1)
        .translate(0.05, MIDDLE + 0.22, 0.15),
    ]),
  curls: () =>
    merged([
      scalp(),
      ...[0, 1, 2, 3, 4, 5].map((at) =>
        ball(DYED, 0.12, Math.cos(at) * 0.17, MIDDLE + 0.2, Math.sin(at) * 0.16 - 0.03),
      ),
    ]),
  bob: () =>
    merged([
      scalp(),
      orb(0.3)
        .scale(1.05, 0.95, 0.8)
        .translate(0, MIDDLE - 0.04, -0.09),
    ]),
  bun: () => merged([scalp(1.7), ball(DYED, 0.13, 0, MIDDLE + 0.29, -0.12)]),
  bunches: () => merged([scalp(1.7), ...pair((side) => ball(DYED, 0.11, side * 0.29, MIDDLE - 0.06, -0.08))]),
  cap: () =>
    merged([
      scalp(),
      cone(DYED, 0.24, 0.3, 0.14, 0, MIDDLE + 0.17),
      rod("#555", 0.17, 0.02, 0, MIDDLE + 0.16, 0.18),
      ball(BRASS, 0.035, 0, MIDDLE + 0.24, 0.27),
    ]),
  shadow: () => painted(DYED, new THREE.CircleGeometry(0.36, 14)).rotateX(-QUARTER).translate(0, 0.035, 0),
} satisfies Record<string, () => Part>;

export type Piece = keyof typeof PIECES;

export interface Costume {
  scale: number;
  skin: THREE.Color;
  top: THREE.Color;
  legs: THREE.Color;
  onHead: [Piece, THREE.Color][];
  onBody: [Piece, THREE.Color][];
}

const SKINS = ["#ffdcc0", "#f5c6a0", "#e0a878", "#b97f55", "#91603f"] as const;
const HAIR = ["#3a2a24", "#6b4226", "#b5562c", "#e2b04f", "#25232b", "#8a5a34"] as const;
const TROUSERS = ["#3f4a63", "#5a4a42", "#39555a", "#6b6474"] as const;
const LEADS = [
  "#e2574c",
  "#2f9fb0",
  "#f2b134",
  "#8468d0",
  "#49a567",
  "#ee86ae",
  "#3f74d0",
  "#f08442",
  "#a3b83f",
  "#b04a86",
  "#6cc7b8",
  "#8d6748",
] as const;
const UNIFORMS = new Glossary({ "guard police officer constable soldier staff": "#33477a" });

/** Leads get strong colours that differ, and a crowd gets quiet ones. */
export function coatOf(world: World, name: string): string {
  const { crowd, kinds } = world.casting(name);
  const given = world.modelOf(name)?.colour ?? UNIFORMS.find(...kinds);
  if (given) return given;
  if (crowd) return pick(["#c9b8a8", "#a9bcc6", "#b9c4a4", "#cdb4c0", "#d8c9a0", "#b0aecb"], name);
  return LEADS[world.leads().findIndex((it) => it.name === name) % LEADS.length] ?? LEADS[0];
}

export function costumeOf(world: World, { name }: Thing): Costume {
  const { pronoun, kinds, crowd } = world.casting(name);
  const [roll, dye] = [(what: string) => luck(`${name} ${what}`), (it: string) => new THREE.Color(it)];
  const hasSkirt = pronoun === "she" ? roll("skirt") < 0.75 : crowd && pronoun !== "he" && roll("skirt") < 0.4;
  const styles =
    hasSkirt || pronoun === "she" ? (["bob", "bun", "bunches"] as const) : (["crop", "crop", "curls"] as const);
  const [top, skin] = [dye(coatOf(world, name)), dye(pick(SKINS, `${name} skin`))];
  const hair: [Piece, THREE.Color] = [pick(styles, `${name} style`), dye(pick(HAIR, `${name} hair`))];
  const onHead: Costume["onHead"] = [UNIFORMS.find(...kinds) ? ["cap", top] : hair];
  const onBody: Costume["onBody"] = [["body", top]];
  if (!crowd && roll("glasses") < 0.25) onHead.push(["glasses", dye(INK)]);
  if (!crowd) onBody.push(["collar", dye("#fff6e3")]);
  if (hasSkirt) onBody.push(["skirt", top.clone().offsetHSL(0, 0, -0.06)]);
  const scale = (0.95 + roll("height") * 0.1) * (world.modelOf(name)?.scale ?? 1);
  return { scale, skin, top, legs: hasSkirt ? skin : dye(pick(TROUSERS, name)), onHead, onBody };
}
