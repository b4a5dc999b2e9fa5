/** Whether a supervised DSH will find its keys. Only names leave this file, never a value. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { load } from 'js-yaml'
import { isRecord } from '../../config/sift.ts'
import { configFiles } from '../../setup/profile.ts'
import { type Dsh, handlesProxies, ignoresStrayKeys } from '../dsh/versions.ts'
import { isFile, orNothing, textOf } from '../files.ts'

const API_KEY = 'DEEPSEEK_API_KEY'

/** The commonest of the names that make the host refuse a `.env`, and with it the boot. */
const REFUSED_IN_ENV_FILE =
  /^((DSH|XDG)_\w*|PATH|HOME|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS)|DEEPSEEK_(SEARCH_)?BASE_URL|(HTTPS?|ALL|NO)_PROXY)$/i

const PROXY = /_PROXY$/i

/** Any other name in the credentials file may itself be a key. */
const VARIABLE = /^[A-Z]+(_[A-Z\d]+)+$/

/** A provider's `apiKeyEnv`, a notifier's `urlEnv` and `secretEnv`, and a patch's `!!js process.env.NAME`. */
const NAMED_VARIABLE = /(?:\b(?:apiKey|url|secret)Env["']?\s*:\s*["']?|\bprocess\.env\.)([A-Z_][A-Z\d_]*)\b/g

export interface Places {
  home: string
  profileFolder: string
  cwd: string
}

const credentialsFile = (home: string): string => join(home, '.credentials.yaml')

const envFiles = ({ cwd, home }: Places): string[] => [...new Set([join(cwd, '.env'), join(home, '.env')])]

const envIn = (file: string): NodeJS.Dict<string> => parseEnv(textOf(file))

/** Nothing of a file that does not parse: the parser's error would quote it. */
function credentialsIn(home: string): Record<string, unknown> {
  const parsed = orNothing(() => load(textOf(credentialsFile(home))))
  return isRecord(parsed) ? parsed : {}
}

/** DSH 0.1.0 keeps its keys at the top. Later ones write a `version`, and keep them under `refs`. */
function isSaved(name: string, home: string): boolean {
  const credentials = credentialsIn(home)
  const keys = 'version' in credentials ? credentials.refs : credentials
  return isRecord(keys) && !!keys[name]
}

const envFileWith = (name: string, places: Places): string | undefined =>
  envFiles(places).find((file) => envIn(file)[name])

/** The first file that has a provider's key, in the host's order. */
const fileWith = (name: string, places: Places): string | undefined =>
  isSaved(name, places.home) ? credentialsFile(places.home) : envFileWith(name, places)

/** The credentials file is never advised: no one line is right for it on every host, and a wrong one stops the boot. */
export function apiKeyAdvice(places: Places, inheritsShell: boolean): string {
  const found = fileWith(API_KEY, places)
  const inShell = !!process.env[API_KEY]
  if (found) {
    const outranked = ` pm2 also passes on this shell's, which can outrank it: run "unset ${API_KEY}" first.`
    return `Your API key is in ${found}, where DSH will find it.${inShell && inheritsShell ? outranked : ''}`
  }
  const shellOnly = inheritsShell
    ? `${API_KEY} is only in this shell. pm2 passes it on, but "pm2 save" then writes it to a file of its own.`
    : `${API_KEY} is only in this shell, and the supervisor will not have it.`
  return (
    `${inShell ? shellOnly : `No ${API_KEY} was found. Without a key, every job on DeepSeek waits.`} ` +
    `Save the key on the Models page of the web UI, or put the line "${API_KEY}=your-key" in ` +
    `${join(places.home, '.env')} and let only yourself read that file (chmod 600).`
  )
}

/** The other variables that the config names, and that only this shell has. */
export function onlyInShell(places: Places): string[] {
  const configs = configFiles(places.home, places.profileFolder)
  const missed = configs
    .flatMap((file) => [...textOf(file).matchAll(NAMED_VARIABLE)])
    // Only a provider looks among the saved keys.
    .filter(([use, name = '']) => !(use.startsWith('apiKey') ? fileWith : envFileWith)(name, places))
    .map(([, name = '']) => name)
  return [...new Set(missed)].filter((name) => name !== API_KEY && process.env[name] && !REFUSED_IN_ENV_FILE.test(name))
}

export interface BootFault {
  problem: string
  fix: string
  /** Otherwise DSH may start all the same. */
  isCertain: boolean
}

function envFaults(places: Places, dsh: Dsh): BootFault[] {
  return envFiles(places).flatMap((file) => {
    const takesProxies = handlesProxies(dsh) && file === join(places.home, '.env')
    const refused = Object.keys(envIn(file)).filter(
      (name) => REFUSED_IN_ENV_FILE.test(name) && !(takesProxies && PROXY.test(name)),
    )
    const problem = `DSH will not start while ${file} sets ${refused.join(', ')}`
    return refused.length > 0 ? { problem, fix: 'Take that out', isCertain: true } : []
  })
}

/** What in these files would end every boot, and so make the supervisor restart DSH for ever. */
export function bootFaults(places: Places, dsh: Dsh): BootFault[] {
  const faults = envFaults(places, dsh)
  const credentials = credentialsFile(places.home)
  if (process.platform !== 'win32' && isFile(credentials) && statSync(credentials).mode & 0o077) {
    const problem = `DSH will not start while others can read ${credentials}`
    faults.push({ problem, fix: 'Run chmod 600 on it', isCertain: true })
  }
  const saved = credentialsIn(places.home)
  const stray = 'version' in saved ? Object.keys(saved).filter((name) => VARIABLE.test(name)) : []
  if (stray.length > 0) {
    const effect = ignoresStrayKeys(dsh) ? 'ignores a key' : 'may not start'
    faults.push({
      problem: `DSH ${effect} while ${credentials} has ${stray.join(', ')} outside "refs:"`,
      fix: 'Take that line out, and save the key on the Models page of the web UI',
      isCertain: false,
    })
  }
  return faults
}
