import type { StoreContext } from './context.ts';

export interface AnswerVerbs {}

export function answerVerbs(_context: StoreContext): AnswerVerbs {
  return {};
}
