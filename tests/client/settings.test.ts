// The card's state against the server's own rules, with no browser and no host.
import { expect, it, vi } from 'vitest'
import { Editor } from '../../src/client/settings/editor.ts'
import { changeCard, viewOf } from '../../src/config/card.ts'
import { settingsSchema } from '../../src/core/settings.ts'

const NTFY = { url: 'https://ntfy.example/topic', format: 'ntfy', secret: 'token' }

async function editing(card = {}) {
  const patch = settingsSchema.parse({ promptText: 'From the patch.' })
  const view = () => ({ ...viewOf(patch, server.card, []), notifierMark: JSON.stringify(server.card.notifier) })
  const server = {
    card,
    read: vi.fn(async () => view()),
    save: vi.fn(async (change) => {
      const outcome = changeCard(server.card, change)
      if (outcome.refused) return { saved: false, refused: outcome.refused }
      server.card = outcome.card
      return { saved: true, view: view() }
    }),
    test: vi.fn(async () => ({ ok: true, text: 'Sent.' })),
  }
  const editor = new Editor(server)
  await editor.load()
  return { editor, server }
}

it.each([
  ['a value that is as it was', {}, { promptText: 'From the patch.', 'fallback.models': [] }, {}],
  ['one new value', { maxWaitMs: '2h' }, { enabled: false, maxWaitMs: '2h' }, { enabled: false }],
  ['a reset', { promptText: 'Mine.' }, { promptText: null }, { promptText: null }],
  ['a reset of what is not set', {}, { promptText: null, notifier: null }, {}],
  ['a switch that is put back', { enabled: false }, { enabled: true }, { enabled: null }],
  ['a format with no address', {}, { notifier: { format: 'ntfy', url: ' ' } }, {}],
  ['a pasted address', {}, { notifier: { ...NTFY, url: ` ${NTFY.url} ` } }, { notifier: NTFY }],
  [
    'a secret that the format does not take',
    {},
    { notifier: { ...NTFY, format: 'slack' } },
    { notifier: { url: NTFY.url, format: 'slack' } },
  ],
  ['a new format alone', { notifier: NTFY }, { notifier: { format: 'json' } }, { notifier: { format: 'json' } }],
  ['an emptied secret field', { notifier: NTFY }, { notifier: { secret: '' } }, {}],
  [
    'a removed secret',
    { notifier: NTFY },
    { notifier: { secret: null } },
    { notifier: { format: 'ntfy', secret: '' } },
  ],
  ['a removed notifier', { notifier: NTFY }, { notifier: null }, { notifier: null }],
])('sends only what changed: %s', async (_, card, typed, change) => {
  const { editor, server } = await editing(card)
  editor.edit('any', typed)
  await editor.save()
  expect(server.save.mock.calls.flat()).toEqual(Object.keys(change).length > 0 ? [change] : [])
  expect([editor.snapshot().refused, editor.isDirty]).toEqual([[], false])
})

it.each([
  ['12', 'refused'],
  ['1,000', 'refused'],
  ['90000', 'refused'],
  ['0', 'saved'],
  ['12h', 'saved'],
])('takes a wait only with its unit: %s', async (maxWaitMs, outcome) => {
  const { editor } = await editing()
  editor.edit('maxWaitMs', { maxWaitMs })
  await editor.save()
  expect(editor.snapshot().save).toBe(outcome)
})

it('saves with no change only while the card has a fault', async () => {
  const { editor, server } = await editing()
  await editor.save()
  server.read.mockResolvedValueOnce({ ...editor.snapshot().view, trouble: { en: 'Damaged.', zh: '已损坏。' } })
  await editor.load()
  await editor.save()
  await editor.save()
  expect(server.save.mock.calls).toEqual([[{}]])
})

it('keeps what is typed during a save, and saves once at a time', async () => {
  const { editor, server } = await editing()
  editor.edit('promptText', { promptText: 'One', enabled: false })
  const write = server.save.getMockImplementation()
  server.save.mockImplementation((change) => (editor.edit('promptText', { promptText: 'One more' }), write(change)))
  await Promise.all([editor.save(), editor.save()])
  expect([server.save.mock.calls.length, editor.change]).toEqual([1, { promptText: 'One more' }])
})

it('undoes no change from another tab', async () => {
  const { editor, server } = await editing()
  editor.edit('enabled', { enabled: true, maxWaitMs: '2h' })
  server.card = { enabled: false }
  await editor.load()
  await editor.save()
  expect(server.card).toEqual({ enabled: false, maxWaitMs: '2h' })
})

const MODELS = 'fallback.models'
const ELSEWHERE = { ...NTFY, url: 'https://ntfy.example/other' }

it.each([
  ['a model added and one removed', { [MODELS]: ['a/a'] }, { [MODELS]: ['a/a', 'b/b'] }, {}, { [MODELS]: ['b/b'] }],
  [
    'a model removed and one added',
    { [MODELS]: ['a/a', 'b/b'] },
    { [MODELS]: ['b/b'] },
    { [MODELS]: ['a/a', 'b/b', 'c/c'] },
    { [MODELS]: ['b/b', 'c/c'] },
  ],
  ['two texts', {}, { promptText: 'Mine.' }, { promptText: 'Theirs.' }, { promptText: 'Mine.' }],
  [
    'a secret and a new address',
    { notifier: NTFY },
    { notifier: { secret: 'new' } },
    { notifier: ELSEWHERE },
    { notifier: { ...ELSEWHERE, secret: 'new' } },
  ],
  ['a removal and a new address', { notifier: NTFY }, { notifier: null }, { notifier: ELSEWHERE }, {}],
])('saves over a change from elsewhere only once it has shown that: %s', async (_, card, typed, theirs, both) => {
  const { editor, server } = await editing(card)
  editor.edit('any', typed)
  server.card = theirs
  await editor.save()
  expect([editor.snapshot(), server.card]).toMatchObject([{ save: 'clashed', clashes: Object.keys(typed) }, theirs])
  expect(server.save).not.toHaveBeenCalled()
  await editor.save()
  expect([editor.snapshot().clashes, server.card]).toEqual([[], both])
})

it('does not bring back a format that was picked and put back', async () => {
  const { editor, server } = await editing({ notifier: NTFY })
  editor.edit('any', { notifier: { format: 'ntfy', url: '' }, enabled: false })
  server.card = { notifier: { ...NTFY, format: 'feishu' } }
  await editor.save()
  expect(server.card).toEqual({ notifier: { ...NTFY, format: 'feishu' }, enabled: false })
})

it('drops a read that a save has overtaken', async () => {
  const { editor, server } = await editing()
  const [old, slow] = [editor.snapshot().view, Promise.withResolvers()]
  server.read.mockReturnValueOnce(slow.promise)
  const loading = editor.load()
  editor.edit('enabled', { enabled: false })
  await editor.save()
  slow.resolve(old)
  await loading
  expect(editor.snapshot().view.fields.enabled.value).toBe(false)
})

it.each([
  ['unanswered', () => Promise.reject(new Error('HTTP 404'))],
  ['unwritten', async () => ({ saved: false, refused: [] })],
])('loses nothing when a save is %s', async (outcome, answer) => {
  const { editor, server } = await editing()
  server.save.mockImplementationOnce(answer)
  editor.edit('notifier.url', { notifier: NTFY })
  await editor.save()
  expect(editor.snapshot().save).toBe(outcome)
  await editor.save()
  expect(server.card).toEqual({ notifier: NTFY })
})

it('forgets the result of a test once the notifier is another', async () => {
  const { editor, server } = await editing({ notifier: NTFY })
  server.test.mockRejectedValueOnce(new Error('HTTP 404'))
  await editor.test('zh')
  expect(editor.snapshot().test).toBe('unanswered')
  await editor.test('zh')
  expect(editor.snapshot().test).toEqual({ ok: true, text: 'Sent.' })
  editor.edit('notifier', { notifier: null })
  await editor.save()
  expect(editor.snapshot().test).toBeUndefined()
})
