/** How one language says each thing. Patterns run on `Sentence.words`, and every gap in them is bounded. */
export interface Phrasebook {
  /** Asks for something without a question mark. */
  request: RegExp[];
  /** Makes the agent's next step depend on the person. It outranks `courtesy`. */
  gate: RegExp[];
  /** A closer or an offer that needs no reply. */
  courtesy: RegExp[];
  /** Marks a question as meant for the person. */
  toPerson: RegExp[];
  /** A question of the kind that writers answer themselves. */
  rhetorical: RegExp[];
  /** How such an answer starts. */
  answer: RegExp[];
  /** Introduces text that the agent wrote or quotes, such as an FAQ. */
  authored: RegExp[];
  /** Introduces options. */
  options: RegExp[];
  /** Work that is open now, or promised. */
  open: RegExp[];
  /** Something that went wrong, which later words may mend. */
  setback: RegExp[];
  mended: RegExp[];
  /** Any word of negation or trouble. Too weak alone, it counts in a short reply that claims no `success`. */
  doubt: RegExp[];
  success: RegExp[];
  /** Takes back part of a success: "…, but". */
  reservation: RegExp[];
  /** Words that only sound like `open` or `setback`; they are dropped before those are tried. */
  harmless: RegExp[];
  /** A request for an explanation, whose answer may well tell of failures. */
  inquiry: RegExp[];
  /** A sentence that says nothing on a card. */
  filler: RegExp[];
}
