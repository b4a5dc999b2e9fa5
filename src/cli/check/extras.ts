/** What a night can do without, but is better with: someone to tell, and another model to move to. */
import { labelOf } from '../../config/notify-targets.ts'
import { MASK } from '../../core/failure/redact.ts'
import { isFallbackOn, listedRoutes, placeOf } from '../../core/fallback/routes.ts'
import type { NotifierHealth } from '../../own-state/notifier-health.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import { SAY } from '../../words/server.ts'
import type { InForce } from './in-force.ts'
import { note, ok, orElse, type Verdict, warning } from './verdict.ts'

const addKey = (example: string, { patchFile }: Setup): string =>
  `Set one in the web UI's settings, or write "${example}" in this plugin's config in ${patchFile}`

export function checkNotifier(setup: Setup, { settings, isOpen }: InForce, health: NotifierHealth): Verdict[] {
  const { to } = settings.notify
  if (to.length === 0) {
    if (isOpen('notify.to')) return [note('That depends on the !!js value of notify.to')]
    const fix = addKey('notify: { to: [{ url: ADDRESS, format: ntfy }] }', setup)
    return [warning('No notifier is set, so nobody is told when a job needs you', fix)]
  }
  // Each line says what to do.
  const failing = health.lines(SAY.en, to).map((text): Verdict => ({ status: 'warn', text }))
  if (!to.some(({ events }) => events.includes('needs-you'))) {
    const fix = 'Add needs-you to its events'
    return [...failing, warning('No notifier tells you when a job needs you', fix, setup.configFile)]
  }
  const kinds = to.map(labelOf).join(', ')
  const set = orElse(failing, ok(`Set: ${kinds}. To send a test, type /autoresume notify in a session`))
  // DSH may be started with other variables than this shell has, so their absence here proves nothing.
  const usesVariables = to.some(({ urlEnv, secretEnv }) => urlEnv ?? secretEnv)
  return usesVariables ? [...set, note('The variables that urlEnv and secretEnv name must be set where DSH runs')] : set
}

export function checkFallback(setup: Setup, { settings, card, trouble, isOpen }: InForce): Verdict[] {
  if (trouble?.heldOff.includes('fallback.models')) return [note('None is used until the settings card is mended')]
  const routes = listedRoutes(settings)
  if (routes.length === 0) {
    if (isOpen('fallback.models') && !card['fallback.models']) {
      return [note('That depends on the !!js value of fallback.models')]
    }
    const fix = addKey('fallback: { models: [PROVIDER/MODEL] }', setup)
    return [warning('No fallback model is set, so a job waits out an outage or a quota', fix)]
  }
  if (!isFallbackOn(settings)) {
    return [warning('probeIntervalMs is 0, which turns the fallback off', 'Remove probeIntervalMs', setup.configFile)]
  }
  // Only DSH can tell a model's name from a secret on the wrong line, so none is shown.
  const wrong = routes.filter(({ provider, model }) => !provider || !model || (provider + model).includes(MASK))
  if (wrong.length === 0) {
    return [ok(`Set: ${routes.length} model${routes.length > 1 ? 's' : ''}. For the names, type /autoresume config`)]
  }
  const text = `fallback.models has ${wrong.map((route) => placeOf(settings, route)).join(', ')}, which DSH does not have`
  if (card['fallback.models']) return [warning(text, "Choose each again in the web UI's settings")]
  return [warning(text, 'Write each as provider/model', setup.configFile)]
}
