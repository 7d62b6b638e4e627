import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localUrl } from '#domain/settings/address.ts';
import { serve } from '../runtime/serve.ts';
import { loadSettings } from '../settings.ts';
import { Agent } from './agent.ts';
import { demoEnvironment } from './environment.ts';
import { restingScenes } from './scenes/resting.ts';
import { waitingScenes } from './scenes/waiting.ts';
import { workingScenes } from './scenes/working.ts';
import { createShim } from './shim.ts';

export async function runDemo(): Promise<never> {
  const home = mkdtempSync(join(tmpdir(), 'wingman-demo-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
  const settings = loadSettings(await demoEnvironment(home, process.env));
  const shim = createShim(localUrl(settings.server), settings.token);

  console.log('This is a demo: the agents are scripted, and nothing of yours is read or kept.\n');
  const plays = [...waitingScenes, ...workingScenes, ...restingScenes].map((scene) =>
    scene.play(new Agent(scene, home, shim)),
  );
  const serving = serve({ api: true, worker: true, sources: true }, settings);
  return Promise.race([serving, Promise.all(plays).then(() => serving)]);
}
