// The story so far. A name or a phrase in a line leads to the choices about it, and an act to its reasons.
import { Component, type ComponentChildren, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Entry } from "../inspections";
import { coatOf } from "../stage/costumes";
import { capital, spaced, stamp } from "../words";
import { useDesk, type Desk } from "./hooks";

const PAGE = 150;

/** A sign and some words for each kind of entry that is no line. */
function gloss({ world }: Desk, it: Entry): [string, string] | undefined {
  const [who, name] = [capital(world.label(it.who ?? "")), (own = "") => world.label(own)];
  const glosses: Record<string, [string, string]> = {
    started: ["▸", `${it.act}`],
    failed: ["✕", `${it.act} fails: ${it.why}`],
    cancelled: ["↩", `${it.act} is broken off`],
    answered: ["☞", `${it.act}`],
    looking: ["?", `${who} looks for ${name(it.for)}`],
    stuck: ["⊘", `${who} is stuck in ${it.plan}`],
    mistook: ["≠", `${who} takes ${name(it.thing)} for ${name(it.for)}`],
    achieved: ["★", `${who} achieves ${it.goal}`],
    goal: ["★", `Goal reached: ${it.goal}`],
    missed: ["☆", `Goal missed: ${it.goal}`],
    pattern: ["◆", `Recognised: ${it.act}`],
    break: ["■", "The pattern to break on"],
    cut: ["✂", `Cut to ${spaced(it.scene ?? "")}`],
    end: ["■", "The end"],
  };
  return glosses[it.type];
}

function linked({ offer, world }: Desk, { text = "", mentions = [] }: Entry): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let rest = text;
  const found = mentions
    .filter((it) => it.text && world.welcome.player)
    .map((it) => ({ ...it, at: text.indexOf(it.text) }));
  for (const { text: phrase, about } of found.sort((a, b) => a.at - b.at || b.text.length - a.text.length)) {
    const at = rest.indexOf(phrase);
    if (at < 0) continue;
    const follow = (event: Event): void => (event.preventDefault(), offer(phrase, about));
    parts.push(
      rest.slice(0, at),
      <a href="#" onClick={follow}>
        {phrase}
      </a>,
    );
    rest = rest.slice(at + phrase.length);
  }
  return [...parts, rest];
}

/** An entry never changes, so its row is made once. */
class Row extends Component<{ entry: Entry; desk: Desk }> {
  override shouldComponentUpdate({ entry, desk }: { entry: Entry; desk: Desk }): boolean {
    return entry !== this.props.entry || desk.world.design !== this.props.desk.world.design;
  }

  render(): JSX.Element {
    const { entry, desk } = this.props;
    const { t, who, act, performer = who } = entry;
    const [sign, words] = gloss(desk, entry) ?? [];
    const why = (): unknown => performer && desk.explain({ who: performer, t, act });
    const isSpoken = entry.type === "line" && who;
    return (
      <li class={entry.type}>
        <button class="time" aria-label={`Go to ${stamp(t)}`} onClick={() => desk.session.goTo(entry)}>
          {stamp(t)}
        </button>
        {sign ? (
          <button class="act" disabled={!performer} title={performer && "Why?"} onClick={why}>
            <span aria-hidden="true">{sign}</span> {words}
          </button>
        ) : (
          <p dir="auto" class={isSpoken ? "" : "narration"}>
            {isSpoken && (
              <button class="speaker" title="Why?" style={{ borderColor: coatOf(desk.world, who) }} onClick={why}>
                {desk.world.label(who)}
              </button>
            )}
            {linked(desk, entry)}
          </p>
        )}
      </li>
    );
  }
}

export function Script(): JSX.Element {
  const desk = useDesk();
  const { script, told, progress } = desk.session;
  const [listed, setListed] = useState(PAGE);
  const [list, isAtEnd] = [useRef<HTMLDivElement>(null), useRef(true)];
  useLayoutEffect(() => {
    if (isAtEnd.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [told, progress?.script.draft]);
  const rows: JSX.Element[] = [];
  let at = told;
  while (at > 0 && rows.length < listed) {
    const entry = script[--at];
    if (entry && (entry.text || gloss(desk, entry))) rows.unshift(<Row key={at} entry={entry} desk={desk} />);
  }
  const track = ({ currentTarget: it }: { currentTarget: HTMLElement }): void => {
    isAtEnd.current = it.scrollHeight - it.scrollTop - it.clientHeight < 40;
  };
  return (
    <div class="scroll" ref={list} onScroll={track}>
      {at > 0 && <button onClick={() => setListed(listed * 2)}>Show earlier</button>}
      <ol class="script">{rows}</ol>
      {!rows.length && <p class="quiet">Nothing has happened yet.</p>}
    </div>
  );
}
