import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import type { Thread } from '#domain/thread.ts';

export interface Server {
  url: string;
  token?: string;
}

// `fetch` would add more to a request than some of the routes take.
const agent = new Agent({ keepAlive: true });

async function send({ url, token }: Server, path: string, body?: object): Promise<IncomingMessage> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const sent = request(url + path, { method: body ? 'POST' : 'GET', headers, agent });
  const [response] = (await once(sent.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
  const { statusCode = 0 } = response;
  if (statusCode >= 300) throw new Error(`${path}: ${statusCode} ${JSON.stringify(await json(response))}`);
  return response;
}

/** A GET, or a POST if there is a body. */
export async function call<Answer>(server: Server, path: string, body?: object): Promise<Answer> {
  return (await json(await send(server, path, body))) as Answer;
}

/** Listens to one kind of server-sent event, for as long as the server runs. */
export async function listen(
  server: Server,
  path: string,
  kind: string,
  heard: (data: string) => void,
): Promise<void> {
  const parser = createParser({ onEvent: ({ event, data }) => event === kind && heard(data) });
  const response = await send(server, path);
  response.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk));
  response.on('error', () => {});
}

export function followThreads(wingman: Server, changed: (thread: Thread) => void): Promise<void> {
  return listen(wingman, '/v1/stream', 'thread', (data) => changed(JSON.parse(data) as Thread));
}
