import type { Command } from 'commander';
import type { Roles } from '../runtime/roles.ts';

const COMMANDS: [name: string, description: string, roles: Roles][] = [
  ['up', 'run everything: watching, workflows, API and cockpit', { api: true, worker: true, sources: true }],
  ['api', 'run only the API and cockpit (needs PostgreSQL and TEMPORAL_ADDRESS)', { api: true }],
  ['worker', 'run only the Temporal worker (needs PostgreSQL and TEMPORAL_ADDRESS)', { worker: true }],
];

export default function register(program: Command): void {
  for (const [name, description, roles] of COMMANDS) {
    program
      .command(name)
      .description(description)
      .action(async () => (await import('../runtime/serve.ts')).serve(roles));
  }
}
