#!/usr/bin/env node
import { Command, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { HOUR } from '../core/settings.ts'
import { defaultHome } from '../log/layout.ts'
import { check, livingHosts } from './check/check.ts'
import { checkLines } from './check/text.ts'
import { chooseLog } from './choose.ts'
import { DEFAULT_PROFILE } from './config.ts'
import { explain } from './explain.ts'
import { explanationLines } from './explain-text.ts'
import { openHome } from './home.ts'
import { report } from './report/report.ts'
import { reportLines } from './report/text.ts'
import { scan } from './scan.ts'
import { parseSince } from './since.ts'
import { addSupervisorCommand } from './supervisor/index.ts'
import { print, printJson, screenWidth, UserError, warn } from './terminal.ts'

interface Options {
  json?: true
  profile: string
  /** In ms. */
  since?: number
}

const [FAILED, BAD_USAGE] = [1, 2]

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`the output cannot be written (${error.code})`)
  process.exit(error.code === 'EPIPE' ? process.exitCode : FAILED)
})

const program = new Command('dsh-autoresume')
  .description('Says what state DSH sessions are in, and why. It only reads, and needs no running host.')
  .version(manifest.version)
  .showHelpAfterError('Run "dsh-autoresume --help" for usage.')
  .addHelpText('after', '\nThe DSH home is $DSH_HOME, or else ~/.dsh.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_USAGE))

const command = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option('--json', 'print JSON')
    .option('--profile <name>', "the profile to take the plugin's config from", DEFAULT_PROFILE)

const sinceOption = (): Option =>
  new Option('--since <time>', 'how far back to look, such as 12h, "30 min" or "2 days"').argParser(parseSince)

command('check', 'say whether a job will survive tonight, and how to mend what stands in the way').action(
  async ({ json, profile }: Options) => {
    const checked = check(defaultHome(), profile, await livingHosts(defaultHome()))
    if (!checked.ok) process.exitCode = FAILED
    if (json) printJson(checked)
    else print(checkLines(checked))
  },
)

command('report', 'say what became of each job: its outcome, its stops, its rescues and their cost')
  .addOption(sinceOption().default(24 * HOUR, '24h'))
  .action(async ({ json, profile, since }: Options & { since: number }) => {
    const found = await report(openHome(profile), since)
    if (json) printJson(found)
    else print(reportLines(found, screenWidth()))
  })

command('scan', 'list every session with its state, those that need attention first')
  .argument('[PATH...]', "a sessions root, a project or session folder, or a log file (default: the home's store)")
  .addOption(sinceOption())
  .action((paths: string[], { json, profile, since }: Options) => scan(paths, openHome(profile), json === true, since))

command('explain', "show one session's last turns, its guards and the plan, with no conversation text")
  .argument('<ID|FILE>', 'a session id or the start of one, a session folder, or a log file')
  .action(async (target: string, { json, profile }: Options) => {
    const home = openHome(profile)
    const found = await explain(chooseLog(target, home), home)
    if (json) printJson(found)
    else print(explanationLines(found))
  })

addSupervisorCommand(program)

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof UserError)) throw error
  warn(error.message)
  process.exitCode = FAILED
}
