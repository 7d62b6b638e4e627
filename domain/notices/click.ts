import { z } from 'zod';
import type { Card } from './card.ts';

/** What a button carries: ids only, and its card's nonce under `wingman`. */
export const buttonValueSchema = z.object({
  wingman: z.string().regex(/^[\w-]{1,64}$/),
  askId: z.string(),
  choiceId: z.string(),
});

export type ButtonValue = z.infer<typeof buttonValueSchema>;

/** The value of the test card's button. It answers nothing, and only shows that a click arrives. */
export const TEST_BUTTON = { wingman: 'test', askId: '', choiceId: '' } satisfies ButtonValue;

export const CLICK_REFUSALS = {
  foreign: "This is not one of Wingman's buttons.",
  stale: 'This button is out of date: the ask was answered or closed.',
} as const;

export function notAllowed(operatorId: string): string {
  return `You may not answer here. The owner can add ${operatorId} to WINGMAN_LARK_ALLOWED_USERS.`;
}

/** A click counts only for a button that the card has. */
export function offers({ ask }: Card, { askId, choiceId }: ButtonValue): boolean {
  return ask?.id === askId && ask.buttons.includes(choiceId);
}
