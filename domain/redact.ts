/** Replaces secrets in `text` with a marker. */
export function redact(text: string): string {
  return text.replace(/\bsk-[\w-]{16,}/g, '[redacted]');
}
