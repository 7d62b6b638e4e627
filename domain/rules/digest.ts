import type { ThreadEvent } from '../events.ts';
import type { Facts } from '../facts/facts.ts';
import type { Milestone } from '../summary.ts';
import { oneLine } from '../text/cut.ts';

/** The rule summary, kept up to date event by event. */
export interface Digest {
  line: string;
  milestones: Milestone[];
  changes: string[];
}

export function emptyDigest(): Digest {
  return { line: '', milestones: [], changes: [] };
}

/** Updates `facts.digest`. It runs before the event is applied to the other facts. */
export function foldDigest(facts: Facts, event: ThreadEvent, _at: number): void {
  if (event.type === 'user' || event.type === 'assistant') facts.digest.line = oneLine(event.text, 160);
}
