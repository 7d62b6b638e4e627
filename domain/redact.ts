const MARKER = '[redacted]';

/** Tokens that their vendor's prefix gives away. */
const VENDOR_TOKENS = [
  /sk-(?:ant|proj|or|svcacct|admin)-[\w-]{16,}|sk-(?=[\w-]{0,40}[\dA-Z])[\w-]{20,}|sk-[a-z\d]{16,}/,
  /[sr]k_(?:live|test)_\w{16,}|whsec_\w{24,}/,
  /gh[pousr]_\w{20,}|github_pat_\w{22,}|gl(?:pat|rt|dt)-[\w.-]{20,}/,
  /xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b|LTAI[A-Za-z\d]{12,}|AKID[A-Za-z\d]{32}/,
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/,
  /(?:npm|hf|gsk|r8|ntn|lin_api|dop_v1|shpat|sbp)_[A-Za-z\d]{30,}|(?:xai|pplx|tvly)-[A-Za-z\d]{30,}/,
  /pypi-AgE[\w-]{30,}|dckr_pat_[\w-]{20,}|hvs\.[\w-]{24,}|SG\.[\w-]{20,30}\.[\w-]{30,}|AGE-SECRET-KEY-1\w{50,}/,
  /eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/,
];
const VENDOR_TOKEN = new RegExp(
  `(?:(?<![\\w-])|(?<=\\\\[nt]))(?:${VENDOR_TOKENS.map(({ source }) => source).join('|')})`,
  'g',
);

const SECRET_NAME =
  '(?:pass(?:word|wd|phrase)|[_.-](?:pass|pwd)|secret(?:_key_base)?|token|credentials?|(?:api|access|secret|private|signing|encryption|account|master|auth|app|license)[_-]?key|密码|密钥)';
/** Name, separator, then a quoted or a bare value. */
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME}(?:\\\\?["'])?[ \\t]{0,8}(?::=|=>|[=:：])[ \\t]{0,8})(?:(\\\\?["'])((?:[^"'\\\\\\n]|(?!\\2)["']|\\\\[^"'\\n]){1,4000})|([^\\s"'\`\\\\,;&\\u3000-\\u9fff\\uff00-\\uffef]+))`,
  'gi',
);
const FLAG = new RegExp(`((?<![\\w-])--[a-z-]{0,30}?${SECRET_NAME} ["']?)([^\\s"'-][^\\s"']*)`, 'gi');
/** A reference to a secret, or a stand-in for one. */
const PLACEHOLDER =
  /^(?:\$[{(]|\/[\^(]|(?:Big)?(?:Ui|I)nt\d+Array|\$[A-Z_a-z]+$|[<{[(=]|%\w+%|\*+$|x+$|\.{3}|…|your|(?:true|false|null|none|undefined|include|omit|same-origin)$)/i;
const CODE = /^[A-Za-z_$][\w$]*(?:[(<[]|(?:[?!]?\.[A-Za-z_$][\w$]*)+(?:[(<[]|[)}!]*$))/;
/** What follows the name in `API_TOKEN=…`, where any value counts. */
const ENVIRONMENT_STYLE = /^[A-Z_]+=$|^pass\w+=$/;

function looksRandom(value: string): boolean {
  return value.length >= 6 && /[A-Za-z]/.test(value) && /[\d@#%^+]|!./.test(value);
}

function isSecret(name: string, value: string, quoted: boolean): boolean {
  if (PLACEHOLDER.test(value) || (!quoted && CODE.test(value))) return false;
  if (ENVIRONMENT_STYLE.test(name)) return value.length >= 4 && !/^(?:password|passwd)\)*$/.test(value);
  if (/pass|pwd|密码/i.test(name)) {
    if (quoted) return value.length >= 4 && !/^password$|\bpassword\b.* | .*\bpassword\b/i.test(value);
    return looksRandom(value) || /^\d{4,}$/.test(value) || (/^[A-Z_]+:/.test(name) && value.length >= 4);
  }
  return (
    !value.includes(' ') && ((value.length >= 8 && looksRandom(value)) || value.length >= (quoted ? 16 : 32))
  );
}

function hideAssigned(match: string, name: string, quote = '', quoted?: string, bare = ''): string {
  return isSecret(name, quoted ?? bare, quoted !== undefined) ? name + quote + MARKER : match;
}

function hideValue(match: string, before: string, value: string): string {
  return PLACEHOLDER.test(value) ? match : before + MARKER;
}

function hideRandom(match: string, before: string, value: string): string {
  return looksRandom(value) || /[a-z][A-Z].*[a-z][A-Z]/.test(value) ? hideValue(match, before, value) : match;
}

interface Rule {
  /** A quick test that spares most text the pattern. */
  hint: RegExp;
  pattern: RegExp;
  hide: (match: string, ...groups: string[]) => string;
}

const RULES: Rule[] = [
  {
    // A cut key has lost one of its two armour lines, so each is followed only as far as key material goes.
    hint: /PRIVATE KEY/,
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[nr]|\d{1,5}[\t→]|[-+>"',]){0,24}(?:[A-Za-z\d+/=]{16,}…?|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}))+(?:[^-]{0,40}-----END [A-Z ]{0,30}-----)?/g,
    hide: () => MARKER,
  },
  {
    hint: /-----END [A-Z ]{0,20}PRIVATE KEY/,
    pattern:
      /(?<![A-Za-z\d+/=])(?:[A-Za-z\d+/=]{16,80}(?:\r?\n|\\n)){1,120}(?:[A-Za-z\d+/=]{1,15}(?:\r?\n|\\n))?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g,
    hide: () => MARKER,
  },
  {
    hint: /[sr]k[-_]|_[A-Za-z\d]{16}|-[A-Za-z\d]{8}|A[KSI][Iz]|LTAI|ya29|hvs\.|SG\.|eyJ|xox|glpat|_pat_/,
    pattern: VENDOR_TOKEN,
    hide: () => MARKER,
  },
  { hint: /:AA/, pattern: /(?<!\d)\d{8,10}:AA[\w-]{30,}/g, hide: () => MARKER },
  { hint: /@/, pattern: /(:\/\/[^\s:/@]{0,100}:)([^\s/]{1,200})(?=@[\w[])/g, hide: hideValue },
  {
    hint: /hook/,
    pattern:
      /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|\/open-apis\/bot\/(?:v2\/)?hook\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{16,})/g,
    hide: hideValue,
  },
  {
    hint: /[#?&](?:key|sig)/i,
    pattern: /([#?&](?:key|sig|signature)=)([\w%.~+/=-]{16,})/gi,
    hide: hideRandom,
  },
  {
    hint: /authorization|cookie/i,
    pattern:
      /(authorization\\?["']?[:=] ?\\?["']?(?:bearer|basic|token|bot) |\b(?:set-)?cookie: (?=[\w.-]{1,60}=))((?<=: )[^\n"']{12,}|[\w.~+/=-]{6,})/gi,
    hide: hideValue,
  },
  { hint: /bearer /i, pattern: /(\bbearer )([\w.~+/=-]{16,})/gi, hide: hideRandom },
  {
    hint: /curl /,
    pattern: /(\bcurl [^\n|;]{0,300}?(?:-u|--user) ["']?[^\s:]{1,100}:)([^\s"']+)/g,
    hide: hideValue,
  },
  {
    hint: /mysql|sshpass/,
    pattern: /(\bmysql\w{0,5} [^\n|;]{0,200}?(?<= )-p["']?|\bsshpass -p ?["']?)([^\s"']{3,})/g,
    hide: hideValue,
  },
  { hint: /#token=/, pattern: /(#token=)([\w%.~-]+)/g, hide: hideValue },
  { hint: /--/, pattern: FLAG, hide: hideRandom },
  {
    hint: /(?:PASSWORD|SECRET)=/,
    pattern: /((?:PASSWORD|SECRET)=)([^\s"'`\\]{4,}?)(?=;?(?:[\s"'`\\]|$))/g,
    hide: hideValue,
  },
  {
    hint: /--password /,
    pattern: /(--password )(?!(?:flag|option|argument|and|or|is|to)\b)([^\s"'`-]\S{3,})/g,
    hide: hideValue,
  },
  {
    hint: /password is |Passwort ist |密码是/i,
    pattern: /(password is |Passwort ist |密码是 ?)([!-~]{6,})/gi,
    hide: hideRandom,
  },
  { hint: /[=:：]/, pattern: ASSIGNMENT, hide: hideAssigned },
  { hint: /_KEY=/, pattern: /(_KEY=["']?)([\w+/=-]{20,})/g, hide: hideRandom },
];

/** Replaces secrets in `text` with a marker. Doing it twice changes nothing more. */
export function redact(text: string): string {
  let result = text;
  for (const { hint, pattern, hide } of RULES) {
    if (hint.test(result)) result = result.replace(pattern, hide);
  }
  return result;
}
