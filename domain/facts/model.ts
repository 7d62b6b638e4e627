import type { Verdict } from '../summary.ts';
import { HOUR } from '../time.ts';
import { openProseAsk } from './asks.ts';
import type { Facts, ModelFacts } from './facts.ts';

type ModelSummary = NonNullable<ModelFacts['summary']>;

/** The model's summary, unless a turn has begun or ended since it was asked. */
export function currentSummary(facts: Facts): ModelSummary | null {
  const { summary } = facts.model;
  return summary && summary.revision >= facts.turnRevision ? summary : null;
}

/** The model's verdict on the turn that has ended, if it has given one. */
export function modelVerdict(facts: Facts): Verdict | null {
  return facts.turn?.end ? (currentSummary(facts)?.verdict ?? null) : null;
}

export function withModelAsked(facts: Facts, now: number): Facts {
  const { model } = facts;
  return {
    ...facts,
    model: {
      ...model,
      askedAt: [...model.askedAt.filter((at) => at > now - HOUR), now],
      askedRevision: facts.revision,
      asksWhileQuiet: model.asksWhileQuiet + 1,
      unsummarizedTokens: 0,
    },
  };
}

/** Takes in a summary. A late one is kept as the next one's starting point, but its verdict is not used. */
export function withSummary(before: Facts, summary: ModelSummary): Facts {
  if (summary.revision < (before.model.summary?.revision ?? 0)) return before;
  const facts = { ...before, revision: before.revision + 1, model: { ...before.model, summary } };
  const end = facts.turn?.end;
  const rulesMissedAsk = end?.verdict && end.verdict !== 'waiting' && modelVerdict(facts) === 'waiting';
  if (rulesMissedAsk && facts.client?.state !== 'gone')
    openProseAsk(facts, end.at, summary.line, summary.choices);
  return facts;
}
