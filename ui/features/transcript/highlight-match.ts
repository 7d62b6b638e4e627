import type { RefCallback } from 'react';
import { patternOf } from '../../lib/query-pattern.ts';
import type { Match } from './context.ts';

/** The list measures its rows for a moment after it opens. */
const SETTLING_TIME = 200;

const revealed = new WeakSet<Match>();

function rangesIn(element: HTMLElement, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const found of node.textContent!.matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      ranges.push(range);
    }
  }
  return ranges;
}

/** A message can be taller than the screen, with the words far from its middle. */
function reveal(range: Range, element: HTMLElement): void {
  const list = element.closest('.transcript-list');
  if (!list) return;
  const view = list.getBoundingClientRect();
  const { top, bottom } = range.getBoundingClientRect();
  if (top < view.top || bottom > view.bottom) list.scrollBy(0, top - view.top - view.height / 2);
}

/** Marks the words searched for inside a rendered message, and brings the first into view once. */
export function highlightMatch(match: Match): RefCallback<HTMLElement> {
  return (element) => {
    if (!element) return;
    const ranges = rangesIn(element, patternOf(match.query));
    if ('highlights' in CSS) CSS.highlights.set('match', new Highlight(...ranges));
    const timer = setTimeout(() => {
      if (ranges[0] && !revealed.has(match)) reveal(ranges[0], element);
      revealed.add(match);
    }, SETTLING_TIME);
    return () => clearTimeout(timer);
  };
}
