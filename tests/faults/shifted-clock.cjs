// Preloaded into each of Wingman's threads: its wall clock is off by the milliseconds in a file.
const { readFileSync } = require('node:fs');

const realNow = Date.now;
const now = () => realNow() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));

Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, kind) => Reflect.construct(target, args.length > 0 ? args : [now()], kind),
});
