/** `dsh-autoresume supervisor`: a file on stdout, and how to install it on stderr. It writes and starts nothing. */
import { Argument, type Command, InvalidArgumentError } from 'commander'
import { print } from '../terminal.ts'
import { adviceLines } from './advice.ts'
import { launchd } from './formats/launchd.ts'
import { pm2 } from './formats/pm2.ts'
import { systemd } from './formats/systemd.ts'
import { windows } from './formats/windows.ts'
import { type Choices, survey } from './survey.ts'

const FORMATS = { systemd, launchd, pm2, windows }
const LAST_PORT = 65535

function parsePort(text: string): string {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return text
  throw new InvalidArgumentError(`A port is a number up to ${LAST_PORT}.`)
}

export function addSupervisorCommand(program: Command): void {
  program
    .command('supervisor')
    .description('print a file that has a supervisor start DSH again after any exit, and say how to install it')
    .usage(`${Object.keys(FORMATS).join('|')} [options] [-- DSH_ARGS...]`)
    .addArgument(new Argument('<KIND>', 'the supervisor').choices(Object.keys(FORMATS)))
    .argument('[DSH_ARGS...]', 'more arguments for DSH, after --')
    .option('--profile <name>', 'the profile to run (default: the one whose folder this runs in, or else web)')
    .option('--port <number>', "the web UI's port (default: DSH's own)", parsePort)
    .option('--cwd <folder>', 'the folder that DSH runs in (default: your home folder)')
    .option('--dsh <path>', 'the dsh command, or the folder of its package (default: found for you)')
    .option('--node <path>', 'the Node to run DSH on (default: the first on PATH that DSH can use)')
    .option('--allow-sleep', 'let the machine sleep while DSH runs')
    .showHelpAfterError(
      'Run "dsh-autoresume supervisor --help" for usage. Options for DSH go after "--". ' +
        'Through "dsh plugin", put another "--" before "exec".',
    )
    .action((kind: keyof typeof FORMATS, hostArgs: string[], choices: Choices) => {
      const { stderr } = process
      const found = survey(choices, hostArgs)
      print(FORMATS[kind].lines(found.service))
      stderr.write(`\n${adviceLines(FORMATS[kind], found, (stderr.isTTY && stderr.columns) || Infinity).join('\n')}\n`)
    })
}
