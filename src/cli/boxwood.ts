#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { runCommand } from './run-command.js';

process.exitCode = await runCommand(process.argv.slice(2), {
  viewerFolder: fileURLToPath(new URL(/* @vite-ignore */ '../viewer', import.meta.url)),
  print: console.log,
  printError: console.error,
  terminal: process.stderr.isTTY && process.env.TERM !== 'dumb' ? process.stderr : undefined,
});
