// The words over the stage: names, moods, speech bubbles and subtitles.
import { render, type JSX } from "preact";
import type { Cue, Mood } from "../protocol";
import { capital, spaced } from "../words";
import type { World } from "../world";
import { iconOf } from "./icons";

const [BUBBLES, SUBTITLES] = [4, 2];
const MARGIN = 6;

/** Something to be named, at a point of the screen. */
export interface Tag {
  name: string;
  sort: "character" | "prop" | "place";
  text: string;
  x: number;
  y: number;
  colour?: string;
  mood?: Mood;
  isChosen?: boolean;
  isPointedAt?: boolean;
}

function Icon({ mood }: { mood: Mood }): JSX.Element {
  const [colour, path] = iconOf(mood.icon);
  return (
    <svg viewBox="0 0 24 24" role="img" aria-label={mood.name}>
      <path d={path} fill={colour} />
    </svg>
  );
}

function Label({ name, sort, text, colour, mood, isChosen, isPointedAt }: Tag): JSX.Element {
  return (
    <div class={`tag ${sort}${isChosen ? " chosen" : ""}`} data-name={name} style={{ borderColor: colour }}>
      {text}
      {mood && <Icon mood={mood} />}
      {mood && isPointedAt && <i>{spaced(mood.name)}</i>}
    </div>
  );
}

const overlaps = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Moves it up until it is clear of the others. */
function lift(rect: DOMRect, others: DOMRect[]): void {
  for (const other of others.toSorted((a, b) => b.top - a.top))
    if (overlaps(rect, other)) rect.y = other.top - rect.height;
}

/** Names go above their owners and bubbles above the names. What is no character's gives way. */
function arrange(layer: HTMLElement, tags: Tag[], speakers: Tag[]): void {
  const [owners, width] = [[...tags, ...speakers], layer.clientWidth];
  const boxes = [...layer.querySelectorAll<HTMLElement>(".tag, .bubble")].map((it) => ({
    it,
    wide: it.offsetWidth,
    high: it.offsetHeight,
  }));
  const placed: DOMRect[] = [];
  boxes.forEach(({ it, wide, high }, index) => {
    const [{ x, y, sort }, isBubble] = [owners[index] ?? { x: 0, y: 0 }, index >= tags.length];
    const rect = new DOMRect(
      Math.max(MARGIN, Math.min(width - wide - MARGIN, x - wide / 2)),
      y - high,
      wide,
      high + (isBubble ? 10 : 1),
    );
    const isLeftOut = sort !== "character" && placed.some((other) => overlaps(rect, other));
    if (sort === "character") lift(rect, placed);
    if (sort === "character" || !isLeftOut) placed.push(rect);
    Object.assign(it.style, {
      left: `${rect.x}px`,
      top: `${Math.max(MARGIN, rect.y)}px`,
      visibility: isLeftOut ? "hidden" : "",
    });
    it.style.setProperty("--tail", `${Math.max(14, Math.min(wide - 14, x - rect.x))}px`);
  });
}

/** `lines` has those that matter most first. What gets no bubble gets a subtitle. */
export function drawOverlay(layer: HTMLElement, world: World, tags: Tag[], lines: Cue[]): void {
  const tagOf = (line: Cue): Tag | undefined => tags.find((it) => !line.narration && it.name === line.who && it.y > 90);
  const spoken = lines.filter(tagOf).slice(0, BUBBLES);
  const titled = lines.filter((it) => !spoken.includes(it)).slice(0, SUBTITLES);
  render(
    <>
      {tags.map((it) => (
        <Label key={it.name} {...it} />
      ))}
      {spoken.map((it) => (
        <div key={it.cue} class="bubble" dir="auto">
          {it.text}
        </div>
      ))}
      <div class="subtitles">
        {titled.map(({ cue, who, text, narration }) => (
          <p key={cue} dir="auto">
            {narration ? <i>{text}</i> : [<b>{capital(world.label(who ?? ""))}: </b>, text]}
          </p>
        ))}
      </div>
    </>,
    layer,
  );
  arrange(
    layer,
    tags,
    spoken.flatMap((it) => tagOf(it) ?? []),
  );
}
