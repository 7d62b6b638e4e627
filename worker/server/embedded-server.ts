import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '#domain/errors.ts';
import { SECOND } from '#domain/time.ts';

const UI_PORT_OFFSET = 1000;
const START_DEADLINE = 60 * SECOND;
const STOP_DEADLINE = 3 * SECOND;

/** One person's server needs no housekeeping workers, and no polling for changes that nobody makes. */
const DYNAMIC_CONFIG = {
  'matching.numTaskqueueReadPartitions': 1,
  'matching.numTaskqueueWritePartitions': 1,
  'worker.enableScheduler': false,
  'worker.enableBatcher': false,
  'worker.taskQueueScannerEnabled': false,
  'worker.historyScannerEnabled': false,
  'history.timerProcessorMaxTimeShift': '100ms',
};

export interface EmbeddedServer {
  /** Settles when the process has ended, for whatever reason. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  const listening = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return listening;
}

/** Ends the server that a killed Wingman left running. Its command line proves that the pid is still that server. */
async function endLeftover(pidFile: string, database: string): Promise<void> {
  if (!existsSync(pidFile)) return;
  const pid = readFileSync(pidFile, 'utf8');
  const isOurs = (): boolean =>
    spawnSync('ps', ['-ww', '-o', 'args=', '-p', pid], { encoding: 'utf8' }).stdout?.includes(database) ??
    false;
  if (isOurs()) process.kill(Number(pid), 'SIGKILL');
  while (isOurs()) await sleep(50);
}

function argumentsFor(port: number, database: string): string[] {
  return [
    'server',
    'start-dev',
    '--ip=127.0.0.1',
    `--port=${port}`,
    `--db-filename=${database}`,
    `--ui-port=${port + UI_PORT_OFFSET}`,
    '--log-level=error',
    '--sqlite-pragma=journal_mode=wal',
    '--sqlite-pragma=synchronous=NORMAL',
    ...Object.entries(DYNAMIC_CONFIG).flatMap(([key, value]) => [
      '--dynamic-config-value',
      `${key}=${JSON.stringify(value)}`,
    ]),
  ];
}

/** Starts Temporal's server on a database in `folder`, and resolves once it listens. */
export async function startEmbeddedServer(
  cli: string,
  folder: string,
  port: number,
): Promise<EmbeddedServer> {
  const database = join(folder, 'temporal.db');
  const pidFile = join(folder, 'server.pid');
  const logFile = join(folder, 'server.log');
  mkdirSync(folder, { recursive: true });
  await endLeftover(pidFile, database);
  for (const wanted of [port, port + UI_PORT_OFFSET]) {
    if (await isListening(wanted)) {
      throw new UserError(
        `Port ${wanted} is taken. Set WINGMAN_TEMPORAL_PORT to a free one, or TEMPORAL_ADDRESS to use that server.`,
      );
    }
  }

  const output = openSync(logFile, 'w');
  // Its own HOME keeps a developer's Temporal profile from pointing it elsewhere.
  const child = spawn(cli, argumentsFor(port, database), {
    env: { HOME: folder },
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  await once(child, 'spawn');
  writeFileSync(pidFile, String(child.pid));
  const exited = once(child, 'exit');

  async function stop(): Promise<void> {
    const impatience = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE);
    child.kill();
    await exited;
    clearTimeout(impatience);
    rmSync(pidFile, { force: true });
  }

  const giveUpAt = performance.now() + START_DEADLINE;
  while (!(await isListening(port))) {
    if (child.exitCode !== null || child.signalCode !== null || performance.now() > giveUpAt) {
      await stop();
      throw new UserError(`The Temporal server did not start. See ${logFile}.`);
    }
    await sleep(50);
  }
  return { exited, stop };
}
