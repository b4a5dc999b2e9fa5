/** The ways to ask for a restart: two commands for people, and one tool for a model. */
import { RESTART_TOOL } from '../core/history/fold.ts'
import type { Command, CommandResult, Tool } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { LiveView } from '../recovery/gather/live-view.ts'
import { topLevelOf } from '../recovery/gather/relatives.ts'
import { titleOf } from '../words/sentences.ts'
import { SAY, type Say } from '../words/server.ts'
import { timeOfDay } from '../words/times.ts'
import { type RestartControl, RestartRefused } from './restart-control.ts'

const TOOL_RESTARTS_PER_ACT = 3

/** What a pending restart waits for, by title. Empty where none is pending. */
export function describeRestart(env: Env, view: LiveView, control: RestartControl): string[] {
  const [say, waiting, reader] = [SAY[env.notes.language()], control.waiting(), { now: env.clock.now() }]
  if (!waiting) return []
  const { since, busy, jobs } = waiting
  const owners = new Set(busy.map((session) => topLevelOf(env, session.id) ?? session))
  const titles = [...owners].map((session) => titleOf(say, session.id, view.history(session).title))
  return [
    say('restart.pending', { time: timeOfDay(say, since, reader) }),
    ...(titles.length > 0 ? [say('restart.busy', { titles: titles.join('; ') }), say('restart.options')] : []),
    ...(jobs > 0 ? [say('restart.jobs', { count: jobs })] : []),
  ]
}

export function restartCommands(env: Env, view: LiveView, control: RestartControl): Command[] {
  const say: Say = (...args) => SAY[env.notes.language()](...args)
  function restart(session: string, word: string): CommandResult {
    if (word !== '' && word !== 'force') return { kind: 'error', text: say('usage', { usage: '/restart [force]' }) }
    const lines: string[] = []
    let kind: CommandResult['kind'] = 'success'
    try {
      control.request(session, { force: word === 'force' })
    } catch (error) {
      if (!(error instanceof RestartRefused)) throw error
      const why = say(`restart.${error.why}`)
      if (error.why !== 'already') return { kind: 'error', text: say('restart.refused', { why }) }
      lines.push(why)
      kind = 'error'
    }
    lines.push(say(control.waiting()?.busy.length ? 'restart.later' : 'restart.soon'))
    lines.push(...describeRestart(env, view, control), say('restart.code', { code: env.settings.restart.exitCode }))
    return { kind, text: lines.join('\n') }
  }
  return [
    { name: 'restart', description: 'Restart DSH once no turn is running', hint: 'force', run: restart },
    {
      name: 'cancel-restart',
      description: 'Withdraw a pending restart',
      run: () =>
        control.cancel()
          ? { kind: 'success', text: say('restart.withdrawn') }
          : { kind: 'error', text: say('restart.none') },
    },
  ]
}

export function restartTool({ host }: Env, view: LiveView, control: RestartControl): Tool {
  return {
    name: RESTART_TOOL,
    description:
      'Restart DeepSeek Harness, for example to load a plugin that you installed. The restart happens once every ' +
      'running turn has ended, yours too. This conversation is continued after it.',
    run(id) {
      const session = host.live(id)
      if (!session || session.header.subagent) throw new Error('Only a top-level session may restart DSH.')
      // The count comes from the log, so it includes this call and outlasts the restarts.
      if (view.history(session).restartCalls > TOOL_RESTARTS_PER_ACT) {
        throw new Error(`You have asked for ${TOOL_RESTARTS_PER_ACT} restarts already. Ask the user to restart.`)
      }
      control.request(id, { byTool: true })
      return 'The restart is scheduled. End your turn now; you will be told when it is done.'
    },
  }
}
