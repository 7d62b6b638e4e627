import { anyOf, madeOf, phrases } from '../../_phrases.ts';
import { NUMBER_SLOTS } from '../numbers.ts';
import type { Wordings } from './wording.ts';

const say = (...sentences: string[]): RegExp => phrases('en', sentences, { slots: NUMBER_SLOTS.en });

const SONG = '(song | track | tune)';
const THIS_SONG = `[the | this | that] [current] ${SONG}`;
const MUSIC = `([the | my | this] (music | playback) | spotify | ${THIS_SONG})`;
const GO = '(go | skip | jump | move | switch | swipe | change | advance | proceed | get | fast forward)';
const PLAY =
  "(play | start [playing] | put on | give me | hear | listen to | i want | i'd like | i would like | i need | (i'm | i am) ready for | time for)";
const PREVIOUS = `[the] (previous | prior) ${SONG}`;
const DISLIKE = `i (don't | dont | do not) (like | want to hear) this ${SONG} | i hate this ${SONG}`;

const VOLUME = `([the | my | your] [music | speaker | spotify | playback] volume [level] [(of | on) ([the | this] [current] (music | song | speakers?) | spotify)])`;
const SOUND = `(${VOLUME} | [the | my | this] (music | sound | song | speakers?) | spotify)`;
const LITTLE =
  '(a (bit | little | little bit | notch | tad | touch) [more] | slightly | some | more | a lot | one notch)';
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

const ASKING = `a and are be can could do for hey i i'd i'd_like would_like i'm if is it just kindly let me mind my need now of ok okay on
  please possible right spotify thank thanks that the this to us want we will would you song track tune current
  currently playing`;
const MOVING_ON = `${ASKING} advance ahead already am begin change end fast forward following get give go going hear
  immediately in instead jump let's lets list listen may might move moving needing next one onto over past play
  played playlist proceed put_on queue ready shall should skip skipping start starting stop straight suggest swipe
  switch switching time up upcoming wanna wish album`;
const ASKING_FOR_TITLE = `${ASKING} am artist at being bring_me by called check curious exactly figure find get give_me
  hearing help_me_identify help_me_figure identify im its it's know listening look moment music name named one out piece played sang show
  singer singing sings song's speaker speakers tell that's thats title titled up we're what what's whats which who
  who's wonder wondering you're`;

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
    next: anyOf(
      say(
        `(skip | (go | skip | jump | move) (ahead | forward)) (one | a | 1) ${SONG} [ahead | forward]`,
        `(play | put on | (go | skip | switch | change) to) (another | a different) (song | tune) | (hit | press) next`,
        `(change | switch) [the | this] [current] songs? | skip [the | this | that] [current] ${SONG}`,
        `skip [past] this ${SONG} and [just] play what comes next`,
        `(${DISLIKE}) [so] [please] (skip [it] | next [${SONG}] | change it | (play | go to) the next (one | ${SONG}))`,
      ),
      madeOf(MOVING_ON, [
        // "Skip the next song" and "is the next song playing" ask for something else.
        '(?<!(?:skip|stop|end|past|over|is|after|with|change) (?:the )?)(?:next|following|upcoming) (?:song|track|tune)' +
          '|skip(?: past| over)? (?:this|that|the)(?: current)? song|song.{1,40}(?:next one|the next$)',
      ]),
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
    nowPlaying: anyOf(
      say(
        `[tell me | do you know] ${WHAT_IS} [currently] playing [on spotify | at the moment]`,
        '[tell me] what (am i | are we) [currently] listening to | now playing | (currently playing | current) song',
        `[${WHAT_IS} | tell me | give me] [the] (song | song's) (title | name) | name of [the] song`,
        `(${WHAT_IS} | tell me) the (name | title) of the song | identify [the] song | who (sings | is singing) this`,
        `((nice | cool | great | good) (song | tune) | i (love | like) this song) ${WHAT_IS} ((it | this) [called] | (the | its) name)`,
      ),
      madeOf(ASKING_FOR_TITLE, [
        '(?:this|that|what|which|current|the|playing) (?:piece of )?(?:song|track|tune|music)|^song',
        `what|whats|which|who|identify|^(?:name|title) of|(?:the|its|song|song's) (?:name|title|artist|singer)|(?:tell me|show me|look up|name) (?:the|this|that) (?:current|song|tune)`,
        'this|that|current|currently|playing|played|listening|hearing|on (?:right )?now|is on$',
      ]),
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
    next: say('next | skip | play the next one'),
    previous: say('previous'),
    volumeDown: say(`(turn it down | make it quieter) ${AMOUNT}`),
  },
};
