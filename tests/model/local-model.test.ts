import { execSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Wingman } from '../support/wingman.ts';

const MODEL = 'Xenova/all-MiniLM-L6-v2';
const CACHE = join(import.meta.dirname, '../../.cache/embeddings');
/** What npm and the hub's client need to reach the network from this machine. */
const NETWORK = /^(PATH|HF_(ENDPOINT|HUB_\w+)|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|\w+_proxy)$/i;

test('an installed model finds memories by their meaning', { timeout: 600_000 }, async () => {
  const wingman = await Wingman.create();
  onTestFinished(() => wingman.dispose());
  for (const folder of [CACHE, wingman.wingmanHome]) mkdirSync(folder, { recursive: true });
  symlinkSync(CACHE, join(wingman.wingmanHome, 'embeddings'));
  const network = Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name)));
  const installed = await wingman.run(['memory', 'install-model', MODEL], {
    env: { ...network, npm_config_registry: execSync('npm config get registry').toString().trim() },
  });
  expect(installed.code, installed.stderr).toBe(0);

  await wingman.start();
  const memories = ['We adopted a puppy in spring', 'The invoice export fails on leap years'].map((text) => ({
    text,
  }));
  await wingman.call('POST', '/v1/memories', { scope: 'me', memories });
  await expect.poll(async () => (await wingman.get('/v1/memory/scopes')).scopes[0].unembedded).toBe(0);

  const found = await wingman.call('POST', '/v1/memory/recall', { scope: 'me', query: 'do I have a dog?' });
  expect(found.memories[0].text).toContain('puppy');
  const prefetch = async (query: string) =>
    (await wingman.call('POST', '/v1/memory/prefetch', { scope: 'me', threadId: 't:1', query })).context;
  expect(await prefetch('What is the capital of Mongolia?')).toBe('');
  await expect.poll(() => prefetch('when did we get our dog?')).toContain('puppy');
  await wingman.stop();
  expect(wingman.process?.exitCode).toBe(0);
});
