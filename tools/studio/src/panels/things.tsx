// Everyone and everything by place: the stage, for the keyboard.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Thing } from "../protocol";
import { capital } from "../words";
import { useDesk } from "./hooks";

const LISTED = 30;

export function Things(): JSX.Element {
  const { world, offer } = useDesk();
  const [filter, setFilter] = useState("");
  const byPlace = new Map<string | null, Thing[]>([...world.places.keys()].map((it) => [it, []]));
  for (const thing of world.things.values()) {
    const isWanted = filter
      ? `${thing.name} ${thing.label}`.toLowerCase().includes(filter)
      : !world.casting(thing.name).crowd;
    if (isWanted) byPlace.get((world.things.get(thing.holder ?? "") ?? thing).place)?.push(thing);
  }
  return (
    <div class="scroll things">
      <div class="field">
        <input
          aria-label="Find"
          placeholder="Find anyone or anything, crowds too"
          onInput={(it) => setFilter(it.currentTarget.value.toLowerCase())}
        />
      </div>
      {[...world.places.values()].map(({ name, label }) => (
        <section key={name} hidden={filter !== "" && !byPlace.get(name)?.length}>
          <h3>
            <button onClick={() => offer(label, name)}>{label}</button>
          </h3>
          {byPlace
            .get(name)
            ?.slice(0, LISTED)
            .map((it) => (
              <button key={it.name} class={it.is} onClick={() => offer(it.label, it.name)}>
                {capital(it.label)}
                {it.holder && <small> with {world.label(it.holder)}</small>}
                {it.closed && <small> closed</small>}
              </button>
            ))}
        </section>
      ))}
    </div>
  );
}
