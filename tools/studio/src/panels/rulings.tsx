// What the director and the mediator made of the player's acts.
import type { JSX } from "preact";
import type { Entry } from "../inspections";
import { stamp } from "../words";
import { useDesk } from "./hooks";

const LISTED = 200;

function gloss(it: Entry): [string, string] | undefined {
  const response = it.response && `${it.response}${it.instead ? `, with ${it.instead}` : ""}`;
  const goal = it.cast && `${it.goal}(${it.cast.join(", ")})`;
  const glosses: Record<string, [string, string]> = {
    ruling: [`${it.attempt}`, [it.ruling, response, it.why].filter(Boolean).join("; ")],
    weighing: [`${it.attempt}`, "allowed for now, and held while it is weighed"],
    intercept: [`${it.attempt}`, `foreseen, and headed off by ${it.by}`],
    nudge: [`${it.awaits}`, "awaited, so the player is nudged"],
    recast: [`${it.awaits}`, "awaited too long, so it is recast"],
    planned: [goal ? `A plan for ${goal}` : "A new plan", it.events?.join(", ") ?? ""],
    no_plan: ["No plan", `${it.why}`],
    ...(goal && { taken_up: [goal, "taken up"], goal: [goal, "reached"], dropped: [goal, `dropped: ${it.why}`] }),
  };
  return glosses[it.type];
}

/** The act by which `why` knows an entry: what the director had played, or else what it ruled on or waited for. */
function subject({ instead, by, attempt, awaits }: Entry): string | undefined {
  return instead ?? by ?? attempt ?? awaits;
}

export function Rulings(): JSX.Element {
  const { session, explain } = useDesk();
  const entries = session.script.slice(0, session.told).filter(gloss).slice(-LISTED).reverse();
  return (
    <div class="scroll">
      <ol class="script">
        {entries.map((entry, index) => {
          const [[title, words], { t, who }] = [gloss(entry) ?? ["", ""], entry];
          return (
            <li key={entries.length - index}>
              <button class="time" aria-label={`Go to ${stamp(t)}`} onClick={() => session.goTo(entry)}>
                {stamp(t)}
              </button>
              <p>
                <button
                  class="act"
                  disabled={!who}
                  title={who && "Why?"}
                  onClick={() => who && explain({ who, t, act: subject(entry) })}
                >
                  {title}
                </button>
                {words}
              </p>
            </li>
          );
        })}
      </ol>
      {!entries.length && (
        <p class="quiet">None yet. The player's acts are ruled on while the director has goals to reach.</p>
      )}
    </div>
  );
}
