import type { Command } from 'commander';

export default function register(program: Command): void {
  program
    .command('status')
    .description('show the wall in the terminal')
    .option('--json', 'print the threads as JSON')
    .action(async ({ json }: { json?: boolean }) => (await import('../wall.ts')).printWall(json === true));
}
