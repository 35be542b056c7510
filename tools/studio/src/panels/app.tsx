// The page as a whole.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../session";
import type { View } from "../stage/stage";
import { capital } from "../words";
import type { World } from "../world";
import { Choices } from "./choices";
import { Director } from "./director";
import { DeskContext, type Desk } from "./hooks";
import { SaveTest } from "./export_test";
import { Mind } from "./mind";
import { Rulings } from "./rulings";
import { Script } from "./script";
import { Things } from "./things";
import { Timebar } from "./timebar";
import { Viewport } from "./viewport";
import { Why } from "./why";

const PANELS = { Script, Mind, Director, Rulings, Set: Things };
type Tab = keyof typeof PANELS;
const TABS = Object.keys(PANELS) as Tab[];

function Tabs({ tab, setTab }: { tab: Tab; setTab: (tab: Tab) => void }): JSX.Element {
  const Panel = PANELS[tab];
  const walk = ({ key }: KeyboardEvent): void => {
    const next = TABS.at((TABS.indexOf(tab) + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0)) % TABS.length) ?? tab;
    setTab(next);
    document.getElementById(next)?.focus();
  };
  return (
    <aside>
      <div role="tablist" onKeyDown={(it) => it.key.startsWith("Arrow") && walk(it)}>
        {TABS.map((it) => (
          <button
            key={it}
            id={it}
            role="tab"
            aria-selected={it === tab}
            tabIndex={it === tab ? 0 : -1}
            onClick={() => setTab(it)}
          >
            {it}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={tab}>
        <Panel />
      </div>
    </aside>
  );
}

/** What the studio was started with, which makes this another story than the seed's own. */
function Premise({ session }: { session: Session }): JSX.Element | null {
  const { moves = 0, jitter = 0, fail_cues: failed = 0 } = session.progress ?? {};
  const parts = [
    moves > 0 && `${moves} written ${moves === 1 ? "move" : "moves"}`,
    jitter > 0 && `${jitter}% jitter`,
    failed > 0 && `${failed}% of cues failed`,
  ];
  return parts.some(Boolean) ? <span class="watching">With {parts.filter(Boolean).join(" and ")}</span> : null;
}

/** Keys that work wherever nothing is being typed. */
function useShortcuts(shortcuts: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const takers = `dialog *, select, input:not([type=range])${event.key === " " ? ", button, summary" : ""}`;
      const shortcut = shortcuts[event.key];
      if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches(takers))
        return;
      event.preventDefault();
      shortcut();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function Studio({ session, world }: { session: Session; world: World }): JSX.Element {
  const [tab, setTab] = useState<Tab>("Script");
  const [view, setView] = useState<View>("action");
  const [wanted, choose] = useState<string>();
  const [dialog, open] = useState<JSX.Element | null>(null);
  const { title, player } = world.welcome;
  const chosen =
    [wanted, player?.who, world.leads()[0]?.name].find((it) => world.things.get(it ?? "")?.is === "character") ?? null;
  const close = (): void => open(null);
  const desk: Desk = {
    session,
    world,
    chosen,
    choose,
    inspect: (who) => (choose(who), setTab("Mind")),
    offer: (title, about) => open(<Choices title={title} about={about} close={close} />),
    explain: (question) => open(<Why question={question} close={close} />),
  };
  const [name, act] = [capital(world.label(chosen ?? "")), () => desk.offer("What will you do?")];
  const views: [View, string][] = [
    ["action", "Action"],
    ["set", "Whole set"],
    ["free", "Free"],
  ];
  if (chosen) views.splice(1, 0, ["follow", `Follow ${name}`], ["eyes", `${name}'s view`]);
  useEffect(() => void (document.title = `${title} · Greenroom`), [title]);
  useShortcuts({
    ...Object.fromEntries(
      TABS.map((it, index) => [index + 1, () => (setTab(it), document.getElementById(it)?.focus())]),
    ),
    ...(session.canSteer && {
      " ": () => session.play(!session.isPlaying || session.isOver),
      ",": () => session.step(-1),
      ".": () => session.step(1),
    }),
    c: () => setView(views[(views.findIndex(([it]) => it === view) + 1) % views.length]?.[0] ?? view),
    ...(player && { a: act }),
  });
  return (
    <DeskContext.Provider value={desk}>
      <header class="masthead">
        <h1>
          <span>Greenroom</span> {title}
        </h1>
        <Premise session={session} />
        {session.isWatching && <span class="watching">Watching another performer</span>}
        {session.isWatching && <button onClick={() => session.link.connect(true)}>Take over</button>}
        {player && !session.isWatching && (
          <button class="main" onClick={act}>
            {player.body ? `Act as ${world.label(player.who)}` : "Meddle"}
          </button>
        )}
        <div role="group" aria-label="Camera">
          {views.map(([it, label]) => (
            <button key={it} aria-pressed={it === view} onClick={() => setView(it)}>
              {label}
            </button>
          ))}
        </div>
        <a href="/licences.txt" target="_blank">
          Licences
        </a>
      </header>
      <Viewport view={view} setView={setView} />
      <Tabs tab={tab} setTab={setTab} />
      <Timebar saveTest={() => open(<SaveTest close={close} />)} />
      {dialog}
    </DeskContext.Provider>
  );
}

export function App({ session }: { session: Session }): JSX.Element {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => session.listen(() => setChanges((it) => it + 1)), []);
  return session.world?.isDesigned ? (
    <Studio session={session} world={session.world} />
  ) : (
    <p class="waiting">{session.link.trouble}</p>
  );
}
