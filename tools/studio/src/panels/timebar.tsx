// The controls for time.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { stamp } from "../words";
import { useDesk } from "./hooks";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const BACK_KEYS = ["Home", "ArrowLeft", "ArrowDown", "PageDown"];
const SIGNS = {
  back: "M5 5h2v14H5zm14 0v14L8 12z",
  step: "M17 5h2v14h-2zM5 5v14l11-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
};

function Key({ sign, label, press }: { sign: keyof typeof SIGNS; label: string; press: () => void }): JSX.Element {
  return (
    <button class={`key ${sign}`} aria-label={label} title={label} onClick={press}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SIGNS[sign]} />
      </svg>
    </button>
  );
}

/** It shows `value` but for while it is being typed in, and Enter or leaving it commits. Escape gives up. */
function Field({
  label,
  hint,
  value,
  commit,
}: {
  label: string;
  hint?: string;
  value: string;
  commit: (text: string) => unknown;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const type = (text?: string): void => (setTyped(text), setRefused(false));
  useLayoutEffect(() => type(), [value]);
  const finish = async (): Promise<void> => {
    if (typed === undefined) return;
    const text = typed.trim();
    // What was refused stays, to be mended, and is marked as not being in force.
    if (text !== value && (await commit(text))) setRefused(true);
    else setTyped((it) => (it === typed ? undefined : it));
  };
  return (
    <label class="field">
      {label}
      <input
        name={label}
        placeholder={hint}
        value={typed ?? value}
        aria-invalid={isRefused}
        onInput={(it) => type(it.currentTarget.value)}
        onChange={() => void finish()}
        onBlur={() => typed?.trim() === value && type()}
        onKeyDown={(it) => it.key === "Escape" && type()}
      />
    </label>
  );
}

export function Timebar({ saveTest }: { saveTest: () => void }): JSX.Element {
  const { session, world } = useDesk();
  const {
    t = world.t,
    horizon = 0,
    whole = false,
    length = 0,
    seed = "",
    pattern = "",
    clock = null,
  } = session.progress ?? {};
  const [dragged, setDragged] = useState<number>();
  const end = Math.ceil(whole ? horizon : Math.min(Math.max(length, horizon), Math.ceil((horizon + 30) / 120) * 120));
  const isPlaying = session.isPlaying && !session.isOver;
  const breakOn = async (text: string): Promise<unknown> => {
    const flaw = await session.amend("break", { pattern: text });
    session.say(flaw);
    return flaw;
  };
  const drag = (to: number): void => {
    setDragged(to);
    session.seek(to);
  };
  // The slider has whole seconds, so it is at its start already when the story is a moment past the opening.
  const rewind = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (currentTarget.valueAsNumber === 0) drag(0);
  };
  return (
    <footer class="timebar" aria-busy={session.isBusy}>
      <fieldset disabled={!session.canSteer} aria-label="Time">
        <Key sign="back" label="Step back" press={() => session.step(-1)} />
        <Key
          sign={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          press={() => session.play(!isPlaying)}
        />
        <Key sign="step" label="Step" press={() => session.step(1)} />
        <output>
          {stamp(t)}
          {clock && <small>{clock}</small>}
        </output>
        <input
          type="range"
          aria-label="Story time"
          aria-valuetext={stamp(t)}
          max={end}
          value={session.isSeeking ? dragged : t}
          style={{ "--played": `${(100 * horizon) / (end || 1)}%` }}
          onInput={(it) => drag(it.currentTarget.valueAsNumber)}
          onClick={rewind}
          onKeyDown={(it) => BACK_KEYS.includes(it.key) && rewind(it)}
        />
        <select
          aria-label="Speed"
          value={session.speed}
          onChange={(it) => ((session.speed = Number(it.currentTarget.value)), session.changed())}
        >
          {SPEEDS.map((it) => (
            <option key={it} value={it}>
              {it}×
            </option>
          ))}
        </select>
        <Field label="Seed" value={seed} commit={(it) => session.restart(it)} />
        <button onClick={() => session.nextSeed()}>Next seed</button>
        <Field label="Break on" hint="failed _" value={pattern} commit={breakOn} />
      </fieldset>
      <button onClick={saveTest}>Save as test</button>
    </footer>
  );
}
