import { expect, test } from 'vitest';
import { closest } from './closest.ts';

test.each([
  ['deep fokus', ['Deep Focus 🎧', 'Dinner'], 'Deep Focus 🎧'],
  ['cafe', ['Café', 'Cafe Noir'], 'Café'],
  ['workout 2', ['Workout 1', 'Workout 2'], 'Workout 2'],
  ['跑步', ['跑步音乐', '晚安'], '跑步音乐'],
  ['workout', ['Workout 1', 'Workout 2'], undefined],
  ['chill', ['Chill', 'chill!'], undefined],
  ['mix 2023', ['Mix 2024'], undefined],
  ['jazz', ['Rock'], undefined],
  ['🎧', ['🎸'], undefined],
])('%s among %j is %s', (asked, names, meant) => {
  expect(
    closest(
      asked,
      names.map((name) => ({ name })),
    )?.name,
  ).toBe(meant);
});
