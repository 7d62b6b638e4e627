import type { Card } from '#domain/notices/card.ts';
import type { Ping } from '#domain/notices/outcome.ts';
import type { Status } from '#domain/status/reasons.ts';
import { oneLine } from '#domain/text/cut.ts';

const DIGEST_LINES = 20;

export const STATUS_LABELS: Record<Status, string> = {
  waiting: 'Needs you',
  stalled: 'Stalled',
  active: 'Working',
  done: 'Done',
  idle: 'Idle',
};

export interface Wording {
  /** Makes conversation text harmless for the receiver. */
  inert(text: string): string;
  publicUrl: string | undefined;
}

/** It carries no token, so it opens only in a browser that has signed in. */
export function threadLink(publicUrl: string | undefined, threadId: string): string | undefined {
  return publicUrl && `${publicUrl}/threads/${encodeURIComponent(threadId)}`;
}

function headline({ status, title }: Card): string {
  return `${STATUS_LABELS[status]}: ${title}`;
}

function gist({ status, reason, summary, ask }: Card): string[] {
  if (!ask) return [status === 'done' ? summary : reason];
  const choices = ask.choices.map(({ label }) => oneLine(label, 60)).join(' / ');
  return [oneLine(ask.text, 300) || reason, choices];
}

/** One ping in a few lines, or several as a digest. */
export function textOf(pings: Ping[], { inert, publicUrl }: Wording): string {
  const [first] = pings;
  if (first && pings.length === 1) {
    const { card } = first;
    const lines = [headline(card), ...gist(card), card.origin].map(inert);
    return [...lines, threadLink(publicUrl, card.threadId)].filter(Boolean).join('\n');
  }
  const lines = pings.slice(0, DIGEST_LINES).map(({ card }) => inert(`• ${headline(card)}`));
  const more = pings.length > DIGEST_LINES && `and ${pings.length - DIGEST_LINES} more`;
  return [`${pings.length} threads have news`, ...lines, more, publicUrl].filter(Boolean).join('\n');
}
