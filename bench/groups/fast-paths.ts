import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastPathAnswer } from '#domain/fast-path.ts';
import { SECOND } from '#domain/time.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { agentRows, runHassil, timeMatching } from '../accuracy/matchers.ts';
import { call } from '../measure/http.ts';
import { percentile, sample, timed, until } from '../measure/timing.ts';
import type { Run } from '../run.ts';
import { wingmanViewer } from '../viewers/wingman.ts';

const REQUESTS = 2000;
const GAP_DURING_IMPORT = 10;
/** The worker loads once Temporal is up. */
const WORKER_LOAD = 3 * SECOND;

async function send(wingman: Wingman, text: string, isHit: boolean): Promise<void> {
  const message = { text, messageId: randomUUID(), sender: { id: randomUUID(), authorized: true } };
  const { outcome } = await call<FastPathAnswer>(wingman, '/v1/fast-path', message);
  if ((outcome !== 'pass') !== isHit) throw new Error(`"${text}" had the outcome ${outcome}`);
}

/** Over HTTP, during and after a first import; then the matching alone, beside hassil's. */
export async function fastPaths(run: Run): Promise<void> {
  const rows = agentRows();
  const wingman = run.keep(await Wingman.create({ CLAUDE_CONFIG_DIR: run.corpus().claudeHome }));
  const miss = (index: number): Promise<void> => send(wingman, rows[index % rows.length]?.text ?? '', false);
  const hit = (): Promise<void> => send(wingman, 'status', true);
  const viewer = wingmanViewer(wingman);
  await viewer.start();

  const duringImport: number[] = [];
  await until(async () => {
    for (let count = 0; count < 10; count += 1) {
      duringImport.push(await timed(hit), await timed(() => miss(duringImport.length)));
      await sleep(GAP_DURING_IMPORT);
    }
    return viewer.isImported();
  }, 0);
  await until(() => viewer.isIndexed(), 100);
  await wingman.untilTemporalIsUp();
  await sleep(WORKER_LOAD);

  run.record({ name: 'a miss, p99', value: percentile(await sample(REQUESTS, miss), 99), target: 3 });
  run.record({ name: 'a status hit, p99', value: percentile(await sample(REQUESTS, hit), 99), target: 3 });
  run.record({ name: 'either during the import, p99', value: percentile(duringImport, 99), target: 20 });
  await viewer.dispose();

  const matching = { name: 'matching one message, in process', unit: 'µs' } as const;
  const { hassilPython } = run.peers;
  run.record({ ...matching, value: timeMatching(rows) });
  if (hassilPython)
    run.record({ ...matching, value: runHassil(hassilPython, rows).microseconds, peer: 'hassil' });
}
