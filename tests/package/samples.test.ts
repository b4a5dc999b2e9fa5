// The manual's samples that need no host. samples.host.test.ts runs its programs.
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { parse, stringify } from 'yaml'
import { settingsSchema } from '../../src/core/settings.ts'
import { configSchema } from '../../src/review-guard/config.ts'
import { configProblems } from '../../src/setup/diagnosis/config-problems.ts'
import { readSetup } from '../../src/setup/diagnosis/read-setup.ts'
import { runCli, testCli } from '../cli/run.ts'
import { addProfile, link, write } from '../cli/supervisor-machine.ts'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'
import { samplesIn } from './pages.ts'
import { typeCheck } from './type-check.ts'

const cli = await testCli()

function homeWith(patch) {
  const home = scratchFolder()
  onTestFinished(() => removeFolder(home))
  const profile = addProfile(home, 'web', 'dsh-autoresume')
  link(join(profile, 'node_modules', 'dsh-autoresume'), ROOT)
  write(join(profile, 'cordis.patch.yml'), patch)
  return home
}

/** A sample is a whole patch, or some keys of our config, or entries for `notify.to`. */
function asPatch(code) {
  const value = parse(code)
  if (value[0]?.id) return code
  return stringify([{ id: 'dsh-autoresume', config: Array.isArray(value) ? { notify: { to: value } } : value }])
}

it.each(await samplesIn('yaml', 'yml'))('the config at $where has no mistake', ({ code }) => {
  const setup = readSetup(homeWith(asPatch(code)), 'web')
  const problems = [...configProblems(settingsSchema, setup), ...configProblems(configSchema, setup.guard)]
  expect([...setup.warnings, ...problems]).toEqual([])
})

/** Our command at the start of a line, by any path or through `dsh plugin`, up to a comment, a pipe or a redirect. */
const COMMAND = /^(?:& |dsh plugin .*exec )?\S*dsh-autoresume(?:\.cmd)?"? +([^#|>;&\n]+)/gm
const calls = (await samplesIn('sh', 'powershell')).flatMap(({ code }) =>
  [...code.matchAll(COMMAND)].map(([, call]) => call.trim()),
)

it('the manual shows every command', () => {
  const commands = new Set(calls.map((call) => call.split(' ')[0]))
  expect([...commands]).toEqual(expect.arrayContaining(['check', 'report', 'scan', 'explain', 'supervisor']))
})

it.each([...new Set(calls)])('the CLI accepts: %s', (call) => {
  const args = call.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''))
  const { status, stderr } = runCli(cli, homeWith('[]'), args)
  // 1 says that this home lacks what the call names. Wrong usage gives 2, and a crash a stack.
  expect(status, stderr).toBeOneOf([0, 1])
  expect(stderr).not.toMatch(/^ +at /m)
})

it('every program compiles', async () => {
  const folder = mkdtempSync(join(ROOT, '.cache', 'samples-'))
  onTestFinished(() => removeFolder(folder))
  const files = (await samplesIn('ts', 'js')).map(({ where, language, code }) =>
    write(join(folder, `${where.replace(/\W/g, '-')}.${language}`), code),
  )
  expect(typeCheck(files)).toEqual({ status: 0, errors: '' })
})
