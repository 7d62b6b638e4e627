import { Counter, Histogram, type Registry } from 'prom-client';
import type { FastPathAnswer } from '#domain/fast-path.ts';

/** Why a message went to the agent. */
export type PassReason = 'unauthorized' | 'no_match' | 'for_agent' | 'not_sure' | 'failed' | 'timed_out';

export interface Result {
  answer: FastPathAnswer;
  /** The pattern that matched, even if the message passed. */
  pattern?: string;
  passed?: PassReason;
}

export interface Tally {
  record(result: Result, milliseconds: number): void;
  countsOf(pattern: string): Promise<{ hits: number; passes: number }>;
}

export function createTally(registry: Registry): Tally {
  const registers = [registry];
  const hits = new Counter({
    name: 'wingman_fast_path_hits_total',
    help: 'Messages that a pattern took',
    labelNames: ['pattern'],
    registers,
  });
  const passes = new Counter({
    name: 'wingman_fast_path_passes_total',
    help: 'Messages that went to the agent',
    labelNames: ['pattern', 'reason'],
    registers,
  });
  const seconds = new Histogram({
    name: 'wingman_fast_path_seconds',
    help: 'Time to match a message and run its handler',
    labelNames: ['pattern'],
    buckets: [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3],
    registers,
  });

  async function total(counter: Counter, pattern: string): Promise<number> {
    const { values } = await counter.get();
    return values.reduce((sum, { labels, value }) => (labels.pattern === pattern ? sum + value : sum), 0);
  }

  return {
    record({ pattern = 'none', passed }, milliseconds) {
      if (passed) passes.inc({ pattern, reason: passed });
      else hits.inc({ pattern });
      seconds.observe({ pattern }, milliseconds / 1000);
    },
    countsOf: async (pattern) => ({ hits: await total(hits, pattern), passes: await total(passes, pattern) }),
  };
}
