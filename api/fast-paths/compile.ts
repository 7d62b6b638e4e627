import { z } from 'zod';
import { describeIssues } from '#domain/describe-issues.ts';
import { type CompiledPattern, findMatch, type Form } from './match.ts';
import type { Pattern, Wording } from './skill.ts';

const regex = z.instanceof(RegExp);
const wording = z.union([regex, z.record(z.string(), regex)], 'must be a regex, or one for each language');
const callback = z.custom((value) => typeof value === 'function', 'must be a function');

const patternsSchema = z.array(
  z.object({
    name: z.string().regex(/^[\w.-]{1,64}$/, 'must be like "dice.roll"'),
    wording,
    handler: callback,
    examples: z.array(z.string()).optional(),
    bare: wording.optional(),
    slots: callback.optional(),
  }),
  'The default export must return a list of pattern(name, regex, handler)',
);

/** Whatever its author wrote, the regex covers the whole message and keeps no state between calls. */
function anchored({ source, flags }: RegExp): RegExp {
  // Messages are in lower case already, and ignoring case makes a regex slower.
  const ignoreCase = source === source.toLowerCase() ? '' : 'i';
  return new RegExp(`^(?:${source})$`, `d${ignoreCase}${flags.replace(/[^suv]/g, '')}`);
}

function formsOf(wording: Wording | undefined, bare: boolean): Form[] {
  const byLanguage = wording instanceof RegExp ? { en: wording } : (wording ?? {});
  return Object.entries(byLanguage).map(([language, regex]) => ({ language, bare, regex: anchored(regex) }));
}

/** Checks what a skill returned, examples included. `earlier` are the patterns that are tried before it. */
export function compileSkill(
  listed: unknown,
  origin: Pick<CompiledPattern, 'skill' | 'builtIn'>,
  earlier: CompiledPattern[] = [],
): CompiledPattern[] {
  const { error } = patternsSchema.safeParse(listed);
  if (error) throw new Error(describeIssues(error));
  const patterns = (listed as Pattern[]).map((pattern) => ({
    ...pattern,
    ...origin,
    forms: [...formsOf(pattern.wording, false), ...formsOf(pattern.bare, true)],
  }));
  const all = [...earlier, ...patterns];
  for (const pattern of patterns) {
    const twin = all.find((other) => other !== pattern && other.name === pattern.name);
    if (twin) throw new Error(`The name ${pattern.name} is already used in ${twin.skill}`);
    for (const example of pattern.examples ?? []) {
      const taker = findMatch(all, example)?.pattern;
      if (taker === pattern) continue;
      const fault = taker ? `is taken by ${taker.name}` : 'does not match';
      throw new Error(`The example "${example}" of ${pattern.name} ${fault}`);
    }
  }
  return patterns;
}
