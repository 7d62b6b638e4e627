import { createHmac } from 'node:crypto';
import type { Outcome, Ping } from '#domain/notices/outcome.ts';
import type { WebhookSettings } from '#domain/settings/notices.ts';
import { exchange, type HttpReply, type NoReply, pauseAskedBy } from './exchange.ts';
import type { Notifier } from './notifier.ts';
import { textOf, threadLink } from './wording.ts';

const BASE64_PREFIX = 'whsec_';

/** As the Standard Webhooks specification has it, so that its libraries can verify. */
function signedHeaders(secret: string, id: string, body: string): Record<string, string> {
  const key = secret.startsWith(BASE64_PREFIX)
    ? Buffer.from(secret.slice(BASE64_PREFIX.length), 'base64')
    : secret;
  const timestamp = `${Math.floor(Date.now() / 1000)}`;
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

function entryOf({ id, kind, card }: Ping, publicUrl: string | undefined): object {
  const { threadId, title, status, reason, summary, progress, ask } = card;
  const asked = ask && { id: ask.id, kind: ask.kind, text: ask.text, choices: ask.choices };
  const url = threadLink(publicUrl, threadId) ?? null;
  return { id, kind, threadId, title, status, reason, summary, progress, ask: asked, url };
}

function outcomeOf(reply: HttpReply | NoReply): Outcome {
  if ('cause' in reply)
    return {
      result: reply.mayHaveArrived ? 'unknown' : 'later',
      detail: `The webhook did not reply (${reply.cause})`,
    };
  const { status, headers } = reply;
  if (status < 300) return { result: 'sent' };
  const result = status === 408 || status === 429 || status >= 500 ? 'later' : 'refused';
  return {
    result,
    detail: `The webhook answered HTTP ${status}`,
    retryAfter: pauseAskedBy(headers, 'retry-after'),
  };
}

/** Chat services show `text` as it comes, and read `<!channel>`, `@everyone` and `[label](url)` in it. */
function inert(text: string): string {
  return text
    .replaceAll('<', '＜')
    .replaceAll('](', ']（')
    .replace(/\B@(?=\w)/g, '＠');
}

export function createWebhookNotifier(
  { url, secret }: Required<WebhookSettings>,
  publicUrl?: string,
): Notifier {
  return {
    channel: () => ({ name: 'webhook', cards: false, buttons: false, dedupesFor: 0 }),

    async deliver(delivery, signal) {
      if (delivery.type !== 'pings') return { result: 'refused', detail: 'A webhook shows no cards' };
      const { key, pings } = delivery;
      const notices = pings.map((ping) => entryOf(ping, publicUrl));
      const body = JSON.stringify({ text: textOf(pings, { inert, publicUrl }), notices });
      const headers = { 'content-type': 'application/json', ...signedHeaders(secret, key, body) };
      return outcomeOf(await exchange(url, { method: 'POST', headers, body, signal }));
    },
  };
}
