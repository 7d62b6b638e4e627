import { expect, test } from 'vitest';
import { patternOf } from './query-pattern.ts';

test.each([
  ['cart', 'Cart, carts and descartes', ['Cart', 'cart']],
  ['k8s部署', '把 k8s 重新部署', ['k8s', '部署']],
  ['total.ts (.*', 'cart/total.ts', ['total', 'ts']],
  ['?!', 'anything?!', []],
])('%j marks its words in %j', (query, text, found) => {
  expect(text.match(patternOf(query)) ?? []).toEqual(found);
});
