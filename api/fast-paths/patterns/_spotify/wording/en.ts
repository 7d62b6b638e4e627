import { phrases } from '../../_phrases.ts';
import { NUMBER_SLOTS } from '../numbers.ts';
import type { Wordings } from './wording.ts';

const say = (...sentences: string[]): RegExp => phrases('en', sentences, { slots: NUMBER_SLOTS.en });

const SONG = '(song | track | tune)';
const THIS_SONG = `[the | this | that] [current] ${SONG}`;
const MUSIC = `([the | my | this] (music | playback) | spotify | ${THIS_SONG})`;
const GO = '(go | skip | jump | move | switch | swipe | change | advance | proceed | get | fast forward)';
const PLAY =
  "(play | start [playing] | put on | give me | hear | listen to | i want | i'd like | i would like | i need | (i'm | i am) ready for | time for)";
const IN_LIST = '[(on | in) (the | my | this) (playlist | list | queue | album) | on spotify]';
const NEXT = `[the] (next | following | upcoming) ${SONG} ${IN_LIST}`;
const PREVIOUS = `[the] (previous | prior) ${SONG}`;
const DISLIKE = `i (don't | dont | do not) (like | want to hear) this ${SONG} | i hate this ${SONG}`;

const VOLUME = `([the | my] [music | speaker | spotify | playback] volume [level] [(of | on) ([the | this] [current] (music | song | speakers?) | spotify)])`;
const SOUND = `(${VOLUME} | [the | my | this] (music | sound | song) | spotify)`;
const LITTLE = '(a (bit | little | little bit | notch | tad | touch) [more] | slightly | some | more)';
const PERCENT = '(% | percent | per cent)';
const AMOUNT = `[${LITTLE} | [by] {step} [${PERCENT}]]`;
const TURN = '(turn | crank | pump | bump | bring | put | cut)';

function volumeBy(direction: string, verbs: string, comparative: string): string[] {
  return [
    `(${TURN} ${direction} ${SOUND} | [${TURN}] ${VOLUME} ${direction} | ${TURN} ${SOUND} ${direction}) ${AMOUNT}`,
    `(${verbs}) (${VOLUME} | [the] (music | sound)) ${AMOUNT}`,
    `[(make | play | turn) ${SOUND} | music | volume | play [it]] [${LITTLE}] (${comparative}) ${AMOUNT}`,
  ];
}

const WHAT_IS = "(what's | whats | what is)";
const ASK = `[tell me | (do | would) you know | let me know | find out | look up | (i need | i want | i'd like | i would like) to know]`;
const WORK = '(song | track | tune | music | piece of music)';
const NOW = '[now | right now | currently | at the moment]';
const HEARD = `(we're | we are | i'm | im | i am) [currently] (listening to | hearing) | (you're | you are) playing`;
const PLAYING = `([that | which] (${HEARD}) | [that's | thats | (that | which) is | is] [currently | now] (playing | being played | on)) [on (spotify | the (radio | speakers?))] ${NOW}`;
const CURRENT = `((this | that | [the] current | [the] currently playing) ${WORK} [${PLAYING}] | [the] ${WORK} ${PLAYING})`;
const NAME = '[the] (name | title | artist | singer) [and [the] (artist | title)]';

export const en: Wordings = {
  clear: {
    pause: say(
      `pause [${MUSIC}]`,
      `(stop [playing] | halt) ${MUSIC}`,
      '(turn | switch | shut) (off [the] music | [the] music off) | music (off | pause | stop) | stop playing',
    ),
    resume: say(
      `(resume | continue | unpause) [playing] ${MUSIC} | unpause | (resume | continue | keep) playing`,
      '(turn | switch | put) [the] music back on | (play | start) the music again | music on',
    ),
    next: say(
      `[${DISLIKE}] [${GO} [ahead | forward | on | over] [to | onto] | ${PLAY}] ${NEXT} [instead]`,
      `[${DISLIKE}] (skip [past | over] | change | switch) ${THIS_SONG} [and [just] (${GO} [on] to | play) ([the] next [one | ${SONG}] | what comes next | another one) [instead]]`,
      `(stop | end) ${THIS_SONG} and (play | ${GO} to) [the] next (one | ${SONG})`,
      `(${DISLIKE}) [so] [please] (skip [it] | next | change it)`,
      `(skip | (go | skip | jump | move) (ahead | forward)) (one | a | 1) ${SONG} [ahead | forward] | (skip | change | switch) songs`,
      `(play | ${GO} to) (another | a different) (song | tune) | (hit | press) next`,
      `[i am needing | i need | i want] ${NEXT} [to be] played`,
    ),
    previous: say(
      `[${GO} [back] to | back to | return to | ${PLAY} | replay] ${PREVIOUS} [again]`,
      `((go | skip | jump) back to | back to | replay) [the] last ${SONG} | play [the] last (song | ${SONG} again)`,
      `[go | skip | jump] back (one | a | 1) ${SONG}`,
    ),
    volumeUp: say(
      ...volumeBy('up', 'increase | raise | boost | up', 'louder'),
      `((turn | crank) it up | make it louder | more volume | higher volume | [make | set | turn] ${VOLUME} higher) ${AMOUNT}`,
    ),
    volumeDown: say(
      ...volumeBy('down', 'decrease | lower | reduce', 'quieter'),
      `(less volume | [make | set | turn] ${VOLUME} (lower | softer) | (make | play) [the] music softer) ${AMOUNT}`,
    ),
    volumeSet: say(
      `[set | change | adjust | put | turn [up | down] | bring | increase | decrease | raise | lower | reduce] ${VOLUME} [up | down] (to | at) [the] {level} [${PERCENT}]`,
      `[set] ${VOLUME} {level} [${PERCENT}]`,
      `{level} ${PERCENT} volume`,
    ),
    nowPlaying: say(
      `${ASK} (what | which) ${WORK} (is (this | that) [one | called] | (this | that) is) [${PLAYING}] [and tell me (the | its) name]`,
      `${ASK} (what | which) ${WORK} (${PLAYING} | (am i | are we) [currently] (listening to | hearing) | are you playing)`,
      `${ASK} ${WHAT_IS} (${CURRENT} [called | name | named | title] | [currently] playing [on spotify] ${NOW})`,
      `${ASK} what (${CURRENT} is [called] | (am i | are we) listening to)`,
      `[${ASK} ${WHAT_IS} | tell me | (give | bring | show | get) me | (do | would) you know | i need | (i need | i want | i'd like) to know] ${NAME} (of | for | to) ${CURRENT}`,
      `${ASK} ${WHAT_IS} (${NAME} of the song | (the | this) (song | song's) (name | title))`,
      `(tell me | show [me] | identify | name | look up) ${CURRENT} | (identify | name) [the] song`,
      `${ASK} who (sings | sang | is singing | performs | plays) ${CURRENT} | (who is | who's) ${CURRENT} by`,
      `[i need] [this | current] song (title | name) | now playing | (currently playing | current) song [playing] [what is it] ${NOW}`,
      `(nice | cool | great | good) (song | tune) ${WHAT_IS} (it | this) [called]`,
    ),
    playPlaylist: phrases(
      'en',
      [
        '(play | put on) [the | my] playlist {playlist} on [the | my] [device] {device}',
        '(play | put on) [the | my] playlist {playlist} [on spotify]',
        '(play | put on) (the | my) {playlist} playlist [on spotify | on [the | my] [device] {device}]',
      ],
      {
        slots: {
          playlist: '(?!(?:next|previous|last|whole|entire|same) playlist).{1,80}?',
          device: '(?!spotify$)(?:(?! on ).){1,40}?',
        },
        closing: 'please',
      },
    ),
  },
  bare: {
    pause: say('stop | pause it'),
    resume: say('resume | continue | play'),
    next: say('next | skip'),
    previous: say('previous'),
    volumeDown: say(`(turn it down | make it quieter) ${AMOUNT}`),
  },
};
