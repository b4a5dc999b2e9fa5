// The real ntfy server: what it takes and refuses, and the `down` alarm from the real host.
import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { targetSchema } from '../../src/config/notify-targets.ts'
import { send } from '../../src/notify/channels/index.ts'
import { done, jobsWorld } from '../night/jobs.ts'
import { dshPlugin, removeFolder, scratchFolder } from '../support/install-plugin.ts'
import { callTool, hang } from '../support/model.ts'
import { noNtfy, startNtfy } from '../support/ntfy.ts'
import { endedAs, reconfigure } from '../support/steps.ts'
import { until } from '../support/world.ts'
import { startService } from './services.ts'

const alarmsOf = ({ home }) => readdirSync(join(home, 'dsh-autoresume', 'alarms'))
const preloading = (file) => ({ env: { NODE_OPTIONS: `--import=${new URL(file, import.meta.url)}` } })

describe.skipIf(noNtfy)('ntfy', () => {
  let ntfy
  beforeAll(async () => void (ntfy = await startNtfy()))
  afterAll(() => ntfy.close())

  async function withQuota(messages) {
    const server = await startNtfy({ 'visitor-message-daily-limit': messages })
    onTestFinished(() => server.close())
    return server
  }

  const deliver = (url, parts = {}) =>
    send(
      targetSchema.parse({ url, format: 'ntfy' }),
      { id: '1', event: 'test', at: 0, machine: 'm', heading: 'Hi', text: 'Hi', sessions: [], ...parts },
      new AbortController().signal,
    )

  it('shows the title, the longest text and the link', async () => {
    const heading = `部署 🚀 *${'汉'.repeat(400)}`
    await deliver(`${ntfy.url}/shown`, { heading, text: `${heading}\n${'字'.repeat(2000)}`, link: 'http://me/我/#s' })
    expect(await ntfy.messages('shown')).toMatchObject([
      {
        title: expect.stringMatching(/^部署 🚀 \*汉+…$/),
        message: expect.stringMatching(/^字{1300,}…$/),
        click: 'http://me/%E6%88%91/#s',
      },
    ])
  })

  it.each([
    ['', 'must end in a topic'],
    ['my.topic', 'must end in a topic'],
    ['主题', 'must end in a topic'],
    ['topic/', 'must end in a topic'],
    ['x'.repeat(65), 'must end in a topic'],
    ['docs', 'topic name is not allowed'],
    ['mine/alerts', 'cannot have a /'],
  ])('says for good what is wrong with the topic "%s"', async (topic, why) => {
    const message = expect.stringContaining(why)
    await expect(deliver(`${ntfy.url}/${topic}`)).rejects.toMatchObject({ message, isFinal: true })
  })

  it('is left alone until midnight UTC once its quota is spent', async () => {
    const { url } = await withQuota(1)
    await deliver(`${url}/spent`)
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2030, 0, 1, 22))
    onTestFinished(() => now.mockRestore())
    const failure = await deliver(`${url}/spent`).catch((error) => error)
    expect(failure).toMatchObject({ message: expect.stringContaining('daily message quota'), isFinal: false })
    expect(failure.retryAfterMs).toBe(2 * 3_600_000)
  })

  const downTo = (topic, server = ntfy) => ({ url: `${server.url}/${topic}`, format: 'ntfy', events: ['down'] })
  /** An alarm is set or withdrawn after some seconds, and asking is not free. */
  const SLOWLY = { interval: 500, timeout: 60_000 }
  const waitingOn = (topic, count) =>
    vi.waitFor(async () => {
      const waiting = await ntfy.waiting(topic)
      expect(waiting).toHaveLength(count)
      return waiting
    }, SLOWLY)

  it('raises the alarm for a killed host, beside a heartbeat', async () => {
    const monitor = await startService('json')
    onTestFinished(() => monitor.close())
    monitor.script.push({ body: 'OK' })
    const notify = { to: [downTo('killed')], heartbeatUrl: monitor.url, linkBase: 'http://me.example/', language: 'zh' }
    const world = await jobsWorld({ notify })
    const host = await world.boot(preloading('short-delay.js'))
    await world.job(host, [hang('Working')])
    await waitingOn('killed', 1)
    await host.kill()
    await expect
      .poll(() => ntfy.messages('killed'), SLOWLY)
      .toMatchObject([
        { title: `${hostname()} 上的 DSH 失联了`, message: expect.stringContaining('请确认'), click: notify.linkBase },
      ])
    expect(monitor.calls.map(({ method }) => method)).toEqual(['GET'])
  })

  it('keeps one alarm through a beat and a restart, and withdraws it when the job ends', async () => {
    const world = await jobsWorld({ retryDelayMs: 50, notify: { to: [downTo('kept')] } })
    const first = await world.boot(preloading('../support/later-clock.js'))
    const id = await world.job(first, [hang('Working')])
    const [alarm] = await waitingOn('kept', 1)
    process.kill(first.pid, 'SIGUSR2')
    await vi.waitUntil(async () => (await ntfy.waiting('kept')).some((each) => each.id !== alarm.id), SLOWLY)
    await first.kill('SIGTERM')
    expect(await ntfy.waiting('kept')).toMatchObject([{ sequence_id: alarm.sequence_id }])

    world.script(id, done)
    await world.boot()
    await waitingOn('kept', 0)
    await expect.poll(() => alarmsOf(world)).toEqual([])
    expect([world.endings(id).at(-1), await ntfy.messages('kept')]).toEqual(['completed', []])
  })

  it('moves the alarm of a waiting question with the config, and leaves none at an exit with no job', async () => {
    const tight = await withQuota(20)
    const world = await jobsWorld({ notify: { to: [downTo('before'), downTo('tight', tight)] } })
    const host = await world.boot()
    const id = await world.job(host, [callTool('ask_user_question', { questions: [{ id: 'q', question: 'Go?' }] })])
    await waitingOn('before', 1)
    await until('the quota', () => host.journal().some((line) => /down alarm of notifier #2 .*quota/.test(line)))
    await reconfigure(world, host, { notify: { to: [downTo('after')] } })
    await waitingOn('before', 0)
    await waitingOn('after', 1)
    await host.stop(id)
    await endedAs(world, id, 'aborted')
    await host.kill('SIGTERM')
    expect([await ntfy.waiting('after'), await tight.waiting('tight')]).toEqual([[], []])
    expect(alarmsOf(world)).toEqual([])
    expect(host.stderr).not.toContain(new URL(tight.url).port)
  })

  it('guards a headless run until it exits, and that sends no heartbeat', async () => {
    const [template, monitor] = [scratchFolder(), await startService('json')]
    onTestFinished(() => (removeFolder(template), monitor.close()))
    dshPlugin(template, ['add', process.env.AUTORESUME_TARBALL], 'headless')
    const world = await jobsWorld()
    const profile = join('profiles', 'headless')
    cpSync(join(template, profile), join(world.home, profile), { recursive: true, verbatimSymlinks: true })
    const config = { notify: { to: [downTo('headless')], heartbeatUrl: monitor.url } }
    writeFileSync(join(world.home, profile, 'cordis.patch.yml'), JSON.stringify([{ id: 'dsh-autoresume', config }]))
    world.model.script = () => waitingOn('headless', 1).then(() => done)
    const run = world.spawn({ args: ['--profile', 'headless', 'Do the long task.'] })
    expect([await run.closed, run.stdout.trim(), run.journal()]).toEqual([0, 'Done.', []])
    expect([await ntfy.waiting('headless'), monitor.calls]).toEqual([[], []])
  })
})
