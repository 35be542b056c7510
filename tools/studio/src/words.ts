// Small things done to text.

export const capital = (text: string): string => text.replace(/^\p{Ll}/u, (it) => it.toUpperCase());

export const spaced = (name: string): string => name.replaceAll("_", " ");

export function stamp(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const figure = (value: number): string => String(Math.round(value * 100) / 100);

export const reason = (error: unknown): string => capital(error instanceof Error ? error.message : String(error));

/** The same for the same text, from 0 up to 1. */
export function luck(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export const pick = <T>(from: readonly [T, ...T[]], text: string): T =>
  from[Math.floor(luck(text) * from.length)] ?? from[0];

/** Looks things up by the English words in their names. Each key of the table is a list of words. */
export class Glossary<T> {
  private entries: Map<string, T>;

  constructor(table: Record<string, T>) {
    this.entries = new Map(Object.entries(table).flatMap(([words, it]) => words.split(" ").map((word) => [word, it])));
  }

  get(word: string): T | undefined {
    return this.entries.get(word) ?? this.entries.get(word.replace(/s$/, ""));
  }

  /** The first phrase with a known word decides. Its last is its noun, unless an "of" follows, as in "tin of toffee". */
  find(...phrases: string[]): T | undefined {
    const words = (part: string): string[] => part.split(/[^\p{L}]+/u).reverse();
    const all = phrases.flatMap((it) => spaced(it).toLowerCase().split(" of ").flatMap(words));
    return all.map((it) => this.get(it)).find((it) => it !== undefined);
  }
}
