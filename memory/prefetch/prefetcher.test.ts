import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, SECOND } from '#domain/time.ts';
import { completed, eventsOf, user } from '#tests/support/events.ts';
import { openTestMemory } from '#tests/support/memory.ts';
import { isSmallTalk } from './small-talk.ts';

const linesOf = ({ context }: { context: string }) => context.split('\n').slice(1);

test.each([
  'ok',
  'Thanks!!!',
  'thank you so much 🙏',
  '好的。',
  '嗯嗯，谢谢你啦～',
  '👍🏽',
  'Danke schön!',
  'okkk...',
  'asdf',
  '?!',
  '',
])('%j is small talk', (message) => expect(isSmallTalk(message)).toBe(true));

test.each(['我住哪', '猫', 'why?', 'a.ts', '$HOME', 'thanks, and my address?', '好的，那怎么修', 'nothing'])(
  '%j is not',
  (message) => expect(isSmallTalk(message)).toBe(false),
);

test('a turn gets three of each, and nothing twice until the context is reset', async () => {
  const { service, stores, remember, prefetch } = await openTestMemory();
  for (const kind of ['green', 'black', 'white', 'mint']) {
    await remember(`I keep ${kind} tea`);
    await service.writeNote('me', { title: kind, text: 'A kind of tea' });
  }
  const [first, second] = await Promise.all([prefetch('which tea?'), prefetch('which tea?')]);
  expect([linesOf(first).length, linesOf(second).length]).toEqual([6, 2]);
  expect((await prefetch('which tea?')).context).toBe('');
  expect(await prefetch('which tea?', 't:2')).toEqual(first);

  await stores.threads.recordEvents({ events: eventsOf('t:1', { type: 'context_reset' }) });
  expect(await prefetch('which tea?')).toEqual(first);
});

test('what was just said in the thread does not crowd out older memories', async () => {
  const { remember, prefetch } = await openTestMemory();
  await remember(
    'I am allergic to mint tea',
    ...['Tea?', 'Tea, tea', 'More tea'].map((text) => ({ text, threadId: 't:1' })),
  );
  expect((await prefetch('which tea?')).context).toContain('allergic');
});

test('long texts are not injected for a word or a number that they share by chance', async () => {
  const { remember, prefetch } = await openTestMemory();
  const essay = (topic: number) => Array.from({ length: 400 }, (_, word) => `w${topic}x${word}`).join(' ');
  await remember(
    ...Array.from({ length: 25 }, (_, topic) => essay(topic)),
    `The countdown timer of the rocket stopped at 30. ${essay(99)}`,
  );
  expect((await prefetch('set the pizza oven timer to 30')).context).toBe('');
  expect((await prefetch('when did the rocket timer stop?')).context).toContain('countdown');
});

test('a long note is shown from the part that matches', async () => {
  const { service, prefetch } = await openTestMemory();
  await service.writeNote('me', {
    title: 'House',
    text: `${'Some filler here. '.repeat(60)}The boiler is in the attic.`,
  });
  expect(linesOf(await prefetch('where is the boiler?'))[0]).toMatch(
    /\[note\] House: … The boiler is in the attic\.$/,
  );
});

test.each([
  'and why?',
  '那怎么修',
  'how do I fix it?',
  'tell me more',
  'Und warum?',
  '然后呢',
  '能详细说说吗',
  'is the export slow too?',
])('%s gets the queued result, once', async (message) => {
  const { remember, prefetch, queue } = await openTestMemory();
  await remember('Invoices fail on leap years', 'I fix bikes', '我会修自行车');
  await queue('the invoice export is broken');
  const answer = await prefetch(message);
  expect([answer.cached, linesOf(answer)]).toEqual([true, [expect.stringContaining('leap years')]]);
  expect((await prefetch(message)).cached).toBe(false);
});

test("the search ahead uses the agent's reply, and keeps the topic through a follow-up", async () => {
  const { stores, remember, prefetch, queue } = await openTestMemory();
  await remember('Invoices fail on leap years', 'Redis runs on the old host');
  await stores.threads.recordEvents({
    events: eventsOf('t:1', { type: 'meta', scope: 'me' }, user('…'), completed('Redis is down.')),
  });
  await queue('the invoice export is broken');
  await queue('and why?');
  expect(linesOf(await prefetch('how so?'))).toEqual([
    expect.stringContaining('leap'),
    expect.stringContaining('Redis'),
  ]);
});

test('a newer request replaces an older one, even one that finishes later', async () => {
  const { service, remember, prefetch, queue } = await openTestMemory();
  await remember('Invoices fail on leap years', 'The dentist is Dr. Weber');
  const older = await service.queuePrefetch({ scope: 'me', threadId: 't:1', query: 'the invoices' });
  await queue('my dentist');
  expect(await service.searchAhead(older!)).toBe(false);
  expect(linesOf(await prefetch('and why?'))).toEqual([expect.stringContaining('Weber')]);
});

test('a forgotten memory leaves the cache, and the cache ends after 30 s', async () => {
  const { stores, remember, prefetch, queue } = await openTestMemory();
  await remember({ id: 'gone', text: 'Invoices fail on leap years' }, 'Invoices are PDFs');
  await queue('the invoices');
  await queue('the invoices', 't:2');
  await stores.memories.deleteMemory('me', 'gone');
  expect(linesOf(await prefetch('and why?'))).toEqual([expect.stringContaining('PDFs')]);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * SECOND });
  onTestFinished(() => void vi.useRealTimers());
  expect(await prefetch('and why?', 't:2')).toEqual({ context: '', cached: false });
  expect(await stores.memories.prunePrefetches(Date.now())).toBe(0);
  expect(await stores.memories.prunePrefetches(Date.now() + HOUR)).toBe(2);
});
