import type { Delivery, Outcome } from '#domain/notices/outcome.ts';
import type { Channel } from '#domain/notices/situation.ts';
import type { ActivityParts } from '../parts.ts';

export type NotifierParts = Pick<ActivityParts, 'stores' | 'settings' | 'log'>;

/** One way to reach the person. What to send, and when to try again, is decided elsewhere. */
export interface Notifier {
  channel(): Channel;
  /** Makes one attempt, and ends when `signal` aborts. A failure is an outcome, whose detail holds no secret. */
  deliver(delivery: Delivery, signal: AbortSignal): Promise<Outcome>;
  close?(): Promise<void>;
}
