// The words over the stage: names, moods, speech bubbles and subtitles.
import { render, type JSX } from "preact";
import type { Cue, Mood } from "../protocol";
import { capital, spaced } from "../words";
import type { World } from "../world";
import { iconOf } from "./icons";

const [BUBBLES, SUBTITLES] = [4, 2];
const [MARGIN, NAME_HEIGHT] = [8, 24];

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
}

function Icon({ mood }: { mood: Mood }): JSX.Element {
  const [colour, path] = iconOf(mood.icon);
  return (
    <svg viewBox="0 0 24 24" role="img" aria-label={mood.name}>
      <path d={path} fill={colour} />
    </svg>
  );
}

function Label({ name, sort, text, x, y, colour, mood, isChosen }: Tag): JSX.Element {
  return (
    <div
      class={`tag ${sort}${isChosen ? " chosen" : ""}`}
      data-name={name}
      style={{ left: `${x}px`, top: `${y}px`, borderColor: colour }}
    >
      {text}
      {mood && <Icon mood={mood} />}
      {mood && <i>{spaced(mood.name)}</i>}
    </div>
  );
}

const overlaps = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Each bubble goes above its speaker, inside the stage, and clear of those before it. */
function arrange(layer: HTMLElement, speakers: Tag[]): void {
  const bubbles = [...layer.querySelectorAll<HTMLElement>(".bubble")];
  const [sizes, width] = [bubbles.map((it) => [it.offsetWidth, it.offsetHeight] as const), layer.clientWidth];
  const placed: DOMRect[] = [];
  bubbles.forEach((bubble, index) => {
    const [[wide, high], { x, y }] = [sizes[index] ?? [0, 0], speakers[index] ?? { x: 0, y: 0 }];
    const left = Math.max(MARGIN, Math.min(width - wide - MARGIN, x - wide / 2));
    const rect = new DOMRect(left, y - NAME_HEIGHT - high - 10, wide, high + 4);
    for (const other of placed.sort((a, b) => b.top - a.top))
      if (overlaps(rect, other)) rect.y = other.top - rect.height;
    rect.y = Math.max(MARGIN, rect.y);
    placed.push(rect);
    Object.assign(bubble.style, { left: `${rect.x}px`, top: `${rect.y}px` });
    bubble.style.setProperty("--tail", `${Math.max(14, Math.min(wide - 14, x - left))}px`);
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
    spoken.flatMap((it) => tagOf(it) ?? []),
  );
}
