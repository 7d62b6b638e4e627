import { basename, join } from 'node:path';
import { messageOf } from '#domain/errors.ts';
import type { PatternList } from '#domain/fast-path.ts';
import { SECOND } from '#domain/time.ts';
import { compileSkill } from './compile.ts';
import { withDeadline } from './deadline.ts';
import type { CompiledPattern } from './match.ts';
import { freshImporter, listFolder } from './skill-files.ts';
import { pattern, type Skill, type SkillKit } from './skill.ts';

const LOAD_DEADLINE = 5 * SECOND;

const BUILT_IN = import.meta.glob<Skill>(['./patterns/*.ts', '!**/_*', '!**/*.test.ts'], {
  import: 'default',
  eager: true,
});

/** Every skill that loaded, and what kept the others from it. */
export interface Catalog {
  folder: string;
  /** A person's own come first, so that they can take over a built-in wording. */
  patterns: CompiledPattern[];
  broken: PatternList['broken'];
  /** Loads the person's skills again if a file has changed. It never rejects. */
  refresh(): Promise<void>;
}

async function loadOwn(
  folder: string,
  files: string[],
  kit: SkillKit,
): Promise<Pick<Catalog, 'patterns' | 'broken'>> {
  const patterns: CompiledPattern[] = [];
  const broken: Catalog['broken'] = [];
  if (files.length === 0) return { patterns, broken };
  const importFile = await freshImporter(folder);
  for (const file of files) {
    try {
      const listed = await withDeadline(LOAD_DEADLINE, async () => {
        const { default: skill } = await importFile(file);
        if (typeof skill !== 'function')
          throw new Error('Its default export must be a function; a helper\'s name starts with "_"');
        return (skill as Skill)(kit);
      });
      patterns.push(...compileSkill(listed, { skill: file, builtIn: false }, patterns));
    } catch (error) {
      broken.push({ file, message: messageOf(error) });
    }
  }
  return { patterns, broken };
}

export async function openCatalog(parts: Omit<SkillKit, 'pattern'>): Promise<Catalog> {
  const kit = { ...parts, pattern };
  const folder = join(kit.home, 'patterns');
  const builtIn: CompiledPattern[] = [];
  for (const [path, skill] of Object.entries(BUILT_IN))
    builtIn.push(...compileSkill(await skill(kit), { skill: basename(path), builtIn: true }));

  let loaded = '';
  let latest = Promise.resolve();

  async function reload(): Promise<void> {
    const { skills, fingerprint } = await listFolder(folder);
    if (fingerprint === loaded) return;
    const { patterns, broken } = await loadOwn(folder, skills, kit);
    const kept = builtIn.filter(({ name }) => !patterns.some((own) => own.name === name));
    Object.assign(catalog, { patterns: [...patterns, ...kept], broken });
    loaded = fingerprint;
    for (const problem of broken) kit.log.warn(problem, 'A skill did not load');
  }

  function reportFolder(error: unknown): void {
    loaded = '';
    catalog.broken = [{ file: folder, message: messageOf(error) }];
  }

  const catalog: Catalog = {
    folder,
    patterns: builtIn,
    broken: [],
    refresh: () => (latest = latest.then(reload).catch(reportFolder)),
  };
  await catalog.refresh();
  return catalog;
}
