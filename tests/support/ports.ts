import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Holds the UDP port of that number until this process ends, so that other tests skip it even while nothing listens. */
async function reserve(port: number): Promise<void> {
  await once(createSocket('udp4').unref().bind(port, '127.0.0.1'), 'listening');
}

async function isFree(port: number): Promise<boolean> {
  try {
    await reserve(port);
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    await once(server.close(), 'close');
    return true;
  } catch {
    return false;
  }
}

/** A free port whose partner at + 1000 is free too. It lies below the range that the system hands out by itself. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 31_000);
    if ((await isFree(port)) && (await isFree(port + 1000))) return port;
  }
}
