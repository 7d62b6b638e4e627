import { createHash, randomInt } from 'node:crypto';

export type Chance = (below: number) => number;

const SEED = process.env.FAULT_SEED ?? `${randomInt(1e9)}`;
console.log(`FAULT_SEED=${SEED} makes these choices again.`);

/** Whole numbers from the seed. Each name has its own series, so one user's timing cannot shift another's. */
export function chanceFor(name: string): Chance {
  let drawn = 0;
  return (below) => createHash('sha256').update(`${SEED} ${name} ${drawn++}`).digest().readUInt32BE() % below;
}
