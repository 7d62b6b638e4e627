/** A model that turns texts into vectors. */
export interface Embedder {
  /** How many texts to hand it at once. A query may have to wait for one such batch. */
  batchSize: number;
  embed(texts: string[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** The model works, but will not take these texts. */
export class RefusedInput extends Error {}

/** What a family of models needs. */
export interface ModelProfile {
  queryPrefix: string;
  documentPrefix: string;
  /** The ONNX weights to load. */
  precision: string;
  /** The cosine from which a text counts as relevant with no word in common. Families differ widely in it. */
  minSimilarity: number;
}

const PLAIN: ModelProfile = { queryPrefix: '', documentPrefix: '', precision: 'q8', minSimilarity: 0.6 };

const FAMILIES: [RegExp, Partial<ModelProfile>][] = [
  [
    /embeddinggemma/i,
    {
      queryPrefix: 'task: search result | query: ',
      documentPrefix: 'title: none | text: ',
      precision: 'q4',
      minSimilarity: 0.45,
    },
  ],
  [/\be5-/i, { queryPrefix: 'query: ', documentPrefix: 'passage: ', minSimilarity: 0.85 }],
  [/nomic-embed/i, { queryPrefix: 'search_query: ', documentPrefix: 'search_document: ' }],
  [/minilm|mpnet|text-embedding-3/i, { minSimilarity: 0.4 }],
];

export function profileOf(model: string): ModelProfile {
  return { ...PLAIN, ...FAMILIES.find(([name]) => name.test(model))?.[1] };
}
