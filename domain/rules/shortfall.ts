import { isQuestion } from './asking.ts';
import { says, withoutHarmless } from './phrases/phrases.ts';
import { type Sentence, sentencesOf } from './prose.ts';

const PROGRESS =
  /(?:\b(?:migrated|ported|converted|fixed|finished|completed|done|implemented|translated|processed|only|got|habe)|完成了?) ?(\d+) ?(?:of|out of|von|\/) ?(?:the )?(\d+)/;
const CLAUSE_BREAK = /[;；，]|, | but | aber | [—–] /;
const OF_ITSELF = /\b(i|ich)\b|我|^(let me|unable|could)/;
/** A longer reply holds a negation or two whatever its outcome. */
const SHORT_REPLY = 3;
/** A sentence longer than this is a piece of writing, not a report. */
const LONGEST_REPORT = 1000;

function reports(kind: 'open' | 'setback' | 'reservation' | 'doubt', { words }: Sentence): boolean {
  return says(kind, words) && says(kind, withoutHarmless(words));
}

/** Such as "migrated 4 of 9 services". */
function countsShort({ words }: Sentence): boolean {
  const [, done, all] = PROGRESS.exec(words) ?? [];
  return Number(done) < Number(all);
}

function findOpenWork(statements: Sentence[]): Sentence | undefined {
  return (
    statements.find((sentence) => reports('open', sentence) && !says('courtesy', sentence.words)) ??
    statements.find(countsShort) ??
    statements.slice(-SHORT_REPLY).find((sentence) => reports('reservation', sentence))
  );
}

function findUnmended(statements: Sentence[], all: Sentence[]): Sentence | undefined {
  const setback = statements.findLast((sentence) => reports('setback', sentence));
  if (!setback) return undefined;
  const clauses = setback.words.split(CLAUSE_BREAK);
  const sameSentence = clauses.slice(clauses.findLastIndex((clause) => says('setback', clause)) + 1);
  const later = all.slice(all.indexOf(setback) + 1).map(({ words }) => words);
  return [...sameSentence, ...later].some((words) => says('mended', words)) ? undefined : setback;
}

/** Failure has more wordings than any list holds, but a short reply with bad news and no good news is one. */
function findBareDoubt(all: Sentence[]): Sentence | undefined {
  if (all.length > SHORT_REPLY || all.some(({ words }) => says('success', words))) return undefined;
  return all.find((sentence) => reports('doubt', sentence));
}

/** Whether the reply is the very thing asked for, and not a report on work. */
function wantsText(request: string): boolean {
  const [first] = sentencesOf(request.slice(0, 200));
  return first !== undefined && says('inquiry', first.words);
}

/** The sentence that says what is left undone, if there is one. */
export function findShortfall(sentences: Sentence[], request: string): Sentence | undefined {
  const all = sentences.filter(
    (sentence) => !isQuestion(sentence) && sentence.words.length <= LONGEST_REPORT,
  );
  // An explanation may well tell of failures; only the agent's own count.
  const explains = wantsText(request);
  const statements = explains ? all.filter(({ words }) => OF_ITSELF.test(words)) : all;
  return (
    findOpenWork(statements) ?? findUnmended(statements, all) ?? (explains ? undefined : findBareDoubt(all))
  );
}
