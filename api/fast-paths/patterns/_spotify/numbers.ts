import { normalize } from '../../normalize.ts';
import type { Language } from '../_phrases.ts';

type Words = [word: string, value: number][];

/** Words and their values: `first`, `first + step`, and so on. */
function counting(words: string, first: number, step: number): Words {
  return words.split(' ').map((word, index) => [word, first + index * step]);
}

function either(words: Words): string {
  return `(?:${words.map(([word]) => word).join('|')})`;
}

const EN = {
  ones: counting('one two three four five six seven eight nine', 1, 1),
  tens: counting('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  others: [
    ...counting('ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen', 10, 1),
    ...counting('zero hundred', 0, 100),
  ],
  levels: [...counting('max maximum full', 100, 0), ...counting('half', 50, 0)],
};

const DE = {
  ones: counting('ein zwei drei vier fünf sechs sieben acht neun', 1, 1),
  tens: [
    ...counting('zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig', 20, 10),
    ...counting('dreissig', 30, 0),
  ],
  others: [
    ...counting('zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn', 10, 1),
    ...counting('null eins', 0, 1),
    ...counting('hundert einhundert', 100, 0),
  ],
  levels: [
    ...counting('max maximum maximal maximale höchste voll volle', 100, 0),
    ...counting('hälfte', 50, 0),
  ],
};

const ZH = {
  ones: counting('一 二 三 四 五 六 七 八 九', 1, 1),
  tens: counting('十 二十 三十 四十 五十 六十 七十 八十 九十', 10, 10),
  others: [...counting('零', 0, 0), ...counting('百 一百', 100, 0)],
  levels: [...counting('最大 最高', 100, 0), ...counting('一半', 50, 0)],
};

const VALUES = new Map([EN, DE, ZH].flatMap((words) => Object.values(words).flat()));
const LONGEST_FIRST = new RegExp(either([...VALUES].sort(([a], [b]) => b.length - a.length)), 'g');

/** Only a level may be "half" or "maximum". "Minimum" is left out: it could be 0 or 1. */
function slotsOf({ ones, tens, others, levels }: typeof EN, compound: string): Record<string, string> {
  const step = `100|\\d{1,2}(?! ?\\d)|${compound}|${either([...others, ...tens, ...ones])}`;
  return { step, level: `${step}|${either(levels)}` };
}

/** The regex sources of the slots `step` and `level`: 0 to 100, in digits or in words. */
export const NUMBER_SLOTS: Record<Language, Record<string, string>> = {
  en: slotsOf(EN, `${either(EN.tens)}[ -]?${either(EN.ones)}|(?:a|one) hundred`),
  de: slotsOf(DE, `${either(DE.ones)}und${either(DE.tens)}`),
  zh: slotsOf(ZH, either(ZH.tens) + either(ZH.ones)),
};

/** The value of what one of those slots matched. */
export function readNumber(typed: string): number {
  const text = normalize(typed).replace(/^one (?=hundred)/, '');
  if (/^\d+$/.test(text)) return Number(text);
  return (text.match(LONGEST_FIRST) ?? []).reduce((sum, word) => sum + (VALUES.get(word) ?? 0), 0);
}
