// The controls for time.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { stamp } from "../words";
import { useDesk } from "./hooks";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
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

/** It shows `value` but for while it is being typed in, and Enter or leaving it commits. */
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
  const finish = async (text: string): Promise<void> => {
    // What was refused stays, to be mended.
    if (!(await commit(text.trim()))) setTyped(undefined);
  };
  return (
    <label class="field">
      {label}
      <input
        name={label}
        placeholder={hint}
        value={typed ?? value}
        onInput={(it) => setTyped(it.currentTarget.value)}
        onChange={(it) => void finish(it.currentTarget.value)}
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
        <button onClick={() => session.restart(String(BigInt.asUintN(64, BigInt(seed || 0) + 1n)))}>Next seed</button>
        <Field label="Break on" hint="failed _" value={pattern} commit={breakOn} />
      </fieldset>
      <button onClick={saveTest}>Save as test</button>
    </footer>
  );
}
