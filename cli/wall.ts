import { LIMITS } from '#domain/limits.ts';
import type { Status } from '#domain/status/reasons.ts';
import { oneLine } from '#domain/text/cut.ts';
import type { Thread, ThreadPage } from '#domain/thread.ts';
import { callApi } from './api-client.ts';

const GROUPS: { status: Status; heading: string; mark: string; limit: number }[] = [
  { status: 'waiting', heading: 'Needs you', mark: '?', limit: LIMITS.threadsPerPage },
  { status: 'stalled', heading: 'Stalled', mark: '!', limit: LIMITS.threadsPerPage },
  { status: 'active', heading: 'Working', mark: '>', limit: LIMITS.threadsPerPage },
  { status: 'done', heading: 'Finished', mark: '✓', limit: 10 },
  { status: 'idle', heading: 'Idle', mark: '·', limit: 5 },
];

function detailOf({ status, ask, activity, reason, summary }: Thread): string {
  if (ask?.text) return ask.text;
  if (status === 'active' && activity) return `${activity.name}: ${activity.text}`;
  return (status === 'active' || status === 'done') && summary ? summary : reason;
}

/** `oneLine` drops control characters, so that a transcript cannot write escape codes to the terminal. */
function cardOf(thread: Thread, mark: string, width: number): string {
  const { title, project, progress, id } = thread;
  const facts = [project, progress && `${progress.done}/${progress.total}`, id].filter(Boolean).join(' · ');
  return `  ${mark} ${oneLine(title, 60)}  (${oneLine(facts, 120)})\n    ${oneLine(detailOf(thread), width - 5)}`;
}

export async function printWall(asJson: boolean): Promise<void> {
  const groups = await Promise.all(
    GROUPS.map(async (group) => ({
      ...group,
      ...(await callApi<ThreadPage>(
        'GET',
        `/v1/threads?archived=false&status=${group.status}&limit=${group.limit}`,
      )),
    })),
  );
  if (asJson) {
    const counts = Object.fromEntries(groups.map(({ status, total }) => [status, total]));
    return console.log(JSON.stringify({ threads: groups.flatMap(({ threads }) => threads), counts }));
  }
  const width = Math.max(process.stdout.columns || 120, 40);
  const sections = groups
    .filter(({ total }) => total > 0)
    .map(({ heading, total, threads, mark }) =>
      [`${heading} (${total})`, ...threads.map((thread) => cardOf(thread, mark, width))].join('\n'),
    );
  console.log(sections.join('\n\n') || 'No threads yet. Start a session in one of your agents.');
}
