import { DAY, HOUR, MINUTE, SECOND } from '#domain/time.ts';
import type { Language } from '../_phrases.ts';

const en = {
  paused: 'Music paused.',
  pausedDuringTask: 'Music paused. The task goes on.',
  alreadyPaused: 'The music is already paused.',
  resumed: 'Playing again.',
  alreadyPlaying: 'The music is already playing.',
  next: 'Next track.',
  previous: 'Previous track.',
  nothingPlaying: 'Nothing is playing.',
  advert: 'An advert is playing.',
  noDevice: 'Open Spotify on the device that should play, then try again.',
  premium: 'Spotify allows this only with Premium.',
  fixedVolume: 'This device does not let Spotify change its volume.',
  restricted: 'Spotify does not allow that right now.',
  forbidden: 'Spotify refused. Is your account on the user list of your Spotify app?',
  signInAgain: 'The Spotify sign-in has ended. Run "wingman connect spotify".',
  unsure: 'Spotify did not confirm that. It may have happened, so check before you repeat it.',
  volume: (level: number) => `Volume ${level}%.`,
  playing: (name: string) => `Playing: ${name}`,
  pausedOn: (name: string) => `Paused: ${name}`,
  rateLimited: (when: string) => `Spotify is limiting requests. Try again ${when}.`,
  quotaSpent: (when: string) => `Your Spotify app's quota is spent. Try again ${when}.`,
  signInEnds: (when: string) => `The Spotify sign-in ends ${when}; "wingman connect spotify" renews it.`,
};

export type Replies = typeof en;

const de: Replies = {
  paused: 'Musik pausiert.',
  pausedDuringTask: 'Musik pausiert. Die Aufgabe läuft weiter.',
  alreadyPaused: 'Die Musik ist schon pausiert.',
  resumed: 'Die Musik läuft wieder.',
  alreadyPlaying: 'Die Musik läuft schon.',
  next: 'Nächster Titel.',
  previous: 'Vorheriger Titel.',
  nothingPlaying: 'Gerade läuft keine Musik.',
  advert: 'Gerade läuft Werbung.',
  noDevice: 'Öffne Spotify auf dem Gerät, das spielen soll, und versuch es noch einmal.',
  premium: 'Das erlaubt Spotify nur mit Premium.',
  fixedVolume: 'Auf diesem Gerät kann Spotify die Lautstärke nicht ändern.',
  restricted: 'Das lässt Spotify gerade nicht zu.',
  forbidden: 'Spotify hat abgelehnt. Steht dein Konto in der Nutzerliste deiner Spotify-App?',
  signInAgain: 'Die Spotify-Anmeldung ist abgelaufen. Führe „wingman connect spotify“ aus.',
  unsure:
    'Spotify hat das nicht bestätigt. Es kann trotzdem passiert sein; sieh nach, bevor du es wiederholst.',
  volume: (level) => `Lautstärke ${level} %.`,
  playing: (name) => `Es läuft: ${name}`,
  pausedOn: (name) => `Pausiert: ${name}`,
  rateLimited: (when) => `Spotify bremst gerade Anfragen. Versuch es ${when} wieder.`,
  quotaSpent: (when) => `Das Kontingent deiner Spotify-App ist aufgebraucht. Versuch es ${when} wieder.`,
  signInEnds: (when) => `Die Spotify-Anmeldung endet ${when}; „wingman connect spotify“ erneuert sie.`,
};

const zh: Replies = {
  paused: '音乐已暂停。',
  pausedDuringTask: '音乐已暂停，任务仍在继续。',
  alreadyPaused: '音乐已经是暂停状态。',
  resumed: '已继续播放。',
  alreadyPlaying: '音乐正在播放。',
  next: '已切到下一首。',
  previous: '已回到上一首。',
  nothingPlaying: '现在没有在播放。',
  advert: '正在播放广告。',
  noDevice: '请先在要播放的设备上打开 Spotify，然后再试。',
  premium: '此操作需要 Spotify Premium。',
  fixedVolume: '这台设备不允许 Spotify 调节音量。',
  restricted: 'Spotify 目前不允许此操作。',
  forbidden: 'Spotify 拒绝了请求。你的账号在 Spotify 应用的用户名单里吗？',
  signInAgain: 'Spotify 登录已失效，请运行“wingman connect spotify”。',
  unsure: 'Spotify 没有确认。操作可能已经生效，请先查看再重试。',
  volume: (level) => `音量 ${level}%。`,
  playing: (name) => `正在播放：${name}`,
  pausedOn: (name) => `已暂停：${name}`,
  rateLimited: (when) => `Spotify 正在限流，请${when}再试。`,
  quotaSpent: (when) => `你的 Spotify 应用配额已用完，请${when}再试。`,
  signInEnds: (when) => `Spotify 登录将于${when}到期，运行“wingman connect spotify”可续期。`,
};

export const REPLIES: Record<Language, Replies> = { en, de, zh };

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** Such as "in 6 hours". */
export function whenIs(time: number, language: string): string {
  const left = time - Date.now();
  const [unit, length] = UNITS.find(([, length]) => left >= 2 * length) ?? ['second', SECOND];
  return new Intl.RelativeTimeFormat(language).format(Math.max(1, Math.ceil(left / length)), unit);
}
