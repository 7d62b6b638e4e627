import type { Command } from 'commander';

async function openCockpit(): Promise<void> {
  const [{ apiUrl, callApi }, { ensureToken, readEnvironment }, { signInLink }, { openInBrowser }] =
    await Promise.all([
      import('../api-client.ts'),
      import('../home.ts'),
      import('#domain/settings/address.ts'),
      import('../browser.ts'),
    ]);
  await callApi('GET', '/v1/health');
  const environment = readEnvironment();
  const link = signInLink(apiUrl(environment), ensureToken(environment));
  console.log(link);
  openInBrowser(link, environment);
}

export default function register(program: Command): void {
  program.command('open').description('open the cockpit, signed in').action(openCockpit);
}
