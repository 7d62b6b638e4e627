import { EventDispatcher, WSClient } from '@larksuiteoapi/node-sdk';
import type { Click, ClickResult } from '#domain/notices/notice.ts';
import type { LarkApp } from '#domain/settings/notices.ts';
import { SECOND } from '#domain/time.ts';

const ignore = (): void => {};

/** The SDK's own logger prints secrets and whole events. */
const logger = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };

interface CardAction {
  operator?: { open_id?: string };
  action?: { value?: unknown };
}

export interface ConnectionHandlers {
  onClick(click: Click): Promise<ClickResult>;
  /** The SDK has given up reconnecting. */
  onFailure(error: Error): void;
}

/** The only use of Lark's SDK, which is slow to load. Returns the function that closes the connection. */
export async function openLongConnection(
  app: LarkApp,
  { onClick, onFailure }: ConnectionHandlers,
): Promise<() => void> {
  const eventDispatcher = new EventDispatcher({ logger }).register({
    // A toast alone: the card is redrawn by the usual way, from the store.
    'card.action.trigger': async ({ operator, action }: CardAction) => {
      const { accepted, message } = await onClick({
        value: action?.value,
        operatorId: operator?.open_id ?? '',
      });
      return { toast: { type: accepted ? 'success' : 'warning', content: message } };
    },
  });
  const client = new WSClient({
    appId: app.id,
    appSecret: app.secret,
    domain: app.baseUrl,
    logger,
    handshakeTimeoutMs: 15 * SECOND,
    wsConfig: { pingTimeout: 30 },
    onError: onFailure,
  });
  await client.start({ eventDispatcher });
  return () => client.close({ force: true });
}
