import { defineText } from '../../lib/text.ts';

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const useHealthText = defineText({
  en: {
    services: 'Services',
    temporal: { up: 'Running', down: 'Down', installing: 'Installing', starting: 'Starting' },
    openTemporal: 'Open the Temporal UI',
    summarizer: 'Summaries',
    localSummaries: 'Written by rules on this machine. Nothing is sent or spent.',
    localForNow: 'Local for now',
    spend: (spent: string, budget: string | null, calls: number) =>
      `${spent}${budget ? ` of ${budget}` : ''} today, in ${counted(calls, 'call')}`,
    sources: 'Sources',
    noSources: 'No source has reported yet.',
    sourceState: { watching: 'Watching', importing: 'Importing', absent: 'Waiting' },
    files: (read: number, all: number) => `${read < all ? `${read} of ` : ''}${counted(all, 'file')}`,
    skipped: (count: number) => `${counted(count, 'line')} skipped`,
    unknown: (count: number) => `${counted(count, 'record')} of unknown type`,
    problems: (count: number) => counted(count, 'recent problem'),
    shims: 'Connected clients',
    shimsHint: 'When each last called. An agent carries on when its link is broken, so only this shows it.',
    noShims: 'None. “wingman connect claude”, “pi” or “hermes” lets you answer from here.',
    neverCalled: 'Has never called',
    deliveries: 'Deliveries',
    noDeliveries: 'No notice has been sent. “wingman connect lark” sets them up.',
  },
  zh: {
    services: '服务',
    temporal: { up: '运行中', down: '不可用', installing: '安装中', starting: '启动中' },
    openTemporal: '打开 Temporal 界面',
    summarizer: '摘要',
    localSummaries: '由本机规则生成，不发送数据，也不产生费用。',
    localForNow: '暂用本地摘要',
    spend: (spent, budget, calls) =>
      `今天调用 ${calls} 次，花费 ${spent}${budget ? `（预算 ${budget}）` : ''}`,
    sources: '来源',
    noSources: '还没有来源上报。',
    sourceState: { watching: '关注中', importing: '导入中', absent: '等待中' },
    files: (read, all) => `${read < all ? `${read}/` : ''}${all} 个文件`,
    skipped: (count) => `跳过 ${count} 行`,
    unknown: (count) => `${count} 条未知类型的记录`,
    problems: (count) => `最近的 ${count} 个问题`,
    shims: '已连接的客户端',
    shimsHint: '各客户端最近一次调用的时间。连接断开时代理照常工作，只有这里能看出来。',
    noShims: '暂无。运行“wingman connect claude”（或 pi、hermes）后即可在这里回答。',
    neverCalled: '从未调用',
    deliveries: '通知投递',
    noDeliveries: '还没有发送过通知。运行“wingman connect lark”即可设置。',
  },
});
