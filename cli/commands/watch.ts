import type { Command } from 'commander';

export default function register(program: Command): void {
  program
    .command('watch')
    .description("send this machine's sessions to a Wingman elsewhere")
    .requiredOption('--server <url>', "that Wingman's address")
    .option('--token <token>', 'from "wingman connect watcher" there; default: WINGMAN_TOKEN')
    .action(async (options: { server: string; token?: string }) =>
      (await import('../watch/watch.ts')).watch(options),
    );
}
