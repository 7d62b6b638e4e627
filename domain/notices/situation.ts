import type { Answer } from '../answers.ts';
import type { ThreadRecord } from '../thread-record.ts';
import type { Notice } from './notice.ts';

/** The durations (ms) that decide what is told, and when. */
export interface NoticePolicy {
  /** A shorter request that needs nobody is not told. */
  minTurn: number;
  /** A stall is told once it has lasted this long. */
  stallAfter: number;
  /** Anything but an ask waits this long, in case it is the start of a burst. */
  gather: number;
  /** The person counts as present for this long after the cockpit last said so. */
  presence: number;
  /** Presence holds an ask back for at most this long. */
  askHold: number;
  /** A card whose progress alone has changed is redrawn at most this often. */
  cardGap: number;
}

/** What a notifier can do. */
export interface Channel {
  name: Notice['channel'];
  /** It keeps a card up to date, and can post into a thread's own topic. */
  cards: boolean;
  /** A click on a card's button reaches Wingman. */
  buttons: boolean;
  /** For how long the receiver drops a repeat of a message; 0 if it never does. */
  dedupesFor: number;
}

/** All that one thread's notices on one channel depend on, beside their own rows. */
export interface Situation {
  record: ThreadRecord;
  /** The thread's latest answers, oldest first. */
  answers: Answer[];
  channel: Channel;
  policy: NoticePolicy;
  /** Until then the person counts as active in the cockpit. */
  presentUntil: number;
  /** Until then a burst is under way on this channel. */
  burstUntil: number;
  now: number;
}

/** A place in Feishu or Lark where a thread lives. */
export interface Topic {
  chatId: string;
  messageId?: string;
}

export function topicOf({ facts }: ThreadRecord, channel: Channel): Topic | null {
  const { chat } = facts.meta;
  return channel.cards && chat?.platform === 'feishu' ? chat : null;
}
