import type { Settings } from '#domain/settings/settings.ts';
import type { ThreadStore } from '#prisma/thread-store.ts';
import type { Chore } from './repeat.ts';

export function retention(_threads: ThreadStore, _settings: Settings): Chore {
  return { name: 'Retention', every: 60_000, run: async () => {} };
}
