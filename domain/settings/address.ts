export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 7421;

/** The address at which this machine reaches an API that listens on `host`. */
export function localUrl({ host, port }: { host: string; port: number | string }): string {
  const name = host === '0.0.0.0' || host === '::' ? DEFAULT_HOST : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

/** The token rides in the fragment, which browsers never send to a server. */
export function signInLink(url: string, token: string): string {
  return `${url}/#token=${encodeURIComponent(token)}`;
}
