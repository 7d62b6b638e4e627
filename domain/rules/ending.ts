import type { Choice } from '../events.ts';
import type { Verdict } from '../summary.ts';

export interface Ending {
  verdict: Verdict;
  /** The sentence that asks, when the verdict is `waiting`. */
  question: string;
  choices: Choice[];
}

/** Reads a turn's final reply by rule. */
export function readEnding(reply: string): Ending {
  return { verdict: /[?？]\s*$/.test(reply) ? 'waiting' : 'finished', question: reply, choices: [] };
}
