/** The settings card's server half. It outlives the recovery that a save starts anew, so that it can answer the save. */
import type { Context } from '@deepseek-ai/cordis'
import { type CardAnswer, type CardView, changeCard, viewOf } from '../core/config/card.ts'
import { nameOf } from '../core/fallback/routes.ts'
import { SECOND } from '../core/settings.ts'
import { registerCardSlot, registerRemote } from '../host/browser.ts'
import type { CommandResult } from '../host/controls.ts'
import { listModels } from '../host/models.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { type Runtime, withDeadline } from '../runtime/tasks.ts'
import type { Configuration } from '../setup/configuration.ts'
import { SAY, type Say } from '../words/server.ts'
import { LANGUAGES } from '../words/translate.ts'
import { asJson, NAME } from './projection.ts'

export interface Running {
  /** Resolves once recovery runs with the settings as they are now. */
  reload: () => Promise<void>
  testNotifier: (say: Say) => Promise<CommandResult>
}

/** An adapter may ask its provider for the list, and the card must open while that is down. */
const LIST_WITHIN_MS = 3 * SECOND

export function provideCard(ctx: Context, runtime: Runtime, configuration: Configuration, running: Running): void {
  const { journal } = runtime

  async function read(): Promise<CardView> {
    const models = await withDeadline(runtime, LIST_WITHIN_MS, () => listModels(ctx)).catch(() => [])
    return asJson(viewOf(configuration.inForce.patch, configuration.profile.card(), models.map(nameOf)))
  }

  async function save(change: unknown): Promise<CardAnswer> {
    const changed = changeCard(configuration.profile.card(), change)
    if ('refused' in changed) return { saved: false, ...changed }
    if (!configuration.profile.saveCard(changed.card)) return { saved: false, refused: [] }
    journal.say(`the settings card changed ${Object.keys(change as object).join(', ')}`)
    await running.reload()
    return { saved: true, view: await read() }
  }

  async function test(pageLanguage: unknown): Promise<{ ok: boolean; text: string }> {
    const { kind, text } = await running.testNotifier(SAY[LANGUAGES.find((known) => known === pageLanguage) ?? 'en'])
    return { ok: kind === 'success', text }
  }

  const failed = (error: unknown): void => journal.failed('the web UI will have no settings card', error)
  registerCardSlot(ctx, PLUGIN_NAME, failed)
  registerRemote(ctx, `${NAME}Settings`, { read, save, test }, failed)
}
