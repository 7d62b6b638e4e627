import type { Log } from '#domain/log.ts';
import type { Settings } from '#domain/settings/settings.ts';
import type { MemoryService } from '#memory/memory-service.ts';
import type { Stores } from '#prisma/stores.ts';

/** What activities are built from. */
export interface ActivityParts {
  stores: Stores;
  memory: MemoryService;
  settings: Settings;
  log: Log;
}
