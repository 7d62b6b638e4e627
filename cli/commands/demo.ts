import type { Command } from 'commander';

export default function register(program: Command): void {
  program
    .command('demo')
    .description('run Wingman in a throwaway home, with scripted agents to watch')
    .action(async () => (await import('../demo/demo.ts')).runDemo());
}
