import type { Database, DatabaseOptions } from './database.ts';

export function isPostgresUrl(url: string): boolean {
  return /^postgres(ql)?:\/\//.test(url);
}

/** Opens the database and brings it up to date. Only the driver that it needs is loaded. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  if (isPostgresUrl(options.url)) return (await import('./postgresql.ts')).openPostgresql(options);
  return (await import('./sqlite.ts')).openSqlite(options);
}
