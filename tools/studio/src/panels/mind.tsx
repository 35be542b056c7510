// One character: their plans, what they are doing, how they feel, and what they have wrong.
import type { JSX } from "preact";
import type { Level, Mind as Inspected } from "../inspections";
import { capital, figure, spaced } from "../words";
import { useDesk, useInspection } from "./hooks";
import { Tree } from "./tree";

function Levels({ levels }: { levels: Level[] }): JSX.Element {
  return (
    <div class="levels">
      {levels.map(({ name, level }) => (
        <label key={name}>
          <span>{spaced(name)}</span>
          <meter value={level} />
          <small>{figure(level)}</small>
        </label>
      ))}
    </div>
  );
}

function Mistakes({ mistakes }: Pick<Inspected, "mistakes">): JSX.Element {
  if (!mistakes.length) return <p class="quiet">All that they believe is true.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>fact</th>
          <th>believed</th>
          <th>true</th>
        </tr>
      </thead>
      <tbody>
        {mistakes.map(({ fact, believed, truth }) => (
          <tr key={fact}>
            <td>{fact}</td>
            <td>{believed}</td>
            <td>{truth}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Thoughts({ who }: { who: string }): JSX.Element | null {
  const { session, world, explain } = useDesk();
  const { value: mind, flaw } = useInspection<Inspected>("mind", { who }, session.moment);
  if (!mind) return flaw ? <p class="quiet">{flaw}</p> : null;
  return (
    <>
      <Levels levels={mind.moods} />
      <h3>Plans</h3>
      {mind.plans
        .toSorted((a, b) => Number(b.state === "pursued") - Number(a.state === "pursued"))
        .map(({ name, state, why, nodes }) => (
          <details
            key={`${name} ${mind.plans.findIndex((it) => it.nodes === nodes)}`}
            open={state !== "dormant" && state !== "finished"}
          >
            <summary>
              {name} <small>{why ? `${state}: ${why}` : state}</small>
            </summary>
            <Tree nodes={nodes} />
          </details>
        ))}
      {!mind.plans.length && <p class="quiet">None. They only react.</p>}
      {mind.goals.length > 0 && <h3>Wants</h3>}
      {mind.goals.map((it) => (
        <p key={it}>{it}</p>
      ))}
      <h3>Running tree</h3>
      {mind.acts.map(({ act, rank, nodes }) => (
        <section key={act} aria-label="Running tree">
          <button class="act" title="Why?" onClick={() => explain({ who, t: world.t, act })}>
            {act} <small>{rank.toLowerCase()}</small>
          </button>
          <Tree nodes={nodes} />
        </section>
      ))}
      {!mind.acts.length && <p class="quiet">They are doing nothing.</p>}
      <h3>Wrong beliefs</h3>
      <Mistakes mistakes={mind.mistakes} />
      {mind.traits.length > 0 && <h3>Traits</h3>}
      <Levels levels={mind.traits} />
    </>
  );
}

export function Mind(): JSX.Element {
  const { world, chosen, choose, explain } = useDesk();
  const people = [...world.things.values()].filter(
    (it) => it.name === chosen || (it.is === "character" && !world.casting(it.name).crowd),
  );
  if (!chosen) return <p class="quiet scroll">This story has no characters.</p>;
  return (
    <div class="scroll">
      <div class="field">
        <select aria-label="Character" value={chosen} onChange={(it) => choose(it.currentTarget.value)}>
          {people.map(({ name, label }) => (
            <option key={name} value={name}>
              {capital(label)}
            </option>
          ))}
        </select>
        <button onClick={() => explain({ who: chosen, t: world.t })}>Why?</button>
      </div>
      <Thoughts key={chosen} who={chosen} />
    </div>
  );
}
