import type { StoreContext } from './context.ts';

export interface SearchVerbs {}

export function searchVerbs(_context: StoreContext): SearchVerbs {
  return {};
}
