import type { FastPathMatch } from '#domain/fast-path.ts';
import { asTyped, MAX_COMMAND_LENGTH, normalize } from './normalize.ts';
import type { Pattern, Slots } from './skill.ts';

export interface Form {
  language: string;
  bare: boolean;
  regex: RegExp;
}

export interface CompiledPattern extends Pattern {
  /** The name of its file. */
  skill: string;
  builtIn: boolean;
  forms: Form[];
}

export interface Match {
  pattern: CompiledPattern;
  form: Form;
  normalized: string;
  slots: Slots;
}

function slotsOf(found: RegExpExecArray, text: string): Record<string, string> {
  const spans = Object.entries(found.indices?.groups ?? {});
  return Object.fromEntries(
    spans.flatMap(([name, span]) => (span ? [[name.replace(/\$\d+$/, ''), asTyped(text, span)]] : [])),
  );
}

/** The first pattern that covers the whole message. */
export function findMatch(patterns: CompiledPattern[], text: string): Match | null {
  if (text.length > MAX_COMMAND_LENGTH) return null;
  const normalized = normalize(text);
  for (const pattern of patterns) {
    for (const form of pattern.forms) {
      const found = form.regex.exec(normalized);
      if (!found) continue;
      const typed = slotsOf(found, text);
      const slots = pattern.slots ? pattern.slots(typed, normalized) : typed;
      if (slots) return { pattern, form, normalized, slots };
    }
  }
  return null;
}

/** More than one for a word such as "pause". */
export function languagesOf({ pattern, normalized }: Match): string[] {
  return [
    ...new Set(pattern.forms.filter(({ regex }) => regex.test(normalized)).map((form) => form.language)),
  ];
}

/** What would match, and why. It knows no thread, so a bare word counts as a miss. */
export function explainMatch(patterns: CompiledPattern[], text: string): FastPathMatch {
  const miss = (normalized: string, why: string): FastPathMatch => ({
    pattern: null,
    candidate: null,
    slots: {},
    normalized,
    why,
  });
  if (text.length > MAX_COMMAND_LENGTH)
    return miss('', `A message of more than ${MAX_COMMAND_LENGTH} characters is not a command.`);
  const match = findMatch(patterns, text);
  if (!match) return miss(normalize(text), 'No pattern covers the whole message.');
  const { pattern, form, normalized, slots } = match;
  if (form.bare) {
    const why = `It could be meant for the agent. Only in a thread that is at rest does it go to ${pattern.name}.`;
    return { ...miss(normalized, why), candidate: pattern.name };
  }
  const why = `The "${form.language}" wording of ${pattern.name}, in ${pattern.skill}, covers the whole message.`;
  return { pattern: pattern.name, candidate: pattern.name, slots, normalized, why };
}

/** V8 compiles a regex on its second use, and again for wide text. No message should wait for that. */
export function warmUp(patterns: CompiledPattern[]): void {
  for (const { regex } of patterns.flatMap(({ forms }) => forms))
    for (const text of ['a', 'a', '一', '一']) regex.test(text);
}
