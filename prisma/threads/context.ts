import type { Policy } from '#domain/status/policy.ts';
import type { Moment } from '#domain/status/settle.ts';
import type { Sleep } from '#domain/status/state.ts';
import type { Database } from '../database/database.ts';
import { Ledger } from './ledger.ts';

export interface ThreadStoreOptions {
  policy: Policy;
  /** The clock. Default: `Date.now`. */
  now?: () => number;
  /** When the machine last slept. */
  lastSleep?: () => Sleep | null;
  /** Called after a commit for each thread whose workflow is behind. */
  ring?: (threadId: string, revision: number) => void;
}

/** What every group of the store's verbs works with. */
export interface StoreContext {
  db: Database;
  moment(): Moment;
  /** Changes threads in one transaction; afterwards they are announced, and rung if need be. */
  change<Result>(threadIds: string[], work: (ledger: Ledger) => Result | Promise<Result>): Promise<Result>;
}

export function createStoreContext(db: Database, options: ThreadStoreOptions): StoreContext {
  const { policy, now = Date.now, lastSleep, ring } = options;
  const moment = (): Moment => ({ now: now(), policy, lastSleep: lastSleep?.() ?? null });
  return {
    db,
    moment,
    async change(threadIds, work) {
      const { result, behind } = await db.write(async (tx) => {
        const ledger = await Ledger.open(tx, threadIds, moment());
        const result = await work(ledger);
        await ledger.flush();
        return { result, behind: ledger.behind() };
      });
      for (const { id, facts } of behind) ring?.(id, facts.revision);
      return result;
    },
  };
}
