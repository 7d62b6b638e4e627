import { expect, test } from 'vitest';
import { assistant, eventsOf, user } from '#tests/support/events.ts';
import { openTestStores } from '#tests/support/stores.ts';

async function storeWith(conversations: Record<string, Record<string, unknown>[]>) {
  const { threads } = await openTestStores();
  await threads.recordEvents({
    events: Object.entries(conversations).flatMap(([id, events]) => eventsOf(id, ...events)),
  });
  async function find(q: string) {
    while ((await threads.indexText()) > 0);
    return (await threads.listThreads({ q }, { limit: 50 })).threads.map(({ id }) => id).sort();
  }
  return { threads, find };
}

test('q matches the beginnings of words, in any case, accent and script, and ignores punctuation', async () => {
  const { find } = await storeWith({
    't:en': [user('Fix cart.total() rounding'), assistant('See src/tax_rates.ts')],
    't:de': [user('Die Größe der Bücher')],
    't:zh': [user('你好'), assistant('数据库部署完成了')],
  });
  const cases = {
    'ROUND cart': ['t:en'],
    '"cart-total*" (': ['t:en'],
    tax_rates: ['t:en'],
    ounding: [],
    'cart OR bucher': [],
    'grosse buch': ['t:de'],
    部署: ['t:zh'],
    库: ['t:zh'],
    数据库: ['t:zh'],
    署部: [],
    "'%": [],
  };
  for (const [q, ids] of Object.entries(cases)) expect(await find(q), q).toEqual(ids);
});

test('a hit opens at its match, and matching titles come first', async () => {
  const { threads, find } = await storeWith({
    't:a': [user('Kumquat prices')],
    't:b': [user('Other'), assistant(`${'filler '.repeat(100)}the kumquat is ripe`), assistant('Done')],
  });
  await find('kumquat');
  expect(await threads.searchThreads('kumq', {}, 10)).toMatchObject([
    { thread: { id: 't:a' } },
    { thread: { id: 't:b' }, seq: 2, snippet: expect.stringMatching(/^….*the kumquat is ripe$/) },
  ]);
  expect(await threads.searchThreads('kumq', { source: 'cc' }, 10)).toEqual([]);
});

test('the index follows a rename and a long thread', async () => {
  const { threads, find } = await storeWith({ 't:1': [{ type: 'meta', title: 'Apricot' }] });
  expect(await find('apricot')).toEqual(['t:1']);
  const replies = Array.from({ length: 1500 }, (_, index) => assistant(`reply n${index}x`));
  await threads.recordEvents({ events: eventsOf('t:1', { type: 'meta', title: 'Banana' }, ...replies) });

  expect([await find('apricot'), await find('banana'), await find('n1499x')]).toEqual([[], ['t:1'], ['t:1']]);
});

test('a word in more threads than one statement takes still lists them all', async () => {
  const { threads, find } = await storeWith(
    Object.fromEntries(Array.from({ length: 1200 }, (_, index) => [`t:${index}`, [user('Common')]])),
  );
  expect(await find('common')).toHaveLength(50);
  expect(await threads.listThreads({ q: 'common' }, { limit: 1 })).toMatchObject({ total: 1200 });
});
