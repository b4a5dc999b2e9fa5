/** The settings that turn resuming off, for every session or for most. */
import { writeDuration } from '../../config/amounts.ts'
import { flag } from '../../config/fields.ts'
import { sift } from '../../config/sift.ts'
import { HOUR, MINUTE, type Settings, settingsSchema } from '../../core/settings.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import type { InForce } from './in-force.ts'
import { failure, note, ok, orElse, type Verdict, warning } from './verdict.ts'

const SWITCHES = ['enabled', 'dryRun', 'scanMode', 'liveWatch', 'targetSessionId', 'bootGraceMs']

/** Times that are valid, and would still cost the night. A number with no unit is the usual cause of a short one. */
function oddTimes(settings: Settings, file: string | undefined): Verdict[] {
  const is = (key: `${string}Ms` & keyof Settings): string => `${key} is ${writeDuration(settings[key])}`
  const long = (['initialDelayMs', 'retryDelayMs', 'resumeSpacingMs'] as const).filter((key) => settings[key] > HOUR)
  const short = (['maxWaitMs', 'scanWindowMs'] as const).filter((key) => settings[key] < MINUTE)
  return [
    ...long.map((key) => warning(`${is(key)}, and a stopped job waits that long`, `Remove ${key}`, file)),
    ...short.map((key) => warning(`${is(key)}, so jobs are given up at once`, 'Give it a unit, as in 12h', file)),
  ]
}

export function checkSwitches(setup: Setup, { settings, card, trouble, isOpen }: InForce): Verdict[] {
  const { enabled, dryRun, scanMode, liveWatch, targetSessionId, bootGraceMs } = settings
  const { kept } = sift(settingsSchema, setup.config)
  /** A mistake can turn a switch too, and then the file does not have the value that is told here. */
  function turned(say: typeof failure, key: string, value: boolean, effect: string): Verdict {
    const text = `${key} is ${value}, so ${effect}`
    if (flag.safeParse(kept[key]).data === value) return say(text, `Remove ${key}`, setup.configFile)
    return say(text, 'Mend the config mistake above that names it')
  }
  function whyOff(): Verdict {
    if (trouble?.heldOff.includes('enabled')) return note('Nothing is resumed until the settings card is mended')
    if (card.enabled === false)
      return failure('The settings card has resuming off', "Turn it on in the web UI's settings")
    return turned(failure, 'enabled', false, 'nothing is resumed')
  }
  const partly = scanMode || liveWatch ? warning : failure
  const verdicts = [
    setup.disabled && failure('The row is disabled, so nothing is resumed', 'Remove "disabled:"', setup.disabledFile),
    setup.mayBeDisabled && note('"disabled" has a !!js value, which only DSH can evaluate', setup.disabledFile),
    !enabled && whyOff(),
    dryRun && turned(failure, 'dryRun', true, 'the plugin logs its plans and resumes nothing'),
    targetSessionId !== undefined &&
      failure('targetSessionId is set, so no other session is resumed', 'Remove targetSessionId', setup.configFile),
    !scanMode && turned(partly, 'scanMode', false, 'after a restart a job waits until you open it'),
    !liveWatch && turned(partly, 'liveWatch', false, 'a job that fails after the boot is not resumed'),
    bootGraceMs < Infinity &&
      warning(
        `bootGraceMs is set, so the plugin stops ${writeDuration(bootGraceMs)} after each boot`,
        'Remove bootGraceMs',
        setup.configFile,
      ),
    ...oddTimes(settings, setup.configFile),
  ].filter((verdict) => verdict !== false)
  if (!setup.mounted) return orElse(verdicts, note('Nothing is resumed until the plugin is in this profile'))
  const open = SWITCHES.filter(isOpen).join(', ')
  return orElse(verdicts, open ? note(`That depends on the !!js value of ${open}`) : ok('Resuming is on'))
}
