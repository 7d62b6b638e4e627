import type { ActivityParts } from './parts.ts';

export interface PrefetchActivities {}

export function createPrefetchActivities(_parts: ActivityParts): PrefetchActivities {
  return {};
}
