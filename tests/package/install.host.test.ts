// The package as users get it: with the committed lib/, installed outside the checkout.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { SYSTEM_NODE } from '../cli/run.ts'
import { dshPlugin, removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'
import { cutOffSession, endedAs } from '../support/steps.ts'
import { testWorld } from '../support/test-world.ts'

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', shell: command === 'npm' && process.platform === 'win32' })

const folder = scratchFolder()
let packed
afterAll(() => removeFolder(folder))
beforeAll(() => {
  ;[packed] = JSON.parse(run(ROOT, 'npm', 'pack', '--json', '--pack-destination', folder))
})

const tarball = () => join(folder, packed.filename)

function gitUrl() {
  const repository = join(folder, 'repository')
  for (const file of run(ROOT, 'git', 'ls-files', '-z').split('\0').filter(Boolean))
    cpSync(join(ROOT, file), join(repository, file))
  const git = (...args) => run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args)
  git('init', '--quiet')
  git('add', '.')
  git('commit', '--quiet', '--message', 'The working tree')
  return `git+${pathToFileURL(repository)}`
}

it.each([
  ['the tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s, resumes a killed session, and leaves a working host when removed', async (_, source) => {
  const world = await testWorld({ installed: false })
  dshPlugin(world.home, ['add', source()])
  const id = await cutOffSession(world)
  const host = await world.boot()
  await endedAs(world, id, 'interrupted', 'completed')
  await host.kill('SIGTERM')

  dshPlugin(world.home, ['remove', 'dsh-autoresume'])
  const bare = await world.boot()
  await bare.prompt(id, 'And now?')
  await endedAs(world, id, 'interrupted', 'completed', 'completed')
  expect(bare.journal()).toEqual([])
})

it('passes publint, and holds no source, test or fixture', async () => {
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball())).buffer },
    level: 'warning',
  })
  expect(messages).toEqual([])
  const tops = new Set(packed.files.map(({ path }) => path.split('/')[0]))
  expect([...tops].sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'README.zh.md',
    'cordis.patch.yml',
    'docs',
    'lib',
    'package.json',
  ])
})

it("gives a program its types, and its core on the system's Node with no host", () => {
  const program = join(folder, 'program')
  mkdirSync(program)
  writeFileSync(join(program, 'package.json'), '{"type":"module"}')
  run(program, 'npm', 'install', '--silent', '--no-audit', tarball())
  const core = `import { classifyFailure, classifySession } from 'dsh-autoresume/core'
    console.log(classifyFailure({ status: 503 }, { now: 0 }).class, classifySession([{ type: 'turn/start' }]).state)`
  expect(run(program, SYSTEM_NODE, '--input-type=module', '-e', core)).toBe('transient interrupted\n')

  for (const scope of ['@deepseek-ai', '@types'])
    symlinkSync(join(ROOT, 'node_modules', scope), join(program, 'node_modules', scope), 'junction')
  const notifier = /```ts\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs', 'service.md'), 'utf8'))[1]
  writeFileSync(join(program, 'notifier.ts'), notifier)
  writeFileSync(
    join(program, 'main.ts'),
    `${core}
    import * as guard from 'dsh-autoresume/review-guard'
    guard.inject satisfies string[]
    // @ts-expect-error The class is a union of names, not \`any\`.
    classifyFailure({}).class satisfies number`,
  )
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node']
  expect(run(program, process.execPath, tsc, ...options, 'main.ts', 'notifier.ts')).toBe('')
})
