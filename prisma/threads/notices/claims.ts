import { randomUUID } from 'node:crypto';
import { cardFor, cardOf } from '#domain/notices/card.ts';
import {
  attempted,
  type Claim,
  claimed,
  type Delivery,
  type Outcome,
  type Ping,
} from '#domain/notices/outcome.ts';
import type { NoticeRecord } from '#domain/notices/record.ts';
import { type Situation, topicOf } from '#domain/notices/situation.ts';
import { BURST_SIZE, type Desk, DIGESTED_KINDS } from './desk.ts';

const DIGEST_SIZE = 100;

interface Entry {
  notice: NoticeRecord;
  situation: Situation;
}

function pingOf({ notice: { id, kind }, situation }: Entry): Ping {
  return { id, kind, card: cardOf(situation) };
}

/** Those of the notices that are still owed, and go to the configured chat. */
async function stillOwed(desk: Desk, notices: NoticeRecord[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { id, threadId } of notices) {
    const situation = await desk.situationOf(threadId, []);
    if (!situation || topicOf(situation.record, desk.channel)) continue;
    const due = (await desk.plan(situation)).queue.find(({ notice }) => notice.id === id);
    if (due) entries.push({ notice: due.notice, situation });
  }
  return entries;
}

/** The digest that this notice belongs in, if any. One that may have arrived is repeated under its old key. */
async function digestFor(desk: Desk, first: Entry): Promise<Claim | null> {
  const { id, unsureSince, digestKey } = first.notice;
  const isRepeat = unsureSince !== null;
  if ((isRepeat && !digestKey) || topicOf(first.situation.record, desk.channel)) return null;
  const alike = isRepeat ? { digestKey } : { unsureSince: null, kind: { in: DIGESTED_KINDS } };
  const others = await desk.find({
    where: { ...alike, state: 'pending', id: { not: id } },
    take: DIGEST_SIZE,
  });
  const entries = [first, ...(await stillOwed(desk, others))];
  if (!isRepeat && entries.length < BURST_SIZE) return null;
  const key = (isRepeat && digestKey) || randomUUID();
  return {
    delivery: { type: 'pings', key, topic: null, pings: entries.map(pingOf) },
    notices: entries.map(({ notice }) => notice),
  };
}

function deliveryOf(entry: Entry): Delivery {
  const { notice, situation } = entry;
  const { key, nonce, messageId } = notice;
  const topic = topicOf(situation.record, situation.channel);
  if (nonce === null) return { type: 'pings', key, topic, pings: [pingOf(entry)] };
  const card = cardFor(notice, situation);
  return messageId ? { type: 'redraw', messageId, card, nonce } : { type: 'card', key, topic, card, nonce };
}

/** Takes the thread's next delivery that is due, so that no other process makes it. */
export async function claimNext(desk: Desk, situation: Situation): Promise<Claim | null> {
  const { queue } = await desk.plan(situation);
  const due = queue.filter(({ at }) => at <= desk.now).map(({ notice }) => notice);
  const [next] = due;
  if (!next) return null;
  // A digest is settled before a new card, which it makes needless.
  const resting = next.messageId ? undefined : due.find(({ kind }) => DIGESTED_KINDS.includes(kind));
  const digest = resting && (await digestFor(desk, { notice: resting, situation }));
  const claim = digest ?? { delivery: deliveryOf({ notice: next, situation }), notices: [next] };
  await desk.save(claim.notices.map((notice) => claimed(notice, claim.delivery, desk.now)));
  return claim;
}

/** A new card pings by itself, so the ask that it was first sent with needs no text. */
async function asksToldBy(
  desk: Desk,
  { threadId, episode, unsureSince }: NoticeRecord,
): Promise<NoticeRecord[]> {
  const createdAt = { lte: unsureSince ?? desk.now };
  const asks = await desk.find({ where: { threadId, episode, kind: 'ask', state: 'pending', createdAt } });
  return asks.map((ask) => ({ ...ask, state: 'sent', sentAt: desk.now, detail: 'Told by the card' }));
}

export async function recordOutcome(
  desk: Desk,
  { delivery, notices }: Claim,
  outcome: Outcome,
): Promise<void> {
  const { channel, now } = desk;
  const current = await desk.find({ where: { id: { in: notices.map(({ id }) => id) } } });
  const after = current.map((notice) => {
    const before = notices.find(({ id }) => id === notice.id) ?? notice;
    return attempted(notice, { outcome, before, channel, now });
  });
  const newCard = delivery.type === 'card' && outcome.result === 'sent' ? current[0] : undefined;
  await desk.save([...after, ...(newCard ? await asksToldBy(desk, newCard) : [])]);
}
