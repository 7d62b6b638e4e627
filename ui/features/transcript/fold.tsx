import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranscript } from './context.ts';

interface FoldProps {
  id: string;
  /** The events inside; the fold starts open when the search match is among them. */
  seqs: (number | undefined)[];
  line: ReactNode;
  children: ReactNode;
}

export function Fold({ id, seqs, line, children }: FoldProps): ReactNode {
  const { opened, match, onToggle } = useTranscript();
  const [isOpen, setOpen] = useState(opened.get(id) ?? (match !== null && seqs.includes(match.seq)));

  function toggle(): void {
    opened.set(id, !isOpen);
    setOpen(!isOpen);
    onToggle();
  }

  return (
    <div>
      <button type="button" className="fold-line row" aria-expanded={isOpen} onClick={toggle}>
        <ChevronRight />
        {line}
      </button>
      {isOpen && <div className="fold-body stack">{children}</div>}
    </div>
  );
}
