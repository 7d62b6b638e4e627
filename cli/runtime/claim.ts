import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { codeOf, messageOf, UserError } from '#domain/errors.ts';
import { localUrl } from '#domain/settings/address.ts';
import type { Settings } from '#domain/settings/settings.ts';
import { readText } from '../home.ts';

const PROCESS_TITLE = 'wingman';

function isWingman(pid: number): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'stat=,args=', '-p', String(pid)], { encoding: 'utf8' });
  return pid !== process.pid && new RegExp(`^\\s*[^Z]\\S*\\s+${PROCESS_TITLE}\\b`).test(stdout ?? '');
}

/** Two copies on one home would fight over its database and its Temporal server. */
export function claimHome({ home, server }: Settings): void {
  const path = join(home, 'wingman.pid');
  const [pid, url] = readText(path)?.trim().split(' ') ?? [];
  if (pid && isWingman(Number(pid)))
    throw new UserError(`Wingman is already running at ${url} (process ${pid}).`);
  process.title = PROCESS_TITLE;
  writeFileSync(path, `${process.pid} ${localUrl(server)}\n`);
  process.on('exit', () => rmSync(path, { force: true }));
}

export async function claimPort({ host, port }: Settings['server']): Promise<Server> {
  const server = createServer({ keepAliveTimeout: 65_000 }).listen(port, host);
  await once(server, 'listening').catch((error: unknown) => {
    if (codeOf(error) === 'EADDRINUSE')
      throw new UserError(`Port ${port} is taken. Set WINGMAN_PORT to a free one.`);
    throw new UserError(`Cannot listen on ${host}:${port}: ${messageOf(error)}`);
  });
  return server;
}
