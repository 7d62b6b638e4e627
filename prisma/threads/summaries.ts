import type { StoreContext } from './context.ts';

export interface SummaryVerbs {}

export function summaryVerbs(_context: StoreContext): SummaryVerbs {
  return {};
}
