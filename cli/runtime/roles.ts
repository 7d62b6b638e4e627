import type { Settings } from '#domain/settings/settings.ts';

/** The parts that one process runs. */
export interface Roles {
  api?: boolean;
  worker?: boolean;
  sources?: boolean;
}

/** What each of the process's threads starts with. */
export interface ThreadSetup {
  settings: Settings;
  roles: Roles;
}
