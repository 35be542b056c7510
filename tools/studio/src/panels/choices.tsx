// What the player can do, and what they are asked.
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Offers } from "../inspections";
import type { Choice } from "../protocol";
import { capital } from "../words";
import { Dialog } from "./dialog";
import { useAnswer, useDesk } from "./hooks";

const LISTED = 200;

function walk(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, button")];
  if (!step) return;
  stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  event.preventDefault();
}

export function Choices({ title, about, close }: { title: string; about?: string; close: () => void }): JSX.Element {
  const { session, world, inspect } = useDesk();
  const [filter, setFilter] = useState("");
  const { answer } = useAnswer<Offers>({ type: "ask", about }, null);
  const isWanted = ({ text, group }: Choice): boolean =>
    filter
      .toLowerCase()
      .split(" ")
      .every((it) => `${group} ${text}`.toLowerCase().includes(it));
  const canPlay = session.canSteer && !session.isOver;
  const all = canPlay ? (answer?.choices ?? []) : [];
  const wanted = all.filter(isWanted);
  const groups = [...new Set(wanted.slice(0, LISTED).map((it) => it.group))];
  const take = (choice?: Choice): void => {
    if (!choice) return;
    close();
    session.attempt(choice.act);
  };
  const excuse = session.isWatching
    ? "An engine has the player."
    : session.isOver
      ? "The story is over. Scrub back to play."
      : "The player can do nothing about that now.";
  return (
    <Dialog title={capital(title)} sort="menu" close={close}>
      <form onKeyDown={walk} onSubmit={(it) => (it.preventDefault(), take(wanted[0]))}>
        <input
          aria-label="Filter the choices"
          placeholder="Type to filter"
          onInput={(it) => setFilter(it.currentTarget.value)}
        />
        <div class="options">
          {groups.map((group) => (
            <Fragment key={group}>
              {groups.length > 1 && <h3>{group}</h3>}
              {wanted.slice(0, LISTED).map(
                (it) =>
                  it.group === group && (
                    <button type="button" key={it.act} title={it.act} onClick={() => take(it)}>
                      {it.text}
                    </button>
                  ),
              )}
            </Fragment>
          ))}
          {(answer || !world.welcome.player) && !wanted.length && (
            <p class="quiet">{all.length ? "Nothing matches." : excuse}</p>
          )}
          {(wanted.length > LISTED || answer?.more) && (
            <p class="quiet">There are more. Type, or pick something on the stage.</p>
          )}
        </div>
        {about && world.things.get(about)?.is === "character" && (
          <button type="button" class="aside" onClick={() => (close(), inspect(about))}>
            Look into their mind
          </button>
        )}
      </form>
    </Dialog>
  );
}

/** Seconds within which a line is taken to be the question that an offer answers. */
const LONGEST_LINE = 15;

/** The story goes on meanwhile, as it will in a game. */
export function Offer(): JSX.Element | null {
  const { session, world } = useDesk();
  const offer = world.playing("offer").at(-1);
  if (!offer || !session.canSteer || session.isOver) return null;
  const here = world.things.get(offer.who)?.place;
  const question = session.script.findLast(
    (it) => it.type === "line" && it.t <= offer.t && (!here || it.place === here),
  );
  const isFresh = question && offer.t - question.t < LONGEST_LINE;
  const answers = (offer.choices ?? []).map(({ act, text }) => (
    <button key={act} onClick={() => session.attempt(act)}>
      {text}
      {act === offer.default && offer.seconds && <small> in {Math.ceil(offer.t + offer.seconds - world.t)} s</small>}
    </button>
  ));
  for (const { index, text } of offer.unavailable ?? [])
    answers.splice(
      index,
      0,
      <button key={index} disabled>
        {text}
      </button>,
    );
  return (
    <section class="offer" aria-label="Your answer" aria-live="polite">
      {isFresh && (
        <p>
          {question.who && <b>{world.label(question.who)}: </b>}
          {question.text}
        </p>
      )}
      {answers}
    </section>
  );
}
