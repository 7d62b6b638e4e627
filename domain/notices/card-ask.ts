import type { AskKind, Choice } from '../events.ts';
import { DENY } from '../facts/asks.ts';
import { cut, oneLine } from '../text/cut.ts';
import { makeVisible } from '../text/visible.ts';
import type { Ask } from '../thread.ts';

/** An ask's share of the 30 KB that a card may weigh. */
const TEXT_BYTES = 12_000;
const CHOICES_BYTES = 6000;
const MOST_CHOICES = 12;

/** An ask as a card shows it. */
export interface CardAsk {
  id: string;
  kind: AskKind;
  text: string;
  /** Each label is whole. */
  choices: Choice[];
  /** The ids of the choices that can be clicked. */
  buttons: string[];
  /** Why not every answer can be given here. */
  note: string | null;
}

/** Lark weighs a card as JSON inside JSON. */
function weightOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(JSON.stringify(value))).length;
}

function fitted(text: string): string {
  let shown = text;
  while (weightOf(shown) > TEXT_BYTES) shown = cut(shown, Math.floor(shown.length * 0.8));
  return shown;
}

function textOf({ kind, text, questions = [] }: Ask): string {
  if (kind === 'approval') return makeVisible(text);
  const listed = questions.map((question) =>
    [question.text, ...question.choices.map(({ label }) => `• ${label}`)].join('\n'),
  );
  return listed.length > 0 ? listed.join('\n\n') : text;
}

function choicesOf({ choices, questions }: Ask): Choice[] {
  const shown = (questions?.length ? [] : choices).map(({ id, label, description }) => ({
    id,
    label: makeVisible(label),
    description: description && oneLine(description, 200),
  }));
  while (shown.length > MOST_CHOICES || weightOf(shown) > CHOICES_BYTES) shown.pop();
  return shown;
}

function whyNoButtons(ask: Ask, clicksArrive: boolean): string | null {
  if (!ask.answerable) return 'This cannot be answered from afar. Answer where the agent runs.';
  const isOneClick = ask.choices.length > 0 && !ask.questions?.length;
  return clicksArrive && isOneClick ? null : 'Answer in the cockpit, or where the agent runs.';
}

/** Offers a button only where a click will arrive, and agreement only to what is shown whole. */
export function cardAskOf(ask: Ask, clicksArrive: boolean): CardAsk {
  const wholeText = textOf(ask);
  const text = fitted(wholeText);
  const choices = choicesOf(ask);
  const shown = { id: ask.id, kind: ask.kind, text, choices };
  if (ask.answer) return { ...shown, buttons: [], note: null };
  const note = whyNoButtons(ask, clicksArrive);
  if (note) return { ...shown, buttons: [], note };

  const isPartial =
    ask.kind === 'approval' ? ask.altered || text !== wholeText : ask.kind === 'plan' && text !== wholeText;
  if (isPartial) {
    const refusals = choices.filter(({ id }) => id === DENY);
    const note = 'Part of this was cut or redacted, so it can only be denied from here.';
    return { ...shown, choices: refusals, buttons: refusals.map(({ id }) => id), note };
  }
  const more = ask.choices.length - choices.length;
  return {
    ...shown,
    buttons: choices.map(({ id }) => id),
    note: more > 0 ? `${more} more choices are in the cockpit.` : null,
  };
}
