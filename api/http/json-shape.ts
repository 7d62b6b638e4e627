import { LIMITS } from '#domain/limits.ts';
import { ApiError } from './api-error.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Refuses a body before it is parsed, since a few megabytes of brackets would parse into a gigabyte of objects. */
export function checkJsonShape(body: Buffer): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let index = 0; index < body.length; index++) {
    const byte = body[index];
    if (byte === BACKSLASH) index++;
    else if (byte === QUOTE) inString = !inString;
    else if (inString) continue;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA) values++;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) [depth, values] = [depth + 1, values + 1];

    if (depth > LIMITS.jsonDepth)
      throw new ApiError(400, 'too_deep', `The body nests over ${LIMITS.jsonDepth} levels deep.`);
    if (values > LIMITS.jsonValues)
      throw new ApiError(413, 'too_large', `The body holds over ${LIMITS.jsonValues} values.`);
  }
}
