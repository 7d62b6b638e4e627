import { messageOf } from '#domain/errors.ts';
import type { LarkSettings } from '#domain/settings/notices.ts';
import type { Environment } from '#domain/settings/settings.ts';
import type { NotifierParts } from '../notifier.ts';
import { isHermesApp } from './hermes-app.ts';

/** The SDK takes no other id, and says so only in its log. */
const APP_ID_SHAPE = /^cli_[\da-f]{16}$/i;

/** Why this app must not, or cannot, have a long connection; null if it may. */
export function whyNoConnection(appId: string, environment: Environment): string | null {
  if (isHermesApp(appId, environment))
    return "This is Hermes' app, and a second long connection would take some of its messages";
  return APP_ID_SHAPE.test(appId) ? null : 'A long connection needs an app id of cli_ and 16 hex digits';
}

export interface ClickConnection {
  /** True once it is certain that no click will arrive. */
  hasFailed(): boolean;
  close(): Promise<void>;
}

/** Opens the app's long connection in the background, and answers asks by the clicks that come over it. */
export function listenForClicks(
  { app, allowedUsers }: LarkSettings,
  { stores, settings, log }: NotifierParts,
): ClickConnection {
  let failed = false;

  function onFailure(error: unknown): void {
    failed = true;
    const detail = messageOf(error).replaceAll(app.secret, '…');
    log.error({ detail }, 'Clicks cannot arrive from Lark, so cards will have no buttons');
  }

  async function open(): Promise<() => void> {
    const obstacle = whyNoConnection(app.id, settings.environment);
    if (obstacle) throw new Error(obstacle);
    const { openLongConnection } = await import('./long-connection.ts');
    return openLongConnection(app, {
      onClick: (click) => stores.threads.answerClick(click, allowedUsers),
      onFailure,
    });
  }

  const opening = open().catch(onFailure);
  return { hasFailed: () => failed, close: async () => (await opening)?.() };
}
