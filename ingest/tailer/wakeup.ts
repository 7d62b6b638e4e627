/** Lets a loop sleep until there is work. A call to `wake` while it is busy is not lost. */
export class Wakeup {
  #isDue = false;
  #resume: (() => void) | null = null;

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', () => this.wake(), { once: true });
  }

  wake(): void {
    this.#isDue = true;
    this.#resume?.();
  }

  /** Sleeps for at most `timeout` ms. */
  async sleep(timeout: number): Promise<void> {
    if (!this.#isDue) {
      const timer = setTimeout(() => this.wake(), timeout);
      await new Promise<void>((resolve) => (this.#resume = resolve));
      clearTimeout(timer);
    }
    this.#isDue = false;
  }
}
