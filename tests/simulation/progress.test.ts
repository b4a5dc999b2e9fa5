// A job that goes in circles is stopped, and one that only waits is not.
import { describe, expect, it } from 'vitest'
import { MOST_SPINS } from './script.ts'
import { HOUR, MINUTE, testWorld } from './test-world.ts'
import { admitted, goalOf, isPersons } from './transcript.ts'

const callsOf = (world, id = 'a') => world.rows(id).filter(({ type }) => type === 'tool/result').length
const textsOf = (world, id = 'a') => world.notices(id).map(({ content }) => content[0].text)
const childrenOf = (world) => [...world.logs.keys()].filter((id) => id.startsWith('child'))
const roundTimes = (world) => world.rows('a').flatMap(({ data, time }) => (data.source?.round ? time : []))

describe.each([0, 3, 4])('in format %i', (format) => {
  const watched = (config?, more?) => testWorld({ format, phone: true, store: 'files', config, ...more })

  it('one call for ever is told at 10, ended at 25, and stays so through a restart until Continue', async () => {
    const world = await watched()
    await world.type('a', ['spin'])
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect([callsOf(world), textsOf(world), world.phone.events('a')]).toEqual([
      25,
      [expect.stringContaining('10 times')],
      ['needs-you'],
    ])
    const repeated = { what: 'calls', count: 25, tools: ['bash'] }
    expect(await world.status('a')).toMatchObject({
      code: 'in-circles',
      ending: 'given-up',
      repeated,
      repeatedCalls: 'npm test',
    })
    expect(world.phone.messages[0].text).toMatch(/bash gave the same result 25 times/)
    expect(world.journal.findLast((line) => line.includes('a state='))).toContain('circles')
    expect(JSON.stringify([world.phone.messages, world.journal])).not.toContain('npm test')
    await world.command('a', 'now')
    await world.run(HOUR)
    expect([callsOf(world), world.phone.events('a')]).toEqual([50, ['needs-you', 'needs-you']])
  })

  it('restarts do not start its count anew', async () => {
    const world = await watched()
    await world.type('a', ['spin'])
    for (const ms of [20_000, 30_000]) await world.run(ms).then(() => world.reboot())
    await world.run(HOUR)
    expect([callsOf(world) <= 27, (await world.status('a')).code]).toEqual([true, 'in-circles'])
  })

  it('hours of downtime do not make it a poll', async () => {
    const world = await watched()
    await world.type('a', ['spin'])
    await world.run(15_000)
    await world.stayDown(2 * HOUR)
    await world.run(HOUR)
    expect([callsOf(world) < 30, (await world.status('a')).code]).toEqual([true, 'in-circles'])
  })

  it("a command's notice is heard, whenever it comes", async () => {
    for (let commandMs = 78_000; commandMs < 86_000; commandMs += 1000) {
      const world = Object.assign(await watched(), { commandMs })
      await world.type('a', ['background', 'spin'])
      await world.run(10 * MINUTE)
      expect(admitted(world.rows('a')).filter(({ content }) => content[0].text.includes('bash-1'))).toHaveLength(1)
    }
  })

  it('its goal starts no further round, and goes on at Continue', async () => {
    const world = await watched()
    await world.setGoal('a', 9, ['spin'])
    await world.run(HOUR)
    await world.reboot()
    await world.run(HOUR)
    expect(goalOf(world.rows('a'))).toMatchObject({ phase: 'active', rounds: 1 })
    await world.command('a', 'now')
    await world.run(HOUR)
    expect([goalOf(world.rows('a')).rounds, callsOf(world)]).toEqual([2, 50])
  })

  it("a person's queued message outlasts the brake", async () => {
    const world = await watched()
    await world.type('a', ['spin'])
    await world.run(5000)
    await world.type('a', [])
    await world.run(HOUR)
    expect(await world.status('a')).toMatchObject({ state: 'pending-input', code: 'in-circles', standing: 'needs-you' })
    await world.type('a', [])
    await world.run(HOUR)
    expect(admitted(world.rows('a')).filter(isPersons)).toHaveLength(3)
  })

  it('a subagent is ended, its parent is told why, and the third ends the job', async () => {
    const world = await watched()
    world.subagentSteps = ['spin']
    await world.type('a', Array(9).fill('workflow'))
    await world.run(HOUR)
    expect(childrenOf(world).map((id) => callsOf(world, id))).toEqual(Array(6).fill(25))
    expect(textsOf(world)[0]).toMatch(/Subagent "Help" .* went in circles/)
    expect([(await world.status('a')).repeated.what, world.phone.events('a')]).toEqual(['subagents', ['needs-you']])
  })

  it('a headless run exits with code 1, and its owner is told', async () => {
    const world = await watched({}, { headless: true })
    await world.type('a', ['spin'])
    await world.run(HOUR)
    expect([world.slots[0].exitCode, callsOf(world), world.phone.events('a')]).toEqual([1, 25, ['needs-you']])
  })

  it.each([
    ['loopBrake: false', { loopBrake: false }],
    ['dryRun', { dryRun: true }],
    ['enabled: false', { enabled: false }],
    ['liveWatch: false', { liveWatch: false }],
    ['/autoresume off', {}],
  ])('nothing is braked under %s', async (name, config) => {
    const world = await watched(config)
    for (const id of name.startsWith('/') ? ['a', 'b'] : []) await world.command(id, 'off')
    await world.type('a', ['spin'])
    await world.setGoal('b', 20, [])
    await world.run(10 * MINUTE)
    expect([callsOf(world), goalOf(world.rows('b')).rounds, textsOf(world), textsOf(world, 'b')]).toEqual([
      MOST_SPINS,
      20,
      [],
      [],
    ])
  })

  it.each([false, true])(
    'idle rounds are spaced by 1, 5 and 25 minutes, and then held (restarts: %s)',
    async (restarts) => {
      const world = await watched()
      await world.setGoal('a', 256, [])
      for (const ms of [3 * MINUTE, 10 * MINUTE, HOUR, HOUR]) await world.run(ms).then(() => restarts && world.reboot())
      const gaps = roundTimes(world).map((time, round, all) => Math.round((time - (all[round - 1] ?? time)) / MINUTE))
      expect(gaps).toEqual([...Array(8).fill(0), 1, 5, 25])
      expect(await world.status('a')).toMatchObject({ code: 'in-circles', repeated: { what: 'rounds', count: 11 } })
      expect([textsOf(world)[0], world.phone.events('a')]).toEqual([
        expect.stringContaining('last 8 rounds'),
        ['needs-you'],
      ])
      await world.command('a', 'now')
      await world.run(30_000)
      expect(goalOf(world.rows('a')).rounds).toBe(19)
    },
  )

  it('idle rounds that wait for a long build go on when it ends', async () => {
    const world = await watched()
    world.commandMs = 2 * HOUR
    await world.type('a', ['background'])
    await world.run(5000)
    await world.setGoal('a', 14, [])
    await world.run(3 * HOUR)
    expect(goalOf(world.rows('a')).rounds).toBe(14)
  })

  it.each([
    ['a tool call that hangs', ['hang'], undefined],
    ["a subagent's call that hangs", ['workflow'], ['hang']],
    ['a poll', Array(180).fill('poll'), undefined],
  ])('the owner hears once of %s, after an hour, and it is not touched', async (_, steps, subagentSteps) => {
    const world = Object.assign(await watched(), { subagentSteps })
    await world.type('a', steps)
    await world.run(59 * MINUTE)
    expect(world.phone.events('a')).toEqual([])
    await world.run(5 * MINUTE)
    expect([(await world.status('a')).code, world.phone.events('a')]).toEqual(['no-progress', ['waiting']])
    await world.run(10 * HOUR)
    expect([world.endings('a'), textsOf(world), world.phone.events('a')]).toEqual([
      ['completed'],
      [],
      ['waiting', 'finished'],
    ])
  })

  it('the owner hears only the end of hours of work that gets somewhere, and nothing of its subagents', async () => {
    const world = Object.assign(await watched(), { toolMs: 20 * MINUTE })
    await world.type('a', ['tool', 'tool', 'workflow', 'workflow', 'tool', 'tool'])
    await world.run(5 * HOUR)
    expect([world.endings('a'), world.phone.messages]).toMatchObject([['completed'], [{ event: 'finished' }]])
  })

  it('the cap on tokens ends subagents too', async () => {
    const world = Object.assign(await watched({ maxTokensPerPrompt: 1000 }), { subagentSteps: Array(50).fill('tool') })
    await world.type('a', ['tool', 'workflow', 'workflow'])
    await world.run(1000)
    await world.reboot()
    await world.run(HOUR)
    expect(world.referee.ledgerOf('a').tokens).toBeLessThanOrEqual(1200)
    expect([(await world.status('a')).code, world.phone.events('a')]).toEqual(['token-budget', ['needs-you']])
  })

  it.each([
    [1, 1, 'completed'],
    [1000, 1, 'keeps-repeating'],
  ])('%i answers that repeat themselves get %i continue, and end as %s', async (count, continues, code) => {
    const world = await watched()
    world.provider.repeats = count
    await world.type('a', [])
    await world.run(HOUR)
    expect([textsOf(world).length, (await world.status('a')).code]).toEqual([continues, code])
  })

  it.each([
    ['once', ['tool', 'announce', 'tool'], 1, 'completed'],
    ['twice with no call between', ['tool', 'announce', 'announce'], 1, 'keeps-announcing'],
    ['after every call', Array(9).fill(['tool', 'announce']).flat(), 3, 'keeps-announcing'],
    ['before any work', ['announce'], 0, 'completed'],
    ['while its command runs', ['server', 'announce'], 0, 'in-background'],
  ])('a step that is announced %s', async (_, steps, continues, code) => {
    const world = await watched({ nudge: { announcedStep: true } })
    await world.type('a', steps)
    // The first nudge is due after the boot.
    await world.run(5500)
    if (steps[0] === 'tool') await world.reboot()
    await world.run(20 * MINUTE)
    expect([textsOf(world).length, (await world.status('a')).code]).toEqual([continues, code])
  })
})
