import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#domain/time.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { append, type SessionFile } from '../inputs/corpus.ts';
import { collect, paced, percentile, sample, timed, until, within } from '../measure/timing.ts';
import { CAN_READ_USAGE, readUsage } from '../measure/usage.ts';
import type { Run } from '../run.ts';
import { agentsviewViewer } from '../viewers/agentsview.ts';
import { PAGE, timeSearches, type Viewer } from '../viewers/viewer.ts';
import { wingmanViewer } from '../viewers/wingman.ts';

const WRITERS = 30;
const LARGE_WRITERS = 10;
const WRITING_SECONDS = 10;
/** V8 tidies each heap once, about 10 s after a start. */
const SETTLING = 20 * SECOND;
const RESTING = 10 * SECOND;

type Recorder = Run['record'];

/** Resolves once the list has a full page. */
async function startToList(viewer: Viewer): Promise<number> {
  const pid = await viewer.start();
  await until(async () => (await viewer.list()) >= PAGE);
  return pid;
}

async function timeImport(viewer: Viewer, count: number, record: Recorder): Promise<void> {
  const start = performance.now();
  const elapsed = (): number => performance.now() - start;
  const pid = await startToList(viewer);
  record({ name: 'start to a usable list, first run', value: elapsed(), target: 3 * SECOND });
  await until(async () => (await viewer.isImported()) && (await viewer.list()) === count, 50);
  record({ name: 'start to the whole import', value: elapsed(), target: 12 * SECOND });
  await until(() => viewer.isIndexed(), 100);
  record({ name: 'start to the whole search index', value: elapsed() });
  if (!CAN_READ_USAGE) return;
  const { cpuMs, megabytes } = readUsage(pid).all;
  record({ name: 'CPU time until then', value: cpuMs });
  record({ name: 'memory then', value: megabytes, unit: 'MB' });
}

async function timeQueries(viewer: Viewer, record: Recorder): Promise<void> {
  record({ name: 'list, p95', value: percentile(await sample(40, () => viewer.list()), 95) });
  if ((await viewer.search('test')) === 0) throw new Error('The search found nothing');
  const searches = await timeSearches(viewer);
  record({ name: 'search, median', value: percentile(searches, 50) });
  record({ name: 'search, p95', value: percentile(searches, 95), target: 100 });
}

async function measureRest(pid: number, isPeer: boolean, record: Recorder): Promise<void> {
  await sleep(SETTLING);
  const before = readUsage(pid);
  await sleep(RESTING);
  const after = readUsage(pid);
  const parts = isPeer ? (['all'] as const) : (['all', 'alone'] as const);
  for (const part of parts) {
    const label = part === 'alone' ? ', without Temporal' : '';
    const value = (100 * (after[part].cpuMs - before[part].cpuMs)) / RESTING;
    record({ name: `at rest, share of a core${label}`, value, unit: '%', target: 3 });
    record({ name: `at rest, memory${label}`, value: after[part].megabytes, unit: 'MB' });
  }
}

/** The largest files and some of the smallest each get one message a second. */
async function timeFreshness(viewer: Viewer, files: SessionFile[], record: Recorder): Promise<void> {
  const bySize = files.toSorted((a, b) => b.bytes - a.bytes);
  const written = [...bySize.slice(0, LARGE_WRITERS), ...bySize.slice(LARGE_WRITERS - WRITERS)];
  const ids = written.map(({ session }) => session.id);
  const lengths = await Promise.all(ids.map((id) => viewer.lengthOf(id)));
  const appends: { writer: number; length: number; at: number; delay: number }[] = [];
  await viewer.follow(ids, (id, length, at) => {
    for (const each of appends)
      if (ids[each.writer] === id && each.length <= length) each.delay = Math.min(each.delay, at - each.at);
  });
  await paced(WRITERS, WRITING_SECONDS, (index) => {
    const [writer, round] = [index % WRITERS, Math.floor(index / WRITERS)];
    const file = written[writer] as SessionFile;
    append(file, round === 0 ? file.session.prompt() : file.session.remark());
    appends.push({
      writer,
      length: (lengths[writer] ?? 0) + round + 1,
      at: performance.now(),
      delay: Infinity,
    });
  });
  await within(30 * SECOND, () => appends.every(({ delay }) => delay < Infinity));
  const p95 = (writers: number): number =>
    percentile(
      appends.flatMap(({ writer, delay }) => (writer < writers ? delay : [])),
      95,
    );
  record({ name: 'append to stream, p95, 30 writers', value: p95(WRITERS), target: 100 });
  record({ name: 'the same, its two largest files', value: p95(2), target: 100 });
}

async function measure(viewer: Viewer, run: Run): Promise<void> {
  const { files } = run.corpus();
  const record: Recorder = (figure) => run.record({ ...figure, peer: viewer.peer });
  await timeImport(viewer, files.length, record);
  await timeQueries(viewer, record);
  let pid = NaN;
  const starts = await collect(3, async () => {
    await viewer.stop();
    return timed(async () => (pid = await startToList(viewer)));
  });
  record({ name: 'start to a usable list, later runs', value: percentile(starts, 50), target: 2 * SECOND });
  if (CAN_READ_USAGE) await measureRest(pid, viewer.peer !== undefined, record);
  await timeFreshness(viewer, files, record);
  await viewer.dispose();
}

/** Import, search, rest and freshness, by the same steps for Wingman and its peer. */
export async function sessions(run: Run): Promise<void> {
  const { claudeHome } = run.corpus();
  const { agentsview } = run.peers;
  await measure(run.keep(wingmanViewer(await Wingman.create({ CLAUDE_CONFIG_DIR: claudeHome }))), run);
  if (agentsview) await measure(run.keep(await agentsviewViewer(agentsview, claudeHome)), run);
}
