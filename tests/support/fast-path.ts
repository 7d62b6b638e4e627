import { randomUUID } from 'node:crypto';
import type { FastPathAnswer } from '#domain/fast-path.ts';
import type { Wingman } from './wingman.ts';

export const PASS = { outcome: 'pass' };

/** Posts a new message of an authorized sender, as a gateway does. */
export function sendMessage(wingman: Wingman, text: string, more: object = {}): Promise<FastPathAnswer> {
  const sender = { id: randomUUID(), authorized: true };
  return wingman.call('POST', '/v1/fast-path', { text, messageId: randomUUID(), sender, ...more });
}
