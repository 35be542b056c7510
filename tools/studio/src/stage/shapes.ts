// Chooses a shape and a colour for a thing.
import type { Thing } from "../protocol";
import { Glossary, pick } from "../words";
import type { World } from "../world";
import { FURNITURE, HUES, PLAIN_MARK, type Shape } from "./furniture";
import { PARCEL, PROPS } from "./props";
import { ROOMS } from "./rooms";

export const SHAPES = new Glossary({ ...FURNITURE, ...PROPS });

const COLOURS = new Glossary({
  red: "#d9433b",
  orange: "#f08a2c",
  "yellow golden": "#f5cf3a",
  green: "#4aa35b",
  blue: "#3f7fd6",
  purple: "#8f57c4",
  pink: "#ee94b8",
  brown: "#8a5a3a",
  black: "#34323a",
  white: "#f7f4ec",
  "grey gray silver": "#a5adb3",
});

export function shapeOf(world: World, thing: Thing): Shape {
  const asked = SHAPES.get(world.modelOf(thing.name)?.shape ?? "");
  const guessed = (): Shape | undefined => SHAPES.find(thing.name, thing.label, ...world.casting(thing.name).kinds);
  return asked ?? guessed() ?? (thing.is === "mark" ? PLAIN_MARK : PARCEL);
}

export const colourOf = (world: World, { name, label }: Thing): string =>
  world.modelOf(name)?.colour ?? COLOURS.find(name, label) ?? pick(HUES, name);

/** What is wrong with the scenario's models, as far as can be told without loading them. */
export const flawsOf = (world: World): string[] =>
  world.design.models.flatMap(({ at, problem, shape }) => {
    const flaw =
      shape !== null && !SHAPES.get(shape) && !ROOMS.get(shape)
        ? `there is no shape "${shape}"; the manual lists them`
        : problem;
    return flaw === null ? [] : [`${at}: ${flaw}`];
  });
