import { expect, test } from 'vitest';
import { startFakeEmbeddings } from '#tests/fakes/embeddings.ts';
import { openTestMemory } from '#tests/support/memory.ts';

async function withEndpoint() {
  const fake = await startFakeEmbeddings();
  const env = {
    WINGMAN_EMBEDDINGS: 'openai-compatible',
    WINGMAN_EMBEDDINGS_URL: `${fake.url}/`,
    WINGMAN_EMBEDDINGS_MODEL: 'themes',
    WINGMAN_EMBEDDINGS_API_KEY: 'dummy',
  };
  const memory = await openTestMemory(env);
  const embedded = ({ service } = memory) =>
    expect.poll(async () => (await service.describeScopes())[0]?.unembedded).toBe(0);
  return { ...memory, fake, env, embedded };
}

test('meaning finds what shares no word, in memories and notes, until it is forgotten', async () => {
  const { service, stores, remember, recall, prefetch, fake, embedded } = await withEndpoint();
  await remember({ id: 'rex', text: 'Rex is my puppy' }, 'I sold the car');
  await service.writeNote('me', { title: 'Vet', text: 'For the dog' });
  await embedded();

  expect(await recall('any pets?')).toEqual(['Rex is my puppy']);
  // A turn waits only briefly for the model, which a busy machine may miss.
  await expect.poll(async () => (await prefetch('any pets?')).context).toMatch(/puppy\n.*Vet/);
  expect((await prefetch(`what do I drink? sk-ant-api03-${'a1B2'.repeat(12)}`)).context).toBe('');
  expect(fake.inputs.join()).not.toContain('a1B2');
  expect([...fake.keys]).toEqual(['Bearer dummy']);

  await stores.memories.deleteMemory('me', 'rex');
  expect(await recall('any pets?')).toEqual([]);
  expect(await stores.memories.listVectors('me', 'themes@endpoint', 0, 10)).toHaveLength(2);
});

test.each(['down', 'hanging'] as const)('with the endpoint %s, the words still answer', async (mode) => {
  const { remember, prefetch, fake } = await withEndpoint();
  fake.mode = mode;
  await remember('Rex is my puppy');
  expect((await prefetch('who is Rex?')).context).toContain('puppy');
});

test('a text too long for the model holds nothing up, and another model embeds anew', async () => {
  const { stores, remember, recall, fake, env, embedded } = await withEndpoint();
  fake.longest = 500;
  await remember(`My puppy ${'barks '.repeat(200)}`);
  await embedded();
  expect(await recall('any pets?')).toHaveLength(1);

  await embedded(await openTestMemory({ ...env, WINGMAN_EMBEDDINGS_MODEL: 'other' }, stores));
  expect(await stores.memories.listVectors('me', 'other@endpoint', 0, 10)).toHaveLength(1);
});
