export type Language = 'en' | 'de' | 'zh';

interface Manner {
  /** What follows each word. German compounds and Chinese need no space. */
  gap: string;
  /** Fillers that may open and close any command. */
  opening: string;
  closing: string;
}

interface PhraseOptions {
  /** The regex source of each slot. */
  slots?: Record<string, string>;
  /** In place of the usual closing fillers, which could be the end of a name. */
  closing?: string;
}

const MANNERS: Record<Language, Manner> = {
  en: {
    gap: '(?:,? |$)',
    opening: `hey | hi | ok | okay | now | just | please | pls | kindly | wingman | hermes | let's | lets | go ahead and
      | (can | could | would | will) (you | u) | (can | could | may | might | shall) we | may i suggest we
      | (i want | i need | i'd like | i would like) (you to | for you to | to) | i wanna | let me`,
    closing: 'please | pls | now | right now | for me | thanks | thank you | if you (would | can | could)',
  },
  de: {
    gap: ',? ?',
    opening: 'hey | ok | okay | bitte | jetzt | mal | wingman | hermes | (kannst | könntest | würdest) du',
    closing: 'bitte | danke | jetzt',
  },
  zh: {
    gap: ',? ?',
    opening: '请 | 麻烦 | 你 | 帮我 | 帮忙 | 给我 | 先 | 能不能 | 可以 | 我想 | 我要 | wingman | hermes',
    closing: '一下 | 下 | 吧 | 啊 | 呀 | 呢 | 好吗 | 好不好 | 谢谢',
  },
};

// Repeats are bounded, so that no sentence can backtrack badly.
const SYNTAX: Record<string, string> = {
  '(': '(?:',
  ')': ')',
  '[': '(?:',
  ']': ')?',
  '|': '|',
  '*': '{0,4}',
};

/**
 * One regex for some sentences, with the language's fillers around them. In a sentence, `(a | b)` is a choice,
 * `[a]` is optional, `(a)*` repeats, `spiele?` has an optional last letter, and `{name}` is one of `slots`.
 */
export function phrases(language: Language, sentences: string[], options: PhraseOptions = {}): RegExp {
  const { gap, opening } = MANNERS[language];
  const { slots = {}, closing = MANNERS[language].closing } = options;
  const template = `(${opening})* (${sentences.join(' | ')}) (${closing})*`;
  let places = 0;
  const source = template.replace(
    /\s*(?:\{(\w+)\}|([()[\]|*])|([^\s()[\]|*{]+))\s*/g,
    (_, slot, mark, word) => {
      if (mark) return SYNTAX[mark] ?? '';
      if (word) return word + gap;
      // A number may touch its percent sign.
      return `(?<${slot}$${++places}>${slots[slot]})(?:${gap}|(?=%))`;
    },
  );
  return new RegExp(source);
}

/**
 * For a request in English that people word too freely to list: any sentence made only of `vocabulary` in which each of
 * `cues` is found. One word from outside it, such as "not" or "button", and the message is something else.
 * `put_on` is two words that count only together.
 */
export function madeOf(vocabulary: string, cues: string[]): RegExp {
  const words = [...new Set(vocabulary.trim().split(/\s+/))].join('|').replaceAll('_', ' ');
  const found = cues.map((cue) => `(?=.{0,120}?\\b(?:${cue})\\b)`).join('');
  return new RegExp(`(?=(?:(?:${words})${MANNERS.en.gap}){2,20}$)${found}.{1,200}`);
}

export function anyOf(...regexes: RegExp[]): RegExp {
  return new RegExp(regexes.map(({ source }) => source).join('|'));
}
