import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** One dimension for each: texts are close if they speak of the same ones. */
const THEMES = [/dog|puppy|pet/i, /car|vehicle/i, /tea|drink/i];

/** OpenAI's `POST /v1/embeddings` on loopback, until the current test ends. */
export async function startFakeEmbeddings() {
  const fake = {
    url: '',
    inputs: [] as string[],
    keys: new Set<string>(),
    mode: 'up' as 'up' | 'down' | 'hanging',
    longest: Infinity,
  };
  const server = createServer(async (request, response) => {
    const { input, model } = (await json(request)) as { input: string[]; model: string };
    if (fake.mode === 'hanging') return;
    const refuse = (status: number) =>
      void response.writeHead(status).end('{"error": {"message": "Refused"}}');
    if (request.url !== '/v1/embeddings') return refuse(404);
    if (fake.mode === 'down') return refuse(503);
    if (input.some((text) => text === '' || text.length > fake.longest)) return refuse(400);
    fake.inputs.push(...input);
    fake.keys.add(request.headers.authorization ?? '');
    const data = input.map((text, index) => {
      const themes = THEMES.map((theme) => Number(theme.test(text)));
      return { object: 'embedding', index, embedding: [...themes, Number(!themes.includes(1))] };
    });
    // Only `index` says which text a vector is for.
    response.end(JSON.stringify({ object: 'list', model, data: data.reverse() }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  fake.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return fake;
}
