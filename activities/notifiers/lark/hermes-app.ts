import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'dotenv';
import type { Environment } from '#domain/settings/settings.ts';

/** Whether Hermes on this machine, in any of its profiles, signs in to Feishu as this app. */
export function isHermesApp(appId: string, environment: Environment): boolean {
  const home = (environment.HERMES_HOME ?? '~/.hermes').replace(/^~/, () => environment.HOME ?? homedir());
  const profiles = join(home, 'profiles');
  const folders = [
    home,
    ...(existsSync(profiles) ? readdirSync(profiles).map((name) => join(profiles, name)) : []),
  ];
  const saved = folders
    .map((folder) => join(folder, '.env'))
    .filter(existsSync)
    .map((path) => parse(readFileSync(path)));
  return [environment, ...saved].some(({ FEISHU_APP_ID }) => FEISHU_APP_ID === appId);
}
