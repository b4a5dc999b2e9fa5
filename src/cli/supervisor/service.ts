/** What every supervisor is told, and what each format makes of it. */

export interface Service {
  /** Safe in a file name and in a command, with no quoting. */
  name: string
  /** Node, the host's entry script, and the host's arguments. */
  command: [string, ...string[]]
  cwd: string
  /** Holds no secret. */
  env: Record<string, string>
  keepsAwake: boolean
}

export interface Step {
  text: string
  commands: string[]
}

export interface Format {
  /** The system that the supervisor belongs to, if it has only one. */
  system?: { platform: NodeJS.Platform; name: string }
  /** Whether DSH also gets the variables of the shell that installs the file. */
  inheritsShell?: true
  /** Whether the file can keep the machine awake. */
  keepsAwake: boolean
  fileName(service: Service): string
  lines(service: Service): string[]
  steps(service: Service, file: string): Step[]
  /** Where a variable goes in the file, as the end of a sentence. */
  placeForVariable: string
}

export const RESTART_DELAY_S = 2

/** The host gives itself 5 s, and a machine that is shutting down can be slow to let it begin. */
export const EXIT_GRACE_S = 30

/** `exec` leaves no shell between the supervisor and DSH, so signals and the exit code arrive. */
export function throughShell(command: string[], first = ''): Service['command'] {
  return ['/bin/sh', '-c', `${first}exec "$@"`, 'dsh', ...command]
}
