import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '#tests/support/scratch.ts';
import { archiveName, CLI_VERSION } from './download-cli.ts';
import { ensureCli } from './find-cli.ts';

/** Serves a release as Temporal publishes it: one archive for each platform, and their checksums. */
async function searchWithRelease({ corrupt = false, missing = false } = {}) {
  const folder = scratchDir();
  writeFileSync(join(folder, 'temporal'), '#!/bin/sh\n', { mode: 0o755 });
  const archive = await create({ gzip: true, cwd: folder }, ['temporal']).concat();
  const checksum = createHash('sha256')
    .update(corrupt ? 'other' : archive)
    .digest('hex');
  const files = {
    [`/v${CLI_VERSION}/checksums.txt`]: `${checksum}  ${archiveName()}\n`,
    [`/v${CLI_VERSION}/${archiveName()}`]: archive,
  };
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    response.statusCode = missing ? 404 : 200;
    response.end(files[request.url!]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const progress: string[] = [];
  const HOME = scratchDir();
  const downloadUrl = `http://127.0.0.1:${(server.address() as any).port}`;
  const search = { environment: { HOME }, downloadUrl, onProgress: (line: string) => progress.push(line) };
  return { search, requests, progress, folder, cache: join(HOME, '.cache/wingman') };
}

test('the CLI is downloaded once, with progress', async () => {
  const { search, requests, progress } = await searchWithRelease();
  const cli = await ensureCli(search);

  expect(readFileSync(cli, 'utf8')).toBe('#!/bin/sh\n');
  expect(progress.at(-1)).toContain('100%');
  expect(await ensureCli(search)).toBe(cli);
  expect(requests).toHaveLength(2);
});

test('a CLI on PATH wins', async () => {
  const { search, requests, folder } = await searchWithRelease();
  expect(await ensureCli({ ...search, environment: { ...search.environment, PATH: folder } })).toBe(
    join(folder, 'temporal'),
  );
  expect(requests).toEqual([]);
});

test.each([
  [{ corrupt: true }, /does not match its checksum/],
  [{ missing: true }, /HTTP 404.*put it on PATH/],
])('a bad download (%o) is named and leaves nothing behind', async (fault, message) => {
  const { search, cache } = await searchWithRelease(fault);
  await expect(ensureCli(search)).rejects.toThrow(message);
  expect(readdirSync(cache)).toEqual([]);
});
