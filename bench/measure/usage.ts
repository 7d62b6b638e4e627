import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const MS_PER_CLOCK_TICK = 10;

export interface Usage {
  cpuMs: number;
  megabytes: number;
}

/** Only Linux tells CPU time finely enough. */
export const CAN_READ_USAGE = existsSync('/proc/self/stat');

function usageOf(pid: string): Usage {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
  // User and system time: its own, and that of its children that have ended.
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  return { cpuMs: ticks * MS_PER_CLOCK_TICK, megabytes: Number(kilobytes) / 1024 };
}

/** What the leader of a process group has used, alone and with what it started. */
export function readUsage(leader: number): { alone: Usage; all: Usage } {
  const members = execFileSync('pgrep', ['-g', `${leader}`], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const all = members
    .map(usageOf)
    .reduce((a, b) => ({ cpuMs: a.cpuMs + b.cpuMs, megabytes: a.megabytes + b.megabytes }));
  return { alone: usageOf(`${leader}`), all };
}
