// The browser entry on a real Cordis context that lacks one thing or another.
import { Context } from '@deepseek-ai/cordis'
import { afterEach, expect, it, vi } from 'vitest'
import { connectSessions } from '../../src/client/host.ts'
import * as plugin from '../../src/client/index.ts'

const BUTTON = 'conversation.input.right'
const STRIP = 'conversation.input.dock'
const SIDEBAR = 'sidebar.footer.action'
const ANSWERS = 'conversation.chat.commandview'
const SETTINGS = ['settings.plugin.item', 'plugins.bundle.config']

afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

async function load({ without, refusing } = {}) {
  const sheet = { dataset: {}, remove: vi.fn() }
  vi.stubGlobal('document', Object.assign(new EventTarget(), { createElement: () => sheet, head: { append: vi.fn() } }))
  vi.stubGlobal('window', new EventTarget())
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined)
  const entries = new Map()
  const unless = (name) => {
    if (name === refusing) throw new Error(`${name} refuses`)
  }
  const services = {
    slots: {
      inject: (name, use) => name === without || use(),
      register: ({ name }, entry) => (unless(name), entries.set(name, entry)),
    },
    locale: { register: () => (unless('locale'), () => undefined) },
    remote: {},
    'remote.commands': {},
  }
  const ctx = new Context()
  for (const [name, service] of Object.entries(services)) if (name !== without) ctx.provide(name, service)
  const fiber = await ctx.plugin(plugin)
  await new Promise(setImmediate)
  return { entries, logged, sheet, fiber }
}

it.each([
  [{}, [BUTTON, STRIP, SIDEBAR, ANSWERS, ...SETTINGS], 0],
  [{ without: SETTINGS[0] }, [BUTTON, STRIP, SIDEBAR, ANSWERS, SETTINGS[1]], 0],
  [{ refusing: SETTINGS[0] }, [BUTTON, STRIP, SIDEBAR, ANSWERS, SETTINGS[1]], 1],
  [{ without: SIDEBAR }, [BUTTON, STRIP, ANSWERS, ...SETTINGS], 0],
  [{ refusing: SIDEBAR }, [BUTTON, STRIP, ANSWERS, ...SETTINGS], 1],
  [{ without: BUTTON }, [STRIP, SIDEBAR, ANSWERS, ...SETTINGS], 0],
  [{ without: 'locale' }, [], 0],
  [{ without: 'remote.commands' }, [], 0],
  [{ refusing: BUTTON }, [STRIP, SIDEBAR, ANSWERS, ...SETTINGS], 1],
  [{ refusing: 'locale' }, [], 1],
])('loads on a page with %j', async (page, slots, complaints) => {
  const { entries, logged } = await load(page)
  expect([...entries.keys()]).toEqual(slots)
  expect(logged).toHaveBeenCalledTimes(complaints)
})

it('takes its styles away when it unloads', async () => {
  const { fiber, sheet } = await load()
  await fiber.dispose()
  expect(sheet.remove).toHaveBeenCalled()
})

it("reads a later host's draft, and has no view without the projection or in a subagent's session", async () => {
  const { entries } = await load()
  const propsFor = ({ session = {}, input = {}, view }) =>
    entries.get(BUTTON)({
      sessionId: 'id',
      useSession: (select) => select({ running: false, subagent: null, ...session }),
      useInput: (select) => select({ draft: '', attachmentIds: [], ...input }),
      useProjection: () => view,
    }).props
  const view = { offer: true }
  expect(propsFor({ view })).toMatchObject({ view, composerEmpty: true })
  expect(propsFor({ view, input: { attachmentIds: ['file'] } }).composerEmpty).toBe(false)
  expect(propsFor({ view, session: { subagent: {} } }).view).toBeUndefined()
  expect(propsFor({}).view).toBeUndefined()
})

it("opens a session by a later host's call, and says when there is none or it refuses", () => {
  const openSession = vi.fn()
  const opens = (services) => connectSessions({ get: (name) => services[name] }).open('id')
  const refusing = { sessions: { open: () => JSON.parse('') } }
  expect([opens({ uiWorkspace: { openSession }, sessions: {} }), opens({}), opens(refusing)]).toEqual([
    true,
    false,
    false,
  ])
  expect(openSession.mock.calls).toEqual([['id']])
})

// As in packages/client/ui-layout/src/client/DocumentTitle.tsx of 0.2.3, whose list has no `current`.
it("finds the session on screen by a later host's mark", () => {
  const row = (id, retainedBy) => [id, { id, retainedBy }]
  const current = (...rows) =>
    connectSessions({ get: () => ({ list: { getSnapshot: () => ({ byId: Object.fromEntries(rows) }) } }) }).current()
  const others = [row('idle', {}), row('left', { mainView: 0 })]
  expect([current(...others, row('shown', { mainView: 1 })), current(...others)]).toEqual(['shown', undefined])
})
