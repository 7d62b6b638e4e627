import type { Card } from '#domain/notices/card.ts';
import type { Delivery, Outcome } from '#domain/notices/outcome.ts';
import { isLarkError, LarkError, type LarkErrorKind } from './lark-error.ts';

const RESULTS: Record<LarkErrorKind, Exclude<Outcome['result'], 'sent'>> = {
  unreachable: 'later',
  rate_limited: 'later',
  token_expired: 'later',
  no_reply: 'unknown',
  card_gone: 'gone',
  topic_gone: 'refused',
  not_in_chat: 'refused',
  bad_content: 'refused',
  refused: 'refused',
};

function bareCard({ threadId, status, progress }: Card): Card {
  const text = 'Lark refused the text. It is in the cockpit.';
  const empty = { origin: '', milestones: [], changes: [], ask: null, answer: null };
  return {
    ...empty,
    threadId,
    status,
    progress,
    title: 'a thread',
    reason: text,
    summary: status === 'done' ? text : '',
  };
}

function withoutText<Sent extends Delivery>(delivery: Sent): Sent {
  if (delivery.type !== 'pings') return { ...delivery, card: bareCard(delivery.card) };
  return { ...delivery, pings: delivery.pings.map((ping) => ({ ...ping, card: bareCard(ping.card) })) };
}

/** What a delivery came to. Text that Lark will not carry is left out, so that the news itself still arrives. */
export async function outcomeOf<Sent extends Delivery>(
  delivery: Sent,
  send: (delivery: Sent) => Promise<string | undefined>,
): Promise<Outcome> {
  try {
    try {
      return { result: 'sent', messageId: await send(delivery) };
    } catch (error) {
      if (!isLarkError(error, 'bad_content')) throw error;
      return {
        result: 'sent',
        messageId: await send(withoutText(delivery)),
        detail: `Sent without its text: ${error.message}`,
      };
    }
  } catch (error) {
    if (!(error instanceof LarkError)) throw error;
    return { result: RESULTS[error.kind], detail: error.message, retryAfter: error.retryAfter };
  }
}
