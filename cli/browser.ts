import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '#domain/settings/settings.ts';
import { homeOf } from './home.ts';

/** Opens `url` by way of a private file, since every user of a machine can read a command line. */
export function openInBrowser(url: string, environment: Environment): void {
  const page = join(homeOf(environment), 'open.html');
  const target = new URL(url).href.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0;url=${target}">`, {
    mode: 0o600,
  });
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  // With no browser at hand, the link that the caller printed is the way in.
  spawn(opener, [page], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
