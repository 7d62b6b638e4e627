import { createHmac } from 'node:crypto';

/** A shim's token names its shim and proves itself, so every process that has the owner's token can check it. */
const SHIM_TOKEN = /^(?<name>.+)\.(?<issuedAt>\d+)\.[0-9a-f]{64}$/;

export function sign(key: string, text: string): string {
  return createHmac('sha256', key).update(text).digest('hex');
}

export function shimToken(ownerToken: string, name: string, issuedAt: number): string {
  return `${name}.${issuedAt}.${sign(ownerToken, `token:${name}.${issuedAt}`)}`;
}

/** What a token says of itself, unchecked. */
export function claimsOf(token: string): { name: string; issuedAt: number } | undefined {
  const { name, issuedAt } = SHIM_TOKEN.exec(token)?.groups ?? {};
  return name ? { name, issuedAt: Number(issuedAt) } : undefined;
}

/** The key under which answers are signed for the holder of `token`. The token alone does not give it away. */
export function signingKeyOf(ownerToken: string, token: string): string {
  return sign(ownerToken, `signing:${token}`);
}
