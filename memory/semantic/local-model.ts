import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { UserError } from '#domain/errors.ts';
import { profileOf } from './embedder.ts';

export const RUNTIME_PACKAGE = '@huggingface/transformers';
export const RUNTIME_VERSION = '4.3.2';
const MAX_TOKENS = 512;

export interface LocalModelOptions {
  home: string;
  model: string;
  /** A mirror of the Hugging Face hub. */
  hubUrl?: string;
  /** Allows downloads, and hears of their progress. Without it, only what is on disk is used. */
  onProgress?: (file: string, loaded: number, total: number) => void;
}

interface Tensor {
  tolist(): number[][];
}
type Encoded = { attention_mask: Tensor };
type Loader<Loaded> = { from_pretrained(name: string, options: object): Promise<Loaded> };

/** The part of the runtime that is used. It is no dependency, so its own types are not at hand. */
interface Runtime {
  env: { cacheDir: string; remoteHost: string; allowRemoteModels: boolean; localModelPath: string };
  AutoTokenizer: Loader<(texts: string[], options: object) => Encoded>;
  AutoModel: Loader<(input: Encoded) => Promise<{ sentence_embedding?: Tensor; last_hidden_state: Tensor }>>;
  mean_pooling(states: Tensor, mask: Tensor): Tensor;
}

export const runtimeFolder = (home: string): string => join(home, 'embeddings');

function loadRuntime(home: string): Runtime {
  try {
    return createRequire(join(runtimeFolder(home), 'package.json'))(RUNTIME_PACKAGE) as Runtime;
  } catch (cause) {
    throw new UserError('The embedding runtime did not load. Run "wingman memory install-model".', { cause });
  }
}

export async function loadLocalModel(
  options: LocalModelOptions,
): Promise<(texts: string[]) => Promise<number[][]>> {
  const { home, model, hubUrl, onProgress } = options;
  const runtime = loadRuntime(home);
  runtime.env.cacheDir = runtime.env.localModelPath = join(runtimeFolder(home), 'models');
  runtime.env.allowRemoteModels = onProgress !== undefined;
  if (hubUrl) runtime.env.remoteHost = hubUrl;
  const report = (event: { status: string; file: string; loaded: number; total: number }): void => {
    if (event.status === 'progress') onProgress?.(event.file, event.loaded, event.total);
  };
  const loading = { progress_callback: onProgress && report };
  const network = await runtime.AutoModel.from_pretrained(model, {
    ...loading,
    dtype: profileOf(model).precision,
    // Half of the cores stay free for the agents.
    session_options: { intraOpNumThreads: Math.ceil(availableParallelism() / 2) },
  });
  const tokenize = await runtime.AutoTokenizer.from_pretrained(model, loading);

  return async (texts) => {
    const input = tokenize(texts, { padding: true, truncation: true, max_length: MAX_TOKENS });
    const output = await network(input);
    return (
      output.sentence_embedding ?? runtime.mean_pooling(output.last_hidden_state, input.attention_mask)
    ).tolist();
  };
}
