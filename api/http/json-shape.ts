import { jsonExcess } from '#domain/json-shape.ts';
import { LIMITS } from '#domain/limits.ts';
import { ApiError } from './api-error.ts';

export function checkJsonShape(body: Buffer): void {
  const excess = jsonExcess(body, LIMITS.jsonValues, LIMITS.jsonDepth);
  if (excess === 'depth')
    throw new ApiError(400, 'too_deep', `The body nests over ${LIMITS.jsonDepth} levels deep.`);
  if (excess === 'values')
    throw new ApiError(413, 'too_large', `The body holds over ${LIMITS.jsonValues} values.`);
}
