import type { Delivery } from '#domain/notices/outcome.ts';
import type { Topic } from '#domain/notices/situation.ts';
import type { LarkSettings } from '#domain/settings/notices.ts';
import { MINUTE } from '#domain/time.ts';
import type { Notifier, NotifierParts } from '../notifier.ts';
import { textOf } from '../wording.ts';
import { listenForClicks } from './clicks.ts';
import { LarkClient, type Message } from './client.ts';
import { inertText } from './inert.ts';
import { isLarkError } from './lark-error.ts';
import { outcomeOf } from './outcome.ts';
import { renderCard } from './render-card.ts';

/** Lark drops a repeated `uuid` for an hour; the rest is a margin. */
const DEDUPES_FOR = 55 * MINUTE;

export function createLarkAppNotifier(lark: LarkSettings, parts: NotifierParts): Notifier {
  const { publicUrl } = parts.settings.server;
  const client = new LarkClient(lark.app);
  const connection = lark.clicks === 'connection' ? listenForClicks(lark, parts) : null;

  /** In the thread's topic; failing that in its chat; failing that in the configured one. */
  async function post(topic: Topic | null, message: Message, signal: AbortSignal): Promise<string> {
    if (!topic) return client.send(lark.chatId, message, signal);
    const { chatId, messageId } = topic;
    try {
      return await (messageId
        ? client.reply(messageId, message, signal)
        : client.send(chatId, message, signal));
    } catch (error) {
      if (!isLarkError(error, 'topic_gone', 'card_gone', 'not_in_chat', 'refused')) throw error;
      return post(messageId ? { chatId } : null, message, signal);
    }
  }

  async function send(delivery: Delivery, signal: AbortSignal): Promise<string> {
    if (delivery.type === 'pings') {
      const content = { text: textOf(delivery.pings, { inert: inertText, publicUrl }) };
      return post(delivery.topic, { type: 'text', content, uuid: delivery.key }, signal);
    }
    const content = renderCard(delivery.card, delivery.nonce, publicUrl);
    if (delivery.type === 'card')
      return post(delivery.topic, { type: 'interactive', content, uuid: delivery.key }, signal);
    await client.patch(delivery.messageId, content, signal);
    return delivery.messageId;
  }

  return {
    channel() {
      const clicksArrive = connection ? !connection.hasFailed() : lark.clicks === 'hermes';
      const buttons = clicksArrive && lark.allowedUsers.length > 0;
      return { name: 'lark', cards: true, buttons, dedupesFor: DEDUPES_FOR };
    },
    deliver: (delivery, signal) => outcomeOf(delivery, (each) => send(each, signal)),
    close: async () => connection?.close(),
  };
}
