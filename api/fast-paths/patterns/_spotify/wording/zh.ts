import { phrases } from '../../_phrases.ts';
import { NUMBER_SLOTS } from '../numbers.ts';
import type { Wordings } from './wording.ts';

const say = (...sentences: string[]): RegExp => phrases('zh', sentences, { slots: NUMBER_SLOTS.zh });

const SONG = '(歌曲 | 歌 | 曲子 | 曲目 | 音乐)';
const MUSIC = '(音乐 | 歌曲 | spotify)';
const GO = '[播放 | 播 | 放 | 听 | 来 | (切换 | 切 | 换 | 跳 | 转 | 返回 | 退回 | 回) [到 | 回 | 成 | 至]]';
const VOLUME = '[把 | 将 | 让 | 给] [音乐 [的]] (音量 | 声音)';
const LITTLE = '([一] (点儿? | 点点 | 些))';
const AMOUNT = `[${LITTLE} | [百分之] {step} [%]]`;
const NOW = '(现在 | 当前 | 正在 | 在)*';

function volumeBy(size: string, height: string, verbs: string): RegExp {
  const change = `((调 | 开 | 放 | 变) [得] (${size} | ${height}) | ${verbs})`;
  return say(
    `${VOLUME} [再] (${change} | ${size} | ${height}) ${AMOUNT}`,
    `[再] ${change} [${LITTLE}] (音量 | 声音) ${AMOUNT}`,
    `[把] 音乐 [再] [调 | 开 | 放] ${size} [声] ${LITTLE} | [再] ${size} (声 ${LITTLE} | ${LITTLE} 声)`,
  );
}

export const zh: Wordings = {
  clear: {
    pause: say(
      `暂停 [一下] [播放] [${MUSIC}]`,
      `(停止 | 停掉) (播放 [${MUSIC}] | ${MUSIC}) | (关掉 | 关闭) 音乐 | 别放了`,
      `[把] (${MUSIC} | 播放) [先] (暂停 | 停止 | 停 | 关掉 | 关了)`,
    ),
    resume: say(`(继续 | 恢复 | 接着) (播放 [${MUSIC}] | 放 (歌 | 音乐) | ${MUSIC}) | ${MUSIC} 继续 [播放]`),
    next: say(
      `${GO} 下 [一] (首 | 曲) [${SONG}] | ${GO} 下一个 ${SONG}`,
      `切歌 | 换 [一] 首 ${SONG} | 换歌 | 跳过 (这首 [${SONG}] | 当前 ${SONG})`,
    ),
    previous: say(`${GO} (上 [一] | 前一) (首 | 曲) [${SONG}] | ${GO} 上一个 ${SONG}`),
    volumeUp: volumeBy('大', '高', '提高 | 增大 | 增加 | 加大 | 升高 | 上调 | 加'),
    volumeDown: volumeBy('小', '低', '降低 | 减小 | 减少 | 下调 | 关小 | 减'),
    volumeSet: say(
      `${VOLUME} [(设置 | 设定 | 设 | 调整 | 调节 | 调 [大 | 小 | 高 | 低] | 改 | 开 | 提高 | 降低 | 降) (为 | 到 | 成 | 至)] [百分之] {level} [%]`,
      '(设置 | 设定 | 调整 | 调节 | 调) (音量 | 声音) (为 | 到 | 成 | 至) [百分之] {level} [%]',
    ),
    nowPlaying: say(
      `[这 [首] | ${NOW} (播放 | 放 | 播) 的] 是 (什么 | 哪首 | 啥) ${SONG} | ${NOW} (播放 | 放 | 播) [的] (什么 | 哪首 | 啥) ${SONG}`,
      `(现在 [在] | 正在 | 在) 播放 [的是] 什么 | 这首 ${SONG} (叫什么 [名字] | 叫啥 | 是什么 | 是谁唱的) | 当前 (歌曲 | 曲目)`,
    ),
    playPlaylist: phrases('zh', ['[(在 | 用) {device} [上]] 播放 [我的] (歌单 | 播放列表) {playlist}'], {
      slots: { playlist: '(?![里中的时功]).{1,80}?', device: '.{1,40}?' },
      closing: '谢谢',
    }),
  },
  bare: {
    pause: say('停 | 停止'),
    resume: say('继续 | 恢复 | 播放'),
    next: say('下一个 | 跳过 | 换一首'),
    previous: say('上一个'),
  },
};
