import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '#domain/errors.ts';
import { homeOf, makePrivateHome, readText } from '../home.ts';

function quoted(name: string, value: string): string {
  if (/^[\w@%+=:,./-]*$/.test(value)) return value;
  const quote = ["'", '`'].find((mark) => !value.includes(mark));
  if (!quote || /[\r\n]/.test(value))
    throw new UserError(`${name} holds characters that a .env file cannot.`);
  return `${quote}${value}${quote}`;
}

/** Sets (or with undefined, removes) settings in `$WINGMAN_HOME/.env`, and keeps every other line. */
export function saveSettings(changes: Record<string, string | undefined>): void {
  const home = homeOf(process.env);
  const path = join(home, '.env');
  const lines = readText(path)?.trimEnd().split(/\r?\n/) ?? [];
  const kept = lines.filter(
    (line) => !Object.hasOwn(changes, /^\s*(?:export\s+)?(\w+)\s*=/.exec(line)?.[1] ?? ''),
  );
  const added = Object.entries(changes).flatMap(([name, value]) =>
    value ? [`${name}=${quoted(name, value)}`] : [],
  );
  makePrivateHome(home);
  writeFileSync(`${path}.new`, [...kept, ...added, ''].join('\n'), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}
