import { runCommand } from '../../src/cli/run-command.js';

/** Runs the command. With `--json`, the members of its output are in the result too. */
export async function boxwood(...args) {
  const result = { out: '', error: '' };
  const print = (text) => (result.out += text);
  const printError = (text) => (result.error += text);
  const status = await runCommand(args, { viewerFolder: '', print, printError });
  return { ...result, status, ...(args.includes('--json') && JSON.parse(result.out)) };
}
