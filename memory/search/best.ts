/** The positions of the `limit` highest positive scores, highest first. Of equal ones the later comes first. */
export function bestOf(scores: Float32Array, limit: number): number[] {
  const order = (one: number, other: number): number => scores[other]! - scores[one]! || other - one;
  let best: number[] = [];
  let bar = 0;
  for (let position = scores.length - 1; position >= 0; position--) {
    if (scores[position]! <= bar || best.push(position) < 2 * limit) continue;
    best = best.sort(order).slice(0, limit);
    bar = scores[best[limit - 1]!]!;
  }
  return best.sort(order).slice(0, limit);
}
