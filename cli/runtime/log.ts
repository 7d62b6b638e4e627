import { join } from 'node:path';
import { pino } from 'pino';
import { createStream } from 'rotating-file-stream';
import type { Log } from '#domain/log.ts';
import type { Settings } from '#domain/settings/settings.ts';

/** Each part logs to its own file in `$WINGMAN_HOME/logs`, and keeps three older ones of 5 MB. */
export function createLog({ home, log }: Settings, part: string): Log {
  const file = createStream(`${part}.log`, { path: join(home, 'logs'), size: '5M', rotate: 3, mode: 0o600 });
  // A full disk must not take the process down with its log.
  file.on('error', () => {});
  return pino({ level: log.level, base: { pid: process.pid } }, file);
}
