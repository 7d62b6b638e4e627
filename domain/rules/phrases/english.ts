import type { Phrasebook } from './phrasebook.ts';

export const english: Phrasebook = {
  request: [
    /\b(let me know|lmk|tell me|ping me|get back to me|report back|send me|give me|show me|point me)\b/,
    /(^|[,;:—–-] ?|\b(please|just|so|then|and) )(confirm|approve|choose|pick|decide|advise|clarify|specify|reply|respond|paste|provide|share|send over)\b(?<!\band \w+)(?! (is|was|works|button|dialog|now)\b)/,
    /\bplease (review|check|verify|answer|select|attach|upload|send|grant|enter|take a look|have a look|sign in|log in)\b/,
    /(^|[,;:—–-] ?|just )(say|type|answer) (x|yes|go|ok|with|which|so|when)\b/,
    /\b(i|we)('ll|'d| will| would)?( still| just| only| also| first| now| do)? need (you\b|your\b|to know|a decision|an answer|(more|some|a bit more|a few) (detail|info|context|clarif|guidance)|clarif|confirm|approval|permission)/,
    /\b(i|we)('ll| will)?( still| just| first)? need\b.{0,80}\b(from you|to (go on|go further|continue|proceed|finish)|before)\b/,
    /\bto (continue|proceed|go on|finish)\b.{0,30}\bi('ll)? need\b/,
    /\b(needs?|requires?|pending|without|ready for|blocked on) your (\w+ )?(input|decision|approval|confirmation|answer|go-ahead|ok|sign-?off|call|review|permission)\b/,
    /\b(waiting|wait|awaiting|standing by|holding|paused?)( here)?( for| on)? (you\b|your\b|(further |the |a )?(approval|confirmation|instructions|go-ahead|green light|sign-?off|decision))/,
    /\b(your (call|choice|decision|move)|up to you|over to you|ready when you are|(choice|decision|call) is yours)\b/,
    /^(should|shall) (i|we)\b|^(do|would) you (want|like|prefer|rather)\b|^want me to\b|^(can|could) you\b|^which\b.{0,50}\b(do|would) you\b/,
    /\b(not sure|unsure|unclear|can't tell|don't know)\b.{0,50}\byou (mean|meant|want|prefer|intend|had in mind)/,
    /\b(would|'d) (help|like|need) to know\b|[([]y(es)?\/no?[)\]]/,
  ],
  gate: [
    /\b(once|when|after|as soon as|until|if) you('ve| have|'re| are)? (confirm|approve|agree|decide|sign|give the|say so|say go|reply|choose|chosen|pick|ok|happy|ready|done)[^.]{0,80}\b(i'll|i will|i can|we can)\b/,
    /\b(i'll|i will|i can|i won't|i can't|holding off)\b.{0,80}\b(once|when|after|as soon as|until|unless) (you\b(?! (need|want|like|ask))|i (hear|have your|get your))/,
    /\b(once|as soon as) (you|that's|it's|that is|it is)\b.{0,80}\b(i'll|i will|i can)\b/,
    /\b(let me know|tell me|confirm|review|look|check)\b(?<!\b(a|the|to|i) \w+).{0,100}\b(before (i|we) (?!\w+ed\b)|(so|and|then) (i'll|i will|i can) (proceed|continue|go ahead|start|begin|carry on|finish|merge|commit|push|deploy|apply))/,
    /\b(let me know|tell me) (if|whether) (i should|to |you('d like| would like| want)( me)? to (proceed|continue|go ahead|start|keep going))/,
    /\b(say the word|(give|with) (me )?(the|your) (go-ahead|green light|ok))\b(?! if)(?<!\bif .{0,100})/,
    /\bif (that|this|the plan) (looks|sounds|is) (good|right|ok|okay|fine)\b.{0,40}\b(i'll|i will|i can)\b/,
  ],
  courtesy: [
    /\b(anything|something|what) (else|more|further)\b.{0,12}\b(help|you need|you'd like|you would like|you want|i can|can i|for you|today)/,
    /^(is there |was there |need |do you need )?anything (else|more)\W*$|\bany (other |more |further )?questions\b/,
    /\b(does|did|hope) (that|this) (help|answer|make sense|clear)|^makes? sense\b|\bfeel free\b|\bdon't hesitate\b/,
    /\b(let me know|lmk|tell me|ping me|give me a shout|get back to me) (if|should|in case|whenever|any ?time|how (it|that) goes)\b(?! (it|that|this|these|they|the \w+)('s| is| are| looks?| sounds?| seems?)? (right|ok|okay|good|correct|fine|acceptable|what you|works? for you|matches))/,
    /\b(if|should|whenever) (you|anything|something|there|it|that|any|the)\b(?! (agree|approve|can)).{0,120}\b(let me know|lmk|tell me|ping me|send me|say so|paste|share)\b/,
    /\b(no need|don't need|do not need)\b|\byou (can|could|may) (now |also )?(choose|pick|share|paste|specify)\b/,
  ],
  toPerson: [
    /\b(you|your|(should|shall|can|may|do) (i|we)|want me|me to|ok to|okay to)\b(?! (ask|might|may)\b)/,
  ],
  rhetorical: [
    /^(so,? |but |and )?(why\b|how come|how (does|did|so|bad|much faster)|what('s| is| was)? (changed|happened|went|caused|broke|going on|wrong|left|new|different|does (this|that|it) (mean|do))|what was|where (was|did))/,
    /^(and |so )?(the |root |net |end )*(\w+ )?(cause|culprit|fix|result|catch|reason|problem|bug|verdict|upshot|answer|news|line|issue|solution)\?/,
    /\b(you asked|your question|you (might|may) (ask|wonder)|the question was|i (wondered|asked myself|checked))\b|^q\d?:/,
  ],
  answer: [
    /^(yes|no|nope|not (really|quite|at all|any ?more)|because|it (is|does|was)(n't| not)?|turns out|short answer|a\d?)([,.:;!]| [—–-]|$)|^(because|turns out|it turns out)\b/,
  ],
  authored: [
    /\b(faqs?|quiz|survey|questionnaire|interview|checklist|template|flashcards?|translation|headlines?|titles?|subject lines?|taglines?|poem|joke|riddle|draft)\b/,
    /\b(wrote|added|drafted|generated|covers|answers|now (asks|reads|says|shows|prompts)|entries|headings|sections|test cases)\b/,
  ],
  options: [
    /\b(options?|approach(es)?|ways|choices?|alternatives?|candidates|paths|possibilities|directions|either|(i|we) (can|could))\b/,
  ],
  open: [
    /\bstill (\w+ )?(fail|broken|red\b|crash|missing|open\b|pending|to (do|be)|todo|unresolved|outstanding|needs?\b|have to|has to|times? out|timing out|hangs|flaky|throw|leak|errors?\b|running|working on|investigating|reproduc|happens|occurs|stub|can't|cannot|do(es)?n't|isn't|not\b)/,
    /(\bnot|n't) (yet |fully |quite |completely |been |all )*(done|finished|complete|completed|implemented|fixed|resolved|solved|working|ready|started|ported|migrated|wired)\b/,
    /(\bnot|n't) yet\b|(\bnot|n't)\b.{0,50}\byet\b|\byet to\b|\b(didn't|did not|haven't|have not) (get to|got to|gotten to|finish|manage|succeed)/,
    /\b(unfinished|incomplete|unresolved|half[- ]?(done|way|finished)|partway|partial(ly)? (done|fix|progress|implement|complete|work)|partly done|(work|is|are) in progress|no luck|without success|to no avail|dead end)\b(?<!\b(an|the|for|on|of) \w+)/,
    /\b(i|we)('m|'ve| am| have)? (had to |have to )?(stopped (here|at|after|before|there|short|because)|stop\b|stopping|pausing|paused|gave up|giving up|given up|stuck|blocked)|^(stopping|stopped (here|at|after)|blocked|giving up)\b|\b(is|are) blocked (on|by|until)\b/,
    /\b(ran|run|running|am|'m) out of (time|context|budget|ideas|turns|tokens|steps)|\b(hit|reached) (the|my|a) (\w+[ -]){0,2}limit\b/,
    /^(remaining|(what's |still )?left|to-?do|outstanding|not done)( work| items| tasks| steps| to do)?(:|$)|^\[ \]|\b(left|remains?) to (do|be|fix|port|go)\b|\b(remains?|(are|is) left)(\.|:|;|$| (open|broken|un\w+|failing|red))|\bto go(\.|$)(?<!(good|ready|way) to go\.?)|\bpersists?(\.|$)|\bwhat remains\b/,
    /\b(i'll|i will|i'm going to|i am going to|i'm about to)( now| next| then| also)? (?!(be|leave|keep (that|this|it) in|remember|use|note|avoid|stick|stay|wait|happily|gladly|not|say|admit|assume|call you|remind)\b)\w+/,
    /(^|\b(now|next|first|ok|okay),? )let me (?!know)|^(now|next),? (i need|i'm|let's|up\b)|^(starting|continuing|working on|moving on|proceeding|investigating|looking into)\b/,
    /\bonly (got|managed|finished|did|completed|ported|migrated)\b|\b\d+ (of|out of) (the )?\d+\b.{0,30}\bso far\b|\bso far\b.{0,40}\b\d+ (of|out of) \d+|\b(keeps? (failing|crashing|timing)|continues? to fail|now fails?\.)/,
  ],
  setback: [
    /\b(couldn't|could not|wasn't able|was not able|weren't able|haven't been able|unable to|not able to|not possible|no way (around|to))\b/,
    /\b(i|we) (can't|cannot|can not|don't have (access|permission)|do not have (access|permission)|have no access|lack)\b/,
    /\b(failed|(is|are) (failing|broken|red|down)|(tests?|build|ci|checks?|it|\d+) fails?|[1-9]\d* (failing|failures?)|timed out|crashed|aborted|(was|were|got) (denied|rejected|refused)|permission denied|unsuccessful)\b/,
    /(n't|\bnot) (work|help|pass|compile|build|succeed|go through)\b|^(unfortunately|sorry)\b|\b(reverted|rolled back) (my|everything|the attempt)|^❌/,
  ],
  mended: [
    /\b(fixed|resolved|solved|corrected|patched|succeeded|went through|worked|instead|no longer|now (\w+s|pass|work)|(pass|passes|passing|works|green|builds|clean) (now|again)|all (\w+ ){0,2}(pass|passes|passed|passing|green)|(is|are) (now )?(green|gone|live))\b(?<!(n't|not|never|be|nothing|none) (\w+ )?\w+)/,
    /\b(so|then) i (used|added|wrote|switched|created|installed|changed|updated|replaced|pinned|made|built|moved|ran|did)\b|^i (added|changed|updated|replaced|pinned|switched)\b/,
  ],
  harmless: [
    /\b(no|0|zero|none|nothing|never|without)\b( \w+){0,3} (fail\w*|remain\w*|left( to \w+)?|outstanding|unresolved|broken|crashed)\b/,
    /\b(couldn't|could not|can't|cannot) (find|see|spot) any(thing)? ?(\w+ )?(issues?|problems?|bugs?|references?|usages?|other|wrong|errors?|leaks?)/,
    /\b(if|when|whenever|unless|in case|should you|previously|used to|before the fix)\b[^;]{0,200}|\b(from now on|going forward)\b.{0,200}/,
    /\b(the|a|on|for|of|retries|retry|logs|two|three) (failed|unfinished|incomplete) \w+|\b(fail\w*) as expected|\bfailed (requests|jobs|uploads|attempts|logins|payments|messages)\b/,
    /^.{0,200}\b(unrelated|pre-?existing|out of scope|as you asked|as requested|on purpose|intentionally)\b(?!.{0,200}\b(but|still)\b).{0,200}/,
    /(n't|\bnot) (been |yet )?(commit|push)\w*( \w+){0,3}|\b(server|app|it)('s| is) still running (on|at)\b/,
  ],
  inquiry: [
    /^(why|what|how|where|which|who|when|is|are|does|did|explain|describe|summari[sz]e|review|list|tell me)\b/,
  ],
  filler: [
    /^(ok(ay)?|sure|great|perfect|excellent|good|nice|got it|all (done|set)|done|alright|understood|thanks|you're (absolutely )?right|good (catch|question)|summary|here('s| is) (a |the )?(summary|what)\b.{0,40})\W*$/,
  ],
};
