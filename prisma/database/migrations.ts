import { UserError } from '#domain/errors.ts';
import type { Dialect } from './database.ts';

const FILES = import.meta.glob<string>('../migrations/*/*/migration.sql', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const CREATE_MIGRATION_LOG = 'CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)';
export const READ_MIGRATION_LOG = 'SELECT "name" FROM "_Migration"';

/**
 * The scripts that a database still needs, oldest first; each logs itself.
 * They are Prisma's migrations, applied here because its CLI would add seconds to a start and 200 MB to an install.
 */
export function pendingMigrations(dialect: Dialect, log: { name: string }[]): string[] {
  const known = Object.entries(FILES)
    .filter(([path]) => path.split('/').at(-3) === dialect)
    .map(([path, sql]) => ({ name: path.split('/').at(-2) ?? '', sql }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const unknown = log.find((row) => !known.some(({ name }) => name === row.name));
  if (unknown)
    throw new UserError(`The database was written by a newer Wingman (${unknown.name}). Upgrade Wingman.`);
  return known
    .filter(({ name }) => !log.some((row) => row.name === name))
    .map(({ name, sql }) => `${sql}\n;INSERT INTO "_Migration" VALUES ('${name}');`);
}
