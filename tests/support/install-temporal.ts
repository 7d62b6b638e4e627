import { dirname, join } from 'node:path';
import { parseSettings } from '#domain/settings/settings.ts';
import { ensureCli } from '#worker/server/find-cli.ts';

/** Finds or installs the Temporal CLI as the product does, and tells the tests where it is. */
export default async function installTemporal() {
  const cli = await ensureCli({
    environment: { ...process.env, XDG_CACHE_HOME: join(import.meta.dirname, '../../.cache') },
    downloadUrl: parseSettings({}).temporal.downloadUrl,
    onProgress: (message) => console.log(message),
  });
  process.env.TEST_TEMPORAL_FOLDER = dirname(cli);
}
