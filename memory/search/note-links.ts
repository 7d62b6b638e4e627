import { parse } from 'yaml';
import type { Match, MemoryRecord } from '#domain/memory-record.ts';
import { comparable } from '../drafts.ts';

export interface NoteMatch extends Match {
  hops: number;
}

const MAX_HOPS = 2;
const SCORE_KEPT_PER_HOP = 0.7;
const FRONT_MATTER_LENGTH = 10_000;
export const FRONT_MATTER = /^---[ \t]*\r?\n([^]*?)\r?\n---[ \t]*(?:\r?\n|$)/;
/** `[[Title]]`, `[[Title#Heading]]` or `[[Title|shown text]]`; in a table the bar is escaped. */
const LINK = /\[\[([^[\]\n|]{1,400}?)\\?(?:\|[^[\]\n]{0,400})?\]\]/g;

const nameOf = (title: string): string => comparable(title.replace(/\.(md|markdown)$/i, ''));
const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

function frontMatterOf(text: string): Record<string, unknown> {
  try {
    return Object(
      parse(FRONT_MATTER.exec(text.slice(0, FRONT_MATTER_LENGTH))?.[1] ?? '', { logLevel: 'error' }),
    );
  } catch {
    // A note may begin with a rule, or with YAML that is broken; it is searched all the same.
    return {};
  }
}

/** What else a link may call a note: its file's name, its first heading, and its front matter's title and aliases. */
function otherNames({ title, text }: MemoryRecord): string[] {
  const { title: stated, aliases } = frontMatterOf(text);
  const names = [lastPart(title ?? ''), stated, aliases, /^# (.+)/m.exec(text)?.[1]].flat();
  return names.filter((name) => typeof name === 'string').map(nameOf);
}

/** The `[[links]]` between a scope's notes. A link may come before the note that it names. */
export class NoteLinks {
  readonly #notes = new Map<number, { title: string; otherNames: string[]; links: string[] }>();
  #byName: Map<string, number> | null = null;

  add(note: MemoryRecord): void {
    const links = Array.from(note.text.matchAll(LINK), ([, target = '']) => target);
    // Copied, since a piece of a string would keep the whole note alive.
    const entry = structuredClone({ title: nameOf(note.title ?? ''), otherNames: otherNames(note), links });
    this.#notes.set(note.seq, entry);
    this.#byName = null;
  }

  remove(seq: number): void {
    if (this.#notes.delete(seq)) this.#byName = null;
  }

  /** The matches and the notes that they lead to, best first. */
  follow(matches: Match[]): NoteMatch[] {
    const found = new Map(matches.map((match) => [match.seq, { ...match, hops: 0 }]));
    let reached = matches;
    for (let hops = 1; hops <= MAX_HOPS; hops++) {
      const next = new Map<number, Match>();
      for (const from of reached) {
        const score = from.score * SCORE_KEPT_PER_HOP;
        for (const seq of this.#linkedFrom(from.seq)) {
          const known = found.get(seq);
          if (known && known.score >= score) continue;
          found.set(seq, { seq, score, hops: known?.hops ?? hops });
          next.set(seq, { seq, score });
        }
      }
      reached = [...next.values()];
    }
    return [...found.values()].sort((one, other) => other.score - one.score);
  }

  #linkedFrom(seq: number): number[] {
    const byName = (this.#byName ??= new Map([
      ...[...this.#notes].flatMap(([each, note]) => note.otherNames.map((name) => [name, each] as const)),
      ...[...this.#notes].map(([each, note]) => [note.title, each] as const),
    ]));
    return (this.#notes.get(seq)?.links ?? []).flatMap((target) => {
      const name = nameOf(target.replace(/#.*/, ''));
      return byName.get(nameOf(target)) ?? byName.get(name) ?? byName.get(lastPart(name)) ?? [];
    });
  }
}
