// Why a character did something.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capital, stamp } from "../words";
import { Dialog } from "./dialog";
import { useDesk, useInspection, type Question } from "./hooks";

export function Why({ question, close }: { question: Question; close: () => void }): JSX.Element {
  const { world } = useDesk();
  const [not, setNot] = useState<string>();
  const { value, flaw } = useInspection<string>("why", { ...question, not }, null);
  return (
    <Dialog title={`Why? ${capital(world.label(question.who))} at ${stamp(question.t)}`} sort="sheet" close={close}>
      <pre tabIndex={0}>{flaw ?? value ?? "Playing it again…"}</pre>
      <label class="field">
        And why not
        <input
          placeholder="an act, as in take(_, _), then Enter"
          onChange={(it) => setNot(it.currentTarget.value.trim() || undefined)}
        />
      </label>
    </Dialog>
  );
}
