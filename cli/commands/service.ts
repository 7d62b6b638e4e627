import type { Command } from 'commander';

export default function register(program: Command): void {
  const load = (): Promise<typeof import('../service/service.ts')> => import('../service/service.ts');
  const service = program.command('service').description('run Wingman under launchd or systemd');
  service
    .command('install')
    .description('start it now and at every login')
    .action(async () => (await load()).installService());
  service
    .command('uninstall')
    .description('stop it and remove the service')
    .action(async () => (await load()).uninstallService());
}
