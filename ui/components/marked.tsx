import type { ReactNode } from 'react';

/** Marks what the one capturing group of `pattern` finds. */
export function Marked({ text, pattern }: { text: string; pattern: RegExp }): ReactNode {
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
