/** Keeps the machine from sleeping for as long as DSH runs. */
import { type Service, throughShell } from './service.ts'

/** Each lasts until the process `$$` ends, which is the shell and then DSH. */
const KEEPERS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'systemd-inhibit --what=sleep --who=DSH --why=dsh-autoresume tail --pid=$$ -f /dev/null',
  darwin: 'caffeinate -i -w $$',
}

export const NOT_KEPT_AWAKE = 'dsh-autoresume: this machine may fall asleep, since it could not be kept awake'

export const canKeepAwake = (platform: NodeJS.Platform): boolean => platform in KEEPERS

/**
 * The keeper runs beside DSH and not around it: there it would take the supervisor's signals, and its refusal would
 * keep DSH from starting. The subshell makes it no child of DSH, which would never collect it.
 */
export function commandOn(platform: NodeJS.Platform, { command, keepsAwake }: Service): Service['command'] {
  const keeper = keepsAwake && KEEPERS[platform]
  return keeper ? throughShell(command, `(${keeper} || echo ${NOT_KEPT_AWAKE} >&2 &); `) : command
}

export function sleepAdvice({ keepsAwake }: Service, isAble: boolean): string {
  if (!keepsAwake || !isAble) return 'A machine that sleeps runs no job. Turn sleep off in its power settings.'
  return (
    'While DSH runs, the machine is asked to stay awake, and the log says so if it refuses. A laptop still sleeps ' +
    'when its lid is closed: leave it open and plugged in. To let it sleep, make the file with --allow-sleep.'
  )
}
