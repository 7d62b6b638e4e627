import type { Command, OptionValues } from 'commander';
import { CONNECTORS } from '../connectors/connectors.ts';

const VERBS = [
  ['connect', 'connect an agent or a service'],
  ['disconnect', 'undo a connect'],
] as const;

export default function register(program: Command): void {
  for (const [verb, description] of VERBS) {
    const parent = program.command(verb).description(description);
    for (const connector of CONNECTORS) {
      const command = parent.command(connector.name).description(connector.description);
      connector.addOptions?.(command, verb);
      command.action(async (options: OptionValues) => (await connector.load())[verb](options));
    }
  }
}
