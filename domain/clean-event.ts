import type { Choice, EventOf, ThreadEvent } from './events.ts';
import { KEPT_LENGTH } from './limits.ts';
import { redact } from './redact.ts';
import { cut, cutMiddle } from './text/cut.ts';
import { toIso } from './time.ts';

/** Redaction reads this far past a cut, so that a secret which straddles it is still recognised. */
const REDACTION_MARGIN = 512;
const CANONICAL_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

function clean(text: string, length: number, shorten = cut): string {
  return shorten(redact(shorten(text, length + 2 * REDACTION_MARGIN)), length).toWellFormed();
}

const label = (text: string): string => clean(text, KEPT_LENGTH.label);
const message = (text: string): string => clean(text, KEPT_LENGTH.message, cutMiddle);

function cleanChoice(choice: Choice): Choice {
  return {
    ...choice,
    label: label(choice.label),
    description: choice.description && label(choice.description),
  };
}

function cleanAsk(ask: EventOf<'ask'>): EventOf<'ask'> {
  const text = clean(ask.text, KEPT_LENGTH.ask);
  return {
    ...ask,
    text,
    altered: text === ask.text ? ask.altered : true,
    choices: ask.choices?.map(cleanChoice),
    questions: ask.questions?.map((question) => ({
      ...question,
      text: clean(question.text, KEPT_LENGTH.tool),
      choices: question.choices.map(cleanChoice),
    })),
  };
}

function cleanText(event: ThreadEvent): ThreadEvent {
  switch (event.type) {
    case 'user':
    case 'assistant':
      return { ...event, text: message(event.text) };
    case 'turn_end':
      return { ...event, text: event.text && message(event.text) };
    case 'tool_call':
    case 'work_start':
    case 'retry':
      return { ...event, text: clean(event.text, KEPT_LENGTH.tool) };
    case 'tool_result':
      // A test run or a build states its result last.
      return { ...event, text: clean(event.text, KEPT_LENGTH.tool, cutMiddle) };
    case 'ask':
      return cleanAsk(event);
    case 'todos':
      return { ...event, items: event.items.map((item) => ({ ...item, text: label(item.text) })) };
    case 'meta': {
      const cleaned = { ...event };
      for (const field of ['title', 'project', 'cwd', 'machine', 'resumeCommand'] as const) {
        if (cleaned[field]) cleaned[field] = label(cleaned[field]);
      }
      return cleaned;
    }
    default:
      return { ...event };
  }
}

/** The event as it may be stored or sent on: redacted, cut to size, and dated no later than `now`. */
export function cleanEvent(event: ThreadEvent, now: number): ThreadEvent {
  const cleaned = cleanText(event);
  const time = Date.parse(event.at);
  // Writing a time out is slow, and most clients already spell it our way.
  if (!(time < now && CANONICAL_TIME.test(event.at))) cleaned.at = toIso(time < now ? time : now);
  return cleaned;
}
