import type { CardAsk } from '#domain/notices/card-ask.ts';
import type { Card } from '#domain/notices/card.ts';
import type { ButtonValue } from '#domain/notices/click.ts';
import type { Status } from '#domain/status/reasons.ts';
import { oneLine } from '#domain/text/cut.ts';
import { STATUS_LABELS, threadLink } from '../wording.ts';
import { inertCommand, inertPlainText } from './inert.ts';

const BAR_CELLS = 10;
const BUTTON_LENGTH = 40;
const COLOURS: Record<Status, string> = {
  waiting: 'orange',
  stalled: 'red',
  active: 'blue',
  done: 'green',
  idle: 'grey',
};

const ANSWER_STATES: Record<NonNullable<Card['answer']>['state'], string> = {
  pending: 'on its way to the agent',
  delivered: 'the agent has it',
  refused: 'the agent did not take it; answer where it runs',
  expired: 'the ask closed before the agent got it',
};

type Part = object | false | null | undefined | '';

function plain(text: string): object {
  return { tag: 'plain_text', content: inertPlainText(text) };
}

export function paragraph(text: string | null): Part {
  return text && { tag: 'div', text: plain(text) };
}

export function callbackButton(label: string, value: object): object {
  return { tag: 'button', text: plain(label), type: 'default', behaviors: [{ type: 'callback', value }] };
}

/** Card JSON 2.0. It cannot be forwarded, since a copy would carry the buttons along. */
export function frame(head: { title: string; subtitle: string; colour: string }, parts: Part[]): object {
  const { title, subtitle, colour } = head;
  return {
    schema: '2.0',
    config: { update_multi: true, enable_forward: false, summary: { content: inertPlainText(title) } },
    header: { title: plain(title), subtitle: plain(subtitle), template: colour },
    body: { elements: parts.filter(Boolean) },
  };
}

function progressLine({ done, total }: NonNullable<Card['progress']>): string {
  const full = Math.floor((BAR_CELLS * done) / total);
  return `${'■'.repeat(full)}${'□'.repeat(BAR_CELLS - full)} ${done}/${total}`;
}

function list(mark: string, lines: string[]): Part {
  return paragraph(lines.map((line) => `${mark} ${line}`).join('\n'));
}

/** A label that a button cannot hold stands whole in a numbered list, and its button bears the number. */
function choiceParts({ id: askId, choices, buttons }: CardAsk, nonce: string): Part[] {
  const isListed =
    buttons.length === 0 ||
    choices.some(({ label, description }) => description || oneLine(label, BUTTON_LENGTH) !== label);
  const lines = choices.map(
    ({ label, description }, index) => `${index + 1}. ${label}${description ? ` — ${description}` : ''}`,
  );
  return [
    isListed && paragraph(lines.join('\n')),
    ...choices.map(({ id: choiceId, label }, index) => {
      const text = isListed ? `${index + 1}. ${oneLine(label, BUTTON_LENGTH)}` : label;
      return (
        buttons.includes(choiceId) &&
        callbackButton(text, { wingman: nonce, askId, choiceId } satisfies ButtonValue)
      );
    }),
  ];
}

function askParts(ask: CardAsk, nonce: string): Part[] {
  const text = ask.kind === 'approval' ? inertCommand(ask.text) : ask.text;
  return [{ tag: 'hr' }, paragraph(text), ...choiceParts(ask, nonce), paragraph(ask.note)];
}

function answerLine({ state, label, detail }: NonNullable<Card['answer']>): string {
  return `Answered${label && ` “${label}”`}: ${ANSWER_STATES[state]}${detail && ` (${detail})`}.`;
}

export function renderCard(card: Card, nonce: string, publicUrl: string | undefined): object {
  const { status, summary, progress, ask, answer } = card;
  const link = threadLink(publicUrl, card.threadId);
  const head = {
    title: `${STATUS_LABELS[status]}: ${card.title}`,
    subtitle: card.origin,
    colour: COLOURS[status],
  };
  return frame(head, [
    paragraph(card.reason),
    summary !== ask?.text && paragraph(summary),
    progress && paragraph(progressLine(progress)),
    list('✓', card.milestones),
    list('✎', card.changes),
    ...(ask ? askParts(ask, nonce) : []),
    answer && paragraph(answerLine(answer)),
    link && {
      tag: 'button',
      text: plain('Open in Wingman'),
      behaviors: [{ type: 'open_url', default_url: link }],
    },
  ]);
}
