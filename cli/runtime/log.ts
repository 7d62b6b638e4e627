import { join } from 'node:path';
import { destination, pino } from 'pino';
import type { Log } from '#domain/log.ts';
import type { Settings } from '#domain/settings/settings.ts';

export function createLog({ home, log }: Settings, part: string): Log {
  const file = destination({ dest: join(home, 'logs', 'wingman.log'), mkdir: true, sync: true });
  // A full disk must not take the process down with its log.
  file.on('error', () => {});
  return pino({ level: log.level, base: { pid: process.pid, part } }, file);
}
