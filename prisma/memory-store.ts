import type { Database } from './database/database.ts';

export interface MemoryStore {}

export function createMemoryStore(_db: Database): MemoryStore {
  return {};
}
