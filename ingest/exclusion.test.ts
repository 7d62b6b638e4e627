import { expect, test } from 'vitest';
import { eventsOf, user } from '#tests/support/events.ts';
import { openTestStores } from '#tests/support/stores.ts';
import { excluding } from './exclusion.ts';
import { storingIn } from './ingest.ts';

const session = (id: string, place: object) => eventsOf(id, user('Hello'), { type: 'meta', ...place });

test('projects are excluded by name or by folder', async () => {
  const { threads } = await openTestStores();
  const sink = await excluding(['diary', '/home/dev/client/'], storingIn(threads));
  const events = [
    ...session('t:name', { project: 'diary' }),
    ...session('t:folder', { cwd: '/home/dev/client/api' }),
    ...session('t:neighbour', { cwd: '/home/dev/client-tools' }),
  ];
  await sink.write({ events });
  expect((await threads.listThreads({}, { limit: 9 })).threads.map(({ id }) => id)).toEqual(['t:neighbour']);
});

test('an exclusion covers a thread that began before it', async () => {
  const { threads } = await openTestStores();
  await (await excluding([], storingIn(threads))).write({ events: session('t:1', { project: 'diary' }) });
  const sink = await excluding(['diary'], storingIn(threads));
  expect(await sink.write({ events: eventsOf('t:1', user('Private')) })).toBe(0);
});
