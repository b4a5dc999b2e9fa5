// The packed guard in the real host. That host has no auto-review, so a small plugin sends the review's request.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { ROOT } from '../support/install-plugin.ts'
import { bash, fail, hang, inOrder, say } from '../support/model.ts'
import { testWorld } from '../support/test-world.ts'
import { until } from '../support/world.ts'
import { ordered, readReview } from './reviewer.ts'
import { ALLOW, fenced, says } from './scripted-llm.ts'

const GUARD_ON = { id: 'dsh-autoresume-review-guard', disabled: false }
const guardLines = (host) => host.journal().filter((line) => line.startsWith('[dsh-autoresume-review-guard]'))

/** `/review REQUEST` streams the request through the host's `llm`, and answers with the chunks. */
const REVIEW_COMMAND = `
export const inject = ['llm', 'commands']
export function apply(ctx) {
  ctx.commands.register({
    name: 'review',
    description: 'Streams a request',
    input: { hint: 'JSON' },
    async handler({ rawInput }) {
      const chunks = await Array.fromAsync(ctx.llm.stream(JSON.parse(rawInput)))
      return { kind: 'success', text: JSON.stringify(chunks) }
    },
  })
}`

/** Boots a host, runs a turn with a tool call in it, and offers reviews through the host's own DeepSeek adapter. */
async function bootWith(...rows) {
  const world = await testWorld({ script: inOrder(bash('echo step'), say(fenced(ALLOW))) })
  const command = join(world.folder, 'review-command.mjs')
  writeFileSync(command, REVIEW_COMMAND)
  world.patch([...rows, { insert: [{ id: 'review-command', name: pathToFileURL(command).href }] }])
  const host = await world.boot()
  const sessionId = await host.startTask()
  await until('the turn to end', () => world.endings(sessionId).length > 0)

  const turn = {
    endings: world.endings(sessionId),
    requests: world.model.turns().map(({ body }) => [body.messages.map(({ role }) => role), body.tools.length]),
    texts: world
      .rows(sessionId, 'assistant/message')
      .map(({ data }) => data.message.content.map(({ type, text }) => text ?? type)),
  }
  async function review(...replies) {
    // Of the requests without tools, the scripted model lets a test answer only those for one token.
    const request = ordered({ provider: 'deepseek-official', model: 'deepseek-v4-flash', maxTokens: 1, sessionId })
    world.model.probeScript = inOrder(...replies)
    const before = world.model.probes().length
    const { text } = await host.command(sessionId, `/review ${JSON.stringify(request)}`)
    return { ...(await readReview(JSON.parse(text))), attempts: world.model.probes().length - before }
  }
  return { host, turn, review }
}

function dropAfter(content) {
  return (response) => {
    hang(content)(response)
    response.socket.end()
  }
}

test('ships off, and turned on it guards reviews and leaves ordinary turns as they were', async () => {
  const off = await bootWith()
  expect(off.turn).toMatchObject({ endings: ['completed'], texts: [['tool-call'], [fenced(ALLOW)]] })
  expect(await off.review(say(fenced(ALLOW)))).toMatchObject({ decision: 'failed', kind: 'stop', attempts: 1 })
  await off.host.kill()

  const { host, turn, review } = await bootWith(GUARD_ON)
  expect(turn).toEqual(off.turn)
  expect(guardLines(host)).toEqual([])

  expect(await review(say(fenced(ALLOW)))).toMatchObject({ decision: 'allow', attempts: 1 })
  expect(await review(dropAfter('{"risk":"low"'), say(ALLOW))).toMatchObject({ decision: 'allow', attempts: 2 })
  expect(await review(say('I have to deny this.'), say(ALLOW))).toMatchObject({ decision: 'failed', attempts: 2 })
  expect(await review(fail(401, 'Invalid API key'), say(ALLOW))).toMatchObject({ decision: 'failed', attempts: 1 })
  await expect
    .poll(() => guardLines(host).map((line) => line.replace(/^\S+ /, '')))
    .toEqual([
      'passed on a repaired allow',
      'passed on a clean allow, after transient-failure (TRANSPORT)',
      'failed with REVIEW_ALLOW_AFTER_REFUSAL: invalid-verdict, allow-after-refusal',
      'failed with REVIEW_PROVIDER_FAILED: permanent-failure (AUTH)',
    ])
})

test('the packed guard needs only `llm`, on the Node that started the tests', () => {
  const profile = join(process.env.AUTORESUME_HOME_TEMPLATE, 'profiles', 'web', 'package.json')
  const script = `
    import { Context } from '@deepseek-ai/cordis'
    import Llm, { LlmAdapter } from '@deepseek-ai/dsh-llm'
    const [guard, request, reply] = JSON.parse(process.argv[1])
    const ctx = new Context()
    await ctx.plugin(Llm)
    await ctx.plugin(await import(guard), {})
    ctx.llm.registerAdapter([request.provider], new (class extends LlmAdapter { async *stream() { yield* reply } })())
    for await (const { text } of ctx.llm.stream(request)) process.stdout.write(text ?? '')`
  const guard = pathToFileURL(createRequire(profile).resolve('dsh-autoresume/review-guard'))
  const args = ['--input-type=module', '-e', script, JSON.stringify([guard, ordered(), says(fenced(ALLOW))])]
  expect(String(execFileSync(process.env.AUTORESUME_SYSTEM_NODE, args, { cwd: ROOT, stdio: 'pipe' }))).toBe(ALLOW)
})
