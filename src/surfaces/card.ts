/** The settings card's server half. It outlives the recovery that a save starts anew, so that it can answer the save. */
import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { type Card, type CardAnswer, type CardView, changeCard, STORED_KEYS, viewOf } from '../config/card.ts'
import { cardInForce, troubleForPage } from '../config/card-fault.ts'
import { registerCardSlot, registerRemote } from '../host/browser.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import type { Runtime } from '../runtime/tasks.ts'
import type { Configuration } from '../setup/configuration.ts'
import { SAY } from '../words/server.ts'
import { LANGUAGES } from '../words/translate.ts'
import type { CardActions } from './card-actions.ts'
import { modelsOfHost } from './models.ts'
import { asJson, NAME } from './projection.ts'

export interface Running {
  /** Resolves once recovery runs with the settings as they are now. */
  reload: () => Promise<void>
  /** Resolves once no reload is under way, with nothing if recovery could not start. */
  actions: () => Promise<CardActions | undefined>
}

const markOf = ({ notifier }: Card): string | undefined =>
  notifier && createHash('sha256').update(JSON.stringify(notifier)).digest('hex').slice(0, 4)

export function provideCard(ctx: Context, runtime: Runtime, configuration: Configuration, running: Running): void {
  const { journal } = runtime

  const stored = (): ReturnType<typeof cardInForce> =>
    cardInForce(configuration.inForce.patch, configuration.cardFile.read())

  async function read(): Promise<CardView> {
    const [models, actions] = await Promise.all([modelsOfHost(ctx, runtime), running.actions()])
    const { card, trouble } = stored()
    return asJson({
      ...viewOf(configuration.inForce.patch, card, models),
      notifierMark: markOf(card),
      failing: actions?.failingNotifiers(),
      trouble: troubleForPage(trouble),
    })
  }

  /** It starts from the card in force, so what a fault held off stays off until the person turns it on. */
  async function save(change: unknown): Promise<CardAnswer> {
    const { card, trouble } = stored()
    const changed = changeCard(card, change)
    if ('refused' in changed) return { saved: false, ...changed }
    try {
      configuration.cardFile.save(changed.card)
    } catch (error) {
      journal.failed('the settings card could not be saved', error)
      return { saved: false, refused: [] }
    }
    const keys = STORED_KEYS.filter((key) => key in (change as object))
    if (trouble) journal.say('the settings card is mended')
    if (keys.length > 0) journal.say(`the settings card changed ${keys.join(', ')}`)
    await running.reload()
    return { saved: true, view: await read() }
  }

  async function test(pageLanguage: unknown): Promise<{ ok: boolean; text: string }> {
    const actions = await running.actions()
    if (!actions) throw new Error('the plugin could not start. The journal gives the cause')
    const say = SAY[LANGUAGES.find((known) => known === pageLanguage) ?? 'en']
    const { kind, text } = await actions.testNotifier(say, runtime)
    return { ok: kind === 'success', text }
  }

  const waiting = async (): Promise<string[]> => (await running.actions())?.movable() ?? []

  /** Only those that the page has counted, and of them only those that still wait. */
  async function move(sessionIds: unknown): Promise<{ saved: boolean }> {
    const ids = (await waiting()).filter((id) => Array.isArray(sessionIds) && sessionIds.includes(id))
    if (ids.length === 0) return { saved: true }
    if (!(await running.actions())?.letMove(ids)) return { saved: false }
    journal.say(`the settings card lets waiting work move to a fallback session=${ids.join()}`)
    await running.reload()
    return { saved: true }
  }

  const failed = (error: unknown): void => journal.failed('the web UI will have no settings card', error)
  registerCardSlot(ctx, PLUGIN_NAME, failed)
  registerRemote(ctx, `${NAME}Settings`, { read, save, test, waiting, move }, failed)
}
