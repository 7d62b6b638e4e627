import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

interface Running {
  pid: number;
  commandLine: string;
}

/** Small Linux images have no `ps`. */
function listFromProc(): Running[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.flatMap((pid) => {
    try {
      return { pid, commandLine: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') };
    } catch {
      return [];
    }
  });
}

function listFromPs(): Running[] {
  const { stdout } = spawnSync('/bin/ps', ['-xww', '-o', 'pid=,args='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return (stdout ?? '').split('\n').map((commandLine) => ({ pid: parseInt(commandLine), commandLine }));
}

/**
 * Ends the server that a killed Wingman left running with these first arguments, which name its database.
 * A pid file would not do: it can be deleted, never written, or name a pid that has been reused.
 */
export async function endLeftovers(firstArguments: string[]): Promise<void> {
  const list = process.platform === 'linux' ? listFromProc : listFromPs;
  const find = (): Running[] =>
    list().filter(({ commandLine }) => commandLine.includes(` ${firstArguments.join(' ')} `));
  for (let found = find(); found.length > 0; found = find()) {
    for (const { pid } of found) process.kill(pid, 'SIGKILL');
    await sleep(50);
  }
}
