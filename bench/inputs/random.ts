/** Seeded, so that every run gets the same inputs. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to 1, by xorshift. */
  fraction(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  /** By Zipf's law, as words are used: the nth item comes about 1/n as often as the first. */
  pickRanked<Item>(items: readonly Item[]): Item {
    return items[Math.floor((items.length + 1) ** this.fraction()) - 1] as Item;
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.between(least, most); items.length < count;) items.push(make(items.length));
    return items;
  }

  /** At most 8 digits. */
  hex(digits: number): string {
    return this.between(0, 16 ** digits - 1)
      .toString(16)
      .padStart(digits, '0');
  }

  uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-a${this.hex(3)}-${this.hex(8)}${this.hex(4)}`;
  }
}
