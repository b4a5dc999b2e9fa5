/** The ways to ask for a restart: two commands for people, and one tool for a model. */
import { RESTART_TOOL } from '../core/history/fold.ts'
import type { Command, CommandResult, Tool } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { LiveView } from '../recovery/live-view.ts'
import { type RestartControl, RestartRefused } from './restart-control.ts'

const TOOL_RESTARTS_PER_ACT = 3

export function restartCommands({ settings }: Env, control: RestartControl): Command[] {
  function restart(session: string, word: string): CommandResult {
    if (word !== '' && word !== 'force') return { kind: 'error', text: 'Usage: /restart [force]' }
    try {
      control.request(session, { force: word === 'force' })
    } catch (error) {
      if (error instanceof RestartRefused) return { kind: 'error', text: `Not scheduled. ${error.message}` }
      throw error
    }
    const exit = `DSH will exit with code ${settings.restart.exitCode}, and a supervisor has to start it again.`
    return { kind: 'success', text: `${control.describe()} ${exit}` }
  }
  return [
    { name: 'restart', description: 'Restart DSH once no turn is running', hint: 'force', run: restart },
    {
      name: 'cancel-restart',
      description: 'Withdraw a pending restart',
      run: () =>
        control.cancel()
          ? { kind: 'success', text: 'The restart is withdrawn.' }
          : { kind: 'error', text: 'No restart is pending.' },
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
      if (!session || session.header.subagent) throw new RestartRefused('Only a top-level session may restart DSH.')
      // The count comes from the log, so it includes this call and outlasts the restarts.
      if (view.history(session).restartCalls > TOOL_RESTARTS_PER_ACT) {
        throw new RestartRefused(
          `You have asked for ${TOOL_RESTARTS_PER_ACT} restarts already. Ask the user to restart.`,
        )
      }
      control.request(id, { byTool: true })
      return 'The restart is scheduled. End your turn now; you will be told when it is done.'
    },
  }
}
