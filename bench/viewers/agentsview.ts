import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '#tests/support/ports.ts';
import { call, listen } from '../measure/http.ts';
import { until } from '../measure/timing.ts';
import { HITS, PAGE, type Viewer } from './viewer.ts';

interface Session {
  id: string;
  message_count: number;
}

/** Its list leaves some sessions out unless asked. */
const SESSIONS = '/sessions?include_one_shot=true&include_automated=true';
/** By default its stream speaks at most every 10 s. */
const FLAGS = ['--no-browser', '--no-update-check', '--events-coalesce-interval', '0'];

export async function agentsviewViewer(program: string, claudeHome: string): Promise<Viewer> {
  const home = mkdtempSync(join(tmpdir(), 'wingman-bench-'));
  const [port, proxyPort] = [await freePort(), await freePort()];
  const api = { url: `http://127.0.0.1:${port}/api/v1` };
  // It fetches a price list whatever its settings. This proxy keeps that request on the machine.
  const deadEnd = createServer((socket) => socket.destroy()).listen(proxyPort, '127.0.0.1');
  const env = {
    HOME: home,
    CLAUDE_PROJECTS_DIR: join(claudeHome, 'projects'),
    AGENTSVIEW_TELEMETRY_ENABLED: '0',
    AGENTSVIEW_DISABLE_UPDATE_CHECK: '1',
    HTTP_PROXY: `http://127.0.0.1:${proxyPort}`,
    HTTPS_PROXY: `http://127.0.0.1:${proxyPort}`,
  };
  let child: ChildProcess | undefined;

  async function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (child?.kill(signal)) await once(child, 'exit');
  }
  function isServing(): Promise<boolean> {
    if (child?.exitCode !== null) throw new Error('agentsview did not start');
    return call(api, '/sync/status').then(Boolean, () => false);
  }

  return {
    peer: 'agentsview',
    async start() {
      child = spawn(program, ['serve', '--port', `${port}`, ...FLAGS], {
        env,
        detached: true,
        stdio: 'ignore',
      });
      await until(isServing);
      return child.pid ?? NaN;
    },
    stop,
    list: async () => (await call<{ total: number }>(api, `${SESSIONS}&limit=${PAGE}`)).total,
    // It stores and indexes a session in one step, so the length of its list tells all.
    isImported: async () => true,
    isIndexed: async () => true,
    search: async (query) =>
      (await call<{ count: number }>(api, `/search?limit=${HITS}&q=${encodeURIComponent(query)}`)).count,
    lengthOf: async (id) => (await call<Session>(api, `/sessions/${id}`)).message_count,
    // Its events do not say what changed. The request that finds out is not counted against it.
    follow: (ids, grew) =>
      listen(api, '/events', 'data_changed', () => {
        const at = performance.now();
        call<{ sessions: Session[] }>(api, `${SESSIONS}&ids=${ids.join()}`).then(
          ({ sessions }) => sessions.forEach(({ id, message_count }) => grew(id, message_count, at)),
          () => {},
        );
      }),
    async dispose() {
      await stop('SIGKILL');
      deadEnd.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
