import { toIso } from '../time.ts';
import type { Notice } from './notice.ts';

/** What makes a notice unique within its thread, channel and episode. */
export interface Occasion {
  kind: Notice['kind'];
  /** An ask's first id, a stall's reason, or empty. */
  cause: string;
}

/** A notice as the store keeps it. It is written before it is sent. */
export interface NoticeRecord extends Omit<Notice, 'createdAt' | 'sentAt'>, Occasion {
  /** Goes with every attempt, so that the receiver can drop a repeat. */
  key: string;
  /** Stands in for `key` when the notice is sent together with others. */
  digestKey: string | null;
  /** Failed attempts in a row. */
  failures: number;
  createdAt: number;
  /** No attempt starts before this: one is under way, or the last has failed. */
  retryAt: number;
  /** When the first attempt began that may have arrived without our knowing. */
  unsureSince: number | null;
  /** For a card, when it was last redrawn. */
  sentAt: number | null;
  messageId: string | null;
  /** Known only to the card's buttons, so a click that carries it came from the card. */
  nonce: string | null;
  /** The card that was last handed over, as JSON. */
  shown: string | null;
  /** The chat may hold another card than `shown`. */
  dirty: boolean;
}

export function newNotice(
  place: Pick<NoticeRecord, 'threadId' | 'channel' | 'episode'>,
  { kind, cause }: Occasion,
  now: number,
): NoticeRecord {
  const id = crypto.randomUUID();
  return {
    ...place,
    id,
    kind,
    cause,
    state: 'pending',
    detail: null,
    key: id,
    digestKey: null,
    attempts: 0,
    failures: 0,
    createdAt: now,
    retryAt: 0,
    unsureSince: null,
    sentAt: null,
    messageId: null,
    nonce: kind === 'card' ? crypto.randomUUID() : null,
    shown: null,
    dirty: false,
  };
}

/** The notice as the API shows it: without its keys, its nonce or its card. */
export function noticeOf(record: NoticeRecord): Notice {
  const { id, threadId, episode, channel, kind, state, detail, attempts, createdAt, sentAt } = record;
  return {
    id,
    threadId,
    episode,
    channel,
    kind,
    state,
    detail,
    attempts,
    createdAt: toIso(createdAt),
    sentAt: sentAt === null ? null : toIso(sentAt),
  };
}
