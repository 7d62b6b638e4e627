import type { WebhookSettings } from '#domain/settings/notices.ts';
import type { Notifier } from '../notifier.ts';
import { textOf } from '../wording.ts';
import { postToBot } from './client.ts';
import { inertText } from './inert.ts';
import { outcomeOf } from './outcome.ts';

/** A custom bot cannot update a message, and a card that goes stale misleads, so it sends texts alone. */
export function createLarkBotNotifier(bot: WebhookSettings, publicUrl?: string): Notifier {
  return {
    channel: () => ({ name: 'lark', cards: false, buttons: false, dedupesFor: 0 }),

    async deliver(delivery, signal) {
      if (delivery.type !== 'pings') return { result: 'refused', detail: 'A custom bot shows no cards' };
      return outcomeOf(delivery, async ({ pings }) => {
        await postToBot(bot, textOf(pings, { inert: inertText, publicUrl }), signal);
        return undefined;
      });
    },
  };
}
