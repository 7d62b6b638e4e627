import type { ReactNode } from 'react';
import { useKeptScroll } from '../lib/use-kept-scroll.ts';

/** A page of one reading column under a header. */
export function Page({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const scroller = useKeptScroll();
  return (
    <>
      <header className="page-header">
        <h1 className="grow page-title">{title}</h1>
        {tools}
      </header>
      <div className="page-body" ref={scroller} tabIndex={0} role="region" aria-label={title}>
        <div className="column">{children}</div>
      </div>
    </>
  );
}

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="stack">
      <div>
        <h2>{title}</h2>
        {hint && <p className="faint">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

/** Names and values; a row with no value is left out. */
export function Facts({ rows }: { rows: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {rows.flatMap(([name, value]) =>
        value === null || value === undefined || value === false
          ? []
          : [<dt key={name}>{name}</dt>, <dd key={`${name}=`}>{value}</dd>],
      )}
    </dl>
  );
}
