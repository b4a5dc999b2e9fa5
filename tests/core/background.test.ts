// What a log tells of a job's background work, in the words that the host writes.
import { describe, expect, it } from 'vitest'
import { SessionWriter } from '../../bench/session-writer.ts'
import { foldEvents, startHistory } from '../../src/core/history/fold.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { NO_HEADER } from '../../src/log/events.ts'
import { toEvent } from '../../src/log/to-event.ts'

function called(log, name, args, text) {
  const callId = `call-${log.seq}`
  const content = [{ type: 'text', text }]
  const body = log.format < 4 ? [{ type: 'tool-result', toolCallId: callId, content }] : content
  return log
    .add('tool/call', { callId, name, arguments: JSON.stringify(args) })
    .add('tool/result', { message: { source: { kind: 'tool', callId }, content: body } })
}

function notified(log, source, text) {
  return log.add('user/message', { id: `notice-${log.seq}`, source, content: [{ type: 'text', text }] })
}

function awaitedIn(log) {
  const [, ...rows] = log.plain().trim().split('\n')
  const events = rows.map((row) => toEvent(JSON.parse(row)))
  return foldEvents(startHistory(NO_HEADER), events, settingsSchema.parse({})).job.background.map(({ id }) => id)
}

const asked =
  (text, name = 'job_output') =>
  (log) =>
    called(log, name, { job_id: 'bash-1' }, text)
const ALL = ['bash-1', 'bash-10', 'child']

describe.each([0, 4])('in format %i', (format) => {
  const jobs = format < 4 ? { kind: 'plugin', plugin: 'tool-jobs' } : { kind: 'tool-jobs' }

  it.each([
    ['a turn that completes', ALL, (log) => log.complete()],
    [
      "a command's notice",
      ['bash-10', 'child'],
      (log) => notified(log, jobs, 'background job bash-1 (bash: make) finished'),
    ],
    [
      "a subagent's notice",
      ['bash-1', 'bash-10'],
      (log) => notified(log, { kind: 'subagent-settled', senderSessionId: 'child' }, 'It has ended.'),
    ],
    ['output that ends with its exit', ['bash-10', 'child'], asked('Built.\n[status: completed, exit code: 0]')],
    ['output of one that runs', ALL, asked('[status: completed]\n[status: running]')],
    ['a kill', ['bash-10', 'child'], asked('requested cancellation of job bash-1', 'job_kill')],
    ["another tool's output in the same words", ALL, asked('[status: completed]', 'bash')],
    ['a restart', [], (log) => log.add('session/end-seed', {})],
    ["the person's next request", [], (log) => log.complete().prompt()],
  ])('after %s, the job waits for %j', (_, outstanding, then) => {
    const log = new SessionWriter({ id: 'sample', format, scale: 0.05 }).prompt()
    for (const id of ['bash-1', 'bash-10']) called(log, 'bash', {}, `started background job ${id}`)
    called(log, 'subagent', {}, 'started subagent child')
    expect(awaitedIn(then(log))).toEqual(outstanding)
  })
})

// The paths name the later hosts' files, under `packages/`. They were read, not run.
describe('on later hosts', () => {
  const CHILD = '0b9c6a52-7f0e-4f6d-9d55-3a1c2e8f4b10'
  const begun = () => new SessionWriter({ id: 'sample', format: 4, scale: 0.05 }).prompt()
  const settled = (log) => notified(log, { kind: 'subagent-settled', senderSessionId: CHILD }, 'It has ended.')
  const sent = (log, to) => called(log, 'send_message', {}, `message delivered to agent ${to}`)
  const moved = '[still running after 60000ms; moved to background job bash-1]'

  it.each([
    ['0.2.3, shell/tool-bash/src/render.ts', `Compiling\n${moved}`, ['bash-1']],
    ['the same on 0.2.0', `${moved}\nThe command keeps running in the background. You will be told.`, ['bash-1']],
    ['output that only quotes that', `${moved}\nend of the file`, []],
    [
      '0.2.3, workflow/tool-workflow',
      'workflow "audit" started in the background as job workflow-1. Its',
      ['workflow-1'],
    ],
  ])('a result tells of work that went to the background: %s', (_, result, outstanding) => {
    expect(awaitedIn(called(begun(), 'bash', {}, result))).toEqual(outstanding)
  })

  it('a subagent that is sent more work is awaited again (0.1.5, subagent/tool-subagent-control)', () => {
    const log = settled(called(begun(), 'subagent', {}, `started subagent ${CHILD}`))
    expect(awaitedIn(sent(log, CHILD))).toEqual([CHILD])
  })

  it('a subagent that is called by its name ends by its id (0.2.3, subagent/subagent/src/catalog.ts)', () => {
    const log = begun().add('subagent/catalog', { version: 3, childId: CHILD, label: 'A part', name: 'agent-1' })
    expect(awaitedIn(called(log, 'subagent', {}, 'started subagent agent-1'))).toEqual([CHILD])
    expect(awaitedIn(settled(log))).toEqual([])
    for (const other of ['lead', 'agent-1/checker']) expect(awaitedIn(sent(log, other))).toEqual([])
    expect(awaitedIn(sent(log.complete().prompt(), 'agent-1'))).toEqual([CHILD])
  })
})
