import type { StoreContext } from './context.ts';

export interface NoticeVerbs {}

export function noticeVerbs(_context: StoreContext): NoticeVerbs {
  return {};
}
