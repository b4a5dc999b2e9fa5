/** `/autoresume config`: the mistakes, then what was set, then the defaults. */
import { type Shown, shownSettings } from '../core/config/shown.ts'
import type { CommandResult } from '../host/controls.ts'
import { type InForce, lineOf } from '../setup/configuration.ts'
import type { Say } from '../words/server.ts'
import { success } from './replies.ts'

export function describeConfig({ patch, card = {}, problems }: InForce, say: Say): CommandResult {
  function line({ key, value = say('config.unset'), inPatch }: Shown): string {
    return `${key}: ${value}${inPatch === undefined ? '' : say('config.in-patch', { value: inPatch })}`
  }
  const group = (name: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [say('all.group', { name }), ...lines.map((text) => `- ${text}`)]
  const shown = shownSettings(patch, card)
  const set = shown.filter(({ source }) => source !== 'default').length
  return success(
    say('config.summary', { set, mistakes: problems.length }),
    ...group(say('config.mistakes'), problems.map(lineOf)),
    ...(['card', 'patch', 'default'] as const).flatMap((from) =>
      group(say(`config.${from}`), shown.filter(({ source }) => source === from).map(line)),
    ),
  )
}
