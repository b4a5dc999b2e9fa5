// Jobs under which the host dies again and again.
import { expect } from 'vitest'
import { build, done, sharingJobs } from '../night/jobs.ts'
import { callTool, hang, say } from '../support/model.ts'
import { cutOff, decided, endedAs, heldBackBy } from '../support/steps.ts'
import { until } from '../support/world.ts'

const hasOutput = (world, id, turn) =>
  until('output on disk', () => world.rows(id, 'assistant/chunk').some(({ data }) => data.turn === turn))

const it = sharingJobs()

it('a crash loop ends after three continues that each got output', async ({ world }) => {
  let host = await world.hostWith()
  const id = await world.job(host, [hang('Some text')])
  for (let turn = 1; turn <= 4; turn++) {
    await hasOutput(world, id, turn)
    await host.kill()
    host = await world.boot()
  }
  await decided(host, id, /state=settled reason=the host keeps stopping/)
  await heldBackBy(host, id, 'restart-loop')
  expect(world.notices(id)).toHaveLength(3)
})

it('a job that crashes the host after a turn that its command started is not resumed without end', async ({
  world,
}) => {
  let host = await world.hostWith()
  const id = await host.createSession()
  for (let crash = 0; crash < 4; crash++) {
    const [first, second] = [build(world, `first-${crash}`), build(world, `second-${crash}`)]
    world.script(id, first.start, done, second.start, done, hang('Running it'))
    if (crash === 0) await host.prompt(id, 'Do the long task.')
    else host = await world.boot()
    for (const [place, { end }] of [first, second].entries()) {
      await until('the answer', () => world.endings(id).length === crash * 3 + place + 1)
      end()
    }
    await hasOutput(world, id, crash * 3 + 3)
    await host.kill()
  }
  await heldBackBy(await world.boot(), id, 'restart-loop')
  expect(world.notices(id)).toHaveLength(3)
})

it('subagents are named once to a parent whose own turn had completed, and a child that kills the host comes to an end', async ({
  world,
}) => {
  const delegate = callTool('subagent', { description: 'Do a part', prompt: 'CHILD: do a part.' })
  world.model.script = ({ userTexts, body }) => {
    if (userTexts.some((text) => text.startsWith('CHILD'))) return hang('Child working')
    return body.messages.at(-1).role === 'tool' ? say('Delegated.') : delegate
  }
  let host = await world.hostWith()
  const parent = await host.startTask()
  const children = () =>
    [...new Set(world.model.turns().map(({ sessionId }) => sessionId))].filter((id) => id !== parent)
  for (let crash = 1; crash <= 4; crash++) {
    await endedAs(world, parent, ...Array(crash).fill('completed'))
    await until('the child', () => children().filter((id) => world.rows(id, 'assistant/chunk').length).length === crash)
    await host.kill()
    host = await world.boot()
  }
  await decided(host, parent, /the host keeps stopping/)
  await heldBackBy(host, parent, 'restart-loop')

  const named = world.notices(parent).map(({ content }) => children().filter((id) => content[0].text.includes(id)))
  expect(named.map((ids) => ids.length)).toEqual([1, 1, 1])
  expect(new Set(named.flat()).size).toBe(3)
  expect(children().map((id) => world.model.turns(id).length)).toEqual([1, 1, 1, 1])
})

it('a crash loop ends after one continue that got no output, of the only job that ran', async ({ world }) => {
  const id = await cutOff(world, await world.hostAlone())
  world.model.script = () => hang()
  const host = await world.boot()
  await until('the continue', () => world.model.turns(id)[1])
  await host.kill()
  const last = await world.boot()
  await decided(last, id, /state=settled reason=a continue was killed before any output/)
  await heldBackBy(last, id, 'silent-kill')
  expect(world.notices(id)).toHaveLength(1)
})
