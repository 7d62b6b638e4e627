import type { Connector } from '../connector.ts';

export default {
  name: 'claude',
  description: "Claude Code's hooks, to answer its dialogs and questions from anywhere",
  load: () => import('./actions.ts'),
} satisfies Connector;
