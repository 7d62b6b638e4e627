import { setTimeout as sleep } from 'node:timers/promises';
import type { ThreadEvent } from '#domain/events.ts';
import { SECOND } from '#domain/time.ts';

interface Delivery {
  id: string;
  choiceId?: string;
  text?: string;
}

/** Does for the scripted agents what `wingman connect` sets up for real ones, so that answering works. */
export interface Shim {
  post(event: ThreadEvent): Promise<void>;
  awaitAnswer(threadId: string): Promise<Delivery>;
}

export function createShim(url: string, token: string): Shim {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  /** The agents start before the server does. */
  async function call<Answer>(path: string, body?: object): Promise<Answer> {
    const request = body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers };
    for (;;) {
      const answer: unknown = await fetch(url + path, request)
        .then((response) => (response.ok ? response.json() : null))
        .catch(() => null);
      if (answer) return answer as Answer;
      await sleep(SECOND / 2);
    }
  }

  return {
    post: (event) => call('/v1/events', { events: [event] }),
    async awaitAnswer(threadId) {
      for (;;) {
        const { answers } = await call<{ answers: Delivery[] }>(
          `/v1/answers?threadId=${encodeURIComponent(threadId)}`,
        );
        if (!answers[0]) continue;
        await call(`/v1/answers/${answers[0].id}/ack`, { delivered: true });
        return answers[0];
      }
    },
  };
}
