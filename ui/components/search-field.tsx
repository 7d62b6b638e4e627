import { type LucideIcon, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { setUrlParams, useUrlParams } from '../lib/location.ts';
import { useDebounced } from '../lib/use-debounced.ts';

const LONGEST_QUERY = 500;

/** What the page's search field holds, once the typing pauses. */
export function useSearchQuery(): string {
  return useDebounced((useUrlParams().q ?? '').trim());
}

interface SearchFieldProps {
  label: string;
  placeholder?: string;
  icon?: LucideIcon;
}

/** A search field whose text is kept in the address. */
export function SearchField({
  label,
  placeholder = label,
  icon: Icon = Search,
}: SearchFieldProps): ReactNode {
  const { q = '' } = useUrlParams();
  // An input method's unfinished spelling is shown, but not searched for.
  const [composing, setComposing] = useState<string | null>(null);
  return (
    <label className="field large row">
      <Icon className="faint" />
      <input
        type="search"
        className="grow"
        aria-label={label}
        placeholder={placeholder}
        autoFocus={matchMedia('(hover: hover)').matches}
        maxLength={LONGEST_QUERY}
        value={composing ?? q}
        onChange={({ target }) =>
          composing === null ? setUrlParams({ q: target.value }) : setComposing(target.value)
        }
        onCompositionStart={() => setComposing(q)}
        onCompositionEnd={({ currentTarget }) => {
          setUrlParams({ q: currentTarget.value });
          setComposing(null);
        }}
      />
    </label>
  );
}
