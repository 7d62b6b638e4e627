import type { Wingman } from '#tests/support/wingman.ts';
import { percentile, sample } from '../measure/timing.ts';
import type { Run } from '../run.ts';

interface Command {
  name: string;
  args?(index: number): string[];
  target?: number;
  runs?: number;
}

/** Each command that ends by itself and changes nothing outside its scratch home. */
export async function timeCommands(wingman: Wingman, liveThreadId: string, { record }: Run): Promise<void> {
  const commands: Command[] = [
    { name: '--help', target: 200, runs: 7 },
    { name: 'status', target: 200, runs: 7 },
    { name: 'open' },
    { name: 'fast-path', args: () => ['next song'] },
    { name: 'delete', args: (index) => [`bench:${index}`] },
    { name: 'connect claude' },
    { name: 'disconnect claude' },
    { name: 'doctor' },
    { name: 'replay', args: () => [liveThreadId], runs: 1 },
    { name: 'backup', runs: 1 },
  ];
  for (const { name, args, target, runs = 3 } of commands) {
    const times = await sample(runs, async (index) => {
      // With no PATH, `open` finds no browser to start.
      const env = { PATH: name === 'open' ? wingman.home : (wingman.env.PATH ?? '') };
      const { code, stdout, stderr } = await wingman.run([...name.split(' '), ...(args?.(index) ?? [])], {
        env,
      });
      if (code !== 0) throw new Error(`wingman ${name} failed:\n${stdout}${stderr}`);
    });
    record({ name: `wingman ${name}`, value: percentile(times, 50), target });
  }
}
