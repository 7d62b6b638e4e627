import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '#domain/limits.ts';
import { eventsOf, user } from '#tests/support/events.ts';
import { scratchDir } from '#tests/support/scratch.ts';
import { CursorFile } from './cursor-file.ts';
import { createRemoteSink } from './remote-sink.ts';

test('a large batch is sent redacted and within the limits, and its position moves only once all of it is', async () => {
  const path = join(scratchDir(), 'cursors.json');
  const cursorFile = new CursorFile(path);
  const secret = `ghp_${'aB3'.repeat(12)}`;
  const texts = [...Array(1500).fill(secret), ...Array(20).fill('中'.repeat(60_000))];
  const batch = { events: eventsOf('pi:a', ...texts.map(user)), cursors: [{ id: 'a', position: '1' }] };
  let bodies: string[] = [];
  let failAt = 2;
  async function post(_path: string, body: string): Promise<any> {
    if (bodies.push(body) === failAt) throw new Error('down');
    return { stored: JSON.parse(body).events.length };
  }
  const sink = createRemoteSink({ post }, cursorFile);

  await expect(sink.write(batch)).rejects.toThrow('down');
  expect(await sink.listCursors('')).toEqual([]);

  [bodies, failAt] = [[], 0];
  expect(await sink.write(batch)).toBe(1520);
  for (const body of bodies) {
    expect(body).not.toContain(secret);
    expect(Buffer.byteLength(body)).toBeLessThan(1e6);
    expect(JSON.parse(body).events.length).toBeLessThanOrEqual(LIMITS.eventsPerRequest);
  }
  cursorFile.save();
  expect(new CursorFile(path).list('')).toEqual(batch.cursors);
});
