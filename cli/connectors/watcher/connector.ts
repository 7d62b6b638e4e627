import type { Connector } from '../connector.ts';

export default {
  name: 'watcher',
  description: 'a token for "wingman watch" on another machine',
  addOptions: (command) => void command.requiredOption('--machine <name>', 'what to call that machine'),
  load: () => import('./actions.ts'),
} satisfies Connector;
