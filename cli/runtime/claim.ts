import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { codeOf, messageOf, UserError } from '#domain/errors.ts';
import { localUrl } from '#domain/settings/address.ts';
import type { Settings } from '#domain/settings/settings.ts';
import { lockForLife } from '#prisma/database/file-lock.ts';
import { readText } from '../home.ts';

/** Two copies on one home would fight over its database and its Temporal server. */
export function claimHome({ home, server }: Settings): void {
  const path = join(home, 'wingman.pid');
  if (!lockForLife(join(home, 'wingman.lock'))) {
    const [pid, url] = readText(path)?.trim().split(' ') ?? [];
    throw new UserError(`Wingman is already running${url ? ` at ${url} (process ${pid})` : ''}.`);
  }
  process.title = 'wingman';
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
