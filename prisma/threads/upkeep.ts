import type { StoreContext } from './context.ts';

export interface UpkeepVerbs {}

export function upkeepVerbs(_context: StoreContext): UpkeepVerbs {
  return {};
}
