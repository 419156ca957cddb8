import open from 'open';
import { version } from '../../package.json';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { FORMAT_NAMES } from '../models/index.js';
import { escapeCharacter } from '../text/escape-character.js';
import { FAULTS, checkModel, type CheckOptions, type CheckResult } from './check.js';
import { describeCheck } from './check-text.js';
import { checkMany, describeTotals, isFolder, type CheckResults } from './check-many.js';
import { checkReport, summaryReport } from './check-report.js';
import {
  CLASH_ALLOWANCES,
  describeClashes,
  findClashes,
  type ClashCommandOptions,
} from './clash.js';
import { reportOfClashes } from './clash-report.js';
import {
  compareModels,
  describeComparison,
  type CompareOptions,
  type Comparison,
} from './compare.js';
import { comparisonReport } from './compare-report.js';
import { inModelUnit, parseLength, type Typed } from './length-options.js';
import { ProgressLine, type ShowProgress, type Terminal } from './progress-line.js';
import { readModel, readPair, type ReadSettings, type PairSettings } from './read-model.js';
import { chordErrorOption, unitOption } from './read-options.js';
import { ReportFile } from './report-file.js';
import { DEFAULT_PORT, movedPortNote, portsFrom, serveViewer } from './serve-viewer.js';

export interface CommandEnvironment {
  /** The built viewer. */
  viewerFolder: string;
  /** Where the viewer is served without `--port`. */
  defaultPort?: number;
  print: (text: string) => void;
  printError: (text: string) => void;
  /** Where progress is shown. Without it, there is none. */
  terminal?: Terminal;
}

interface OutputOptions {
  json?: boolean;
  report?: string;
}

const EXIT = { passed: 0, failed: 1, error: 2 };

const EXIT_HELP = `
Exit status: 0 if all is well, 1 for faults or past a limit, and 2 for
wrong arguments or a file that cannot be read.`;

/** Returns the exit status. If it started the viewer's server, that keeps running. */
export async function runCommand(args: string[], environment: CommandEnvironment): Promise<number> {
  const print = (text: string): void => environment.print(printable(text));
  const printError = (text: string): void => environment.printError(printable(text));
  const progress = new ProgressLine(environment.terminal);
  const show: ShowProgress = (stage, fraction) =>
    progress.show(printable(stage).replaceAll('\n', ' '), fraction);
  let status = EXIT.passed;

  /** With `--json`, the output is one object even if a file cannot be read. */
  async function report<Result extends { ok: boolean }>(
    work: (file?: ReportFile) => Promise<Result>,
    describe: (result: Result) => string,
    { json, report: path }: OutputOptions,
    inputs: string[],
  ): Promise<void> {
    const file = path === undefined ? undefined : new ReportFile(path, show);
    let result: Result | undefined;
    try {
      await file?.checkPath(inputs);
      result = await work(file).finally(() => progress.clear());
      // The result is printed even if the report then fails, as on a full disk.
      if (!json) print(describe(result));
      await file?.write();
      if (json) print(JSON.stringify(result, null, 2));
      status = result.ok ? EXIT.passed : EXIT.failed;
    } catch (error) {
      if (json)
        print(JSON.stringify({ ...result, ok: false, error: (error as Error).message }, null, 2));
      throw error;
    }
  }

  const program = new Command('boxwood')
    .description(`Opens, checks and compares meshes: ${FORMAT_NAMES}.`)
    .version(version)
    .helpCommand(true)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({ writeOut: print, writeErr: printError })
    .addHelpText('afterAll', EXIT_HELP);

  program
    .argument('[files...]', 'the models to open in the viewer')
    .option('--port <number>', `the port on 127.0.0.1 (default: ${DEFAULT_PORT})`, parsePort)
    .option('--no-open', 'print the address without launching a browser')
    .action(async (files: string[], options: { port?: number; open: boolean }) => {
      const { viewerFolder, defaultPort = DEFAULT_PORT } = environment;
      const ports = options.port === undefined ? portsFrom(defaultPort) : [options.port];
      const { url, port } = await serveViewer(viewerFolder, files, ports);
      print(`${url}\nPress Ctrl+C to stop.`);
      if (ports[0] !== 0 && port !== ports[0]) printError(movedPortNote(ports[0], port));
      if (options.open) await launchBrowser(url, printError);
    });

  program
    .command('check')
    .description("print a model's size, volume and faults")
    .argument('<files...>', 'models, zips of one, or folders of them')
    .option(
      '--min-wall <length>',
      "fail a thinner wall: 0.8 in the file's unit, or 0.8mm",
      parseLength,
    )
    .option(
      '--weld <length>',
      'join corners this near; 0 is exact (default: the rounding)',
      parseLength,
    )
    .addOption(allowOption(FAULTS))
    .addOption(unitOption('--unit', 'the file'))
    .addOption(chordErrorOption())
    .addOption(reportOption())
    .option('--json', 'print JSON')
    .action(
      async (paths: string[], options: OutputOptions & Typed<CheckOptions> & ReadSettings) => {
        const isSingle = paths.length === 1 && !(await isFolder(paths[0]));
        const check = async (path: string, page?: ReportFile): Promise<CheckResult> => {
          // Among several files, `--unit` is for those that state none.
          const model = await readModel(path, show, { ...options, isUnitOptional: !isSingle });
          try {
            const limits = inModelUnit<CheckOptions>(options, model);
            const [result, health] = await checkModel(model, limits, show);
            // Among several files, only the folder may tell two apart.
            const named = isSingle ? model : { ...model, name: path };
            await page?.add(checkReport(named, result, health, limits, show));
            return result;
          } finally {
            model.dispose();
          }
        };
        if (isSingle) return report((page) => check(paths[0], page), describeCheck, options, paths);
        const printLine = (line: string): void => {
          progress.clear();
          if (!options.json) print(line);
        };
        let errors: string[] = [];
        const checkAll = async (page?: ReportFile): Promise<CheckResults> => {
          const results = await checkMany(paths, (path) => check(path, page), printLine);
          errors = results.files.flatMap((file) => ('error' in file ? file.error : []));
          await page?.add(summaryReport(results), 'first');
          return results;
        };
        await report(checkAll, describeTotals, options, paths);
        for (const error of errors) printError(`error: ${error}`);
        if (errors.length > 0) status = EXIT.error;
      },
    );

  program
    .command('compare')
    .description('print how far one model lies from another')
    .argument('<reference>', 'the model as it should be')
    .argument('<measured>', 'a mesh or a point cloud')
    .option('--tolerance <length>', "fail past this distance, in the reference's unit", parseLength)
    .option('--percent <number>', 'pass if this percentage is within the tolerance', parsePercent)
    .option('--min-coverage <percent>', 'fail if less of the reference was measured', parsePercent)
    .option(
      '--max-distance <length>',
      'ignore what is farther from the reference, as a fixture',
      parseLength,
    )
    .option('--align', 'first turn and shift the measured model onto the reference')
    .option('--one-way', 'let the measured model cover only part of the reference')
    .addOption(allowOption(['leftOut']))
    .addOption(unitOption('--reference-unit', 'the reference'))
    .addOption(unitOption('--measured-unit', 'the measured file'))
    .addOption(chordErrorOption())
    .addOption(reportOption())
    .option('--json', 'print JSON')
    .action(
      (
        reference: string,
        measured: string,
        options: OutputOptions & Typed<CompareOptions> & PairSettings,
      ) => {
        if (options.percent !== undefined && options.tolerance === undefined) {
          program.error('error: --percent needs --tolerance, as in --percent 99 --tolerance 0.1');
        }
        const work = async (page?: ReportFile): Promise<Comparison> => {
          const pair = await readPair([reference, measured], show, options);
          const limits = inModelUnit<CompareOptions>(options, {
            path: reference,
            unit: pair[0].unit ?? pair[1].unit,
          });
          const [result, field] = await compareModels(...pair, limits, show);
          await page?.add(comparisonReport(pair, result, field));
          return result;
        };
        return report(work, describeComparison, options, [reference, measured]);
      },
    );

  program
    .command('clash')
    .description('list the parts of an assembly that penetrate each other')
    .argument('<file>', 'a model, or a zip of one')
    .option(
      '--tolerance <length>',
      "pass clashes up to this depth, in the file's unit",
      parseLength,
    )
    .option('--strict', "also list overlap that a hole's chord error explains")
    .addOption(allowOption(CLASH_ALLOWANCES))
    .addOption(unitOption('--unit', 'the file'))
    .addOption(chordErrorOption())
    .addOption(reportOption())
    .option('--json', 'print JSON')
    .action((file: string, options: OutputOptions & Typed<ClashCommandOptions> & ReadSettings) =>
      report(
        async (page) => {
          const model = await readModel(file, show, options);
          const search = findClashes(model, inModelUnit<ClashCommandOptions>(options, model), show);
          await page?.add(reportOfClashes(model, search));
          return search.result;
        },
        describeClashes,
        options,
        [file],
      ),
    );

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.error;
    printError(`error: ${(error as Error).message}`);
    return EXIT.error;
  }
}

/**
 * Escapes control characters, so that text from a file cannot control the terminal. JSON stays
 * valid.
 */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, escapeCharacter).trimEnd();
}

/** A failure is not fatal: the server is still useful without a local browser, as over SSH. */
async function launchBrowser(url: string, printError: (text: string) => void): Promise<void> {
  const explain = (): void => printError('No browser could be launched: open the address above.');
  await open(url).then((child) => child.once('error', explain), explain);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
}

function parsePercent(text: string): number {
  const percent = Number(text.replace(/%$/, ''));
  if (percent > 0 && percent <= 100) return percent;
  throw new InvalidArgumentError('It must be a percentage above 0 and up to 100, such as 99.');
}

const reportOption = (): Option =>
  new Option('--report <file.html>', 'also write a report with pictures, to send or print');

function allowOption<Fault extends string>(choices: readonly Fault[]): Option {
  const parse = (text: string, earlier: Fault[] = []): Fault[] => {
    const faults = text.split(',').map((name) => name.trim() as Fault);
    if (faults.every((fault) => choices.includes(fault))) return [...earlier, ...faults];
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
  const description = `faults that may pass, by comma: ${choices.join(', ')}`;
  return new Option('--allow <faults>', description).argParser(parse);
}
