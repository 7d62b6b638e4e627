import { type DOMAttributes, type PointerEvent, useEffect, useRef, useState } from 'react';
import { SECOND } from '#domain/time.ts';

/** A pointer left lying on the wall must not freeze it, so the hold ends this long after the last movement. */
const HOLD_FOR = 2.5 * SECOND;

interface Steady<Layout> {
  /** The layout as it was when the person began to point or type; null while their hands are off. */
  held: Layout | null;
  handlers: DOMAttributes<HTMLElement>;
}

/** Keeps the cards in their places, and at their heights, while the person points or types among them. */
export function useSteady<Layout>(layout: Layout): Steady<Layout> {
  const [held, setHeld] = useState<Layout | null>(null);
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function hold(wall: HTMLElement): void {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setHeld(null), HOLD_FOR);
    if (held) return;
    const cards = [...wall.querySelectorAll<HTMLElement>('.card')];
    const heights = cards.map((card) => card.getBoundingClientRect().height);
    for (const [index, card] of cards.entries())
      card.style.setProperty('--held-height', `${heights[index]}px`);
    setHeld(layout);
  }

  function onPointerMove({ target, currentTarget }: PointerEvent<HTMLElement>): void {
    const pointedAt = (target as Element).closest('.card, .group > button');
    if (pointedAt?.matches('.card')) hold(currentTarget);
    // What "Show more" brings must show at once.
    else if (pointedAt) setHeld(null);
  }

  return {
    held,
    handlers: {
      onPointerMove,
      onInput: ({ currentTarget }) => hold(currentTarget),
      onPointerLeave: () => setHeld(null),
    },
  };
}
