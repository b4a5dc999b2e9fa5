/** Whether DSH runs with the plugin in this profile, and what the plugin found there when it last started. */
import { localTime } from '../../core/reasons.ts'
import type { Boot } from '../../own-state/profiles.ts'
import { failure, ok, orElse, type Verdict, warning } from './verdict.ts'

/** Without one of these, no job outlives a restart. */
const VITAL = ['read', 'wake', 'scan', 'live']

/** These only warn, so that a script can still run `check` before it starts or restarts DSH. */
export function checkRunning(boot: Boot | undefined, living: string[], installed: string | undefined): Verdict[] {
  // A record with no process is an earlier release's, and any host that lives may have written it.
  const isUp = boot?.process === undefined ? !!boot && living.length > 0 : living.includes(boot.process)
  if (!isUp) return [warning('DSH is not running with this plugin', 'Start or restart DSH, then check again')]
  if (installed === undefined || boot?.release === installed) return []
  const release = boot?.release ? `version ${boot.release}` : 'an earlier version'
  const fix = 'Restart DSH. Under a supervisor, type /restart in a session'
  return [warning(`DSH still runs ${release} of the plugin, not ${installed}`, fix)]
}

export function checkBoot(boot: Boot | undefined): Verdict[] {
  if (!boot) return []
  const last = `The last boot, at ${localTime(boot.at)},`
  const verdicts = boot.missing.map(({ role, loss }) =>
    (VITAL.includes(role) ? failure : warning)(
      `${last} did not find DSH's "${role}" service: ${loss}`,
      "Undo any patch that disables DSH's own rows, or update this plugin. Then restart DSH",
    ),
  )
  return orElse(verdicts, ok(`${last} found all that the plugin needs from DSH`))
}
