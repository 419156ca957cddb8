import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { drawReport, reportPage, type DrawnReport } from '../report/page/write-report.js';
import type { Report } from '../report/report.js';
import type { ShowProgress } from './progress-line.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'its name is too long',
};

/** The file of `--report`, with a report for each model that is judged. */
export class ReportFile {
  private readonly reports: DrawnReport[] = [];

  constructor(
    private readonly path: string,
    private readonly show: ShowProgress,
  ) {}

  /** Call it before the work, so that a wrong path costs no time. */
  async checkPath(inputs: string[]): Promise<void> {
    await this.explaining(async () => {
      const own = await stat(this.path, { bigint: true }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      });
      for (const input of inputs) {
        const other = await stat(input, { bigint: true }).catch(() => null);
        if (own && own.ino === other?.ino && own.dev === other.dev)
          throw new Error('it is one of the input files');
      }
      if (own && !own.isFile()) throw new Error('it is not a file');
      // This also protects the files that a model refers to, and the models in a folder.
      const target = await this.target();
      if (![this.path, target].every((name) => /\.html?$/i.test(name))) {
        throw new Error(
          `its name must end in .html${/\.html?$/i.test(this.path) ? ', and so must the file that it links to' : ''}`,
        );
      }
      await access(dirname(target), constants.W_OK);
      if (own) await access(target, constants.W_OK);
    });
  }

  async add(report: Report, where: 'first' | 'last' = 'last'): Promise<void> {
    const drawn = await drawReport(report, (fraction) => this.show('Drawing the report', fraction));
    this.reports.splice(where === 'first' ? 0 : this.reports.length, 0, drawn);
  }

  /** An earlier file is replaced only once the new one is complete. */
  async write(): Promise<void> {
    const target = await this.target();
    const draft = join(dirname(target), `.boxwood-${randomUUID()}`);
    await this.explaining(async () => {
      try {
        await writeFile(draft, reportPage(this.reports), { flag: 'wx' });
        await rename(draft, target);
      } finally {
        await rm(draft, { force: true });
      }
    });
  }

  private target(): Promise<string> {
    return realpath(this.path).catch(() => this.path);
  }

  private async explaining(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (cause) {
      const { code = '', message } = cause as NodeJS.ErrnoException;
      throw new Error(
        `${this.path}: the report cannot be written there, because ${CAUSES[code] ?? message}`,
        { cause },
      );
    }
  }
}
