import { chinese } from './chinese.ts';
import { english } from './english.ts';
import { german } from './german.ts';
import type { Phrasebook } from './phrasebook.ts';

export type Language = 'en' | 'zh' | 'de';

const HAN = /[\u4e00-\u9fff]/;
const GERMAN = /[äöüß]|\b(der|das|den|und|ich|nicht|ist|bitte|eine?n?|mit|auf|noch|mach\w?|\w{3,}iere)\b/i;

export function languageOf(text: string): Language {
  const start = text.slice(0, 300);
  if (HAN.test(start)) return 'zh';
  return GERMAN.test(start) && !/\b(the|and|to|with)\b/i.test(start) ? 'de' : 'en';
}

/** Every language is tried, since a short reply gives too little to tell them apart and many mix two. */
const BOOKS = [english, german, chinese];

/** One pass over a sentence for each kind, instead of one for each phrase. Flags on a phrase are not kept. */
const JOINED: Partial<Record<keyof Phrasebook, RegExp>> = {};

export function says(kind: keyof Phrasebook, words: string): boolean {
  JOINED[kind] ??= new RegExp(BOOKS.flatMap((book) => book[kind].map(({ source }) => source)).join('|'));
  return JOINED[kind].test(words);
}

const HARMLESS = BOOKS.flatMap((book) => book.harmless).map((pattern) => new RegExp(pattern, 'g'));

export function withoutHarmless(words: string): string {
  return HARMLESS.reduce((rest, pattern) => rest.replace(pattern, ' '), words);
}
