import { describe, expect, it } from 'vitest'
import { SessionWriter } from '../../bench/session-writer.ts'
import { classifySession } from '../../src/core/index.ts'

const OUTAGE = { code: 'SERVER', status: 503, message: 'Service Unavailable' }
const NO_BALANCE = { code: 'QUOTA', status: 402, message: 'Insufficient Balance' }
const STOP = { kind: 'aborted', reason: { kind: 'user' } }
const UNKNOWN_OUTCOME = { code: 'TOOL_OUTCOME_UNKNOWN' }

const repaired = (log) => log.end({ kind: 'interrupted' }).add('session/end-seed', {})
const command = (log, args) => log.add('command/run', { name: 'autoresume', args })
const times = (count, log, step) => Array.from({ length: count }).reduce(step, log)
const twoFailedContinues = (log) => times(2, log.prompt().fail(OUTAGE), (next) => next.resume().fail(OUTAGE))
const threeKilledContinues = (log) => times(3, log.prompt().call(), (next) => repaired(next).resume().call())
const emptyWake = (log) =>
  log.add('turn/start', { turn: ++log.turn }).add('turn/end', { turn: log.turn, reason: { kind: 'completed' } })
const steered = (log, source) =>
  log.add('agent/inbox/spliced', { target: 'next-step', start: 0, inserted: [{ id: 's', source }] })
const approval = (log, outcome?) => {
  log.prompt().call().add('approval/asked', { id: 'a', toolName: 'bash' })
  return outcome ? log.add('approval/decided', { id: 'a', outcome }) : log
}
const nestedQuestion = (log) =>
  log
    .prompt()
    .call('run_code')
    .add('tool/ptc-dispatch-start', { subCallId: 'n', name: 'ask_user_question', arguments: {} })
const later = (log, ms) => Object.assign(log, { time: log.time + ms })

/** The state, the reason's code, and the log. */
const CASES = {
  'no turn': ['settled', 'no-turn', (log) => log],
  'a cut-off answer': ['completed', 'answered', (log) => log.prompt().answer()],
  'a cut-off answer with steering queued': [
    'interrupted',
    'cut-off',
    (log) => steered(log.prompt().answer(), { kind: 'schedule' }),
  ],
  'a Stop whose ending was lost': [
    'settled',
    'stopped',
    (log) => repaired(log.prompt().answer([], { interrupted: true })),
  ],
  'a tool request that never started': [
    'interrupted',
    'cut-off',
    (log) => log.prompt().answer([{ type: 'tool-call', id: 'c' }]),
  ],
  'a dangling call in an earlier turn': [
    'completed',
    'completed',
    (log) => repaired(log.prompt().call('ask_user_question')).prompt().complete(),
  ],
  'an empty wake after a cut-off turn': ['interrupted', 'cut-off', (log) => emptyWake(repaired(log.prompt()))],
  'an empty wake after a Stop': ['settled', 'stopped', (log) => emptyWake(log.prompt().end(STOP))],
  'an ending that nobody knows': ['settled', 'ended', (log) => log.prompt().end({ kind: 'sideways' })],
  'an abort with no exit record': [
    'settled',
    'aborted',
    (log) => log.prompt().end({ kind: 'aborted', reason: { kind: 'disposed' } }),
  ],
  "a plugin's queued message": ['interrupted', 'cut-off', (log) => log.prompt().queue({ kind: 'schedule' })],
  "a person's message behind a Stop": ['pending-input', 'queued', (log) => log.prompt().end(STOP).queue()],

  'a repaired question': [
    'pending-input',
    'question',
    (log) => repaired(log.prompt().call('ask_user_question').result(UNKNOWN_OUTCOME)),
  ],
  'an aborted question': [
    'pending-input',
    'question',
    (log) => log.prompt().call('ask_user_question').result({ code: 'ASK_ABORTED' }),
  ],
  'a dismissed question': [
    'interrupted',
    'cut-off',
    (log) => log.prompt().call('ask_user_question').result({ code: 'ASK_CANCELLED' }),
  ],
  'an answered question': ['interrupted', 'cut-off', (log) => log.prompt().call('ask_user_question').result()],
  'a question that a Stop ended': ['settled', 'stopped', (log) => log.prompt().call('ask_user_question').end(STOP)],
  'a question from code': ['pending-input', 'question', nestedQuestion],
  'a dismissed question from code': [
    'interrupted',
    'cut-off',
    (log) => nestedQuestion(log).add('tool/ptc-dispatch', { subCallId: 'n', isError: true }),
  ],
  'a plan review': ['pending-input', 'plan-review', (log) => log.prompt().call('exit_plan_mode')],
  'an undecided approval': ['pending-input', 'approval', approval],
  'a cancelled approval': ['pending-input', 'approval', (log) => approval(log, 'cancelled')],
  'a rejected approval': ['interrupted', 'cut-off', (log) => approval(log, 'rejected')],

  'a cancel': ['settled', 'cancelled', (log) => command(log.prompt().fail(OUTAGE), ' cancel')],
  'a failure after a cancelled one': [
    'network-stopped',
    'transient',
    (log) => command(log.prompt().fail(OUTAGE), 'cancel').prompt().fail(OUTAGE),
  ],

  'one failed continue': ['network-stopped', 'transient', (log) => log.prompt().fail(OUTAGE).resume().fail(OUTAGE)],
  'two failed continues': ['settled', 'attempts', twoFailedContinues],
  'two, then output': ['network-stopped', 'transient', (log) => twoFailedContinues(log).resume().call().fail(OUTAGE)],
  'two, then /autoresume now': ['network-stopped', 'transient', (log) => command(twoFailedContinues(log), 'now')],
  "two, then a person's message": [
    'network-stopped',
    'transient',
    (log) => twoFailedContinues(log).prompt().fail(OUTAGE),
  ],
  "two, then a later host's retry": [
    'network-stopped',
    'transient',
    (log) => twoFailedContinues(log).prompt({ kind: 'retry' }).fail(OUTAGE),
  ],
  'two, then a Stop': ['settled', 'stopped', (log) => twoFailedContinues(log).resume().end(STOP)],
  "two, then a kill of someone else's turn": [
    'interrupted',
    'cut-off',
    (log) => twoFailedContinues(log).prompt({ kind: 'schedule' }),
  ],
  "another plugin's two failures": [
    'network-stopped',
    'transient',
    (log) =>
      times(2, log.prompt().fail(OUTAGE), (next) => next.prompt({ kind: 'plugin', plugin: 'other' }).fail(OUTAGE)),
  ],
  'continues in both shapes, as after a migration': [
    'settled',
    'attempts',
    (log) =>
      log
        .prompt()
        .fail(OUTAGE)
        .prompt({ kind: 'plugin', plugin: 'dsh-autoresume' })
        .fail(OUTAGE)
        .prompt({ kind: 'plugin:dsh-autoresume' })
        .fail(OUTAGE),
  ],
  'an empty balance': ['network-stopped', 'balance', (log) => log.prompt().fail(NO_BALANCE)],
  'an empty balance again, after output': [
    'settled',
    'funds',
    (log) => log.prompt().fail(NO_BALANCE).resume().toolStep().fail(NO_BALANCE),
  ],
  'a continue killed in silence': ['settled', 'silent-kill', (log) => repaired(log.prompt()).resume()],
  'a continue killed after a finish record': [
    'settled',
    'silent-kill',
    (log) =>
      repaired(log.prompt())
        .resume()
        .add('assistant/chunk', { chunk: { type: 'finish' } }),
  ],
  'a continue killed after output': ['interrupted', 'cut-off', (log) => repaired(log.prompt()).resume().call()],
  'three quick restarts': ['settled', 'restart-loop', threeKilledContinues],
  'three restarts, the last after a long run': [
    'interrupted',
    'cut-off',
    (log) => later(threeKilledContinues(log), 600_000).result(),
  ],
  'three restarts, then our completed turn and a kill': [
    'settled',
    'restart-loop',
    (log) => threeKilledContinues(log).result().complete().prompt({ kind: 'schedule' }),
  ],
  "three restarts, then someone else's completed turn": [
    'settled',
    'restart-loop',
    (log) => repaired(threeKilledContinues(log)).prompt({ kind: 'schedule' }).complete().prompt({ kind: 'schedule' }),
  ],
  'twenty continues that finish no step': [
    'settled',
    'budget',
    (log) => times(20, log.prompt().fail(OUTAGE), (next) => next.resume().call().fail(OUTAGE)),
  ],
  'twenty that each finish one': [
    'network-stopped',
    'transient',
    (log) => times(20, log.prompt().fail(OUTAGE), (next) => next.resume().toolStep().fail(OUTAGE)),
  ],
  'two hundred that each finish one': [
    'settled',
    'total-budget',
    (log) => times(200, log.prompt().fail(OUTAGE), (next) => next.resume().toolStep().fail(OUTAGE)),
  ],
}

const rowsOf = (log) =>
  log
    .plain()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

describe.each([0, 3, 4])('classifySession in format %i', (format) => {
  const newLog = () => new SessionWriter({ id: 's', format, scale: 0.01 })

  it.each(Object.entries(CASES))('%s', (_, [state, code, write]) => {
    expect(classifySession(rowsOf(write(newLog())))).toMatchObject({ state, code })
  })

  it("gives a fork nothing from what it inherited, and treats its own turns as anyone's", () => {
    const log = command(twoFailedContinues(newLog()), 'cancel').queue()
    const seedLength = log.seq
    log.add('session/end-seed', format === 0 ? {} : { inherited: true })
    const classify = () => {
      const [header, ...rows] = rowsOf(log)
      return classifySession(rows, { header: { ...header, ...(format === 0 && { seedLength }) } })
    }
    expect(classify()).toMatchObject({ state: 'settled', code: 'no-turn' })
    log.prompt().fail(OUTAGE)
    expect(classify()).toMatchObject({ state: 'network-stopped', failure: { class: 'transient' } })
  })

  it("takes the user's bounds and rules", () => {
    const rows = rowsOf(twoFailedContinues(newLog()))
    expect(classifySession(rows, { maxResumeAttempts: 3 }).state).toBe('network-stopped')
    expect(classifySession(rows, { failureRules: [{ match: 'unavailable', class: 'permanent' }] }).code).toBe(
      'permanent',
    )
  })
})
