import { expect, test } from 'vitest'
import { foldEvents, startHistory } from '../../src/core/history/fold.ts'
import { continueText } from '../../src/core/notice.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { NO_HEADER } from '../../src/log/events.ts'
import { toEvent } from '../../src/log/to-event.ts'
import { CONTINUE, PROMPT } from '../support/steps.ts'

const from = (source) => (text) => ({
  type: 'user/message',
  data: { id: text, source, content: [{ type: 'text', text }] },
})
const person = from({ kind: 'user', rpcId: 'rpc' })
const round = from({ kind: 'goal', goalId: 'g', round: 1 })
const plugin = (name) => from({ kind: 'plugin', plugin: name })
const goal = (objective) => ({
  type: 'goal/change',
  data: { operation: 'create', goal: { id: 'g', phase: 'active', objective } },
})

function continueAfter(rows, config = {}) {
  const settings = settingsSchema.parse(config)
  const events = [{ type: 'turn/start', data: { turn: 1 } }, ...rows].map((row, seq) => toEvent(row, seq))
  const history = foldEvents(startHistory(NO_HEADER), events, settings)
  const situation = { history, settings, now: 0, note: {}, host: {}, session: {}, access: {}, routing: { routes: [] } }
  return continueText(situation, { code: 'cut-off' }).split('\n\n')[0]
}

test.each([
  ['English', [person('Tidy the project.')]],
  ['English that quotes Chinese', [person('Translate 你好 into French, please.')]],
  ['Japanese', [person('設定画面の不具合を修正して')]],
  ['Korean', [person('테스트를 고쳐 주세요')]],
  ['English, after Chinese', [person('整理项目'), person('Now the tests.')]],
  [
    'English, before others write Chinese',
    [person('Tidy it.'), goal('整理项目'), round('继续'), plugin('dsh-autoresume')(PROMPT)],
  ],
  ['an English goal', [goal('Tidy the project.')]],
])("the default continue asks for the conversation's language after %s", (_, rows) => {
  expect(continueAfter(rows)).toBe(CONTINUE)
})

test.each([
  ['Chinese', [person('整理一下项目')]],
  ['Chinese with names from the code', [person('修复 src/components/Checkout.tsx 里的 TypeError')]],
  ['Chinese, and then a number', [person('整理项目'), person('2')]],
  [
    'Chinese, before others write English',
    [person('整理项目'), goal('Tidy it.'), round('Go on.'), plugin('time-context')('It is late.')],
  ],
  ['a Chinese goal', [goal('整理项目'), round('Work toward the goal.')]],
])('the default continue stands alone after %s', (_, rows) => expect(continueAfter(rows)).toBe(PROMPT))

test("a person's own text stands alone", () => {
  expect(continueAfter([person('Tidy the project.')], { promptText: '请继续。' })).toBe('请继续。')
})
