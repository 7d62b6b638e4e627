import { expect, test } from 'vitest';
import { splitWords } from './terms.ts';

test.each([
  ['Fix the LOGIN-bug, v2!', ['fix', 'the', 'login', 'bug', 'v2']],
  ['Straße Café Ｍüller', ['strasse', 'cafe', 'muller']],
  ['Cafe\u0301 zero\u200bwidth', ['cafe', 'zerowidth']],
  ['用Redis缓存，好', ['用', 'redis', '缓', '缓存', '存', '好']],
  ['𠮷野', ['𠮷', '𠮷野', '野']],
  ['Привет हिन्दी', ['привет', 'हिन्दी']],
  ['👍🏽 ❤️ …', []],
])('%s', (text, words) => {
  expect(splitWords(text)).toEqual(words);
});
