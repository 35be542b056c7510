// What the panels share.
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Request } from "../inspections";
import type { Session } from "../session";
import { reason } from "../words";
import type { World } from "../world";

export interface Question {
  who: string;
  t: number;
  act?: string;
}

export interface Desk {
  session: Session;
  world: World;
  /** The character who is inspected and followed. */
  chosen: string | null;
  choose: (who: string) => void;
  inspect: (who: string) => void;
  /** Opens the player's choices: all of them, or those about one thing. */
  offer: (title: string, about?: string) => void;
  explain: (question: Question) => void;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("a panel must be inside the app");
  return desk;
}

/** Sends a request again whenever it or `moment` changes, one at a time. The last answer stays until the next comes. */
export function useAnswer<T>(request: Request, moment: unknown): { answer?: T; flaw?: string } {
  const { link } = useDesk().session;
  const [state, setState] = useState<{ answer?: T; flaw?: string }>({});
  const queue = useRef(Promise.resolve());
  const text = JSON.stringify(request);
  useEffect(() => {
    let isWanted = true;
    const ask = (): Promise<void> =>
      link.request<T>(request).then(
        (answer) => setState({ answer }),
        (error) => setState({ flaw: reason(error) }),
      );
    queue.current = queue.current.then(() => (isWanted ? ask() : undefined));
    return () => void (isWanted = false);
  }, [text, moment]);
  return state;
}

export function useInspection<T>(what: string, more: object, moment: unknown): { value?: T; flaw?: string } {
  const { answer, flaw } = useAnswer<{ value: T }>({ type: "inspect", what, ...more }, moment);
  return { value: answer?.value, flaw };
}
