/** Whether a supervised DSH will find its keys. Only names leave this file, never a value. */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { configFiles } from '../../setup/profile.ts'
import { isFile, textOf } from './files.ts'

const API_KEY = 'DEEPSEEK_API_KEY'

/** The commonest of the names that make the host refuse a `.env`, and with it the boot. */
const REFUSED_IN_ENV_FILE =
  /^((DSH|XDG)_\w*|PATH|HOME|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS)|DEEPSEEK_(SEARCH_)?BASE_URL|(HTTPS?|ALL|NO)_PROXY)$/i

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

/** The first file that has it, in the host's order. A parser is not used, because its errors quote the file. */
function fileWith(name: string, places: Places): string | undefined {
  const credentials = credentialsFile(places.home)
  const entry = new RegExp(`^[^#\\n]*?\\b${name}["']?:\\s+(?!["']{2})[^\\s#]`, 'm')
  return entry.test(textOf(credentials)) ? credentials : envFiles(places).find((file) => envIn(file)[name])
}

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
    `Save the key on the Models page of the web UI, or put the line "${API_KEY}: your-key" in ` +
    `${credentialsFile(places.home)} and let only yourself read that file (chmod 600).`
  )
}

/** The other variables that the config names, and that only this shell has. */
export function onlyInShell(places: Places): string[] {
  const configs = configFiles(places.home, places.profileFolder)
  const named = configs.flatMap((file) => [...textOf(file).matchAll(NAMED_VARIABLE)].map(([, name = '']) => name))
  return [...new Set(named)].filter(
    (name) => name !== API_KEY && process.env[name] && !REFUSED_IN_ENV_FILE.test(name) && !fileWith(name, places),
  )
}

/** What in these files would end every boot, and so make the supervisor restart DSH for ever. */
export function bootFaults(places: Places): string[] {
  const faults = envFiles(places).flatMap((file) => {
    const refused = Object.keys(envIn(file)).filter((name) => REFUSED_IN_ENV_FILE.test(name))
    return refused.length > 0 ? `DSH will not start while ${file} sets ${refused.join(', ')}. Take that out.` : []
  })
  const credentials = credentialsFile(places.home)
  if (process.platform !== 'win32' && isFile(credentials) && statSync(credentials).mode & 0o077) {
    faults.push(`DSH will not start while others can read ${credentials}. Run chmod 600 on it.`)
  }
  return faults
}
