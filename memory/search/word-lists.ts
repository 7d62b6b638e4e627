const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

// Every list is folded as `foldText` folds: lower case, with no accents.

export const ENGLISH_STOP_WORDS = setOf(`
  a about above after again all also am an and any anything are aren as at be because been before being below
  between both but by can cannot could couldn d did didn do does doesn doing don done during each either else
  even ever for from had hadn has hasn have haven having he her here hers herself him himself his how i if in
  into is isn it its itself just let ll m may me might mine more most much must my myself no nor not of off on
  once only onto or other our ours out over own please re really s same shall she should shouldn so some
  something such t than that the their theirs them themselves then there these they this those through to too
  under until up us ve very was wasn we were weren what when where whether which while who whom whose why will
  with would wouldn yet you your yours yourself
  ah hey hi hello hmm oh ok okay thanks thank wow yeah yes`);

/** Their number in a text tells its language, so words that English has too are listed apart. */
export const GERMAN_STOP_WORDS = setOf(`
  aber alle alles als auch auf aus bei beim bin bis bist bitte da damit dann danke das dass davon dazu dein
  deine deinem deinen deiner dem denn der des dich dies diese diesem diesen dieser dieses dir doch dort du
  durch ein eine einem einen einer eines er es etwas euch fur genau gibt hab habe haben hast hatte hatten hier
  ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ist ja jetzt kann kannst kein keine keinen konnen konnte mal
  mehr mein meine meinem meinen meiner meines mich mir muss mussen nach nein nicht noch nur ob oder schon sehr
  sein seine seinem seinen seiner sich sie sind soll sollte uber um und uns unser unsere unter viel viele vom
  von vor wann waren warum weil welche welchem welchen welcher welches wem wen wenn wer werden weshalb wie
  wieder wieso wir wird wo woher wohin wurde wurden zu zum zur`);
export const GERMAN_STOP_WORDS_ALSO_ENGLISH = setOf('den die hat im man mit war');
export const ENGLISH_STOP_WORDS_ALSO_GERMAN = setOf('also am an her in so was will');

/** Too weak to be searched for alone. They still count in a pair, as 会 does in 晚会. */
export const HAN_STOP_CHARACTERS = new Set(
  '的了是在我你您他她它们这那哪什么怎吗呢吧啊呀哦嗯哈嘛啦哇和与及或就都也还又很太最更不没有个些为谁请把被给对从到得地着过要会能可以该样如何之而但一儿里',
);

/** Everyday words: sharing one of them does not put two texts on one subject. */
export const LIGHT_WORDS = setOf(`
  actually add always another answer anyway ask back bad best better big bit call cause change check come
  continue cool day detail different down elaborate end exactly example explain feel few find fine first fix
  further get give go good great happen help idea instead keep kind know last like likely little long look lot
  make many maybe mean mention need never new next nice now often old one part people put question reason
  recently remember remind right say see show solve sound start still stuff sure take talk tell thing think
  time today try two type use user want way well work write wrong
  absolutely almost already around basically certainly completely definitely especially far finally nope
  perhaps pretty probably quite rather simply sometimes soon together totally unfortunately usually yep yup
  beheben beispiel brauchen erklaren erklar erzahl geben gehen gut heute hilfe immer kommen losen machen mochte
  neu sagen weiter wissen zeigen
  ab allen andere besonders bisschen eigentlich einfach etwa fast ganz gerade gern gleich lassen leider
  manchmal naturlich nie oft sofort vielleicht weniger wirklich ziemlich zusammen
  一下 什么 今天 现在 知道 觉得 感觉 感到 非常 真的 时候 事情 东西 问题 告诉 记得 帮忙 需要 应该 已经 然后 因为
  所以 如果 但是 其实 可能 还有 继续 详细 具体 解释 解决 例子 原因 办法 后来 接下 下来 意思 用户 喜欢
  一起 一直 一定 一点 一样 有点 有些 有人 所有 多少 好像 似乎 也许 或者 尤其 特别 超级 十分 比较 确实 当然 总是 总
  经常 永远 每次 上次 下次 最近 最后 之前 以前 以后 直接 只是 只能 只想 可是 虽然 而且 自己 认为 希望 想要 真 只 才 完
  修 办 做 说 讲 想 看 去 来 好 用 帮 弄 改 再 多 点 下 上 后 人 天 大 小 叫 举 例`);

/** Everyday words that are the subject when a person asks about themselves: "where do I work?", "我叫什么". */
export const PERSONAL_WORDS = setOf(
  'call called like liked old work worked working use want 叫 喜欢 用 我是',
);

/** English forms that no stemmer can trace to their base. Each group begins with the base. */
export const IRREGULAR_FORMS = new Map(
  `become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,
  child children kid kids,choose chose chosen,come came,draw drew drawn,drink drank,drive drove driven,
  eat ate eaten,fall fell fallen,father dad,favorite favourite fave fav,feel felt,fight fought,find found,
  fly flew flown,foot feet,forget forgot forgotten,get got gotten,give gave given,go went gone goes,
  grow grew grown,hear heard,hold held,keep kept,know knew known,lead led,lose lost,make made,man men,
  mean meant,meet met,mother mom mum,pay paid,ride rode,run ran,say said,see saw seen,sell sold,send sent,
  sing sang sung,sit sat,sleep slept,speak spoke spoken,spend spent,swim swam,take took taken,teach taught,
  tell told,think thought,throw threw thrown,tooth teeth,wake woke,wear wore worn,win won,woman women,
  write wrote written`
    .split(',')
    .map((group) => group.trim().split(' '))
    .flatMap(([base = '', ...forms]) => forms.map((form) => [form, base] as const)),
);
