import type { Thread } from '#domain/thread.ts';

/** Something about a thread that is worth saying once. */
export interface News {
  /** The same for every copy of the thread that carries this news. */
  key: string;
  kind: 'waiting' | 'stalled' | 'done' | 'milestone';
  at: number;
  thread: Thread;
  detail: string;
}

export function newsOf(thread: Thread): News | null {
  const { id, status, statusSince, episode, summary, ask } = thread;
  if (!thread.live || thread.muted || thread.archived) return null;
  const news = (kind: News['kind'], cause: string, detail: string, at = statusSince): News => ({
    key: [id, episode, kind, cause].join('\n'),
    kind,
    at: Date.parse(at),
    thread,
    detail,
  });
  switch (status) {
    // One dialog may change its id as more is learnt of it, so the wait is the cause.
    case 'waiting':
      return news(status, statusSince, ask?.kind === 'question' ? ask.text : '');
    case 'stalled':
      return news(status, thread.reasonCode, '');
    case 'done':
      return news(status, '', summary);
    case 'active': {
      const milestone = thread.milestones.at(-1);
      return milestone ? news('milestone', milestone.text, milestone.text, milestone.at) : null;
    }
    case 'idle':
      return null;
  }
}
