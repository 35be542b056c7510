// Saves what has just happened as a test.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExportedTest } from "../inspections";
import { stamp } from "../words";
import { Dialog } from "./dialog";
import { useDesk, useInspection } from "./hooks";

export function SaveTest({ close }: { close: () => void }): JSX.Element {
  const { session, world } = useDesk();
  const [name, setName] = useState(`seed ${session.progress?.seed} up to ${stamp(world.t)}`);
  const [refusal, setRefusal] = useState<string | null>(null);
  const { value, flaw } = useInspection<ExportedTest>("test", { name }, null);
  const problem = refusal ?? flaw ?? (value?.flaw && `It would not pass: ${value.flaw}`);
  const save = async (): Promise<void> => {
    const failure = await session.amend("test", { name });
    setRefusal(failure);
    if (!failure) close();
  };
  const copy = (): void => {
    const text = document.querySelector("dialog pre");
    if (text) getSelection()?.selectAllChildren(text);
    // A page that is not on loopback has no clipboard, and the text is left selected.
    void navigator.clipboard?.writeText(value?.xml ?? "").catch(() => {});
  };
  return (
    <Dialog title="Save as a test" sort="sheet" close={close}>
      <label class="field">
        Name
        <input value={name} onInput={(it) => (setName(it.currentTarget.value), setRefusal(null))} />
      </label>
      <pre tabIndex={0}>{value?.xml}</pre>
      {problem && <p role="alert">⚠ {problem}</p>}
      <footer>
        <button onClick={copy}>Copy</button>
        {value?.file && session.canSteer && (
          <button class="main" disabled={value.flaw !== null} onClick={() => void save()}>
            Add to {value.file.split(/[/\\]/).at(-1)}
          </button>
        )}
      </footer>
    </Dialog>
  );
}
