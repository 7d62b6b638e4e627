import type { Random } from './random.ts';
import { CHINESE, ENGLISH } from './words.ts';

const CHINESE_SHARE = 0.25;
const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Makes up what one person and their agent write, in English or in Chinese. */
export class Author {
  readonly random: Random;
  readonly #isChinese: boolean;

  constructor(random: Random) {
    this.random = random;
    this.#isChinese = random.chance(CHINESE_SHARE);
  }

  word(): string {
    return this.random.pickRanked(ENGLISH);
  }

  name(): string {
    return this.word() + capital(this.word());
  }

  path(): string {
    return `src/${this.word()}/${this.word()}-${this.word()}.ts`;
  }

  phrase(least: number, most: number): string {
    const { random } = this;
    const words = random.several(least, most, () => random.pickRanked(this.#isChinese ? CHINESE : ENGLISH));
    return capital(words.join(this.#isChinese ? '' : ' '));
  }

  sentence(): string {
    const mention = this.random.chance(0.2) ? ` \`${this.name()}\`` : '';
    return this.phrase(5, 20) + mention + (this.#isChinese ? '。' : '.');
  }

  paragraph(most = 4): string {
    return this.random.several(1, most, () => this.sentence()).join(' ');
  }

  /** A turn's last message, in Markdown. */
  report(): string {
    const points = this.random.several(0, 5, () => `- **${this.phrase(1, 3)}**: ${this.sentence()}`);
    const sample = this.random.chance(0.2) ? `\`\`\`ts\n${this.code(3, 10).join('\n')}\n\`\`\`` : '';
    return [this.paragraph(), points.join('\n'), sample, this.paragraph(2)].filter(Boolean).join('\n\n');
  }

  code(least: number, most: number): string[] {
    return this.random.several(least, most, () => this.#codeLine());
  }

  testOutput(): string {
    const { random } = this;
    const files = random.several(3, 40, () => ` ✓ ${this.path()} (${random.between(1, 30)} tests)`);
    return `${files.join('\n')}\n\n Tests  ${random.between(20, 400)} passed`;
  }

  #codeLine(): string {
    switch (this.random.between(0, 5)) {
      case 0:
        return `import { ${this.name()} } from "./${this.word()}.ts";`;
      case 1:
        return `export async function ${this.name()}(${this.word()}: ${capital(this.word())}) {`;
      case 2:
        return `  const ${this.word()} = await ${this.name()}({ ${this.word()}: ${this.random.between(0, 999)} });`;
      case 3:
        return `  if (!${this.word()}.${this.word()}) throw new Error("${this.phrase(2, 5)}");`;
      case 4:
        return `  // ${this.phrase(4, 10)}`;
      default:
        return '}';
    }
  }
}
