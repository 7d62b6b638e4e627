import { SECOND } from '#domain/time.ts';
import { token, tokenWasRefused } from './token.ts';

const PATIENCE = 30 * SECOND;

/** Wingman answered, and said no. Any other failure means that it was not reached. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function request(path: string, init: RequestInit): Promise<Response> {
  const sent = token.get();
  const headers = { authorization: `Bearer ${sent}`, 'content-type': 'application/json' };
  const response = await fetch(path, { ...init, headers, cache: 'no-store' });
  if (response.ok) return response;
  if (response.status === 401 && sent !== null && token.get() === sent) {
    tokenWasRefused.set(true);
    token.set(null);
  }
  const { error } = (await response.json()) as { error: { message: string } };
  throw new Refusal(response.status, error.message);
}

export async function get<Answer>(path: string, signal?: AbortSignal): Promise<Answer> {
  const timeout = AbortSignal.timeout(PATIENCE);
  return (
    await request(path, { signal: AbortSignal.any([timeout, signal ?? timeout]) })
  ).json() as Promise<Answer>;
}

export async function send<Answer>(
  method: 'POST' | 'PATCH' | 'DELETE',
  path: string,
  body?: unknown,
): Promise<Answer> {
  const response = await request(path, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE),
  });
  return response.json() as Promise<Answer>;
}

export function threadPath(threadId: string, part = ''): string {
  return `/v1/threads/${encodeURIComponent(threadId)}${part}`;
}
