import { phrases } from '../../_phrases.ts';
import { NUMBER_SLOTS } from '../numbers.ts';
import type { Wordings } from './wording.ts';

const say = (...sentences: string[]): RegExp => phrases('de', sentences, { slots: NUMBER_SLOTS.de });

const SOFT = '(bitte | mal | doch | jetzt | kurz)*';
const SONG = '(lied | song | titel | track | stück | musikstück)';
const THE = '[das | den | der | die]';
const MUSIC = '([die | meine] (musik | wiedergabe) | spotify | (das | dieses) lied | (den | diesen) song)';
const THIS_SONG = `[das | den | dieses | diesen] [eine | einen | aktuellen?] ${SONG}`;
// "Ein Stück weiter" just means "a little further".
const ONE_SONG = '(ein | einen | 1) (lied | song | titel | track | musikstück)';
const PLAY = `(spiele? | starte? | mache?) [mir | uns] ${SOFT}`;
const TO_PLAY = '(ab | an | [ab] spielen | starten | anmachen)';
const JUMP = `(springe? | spule? | gehe? | wechsle | wechsel | schalte? | skippe?) ${SOFT}`;
const TO_JUMP = '(springen | spulen | gehen | wechseln | schalten | skippen)';
const WISH = '(ich (will | möchte | würde) | wir (wollen | möchten | würden)) [gerne?] [jetzt]';
const AGAIN = '(noch mal | noch einmal | erneut)';
const NEXT = `${THE} (nächstes? | nächsten | nächster) ${SONG}`;
const EARLIER = '(vorherige | vorige) [s | n | r]';
const LAST = 'letzte [s | n | r]';
// "Ein anderer Titel" may ask the agent for a new heading, so a title needs a verb of playing.
const OTHER = '[ein | einen] andere (s | n | r)';

const VOLUME = '([die] lautstärke [der musik | von spotify] | [die] musiklautstärke)';
const SOUND = `(${VOLUME} | [die] musik | [den] ton | spotify)`;
const PERCENT = '[% | prozent]';
const AMOUNT = `[[noch] (etwas | [ein] bisschen | ein wenig | viel) | noch | [um] {step} ${PERCENT}]`;
const TURN = `(mache? | stelle? | drehe?) ${SOFT}`;
const TO_TURN = '[machen | [ein] stellen | drehen]';

function volumeBy(comparative: string, direction: string, verbs: string, infinitives: string): RegExp {
  return say(
    `[${TURN} [es]] [${SOUND} ${SOFT}] ${AMOUNT} ${comparative} ${TO_TURN}`,
    `[${TURN}] ${SOUND} ${SOFT} ${AMOUNT} (${direction}) ${TO_TURN}`,
    `(${verbs}) ${SOFT} ${VOLUME} ${AMOUNT}`,
    `${VOLUME} ${SOFT} ${AMOUNT} (${infinitives})`,
  );
}

const NOW = '(da | denn | gerade | grad | jetzt | aktuell)*';

export const de: Wordings = {
  clear: {
    pause: say(
      'pause | pausieren | pausiere?',
      `(pausiere? | stoppe? | unterbrich) ${SOFT} ${MUSIC}`,
      `${MUSIC} ${SOFT} (pausieren | pause | stoppen | stopp? | anhalten | unterbrechen | aus [machen | schalten])`,
      `halte? ${SOFT} ${MUSIC} ${SOFT} an | (mache? | schalte?) ${SOFT} ${MUSIC} ${SOFT} aus`,
    ),
    resume: say(
      `${MUSIC} ${SOFT} (fortsetzen | weiter [spielen] | wieder (an [machen] | abspielen) | (wieder | weiter) laufen lassen)`,
      `lasse? ${SOFT} ${MUSIC} ${SOFT} (wieder | weiter) (laufen | spielen)`,
      `setze? ${SOFT} ${MUSIC} ${SOFT} fort | (spiele? | mache?) ${SOFT} ${MUSIC} ${SOFT} (weiter | wieder (an | ab))`,
      'weiter (spielen | abspielen) | musik an',
    ),
    next: say(
      `[${PLAY}] (${NEXT} | ${OTHER} (lied | song)) [${TO_PLAY}]`,
      `(spiele? | starte?) ${SOFT} ${OTHER} ${SONG} [ab] | ${OTHER} ${SONG} ([ab] spielen | starten)`,
      `${WISH} (${NEXT} | ${OTHER} ${SONG}) hören`,
      `[${JUMP}] [weiter | vor] (zum | zu dem) nächsten ${SONG} [vor | weiter] [${TO_JUMP}]`,
      `[${JUMP}] ${ONE_SONG} (vor | weiter | vorwärts | nach vorne?) [${TO_JUMP}]`,
      `(überspringe? | skippe?) ${SOFT} (${THIS_SONG} | ${ONE_SONG}) | (${THIS_SONG} | ${ONE_SONG}) (überspringen | skippen)`,
    ),
    previous: say(
      `[${PLAY}] [${AGAIN}] ${THE} ${EARLIER} ${SONG} [${AGAIN}] [${TO_PLAY} | wiederholen]`,
      `(spiele? | starte? | wiederhole?) ${SOFT} [${AGAIN}] ${THE} (${EARLIER} | ${LAST}) ${SONG} [${AGAIN}] [ab]`,
      `${THE} ${LAST} ${SONG} (${AGAIN} [${TO_PLAY} | wiederholen] | wiederholen | [ab] spielen | starten) | letztes lied | letzter song`,
      `${WISH} [${AGAIN}] ${THE} (${EARLIER} | ${LAST}) ${SONG} [${AGAIN}] hören`,
      `[${JUMP}] [zurück] (zum | zu dem) (${EARLIER} | ${LAST}) ${SONG} [zurück] [${TO_JUMP}]`,
      `[${JUMP}] ${ONE_SONG} zurück [${TO_JUMP}]`,
    ),
    volumeUp: volumeBy('lauter', 'hoch | höher | [he] rauf | [her] auf', 'erhöhe?', 'erhöhen | anheben'),
    volumeDown: volumeBy(
      'leiser',
      '[he] runter | niedriger',
      'verringere? | reduziere? | senke?',
      'verringern | reduzieren | [ab] senken',
    ),
    volumeSet: say(
      `[(stelle? | setze? | [ver] ändere? | mache? | drehe? | erhöhe? | verringere? | reduziere?) ${SOFT}] ${VOLUME} ${SOFT}
        [auf | zu] [das | die] {level} [stufe] ${PERCENT}
        [ein | [ein] stellen | setzen | [ver] ändern | machen | drehen | erhöhen | verringern | reduzieren]`,
      '{level} (% | prozent) lautstärke',
    ),
    nowPlaying: say(
      `(welches | welcher | was für ein) ${SONG} (läuft | spielt) ${NOW} | (welche | was für) musik (läuft | ist das) ${NOW}`,
      `(welches | welcher | was für ein) (lied | song) ist das ${NOW} | was ist das ${NOW} für (ein (lied | song) | musik)`,
      `wie heißt (das | dieses | der | dieser) [aktuelle] (lied | song) ${NOW} | aktuelle (s | r) (lied | song)`,
      `was (läuft ${NOW} (auf spotify | für (musik | ein (lied | song))) | spielt ${NOW} | (höre? ich | hören wir) ${NOW})`,
      `wer singt (das [lied] | dieses lied | (den | diesen) song) ${NOW}`,
    ),
    playPlaylist: phrases(
      'de',
      [
        `(spiele? | starte?) ${SOFT} [die | meine] playliste? {playlist} auf [dem | der | meinem | meiner] [gerät] {device} [ab]`,
        `(spiele? | starte?) ${SOFT} [die | meine] playliste? {playlist} [auf spotify] [ab]`,
        '[die | meine] playliste? {playlist} [auf spotify | auf [dem | der | meinem | meiner] [gerät] {device}] [ab] spielen',
      ],
      {
        // German words may run together, so a name must stand between spaces.
        slots: {
          playlist: '(?<= ).{1,80}?(?=[, ]|$)',
          device: '(?<= )(?!spotify\\b)(?:(?! auf ).){1,40}?(?=[, ]|$)',
        },
        closing: 'bitte',
      },
    ),
  },
  bare: {
    pause: say('stopp? | stoppen | anhalten'),
    resume: say('weiter | fortsetzen'),
    next: say('nächstes | nächster | überspringen'),
    previous: say('vorheriges | vorheriger'),
  },
};
