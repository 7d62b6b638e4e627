import type { Connector } from '../connector.ts';

const spotify: Connector = {
  name: 'spotify',
  description: 'the Spotify sign-in for music commands',
  addOptions(command, verb) {
    if (verb === 'connect')
      command.option('--client-id <id>', 'of your own Spotify app; needed the first time');
  },
  load: () => import('./actions.ts'),
};

export default spotify;
