export type Command =
  | 'pause'
  | 'resume'
  | 'next'
  | 'previous'
  | 'volumeUp'
  | 'volumeDown'
  | 'volumeSet'
  | 'nowPlaying'
  | 'playPlaylist';

/** How one language says each command. */
export interface Wordings {
  clear: Record<Command, RegExp>;
  /** Words that do not say what they are about, so that they could be meant for the agent. */
  bare: Partial<Record<Command, RegExp>>;
}
