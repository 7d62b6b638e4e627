import { once } from 'node:events';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_HOST, DEFAULT_PORT } from '#domain/settings/address.ts';
import type { Environment } from '#domain/settings/settings.ts';

/** Beside the real ones, so that a real Wingman can start at any time and its cockpit stays signed in. */
const FIRST_PORT = DEFAULT_PORT + 10;
const FIRST_TEMPORAL_PORT = 7243;
const TEMPORAL_UI_OFFSET = 1000;
const PORTS_TRIED = 100;

/** What installing and running Temporal needs. No agent's folder, database, model or chat is among them. */
const INHERITED =
  /^(?:PATH|TMPDIR|LANG|TZ|SSL_\w+|(?:HTTPS?|NO|ALL)_PROXY|(?:CONDA|MAMBA)\w*|WINGMAN_(?:TOKEN|LOG_LEVEL|TEMPORAL_DOWNLOAD_URL))$/i;

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, DEFAULT_HOST);
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return true;
  } catch {
    return false;
  }
}

/** The first port from `first` up that is free at each of these offsets. */
async function freePort(first: number, offsets = [0]): Promise<string> {
  for (let port = first; port < first + PORTS_TRIED; port += 1) {
    if ((await Promise.all(offsets.map((offset) => isFree(port + offset)))).every(Boolean)) return `${port}`;
  }
  return `${first}`;
}

/** An environment in which `home` is the person's home. Only the cache of the Temporal CLI is really theirs. */
export async function demoEnvironment(home: string, real: Environment): Promise<Environment> {
  return {
    ...Object.fromEntries(Object.entries(real).filter(([name]) => INHERITED.test(name))),
    HOME: home,
    XDG_CACHE_HOME: real.XDG_CACHE_HOME || join(homedir(), '.cache'),
    WINGMAN_HOME: join(home, '.wingman'),
    WINGMAN_MACHINE: 'demo',
    WINGMAN_PORT: await freePort(Number(real.WINGMAN_PORT) || FIRST_PORT),
    WINGMAN_TEMPORAL_PORT: await freePort(Number(real.WINGMAN_TEMPORAL_PORT) || FIRST_TEMPORAL_PORT, [
      0,
      TEMPORAL_UI_OFFSET,
    ]),
  };
}
