/** `/autoresume config`: the mistakes, then what was set, then the defaults. */
import type { Context } from '@deepseek-ai/cordis'
import { troubleLine } from '../config/card-fault.ts'
import { type Shown, shownSettings } from '../config/shown.ts'
import type { CommandResult } from '../host/controls.ts'
import type { Runtime } from '../runtime/tasks.ts'
import type { Configuration } from '../setup/configuration.ts'
import type { Say } from '../words/server.ts'
import { modelsOfHost } from './models.ts'
import { success } from './replies.ts'

export async function describeConfig(
  ctx: Context,
  runtime: Runtime,
  configuration: Configuration,
  say: Say,
): Promise<CommandResult> {
  const models = await modelsOfHost(ctx, runtime)
  const { patch, card = {}, trouble } = configuration.inForce
  function line({ key, value = say('config.unset'), inPatch }: Shown): string {
    return `${key}: ${value}${inPatch === undefined ? '' : say('config.in-patch', { value: inPatch })}`
  }
  const group = (name: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [say('all.group', { name }), ...lines.map((text) => `- ${text}`)]
  const shown = shownSettings(patch, card, models, say)
  const mistakes = [...(trouble ? [troubleLine(say, trouble)] : []), ...configuration.problems()]
  const set = shown.filter(({ source }) => source !== 'default').length
  return success(
    say('config.summary', { set, mistakes: mistakes.length }),
    ...group(say('config.mistakes'), mistakes),
    ...(['card', 'patch', 'default'] as const).flatMap((from) =>
      group(say(`config.${from}`), shown.filter(({ source }) => source === from).map(line)),
    ),
  )
}
