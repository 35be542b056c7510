// The set and the cast, as the server last told of them.
import type { Casting, Design, Message, Model } from "./inspections";
import type { Cue, Mood, Place, Thing, Welcome } from "./protocol";

const STRANGER: Casting = { kinds: [], crowd: false, pronoun: "they", model: null };
const UNDESIGNED: Design = { models: [], things: {} };

export class World {
  t: number;
  design = UNDESIGNED;
  /** This goes up with every change. */
  version = 0;
  readonly places: Map<string, Place>;
  readonly things = new Map<string, Thing>();
  /** Those that are still playing. */
  readonly cues = new Map<number, Cue>();
  private moods = new Map<string, Map<string, Mood & { t: number }>>();

  constructor(readonly welcome: Welcome) {
    this.t = welcome.t;
    this.places = new Map(welcome.places.map((it) => [it.name, it]));
    welcome.things.forEach((it) => this.add(it));
  }

  get isDesigned(): boolean {
    return this.design !== UNDESIGNED;
  }

  private add(thing: Thing): void {
    this.things.set(thing.name, thing);
    this.moods.set(thing.name, new Map(thing.moods?.map((it) => [it.name, { ...it, t: this.t }])));
  }

  take(message: Message): void {
    if (message.type === "thing") {
      this.add(message);
    } else if (message.type === "pose") {
      const { place, at, facing, moving, closed } = message;
      Object.assign(this.things.get(message.who) ?? {}, { place, at, facing, moving, closed });
    } else if (message.type === "relabelled") {
      Object.assign(this.things.get(message.who) ?? {}, { label: message.label });
    } else if (message.type === "cue") {
      this.cue(message);
    } else if (message.type === "cancel") {
      this.cues.delete(message.cue);
    } else if (message.type === "ticked") {
      this.t = message.t;
      for (const [id, cue] of this.cues) if (cue.t + (cue.seconds ?? Infinity) < this.t) this.cues.delete(id);
    } else {
      return;
    }
    this.version++;
  }

  private cue(cue: Cue): void {
    const thing = this.things.get(cue.who ?? "");
    if (cue.do === "attach") {
      if (thing) thing.holder = cue.to;
    } else if (cue.do === "mood") {
      this.moods.get(cue.who ?? "")?.set(cue.name ?? "", cue as Cue & Mood);
    } else if (cue.do !== "walk" && cue.do !== "face") {
      // A cut that takes no time would be gone before it was seen.
      this.cues.set(cue.cue, cue.do === "camera" ? { ...cue, seconds: Math.max(cue.seconds ?? 0, 3) } : cue);
    }
  }

  playing(sort: string): Cue[] {
    return [...this.cues.values()].filter((it) => it.do === sort);
  }

  /** The mood that is furthest from its rest, if that is far enough to show. */
  moodOf(who: string): Mood | undefined {
    let [strongest, most]: [Mood | undefined, number] = [undefined, 0.3];
    for (const mood of this.moods.get(who)?.values() ?? []) {
      const left = mood.seconds === null ? 1 : Math.max(0, 1 - (this.t - mood.t) / (mood.seconds || 1));
      const strength = Math.abs(mood.level - mood.rest) * left;
      if (strength > most) [strongest, most] = [mood, strength];
    }
    return strongest;
  }

  casting(name: string): Casting {
    return (Object.hasOwn(this.design.things, name) ? this.design.things[name] : undefined) ?? STRANGER;
  }

  modelOf(name: string): Model | undefined {
    return this.design.models[this.casting(name).model ?? -1];
  }

  label(name: string): string {
    return (this.things.get(name) ?? this.places.get(name))?.label ?? name;
  }

  /** The prop that someone has climbed into. */
  hideoutOf(thing: Thing): string | undefined {
    return this.places.get(thing.place ?? "")?.inside ?? undefined;
  }

  leads(): Thing[] {
    return [...this.things.values()].filter((it) => it.is === "character" && !this.casting(it.name).crowd);
  }
}
