// What a log tells of a job's background work, in the words that the host writes.
import { describe, expect, it } from 'vitest'
import { SessionWriter } from '../../bench/session-writer.ts'
import { foldEvents, startHistory } from '../../src/core/history/fold.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { NO_HEADER, toEvent } from '../../src/log/events.ts'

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
    const [, ...rows] = then(log).plain().trim().split('\n')
    const events = rows.map((row) => toEvent(JSON.parse(row)))
    expect(
      foldEvents(startHistory(NO_HEADER), events, settingsSchema.parse({})).job.background.map(({ id }) => id),
    ).toEqual(outstanding)
  })
})
