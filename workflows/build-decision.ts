import { judge } from '#domain/status/judge.ts';
import type { ThreadState } from '#domain/status/state.ts';
import type { Verdict } from '#domain/summary.ts';
import type { Decision, Plan } from '#domain/tick.ts';

export interface ModelVerdict {
  verdict: Verdict;
  /** The revision of the facts that the model was shown. */
  revision: number;
}

/** The status that a tick arrives at. A verdict from before the turn's latest change is ignored. */
export function buildDecision(state: ThreadState, plan: Plan, latest: ModelVerdict | null): Decision {
  const verdict = latest && latest.revision >= state.turnRevision ? latest.verdict : state.model.verdict;
  const { status, reason } = judge({ ...state, model: { ...state.model, verdict } }, plan.at);
  return { status, reason, revision: state.revision, dueAt: plan.dueAt };
}
