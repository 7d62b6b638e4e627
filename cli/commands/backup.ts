import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';

async function backup(file: string | undefined): Promise<void> {
  const [{ loadSettings }, { backUp }] = await Promise.all([
    import('../settings.ts'),
    import('#prisma/database/backup.ts'),
  ]);
  process.umask(0o077);
  const { home, databaseUrl } = loadSettings();
  const target = resolve(
    file ?? join(home, 'backups', `wingman-${new Date().toISOString().replaceAll(':', '-')}.db`),
  );
  mkdirSync(dirname(target), { recursive: true });
  await backUp(databaseUrl, target);
  console.log(target);
}

export default function register(program: Command): void {
  program
    .command('backup')
    .description('write a consistent copy of the database')
    .argument('[file]', 'default: a new file in $WINGMAN_HOME/backups')
    .action(backup);
}
