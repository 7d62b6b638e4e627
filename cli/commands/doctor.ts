import type { Command } from 'commander';

export default function register(program: Command): void {
  program
    .command('doctor')
    .description('check each part, and say how to mend it')
    .action(async () => (await import('../doctor/doctor.ts')).runDoctor());
}
