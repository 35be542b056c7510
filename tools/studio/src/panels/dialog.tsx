// A modal box. Escape or a click outside closes it, and the focus goes back to where it was.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDesk } from "./hooks";

interface Props {
  title: string;
  sort: string;
  close: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, sort, close, children }: Props): JSX.Element {
  const [{ session }, box] = [useDesk(), useRef<HTMLDialogElement>(null)];
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog?.showModal();
    dialog?.querySelector("input")?.focus();
    session.dialogs++;
    return () => {
      session.dialogs--;
      dialog?.close();
    };
  }, []);
  return (
    <dialog
      ref={box}
      class={sort}
      aria-label={title}
      onCancel={close}
      onClick={(it) => it.target === box.current && close()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <button aria-label="Close" onClick={close}>
            ×
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}
