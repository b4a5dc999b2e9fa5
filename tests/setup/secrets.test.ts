// A secret in the wrong place is in none of the journal's lines, `check` and `/autoresume config`.
import { join } from 'node:path'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { check } from '../../src/cli/check/check.ts'
import { checkLines } from '../../src/cli/check/text.ts'
import { keysOf } from '../../src/config/fields.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { systemClock } from '../../src/runtime/clock.ts'
import { createJournal } from '../../src/runtime/journal.ts'
import { createRuntime } from '../../src/runtime/tasks.ts'
import { Configuration } from '../../src/setup/configuration.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'
import { GUARD, PARTS, PLUGIN } from '../../src/setup/diagnosis/parts.ts'
import { describeConfig } from '../../src/surfaces/config-reply.ts'
import { SAY } from '../../src/words/server.ts'
import { homeOf, PATCH, row, SETTINGS } from './homes.ts'

// A plain word, which no rule could tell for a secret.
const SECRET = 'plumtree'
const ADDRESS = `hooks.example/robot/send?access_token=${SECRET}`

function configIn(patch, { id }) {
  try {
    return load(patch).find((each) => each.id === id)?.config
  } catch {
    return undefined
  }
}

async function outputsOf(files, config = configIn(files[PATCH], PLUGIN)) {
  const home = homeOf(files)
  const records = recordsOnDisk(join(home, 'dsh-autoresume'), expect.unreachable)
  const configuration = new Configuration({ config, home, profile: 'web', records })
  configuration.takeUp()
  const runtime = createRuntime(systemClock, createJournal(expect.unreachable), new AbortController().signal)
  const guards = parseLeniently(GUARD.schema, configIn(files[PATCH], GUARD)).problems
  return {
    journal: [...(await configuration.problems()), ...guards].join('\n'),
    check: checkLines(check(home, 'web')).join('\n'),
    command: (await describeConfig({}, runtime, configuration, SAY.en)).text,
  }
}

const patchOf = (id, config) => stringify([{ id, config, disabled: false }])
const nested = (key, value) => key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value)

const SHAPES = [
  ...[`SECa1b2c3d4e5f6${SECRET}`, ADDRESS, [SECRET], [{ token: SECRET }], { token: SECRET }, { [SECRET]: null }],
]
/** Any text is right for these, so it is no mistake. */
const TAKE_TEXT = { promptText: 2, providerIds: 3 }

const MISTYPED = [
  ...PARTS.flatMap(({ id, schema }) =>
    [...new Set([...keysOf(schema), ...Object.keys(schema.shape)])].flatMap((key) => [
      ...SHAPES.slice(TAKE_TEXT[key]).map((value) => patchOf(id, nested(key, value))),
      patchOf(id, { [`${key}:${SECRET}`]: null }),
      stringify([{ id, [`${key}.${SECRET}`]: SECRET }]),
    ]),
  ),
  ...['url', 'urlEnv', 'command', 'format', 'secret', 'secretEnv', 'events', SECRET].map((key) =>
    patchOf(PLUGIN.id, { notify: { to: [{ urlEnv: 'HOOK', [key]: { [SECRET]: ADDRESS } }] } }),
  ),
  ...[SECRET, [SECRET], { [SECRET]: 1 }, { [ADDRESS]: null }, { failureRules: [{ match: 'x', class: SECRET }] }].map(
    (config) => patchOf(PLUGIN.id, config),
  ),
  row('{ scanWindowMs: 2h }', SECRET),
  `- { id: dsh-autoresume, name: ${SECRET} }`,
  `- { id: dsh-autoresume, ${SECRET}: 1 }`,
  `- { id: dsh-autoresume-${SECRET} }`,
  `- insert: [{ id: ${SECRET}, name: dsh-autoresume }]`,
  `- insert: [{ id: ${SECRET}, name: ./${SECRET}-auto-resume.mjs }]`,
  `- ${SECRET}`,
  `- id: dsh-autoresume\n  config: "${SECRET}`,
]

test.each(MISTYPED)('is not repeated from %j', async (patch) => {
  const outputs = await outputsOf({ [PATCH]: patch })
  expect(JSON.stringify(outputs)).not.toContain(SECRET)
  // Only DSH can tell that an address is no model, and the command says so.
  expect(outputs.check + outputs.command).toMatch(/Not ready|not in DSH's list/)
})

test.each([
  `${SECRET}: { scanWindowMs: 2h }`,
  `autoresume-${SECRET}: { a: 1 }`,
  `plugins: { autoresume-${SECRET}: 1 }`,
])('is not repeated from the settings %j', async (settings) => {
  const outputs = await outputsOf({ [SETTINGS]: settings })
  for (const text of Object.values(outputs)) expect(text).toMatch(/settings\.yaml.* on line 1/)
  expect(JSON.stringify(outputs)).not.toContain(SECRET)
})

const BEAT = `https://monitor.example/ping/${SECRET}`
const LOGIN = `?token=${SECRET}#${SECRET}`

test('a heartbeat address is only said to be set, and a link has no token', async () => {
  const notify = { heartbeatUrl: BEAT, linkBase: `https://dsh.example/${LOGIN}` }
  const outputs = await outputsOf({ [PATCH]: patchOf(PLUGIN.id, { notify }) })
  expect(outputs.command).toContain('- notify.linkBase: "https://dsh.example/"\n- notify.heartbeatUrl: set')
  expect(JSON.stringify(outputs)).not.toContain(SECRET)
})

test.each([
  patchOf(PLUGIN.id, {
    notify: { heartbeatUrl: `https://me:${SECRET}@monitor.example/`, linkBase: `dsh.example${LOGIN}` },
  }),
  patchOf(PLUGIN.id, { notify: { heartbeatUrl: `ftp://${SECRET}`, linkBase: `https://me:${SECRET}@dsh.example/` } }),
  patchOf(PLUGIN.id, { heartbeatUrl: BEAT, notify: { heartbeat: BEAT, linkbse: `https://dsh.example/${LOGIN}` } }),
  stringify([{ id: PLUGIN.id, notify: { heartbeatUrl: BEAT, linkBase: `https://dsh.example/${LOGIN}` } }]),
  patchOf(PLUGIN.id, { notify: { heartbeatUrl: BEAT } }) + patchOf(PLUGIN.id, { maxWaitMs: '2h' }),
])('neither is repeated from the mistake %j', async (patch) => {
  const outputs = await outputsOf({ [PATCH]: patch })
  expect(outputs.journal).not.toBe('')
  expect(JSON.stringify(outputs)).not.toContain(SECRET)
})

const LINES = `# A comment
- id: other
  config: &shared
    exitCode: ${SECRET}
- id: dsh-autoresume
  retryDelayMs: 5s
  config:
    max_wait_ms: ${SECRET}
    ${SECRET}: 1
    restart: *shared
    notify.to:
      - url: https://ntfy.example/topic
        events:
          - finished
          - ${SECRET}
      - format: ntfy
        url: ${SECRET}
      - urlEnv: HOOK
        ${SECRET}: 1
    fallback:
      models: ${SECRET}
`

test.each([LINES, LINES.replaceAll('\n', '\r'), `\uFEFF${LINES.replaceAll('\n', '\r\n')}`])(
  'its line is named in its place, case %#',
  async (patch) => {
    for (const text of Object.values(await outputsOf({ [PATCH]: patch }))) {
      expect(text.match(/config [^\n:]* on line \d+/g)).toEqual([
        'config maxWaitMs on line 8',
        'config has a key on line 9',
        'config restart.exitCode on line 4',
        'config notify.to.#1.events.#2 on line 15',
        'config notify.to.#2 on line 17',
        'config notify.to.#3 on line 19',
        'config fallback.models.#1 on line 21',
        'config retryDelayMs on line 6',
      ])
    }
  },
)

test("the review guard's mistakes are named with their file and line too", async () => {
  const outputs = await outputsOf({ [PATCH]: patchOf(GUARD.id, { retries: SECRET }) })
  for (const text of Object.values(outputs)) expect(text).toContain('cordis.patch.yml: config retries on line 3')
})

test('the journal has the file and the line beside a !!js value too, and neither for a config from elsewhere', async () => {
  const files = { [PATCH]: row('\n    promptText: !!js process.env.TEXT\n    maxWaitMs: soon') }
  const { journal } = await outputsOf(files, { promptText: 'Go on.', maxWaitMs: 'soon' })
  expect(journal).toMatch(/^\S+cordis\.patch\.yml: config maxWaitMs on line 4 is ignored/)
  expect((await outputsOf(files, { maxWaitMs: 'later' })).journal).toMatch(/^config maxWaitMs is ignored/)
})
