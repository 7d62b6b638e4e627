const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[]{}',
);

/** Which limit some JSON passes. Ask before parsing: a few megabytes of brackets parse into a gigabyte of objects. */
export function jsonExcess(
  bytes: Uint8Array,
  mostValues: number,
  mostDepth = Infinity,
): 'values' | 'depth' | null {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === BACKSLASH) index++;
    else if (byte === QUOTE) inString = !inString;
    else if (inString) continue;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA) values++;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) [depth, values] = [depth + 1, values + 1];

    if (depth > mostDepth) return 'depth';
    if (values > mostValues) return 'values';
  }
  return null;
}
