import { appendFile, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LOG_LENGTH = 5_000_000;
/** A table is missing when the server was killed while it made its database. */
const DAMAGE = /file is not a database|disk image is malformed|malformed database schema|no such table/;

/** The embedded server's database and log. The store holds all that workflows need, so a bad database is replaced. */
export class ServerFiles {
  readonly database: string;
  readonly logFile: string;
  readonly #folder: string;
  #logged = 0;
  #isDamaged = false;
  #inode: number | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.database = join(folder, 'temporal.db');
    this.logFile = join(folder, 'server.log');
  }

  prepare(): void {
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(this.logFile, '');
    if (existsSync(this.database)) return;
    for (const suffix of ['-wal', '-shm', '-journal']) rmSync(this.database + suffix, { force: true });
  }

  /** Takes what the server prints. On a full disk it is dropped. */
  log(text: string): void {
    this.#isDamaged ||= DAMAGE.test(text);
    if (this.#logged < LOG_LENGTH) appendFile(this.logFile, text, () => {});
    this.#logged += text.length;
  }

  noteOpened(): void {
    this.#inode = statSync(this.database).ino;
  }

  /** A server whose database is deleted carries on for a while, on a file that nobody can open. */
  isSound(): boolean {
    return !this.#isDamaged && statSync(this.database, { throwIfNoEntry: false })?.ino === this.#inode;
  }

  setAsideIfDamaged(): void {
    if (this.#isDamaged && existsSync(this.database)) renameSync(this.database, `${this.database}.damaged`);
  }
}
