/** What the plugin found in the host when it last started in this profile. */
import { localTime } from '../../core/reasons.ts'
import type { Boot } from '../../own-state/profiles.ts'
import { failure, ok, orElse, type Verdict, warning } from './verdict.ts'

/** Without one of these, no job outlives a restart. */
const VITAL = ['read', 'wake', 'scan', 'live']

export function checkBoot(boot: Boot | undefined): Verdict[] {
  if (!boot) return [warning('No boot with this plugin is on record', 'Start or restart DSH, then check again')]
  const last = `The last boot, at ${localTime(boot.at)},`
  const verdicts = boot.missing.map(({ role, loss }) =>
    (VITAL.includes(role) ? failure : warning)(
      `${last} did not find DSH's "${role}" service: ${loss}`,
      "Undo any patch that disables DSH's own rows, or update this plugin. Then restart DSH",
    ),
  )
  return orElse(verdicts, ok(`${last} found all that the plugin needs from DSH`))
}
