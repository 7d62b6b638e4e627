import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { UserError } from '#domain/errors.ts';
import { MINUTE } from '#domain/time.ts';

const PATH = '/callback';
const PATIENCE = 10 * MINUTE;

/** Spotify wants a port in the registered address, and under PKCE then accepts any. */
export const REGISTERED_REDIRECT = `http://127.0.0.1:8888${PATH}`;

export interface Redirect {
  uri: string;
  /** The query that Spotify sent the browser back with. */
  query: Promise<URLSearchParams>;
}

/** Waits for the browser, or for the person to paste its address where the browser is on another machine. */
export async function awaitRedirect(state: string): Promise<Redirect> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
  const pasted = createInterface({ input: process.stdin });

  const query = new Promise<URLSearchParams>((resolve, reject) => {
    function accept(address: string): boolean {
      const found = new URLSearchParams(/\?([^#]*)/.exec(address)?.[1]);
      if (found.get('state') !== state) return false;
      resolve(found);
      return true;
    }
    server.on('request', (request, response) => {
      const ours = accept(request.url ?? '');
      response.writeHead(ours ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' });
      response.end(
        ours
          ? 'You can close this tab and return to the terminal.'
          : 'This is not the sign-in that Wingman began.',
      );
    });
    pasted.on('line', (line) => {
      if (line.trim() && !accept(line.trim()))
        console.error('That is not the address of this sign-in. Paste all of it.');
    });
    setTimeout(() => reject(new UserError('No sign-in came within 10 minutes.')), PATIENCE).unref();
  }).finally(() => {
    server.close();
    pasted.close();
    process.stdin.destroy();
    // A browser may hold a spare connection open.
    setTimeout(() => server.closeAllConnections(), 500).unref();
  });
  return { uri, query };
}
