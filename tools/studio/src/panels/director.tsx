// The director's schedule. Time runs down, each character has a lane, and an arrow is a causal link.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Schedule } from "../inspections";
import { coatOf } from "../stage/costumes";
import { capital, stamp } from "../words";
import { useDesk, useInspection } from "./hooks";

/** In pixels. The style sheet makes each step one row high. */
const [ROW, HEAD, ARCS, WIDEST] = [38, 64, 36, 150];
const MOST_LANES = 16;
const STATES = { reached: "✓ reached", missed: "✕ missed", current: "▶ next", later: "○ later" };

/** Who has a lane. If there are too many, those who serve the picked step's goal have theirs first. */
function lanesOf(steps: Schedule["steps"], picked: number): string[] {
  const castOf = (some: typeof steps): string[] => [...new Set(some.flatMap((it) => it.cast))];
  const related = steps.filter((it) => it.goal === steps[picked]?.goal);
  const shown = castOf([...steps.slice(picked, picked + 1), ...related, ...steps]).slice(0, MOST_LANES);
  return castOf(steps).filter((who) => shown.includes(who));
}

function Lanes({ steps, links, picked }: Schedule & { picked: number }): JSX.Element {
  const { world } = useDesk();
  const lanes = lanesOf(steps, picked);
  const rows = steps.map(({ cast, running }) => ({ cast: cast.filter((who) => lanes.includes(who)), running }));
  const gap = Math.max(11, Math.min(22, WIDEST / lanes.length));
  const [x, y] = [(who: string) => ARCS + 10 + lanes.indexOf(who) * gap, (step: number) => HEAD + (step + 0.5) * ROW];
  const arcs = new Map(
    links.flatMap(({ from, to }) => (from === null || from === to ? [] : [[`${from} ${to}`, { from, to }] as const])),
  );
  return (
    <svg
      width={ARCS + 10 + lanes.length * gap}
      height={HEAD + steps.length * ROW}
      role="img"
      aria-label="Lanes and causal links"
    >
      {lanes.map((who) => (
        <g key={who}>
          <line class="lane" x1={x(who)} x2={x(who)} y1={HEAD} y2="100%" />
          <text transform={`translate(${x(who) + 4} ${HEAD - 4}) rotate(-65)`}>{capital(world.label(who))}</text>
        </g>
      ))}
      {[...arcs].map(([key, { from, to }]) => {
        const out = ARCS - Math.min(ARCS + 8, 12 + (to - from) * 7);
        const path = `M${ARCS} ${y(from) + 3}C${out} ${y(from) + 3} ${out} ${y(to) - 3} ${ARCS} ${y(to) - 3}m-6-4 6 4-6 3`;
        return <path key={key} class={from === picked || to === picked ? "link picked" : "link"} d={path} />;
      })}
      {rows.map(({ cast, running }, step) => (
        <g key={step}>
          {cast.length > 1 && (
            <line class="tie" x1={Math.min(...cast.map(x))} x2={Math.max(...cast.map(x))} y1={y(step)} y2={y(step)} />
          )}
          {cast.map((who) => (
            <circle key={who} cx={x(who)} cy={y(step)} r={running ? 7 : 5} fill={coatOf(world, who)} />
          ))}
        </g>
      ))}
    </svg>
  );
}

function Needs({ steps, links, picked }: Schedule & { picked: number }): JSX.Element | null {
  const { world, explain } = useDesk();
  const step = steps[picked];
  const who = step?.cast[0];
  const given = links.filter((it) => it.from === picked);
  if (!step) return null;
  return (
    <section class="needs" aria-label="Causal links">
      <h3>
        {picked + 1}. {step.act}{" "}
        {step.running && who && <button onClick={() => explain({ who, t: world.t, act: step.act })}>Why?</button>}
      </h3>
      {links.map(
        ({ from, to, needs }, index) =>
          to === picked &&
          from !== picked && (
            <p key={index}>
              needs {needs}, {from === null ? "which is so already" : `from step ${from + 1}`}
            </p>
          ),
      )}
      {[...new Set(given.map((it) => it.needs))].map((needs) => (
        <p key={needs}>
          gives {needs} to{" "}
          {[
            ...new Set(
              given.filter((it) => it.needs === needs).map(({ to }) => (to === picked ? "a goal" : `step ${to + 1}`)),
            ),
          ].join(", ")}
        </p>
      ))}
    </section>
  );
}

export function Director(): JSX.Element | null {
  const { value: schedule } = useInspection<Schedule>("director", {}, useDesk().session.moment);
  const [picked, pick] = useState(0);
  if (!schedule) return null;
  const { goals, pool, planning, excuse, steps } = schedule;
  const idle = planning ? "It is planning." : excuse ? `It has no plan: ${excuse}` : "It has nothing to do now.";
  if (!goals.length && !pool.length) return <p class="quiet scroll">This story gives the director no goals.</p>;
  return (
    <>
      <div class="scroll">
        {goals.length > 0 && <h3>Goals</h3>}
        {goals.map(({ text, state }, index) => (
          <p key={index} class={`goal ${state}`}>
            <small>{STATES[state]}</small> {text}
          </p>
        ))}
        {pool.length > 0 && <h3>Pool</h3>}
        {pool.map(({ name, running, rests_until }) => (
          <div key={name}>
            {running.map((it) => (
              <p key={it} class="goal current">
                <small>▶ running</small> {it}
              </p>
            ))}
            {(rests_until !== null || !running.length) && (
              <p class="goal later">
                <small>{rests_until === null ? "○ waiting" : `○ rests until ${stamp(rests_until)}`}</small> {name}
              </p>
            )}
          </div>
        ))}
        <h3>Schedule</h3>
        {!steps.length && <p class="quiet">{idle}</p>}
        <div class="lanes" hidden={!steps.length}>
          <Lanes {...schedule} picked={picked} />
          <ol>
            {steps.map(({ act, running, round, goal }, index) => (
              <li key={index}>
                <button
                  aria-pressed={index === picked}
                  title={act}
                  onClick={() => pick(index)}
                  onFocus={() => pick(index)}
                >
                  <span>
                    {index + 1}. {act}
                  </span>
                  <small>
                    {running ? "▶ running" : `round ${round + 1}`}
                    {goal && `, for ${goal}`}
                  </small>
                </button>
              </li>
            ))}
          </ol>
        </div>
      </div>
      <Needs {...schedule} picked={picked} />
    </>
  );
}
