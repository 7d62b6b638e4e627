import { foldText } from '#domain/text/terms.ts';
import { DAY } from '#domain/time.ts';

/** From its start up to its end. */
export type Period = [from: number, to: number];

const MONTH_NAMES = [
  'january|januar|jan',
  'february|februar|feb',
  'march|marz',
  'april|apr',
  'may|mai',
  'june|juni',
  'july|juli',
  'august|aug',
  'september|sept?',
  'october|oktober|oct',
  'november|nov',
  'december|dezember|dec',
];
const MONTH = `(?<month>${MONTH_NAMES.join('|')})`;
const DAY_OF_MONTH = '(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?';
const YEAR = '(?<year>(?:19|20)\\d\\d)';
const YEARS_BACK = 10;

/** The most exact first. A month's name needs a number or a preposition beside it, since "may" is a verb too. */
const CALENDAR_DATES = [
  `\\b${YEAR}-(?<month>\\d\\d)-(?<day>\\d\\d)`,
  `\\b(?<day>\\d{1,2})\\.(?<month>\\d{1,2})\\.${YEAR}\\b`,
  `(?:${YEAR}年)?(?<month>\\d{1,2})月(?:(?<day>\\d{1,2})[日号])?`,
  `\\b${DAY_OF_MONTH} (?:of )?${MONTH}\\b(?:,? ?${YEAR})?`,
  `\\b${MONTH} ${DAY_OF_MONTH}\\b(?:,? ?${YEAR})?`,
  `\\b${MONTH},? (?:of )?${YEAR}\\b`,
  `\\b(?:in|im|of|last|during|early|late) ${MONTH}\\b`,
  `\\b(?:in|of|during|jahr|spring|summer|fall|autumn|winter) ${YEAR}\\b`,
  `${YEAR}年`,
].map((pattern) => new RegExp(pattern));

/** Each spans from so many days before today's start to so many after it. */
const RELATIVE_DATES: [RegExp, from: number, to: number][] = [
  [/\bday before yesterday\b|\bvorgestern\b|前天/, -2, -1],
  [/\byesterday\b|\blast night\b|\bgestern\b|昨天|昨晚/, -1, 0],
  [/\btoday\b|\bthis morning\b|\bheute\b|今天|今早/, 0, 1],
  [/\blast week\b|\bletzten? woche\b|上周|上个?星期/, -14, -1],
  [/\bthis week\b|\bdieser? woche\b|[这本]周|这个?星期/, -7, 1],
  [/\blast month\b|\bletzten monat\b|上个月/, -62, -1],
];

function calendarPeriods({ year, month, day }: Record<string, string | undefined>, now: number): Period[] {
  const thisYear = new Date(now).getFullYear();
  const years = year ? [Number(year)] : Array.from({ length: YEARS_BACK }, (_, back) => thisYear - back);
  const named = MONTH_NAMES.findIndex((names) => new RegExp(`^(?:${names})$`).test(month ?? ''));
  const index = named >= 0 ? named : Number(month) - 1;
  const time = (...parts: [number, number, number]): number => new Date(...parts).getTime();
  return years.map((each) => {
    if (!month) return [time(each, 0, 1), time(each + 1, 0, 1)];
    if (!day) return [time(each, index, 1), time(each, index + 1, 1)];
    return [time(each, index, Number(day)), time(each, index, Number(day) + 1)];
  });
}

/** The times that a query speaks of, in this machine's time zone, and the words that named them. */
export function periodsIn(query: string, now: number): { periods: Period[]; phrase: string } {
  const text = foldText(query);
  for (const pattern of CALENDAR_DATES) {
    const match = pattern.exec(text);
    if (match?.groups) return { periods: calendarPeriods(match.groups, now), phrase: match[0] };
  }
  const today = new Date(now).setHours(0, 0, 0, 0);
  for (const [pattern, from, to] of RELATIVE_DATES) {
    const match = pattern.exec(text);
    if (match) return { periods: [[today + from * DAY, today + to * DAY]], phrase: match[0] };
  }
  return { periods: [], phrase: '' };
}

/** 1 within a period. It fades over the days after one, since people tell of things once they have happened. */
export function closenessTo(periods: Period[], at: number): number {
  let best = 0;
  for (const [from, to] of periods) {
    if (at >= from) best = Math.max(best, at < to ? 1 : 0.8 - (at - to) / (12 * DAY));
    else best = Math.max(best, 0.5 - (from - at) / (6 * DAY));
  }
  return best;
}

const ASKS_WHEN =
  /\b(?:when|how long|(?:what|which) (?:year|month|date|day)|wann|wie lange)\b|什么时候|多久|哪天/i;
const TELLS_WHEN =
  /\b(?:yesterday|tomorrow|tonight|ago|last|next|recently|since|years?|months?|weeks?|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day|gestern|letzten?|nachsten?|seit)\b|昨天|明天|上周|下周|去年|\d[年月]/i;

export const asksWhen = (query: string): boolean => ASKS_WHEN.test(query);
export const tellsWhen = (text: string): boolean => TELLS_WHEN.test(text);
