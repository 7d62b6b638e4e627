import type { Pattern, SkillKit } from '../skill.ts';
import { phrases } from './_phrases.ts';
import { overview, whoIsWaiting } from './_status/report.ts';

const WHAT_IS = "(what's | whats | what is)";
const AGENTS = '[all] (my | the | our) (agents | sessions | threads)';
const NOW = '[gerade | grad | jetzt | aktuell | noch]';
const NOW_ZH = '[现在 | 目前 | 当前]';
const TASKS_ZH = '(任务 | 会话 | agent | 智能体)';

const OVERVIEW = {
  en: phrases('en', [
    `${WHAT_IS} [currently | still] running`,
    'is anything [still] running',
    `[${WHAT_IS} the | show [me] [the] | give me (a | the)] [agents? | current] status [overview | report | update]`,
    `[${WHAT_IS} the] status of ${AGENTS}`,
    `(what are ${AGENTS} (doing | working on | up to) | how are ${AGENTS} doing)`,
    '(which | what) (agents | sessions) are [still] (running | working | active | busy)',
  ]),
  de: phrases('de', [
    `was läuft [denn] ${NOW} [so | alles]`,
    `läuft ${NOW} (was | etwas)`,
    '[wie ist der] [aktueller?] status | wie ist der [aktuelle] stand | statusbericht',
    `(was machen | woran arbeiten) (meine | die) agenten ${NOW}`,
    `welche (agenten | sitzungen | sessions) (laufen | arbeiten) ${NOW}`,
  ]),
  zh: phrases('zh', [
    `[查看 | 看看 | 看下 | 看一下] ${NOW_ZH} [${TASKS_ZH}] (进度 | 状态) [如何 | 怎么样] [了]`,
    `${NOW_ZH} [有] (什么 | 哪些) [${TASKS_ZH}] (正在 | 在) (运行 | 跑)`,
    `${NOW_ZH} [都] (正在 | 在) (运行 | 跑) (什么 | 啥)`,
  ]),
};

const WAITING = {
  en: phrases('en', [
    '(who | what | which (agents? | sessions? | threads?)) needs? (me | my (attention | input | help))',
    "(who's | whos | (who | what) is | what's | which (agents? | sessions? | threads?) (is | are)) waiting (for | on) me",
    '[does] (anyone | anybody | anything | any agent) needs? (me | my (attention | input))',
    '[is] (anyone | anybody | anything | any agent) waiting (for | on) me',
  ]),
  de: phrases('de', [
    `(wer | welcher agent) braucht (mich | meine hilfe) ${NOW}`,
    `(wer | was | welcher agent) wartet ${NOW} auf mich`,
    `(braucht mich ${NOW} (jemand | wer) | wartet ${NOW} (jemand | etwas | was) auf mich)`,
  ]),
  zh: phrases('zh', [
    `${NOW_ZH} [有] (谁 | 哪个 ${TASKS_ZH} | 哪些 [${TASKS_ZH}]) (在等 | 需要 | 等) 我 [处理 | 回复 | 确认] [吗]`,
    `${NOW_ZH} 有 (人 | ${TASKS_ZH}) (在等 | 需要) 我 [处理 | 回复 | 确认] 吗`,
  ]),
};

export default function statusSkill({ pattern }: SkillKit): Pattern[] {
  return [
    pattern('status.overview', OVERVIEW, overview, {
      examples: ["What's running?", 'status', 'Was läuft gerade?', '进度'],
    }),
    pattern('status.waiting', WAITING, whoIsWaiting, {
      examples: ['Who needs me?', 'Wer wartet auf mich?', '谁在等我？'],
    }),
  ];
}
