import { isUnspaced, splitRuns } from '#domain/text/terms.ts';

const CLOSERS = `
  ok|okay|okey|k|kk|alright|all right|right|sure|fine|good|great|nice|cool|perfect|awesome|excellent|amazing|wow|
  yes|yeah|yep|yup|no|nope|np|no problem|no worries|never mind|nevermind|got it|gotcha|i see|understood|noted|
  agreed|will do|makes sense|sounds good|sounds great|looks good|lgtm|works|that works|well done|good job|
  nice work|great work|done|thanks|thank you|thank u|thankyou|thx|ty|tnx|many thanks|cheers|appreciate it|
  much appreciated|appreciated|so much|very much|a lot|a bunch|a ton|again|for the help|for your help|for now|
  that's all|that's it|that's|bye|goodbye|see you|see ya|later|good night|good morning|hi|hello|hey|ha|haha|lol|hmm|
  oh|ah|please|
  danke|dankeschon|danke schon|dankesehr|vielen dank|besten dank|dir|sehr|gut|super|prima|toll|klasse|perfekt|
  passt|alles klar|klar|genau|stimmt|verstanden|in ordnung|ja|nein|bitte|gerne|gern|tschuss|ciao|bis dann|
  bis spater|bis morgen|gute nacht|guten morgen|hallo|moin|merci|gracias|
  好|好的|行|可以|没问题|没事|不用|不客气|是的|是|对|对的|嗯|恩|哦|噢|哈|嘿|呵|收到|明白|了解|知道|懂|谢|多谢|感谢|非常|太|很|
  真|棒|赞|不错|厉害|辛苦|麻烦|再见|拜|晚安|早上好|早安|早|你好|就这样|先这样|你|您|我|那|了|的|啦|啊|呀|吧|嘞|滴|哒|喔|
  謝|多謝|感謝|666`;

/** Words with a space after each, and no letter twice in a row: "okkk" and "嗯嗯" read as "ok" and "嗯". */
function plainWords(text: string): string {
  return splitRuns(text)
    .map((run) => run.replace(/(\p{L})\1+/gu, '$1'))
    .flatMap((run) => (isUnspaced(run) ? Array.from(run) : run))
    .map((word) => `${word} `)
    .join('');
}

const PHRASES = CLOSERS.split('|').map(plainWords);
const LONGEST_CLOSER = 80;
const TINY_ASCII = /^[^\u0080-\uffff:/.@#$_?]{0,5}$/;

/** Whether the whole text can be read as closers, one after another. */
function isClosers(text: string): boolean {
  const reached = new Set([0]);
  for (const start of reached) {
    for (const phrase of PHRASES) if (text.startsWith(phrase, start)) reached.add(start + phrase.length);
  }
  return reached.has(text.length);
}

/** A closer, a greeting, an emoji or a stray key: nothing that a memory could help with. */
export function isSmallTalk(message: string): boolean {
  const text = message.trim();
  return TINY_ASCII.test(text) || (text.length <= LONGEST_CLOSER && isClosers(plainWords(text)));
}
