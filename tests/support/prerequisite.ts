/** Whether a suite must skip for want of `what`. It says so; in CI, which allows no skip, it fails instead. */
export function lacks(what: string, found: unknown): boolean {
  if (found) return false;
  if (process.env.CI) throw new Error(`This suite needs ${what}.`);
  console.warn(`Skipped: this suite needs ${what}.`);
  return true;
}
