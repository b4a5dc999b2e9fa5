import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { Alerts } from '../../src/client/panel/alerts.ts'
import { Feed } from '../../src/client/panel/feed.ts'
import { buttonsOf, idOf, keepPlaces, sectionsOf, titleOfRow } from '../../src/client/panel/rows.ts'
import { en } from '../../src/client/words/en.ts'
import { zh } from '../../src/client/words/zh.ts'
import { jobReader } from '../../src/surfaces/overview.ts'
import { linkedSession, sessionLink } from '../../src/words/link.ts'
import { translator } from '../../src/words/translate.ts'

const t = translator(en)
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const row = (sessionId, status = {}) => ({
  at: 0,
  title: sessionId,
  stop: 'gave-up:1',
  status: { sessionId, standing: 'needs-you', code: 'permanent', action: 'none', ...status },
})
const group = (standing, rows, count = rows.length) => ({ standing, rows, count })

describe('rows', () => {
  it.each([
    [{ code: 'permanent' }, true, 'dismiss'],
    [{ code: 'balance', action: 'probe' }, true, 'cancel'],
    [{ code: 'transient', action: 'continue', standing: 'waiting' }, true, 'cancel'],
    [{ code: 'question' }, false, 'dismiss'],
    [{ code: 'ends-in-question' }, false, 'dismiss'],
    [{ code: 'question', state: 'running' }, false, undefined],
    [{ code: 'completed' }, false, 'dismiss'],
    [{ code: 'completed', standing: 'finished' }, false, undefined],
    [{ code: 'goal-armed', standing: 'running' }, false, undefined],
  ])('%j has the buttons %s and %s', (status, resume, end) => {
    expect(buttonsOf(row('a', status).status)).toEqual({ resume, end })
  })

  it('keep their places and buttons while held, and new ones go last', () => {
    const shown = sectionsOf([group('needs-you', [row('a'), row('b')], 5), group('waiting', [])])
    const running = row('b', { standing: 'running', code: 'running' })
    const held = keepPlaces(shown, [group('needs-you', [row('c')]), group('running', [running])])
    expect(held.map(({ places, more }) => [places.map((place) => idOf(place.row)), more])).toEqual([
      [['a', 'b'], 3],
      [['c'], 0],
    ])
    expect(held[0].places).toMatchObject([{ isGone: true }, { row: running, isGone: false, buttons: { resume: true } }])
  })

  it('do not call a row gone that newer ones have pushed off the page', () => {
    const aged = (id, at) => ({ ...row(id), at })
    const shown = sectionsOf([group('needs-you', [aged('dismissed', 2), aged('pushed', 1)])])
    const [{ places }] = keepPlaces(shown, [group('needs-you', [aged('new', 3), aged('also', 2)], 3)])
    expect(places.map(({ isGone }) => isGone)).toEqual([true, false])
  })

  it("take a missing title from the host's list, and then from the id", () => {
    const titled = (known) => titleOfRow(t, { ...row('session-123456'), title: undefined }, { titleOf: () => known })
    expect([titled('Known'), titled(undefined)]).toEqual(['Known', 'Untitled (123456)'])
  })
})

it('reads the job of each row that is shown and lacks one, and tries a log that fails only once', async () => {
  const indexed = vi.fn(async () => Promise.reject(new Error('EIO')))
  const readJobs = jobReader({ indexed, index: new Map() })
  const rows = [row('bare'), { ...row('known'), job: {} }, row('damaged', { state: 'unreadable' }), row('also-bare')]
  await Promise.all([1, 2].map(() => readJobs({ groups: [group('finished', rows, 500)] })))
  expect(indexed.mock.calls.flat(2)).toEqual(['bare', 'also-bare'])
})

it.each([
  ['http://box:3080', 'http://box:3080/'],
  ['https://box/tools/dsh/', 'https://box/tools/dsh/'],
  ['https://box/dsh', 'https://box/dsh'],
])('links from %s to a session, whatever its id', (base, page) => {
  const { href, hash } = new URL(sessionLink(base, 'a b/#%&会'))
  expect([href.replace(hash, ''), linkedSession(hash)]).toEqual([page, 'a b/#%&会'])
  expect(['#other', '#autoresume=%E4'].map(linkedSession)).toEqual([undefined, '%E4'])
})

describe('the feed', () => {
  function feeding(overview = () => ({ now: Date.now(), groups: [] })) {
    const ask = vi.fn(async () => overview())
    const feed = new Feed(ask)
    const stop = feed.start()
    feed.speak(t)
    return { ask, feed, stop }
  }

  beforeEach(() => {
    const stored = new Map()
    vi.useFakeTimers({ now: 0 })
    vi.stubGlobal('window', new EventTarget())
    vi.stubGlobal('document', Object.assign(new EventTarget(), { hasFocus: () => true }))
    vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) })
  })
  afterEach(() => {
    vi.useRealTimers()
    vi.unstubAllGlobals()
  })

  it.each([
    ['shown', undefined, 6],
    ['shown', 'panel', 30],
    ['hidden', undefined, 0],
    ['hidden', 'panel', 0],
    ['hidden', 'alerts', 6],
  ])('in a tab that is %s, for the %s, asks %i times in a minute, and never once stopped', async (tab, by, times) => {
    document.hidden = tab === 'hidden'
    const { ask, feed, stop } = feeding()
    if (by) feed.demand(by)
    await pass(59_000)
    stop()
    await pass(60_000)
    expect(ask).toHaveBeenCalledTimes(times)
  })

  it('tells its language until the server has it, at each change and at each focus', async () => {
    const { ask, feed } = feeding()
    ask.mockRejectedValueOnce(new Error('Failed to fetch'))
    await pass(15_000)
    feed.speak(translator(zh))
    await pass(15_000)
    window.dispatchEvent(new Event('focus'))
    await pass(0)
    expect(ask.mock.calls.map(([language]) => language)).toEqual(['en', 'en', null, 'zh', null, 'zh'])
  })

  it('offers no button on a host without the Remote', async () => {
    const { feed } = feeding(() => 'no-remote')
    await pass(60_000)
    expect(feed.snapshot().served).toBeUndefined()
  })

  it("puts times on the page's clock, and keeps the list through a boot scan", async () => {
    const rows = [row('a', { dueAt: 70_000 })]
    const { ask, feed } = feeding(() => ({ now: 60_000, groups: [group('waiting', rows)] }))
    await pass(0)
    ask.mockResolvedValue(null)
    await pass(20_000)
    expect(feed.snapshot().groups[0].rows[0]).toMatchObject({ at: -60_000, status: { dueAt: 10_000 } })
  })

  it('alerts once for a crowd, and not for the session that is being watched', async () => {
    const raised = []
    class Notification extends EventTarget {
      static permission = 'granted'
      static requestPermission = async () => 'granted'
      constructor(title) {
        super()
        raised.push(title)
      }
    }
    vi.stubGlobal('Notification', Notification)
    vi.stubGlobal('navigator', { locks: { request: (_name, _options, serve) => serve() } })
    let rows = []
    const { feed } = feeding(() => ({ now: Date.now(), groups: [group('needs-you', rows)] }))
    const alerts = new Alerts(feed, { current: () => 'watched' })
    alerts.start()
    await alerts.toggle()
    rows = ['watched', 'a', 'b', 'c', 'd'].map((id) => row(id))
    await pass(30_000)
    rows = [{ ...row('a'), stop: 'answer:2' }, row('b')]
    await pass(30_000)
    await alerts.toggle()
    rows = [row('e')]
    await pass(30_000)
    expect(raised).toEqual(['4 sessions need you', 'a needs you'])
  })
})
