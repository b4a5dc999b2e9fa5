/** Where notifications go. Any value here may be a credential, so no error message repeats one. */
import { z } from 'zod'
import { sendingEn } from '../words/sending.ts'
import { translator } from '../words/translate.ts'
import { listOf, oneOf } from './fields.ts'
import { atMost } from './limits.ts'
import { FORMAT_NAMES, formatAt, type FormatName } from './notify-services.ts'

export const NOTIFY_EVENTS = ['needs-you', 'finished', 'waiting', 'switched', 'resumed'] as const
export type NotifyEvent = (typeof NOTIFY_EVENTS)[number]

/** `down` is no news of a session: it is what a service says once this machine has gone silent. */
const TARGET_EVENTS = [...NOTIFY_EVENTS, 'down'] as const

export const REFUSES_SECRET: readonly FormatName[] = ['slack', 'wecom']
/** The others leave a secret unused, since stored settings may hold one beside their address. */
export const TAKES_NO_SECRET: readonly FormatName[] = [
  ...REFUSES_SECRET,
  'discord',
  'telegram',
  'teams',
  'bark',
  'serverchan',
]

/** Far above real use. The command's length is about what Windows can run. */
export const MOST = { address: 4000, secret: 8000, variable: 200, commandParts: 200, commandLength: 32_000 }

export const formatOf = ({ url, format }: { url?: string; format?: FormatName }): FormatName =>
  format ?? formatAt(url) ?? 'json'

/** `fetch` refuses an address with a user or a password in it. */
export const addressSchema = z
  .url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://', abort: true })
  .max(MOST.address, atMost(MOST.address, 'characters'))
  .refine((address) => {
    const { username, password } = new URL(address)
    return username === '' && password === ''
  }, 'expected an address with no user or password in it; put a token in secret')

/** The address that DSH prints may end in a login token, which no message may carry. */
export const linkBaseSchema = addressSchema.transform((address) => address.replace(/[?#].*/s, ''))

export const secretSchema = z
  .string('expected text that is not blank')
  .trim()
  .min(1)
  .max(MOST.secret, atMost(MOST.secret, 'characters'))

const variable = z
  .string('expected the name of an environment variable, with no $')
  .max(MOST.variable, atMost(MOST.variable, 'characters'))
  .regex(/^[a-z_]\w*$/i)
const COMMAND = 'expected a list of a program and its arguments, each as text'

const fields = {
  url: addressSchema.optional(),
  urlEnv: variable.optional(),
  command: z
    .array(z.string(COMMAND), COMMAND)
    .max(MOST.commandParts, atMost(MOST.commandParts, 'entries'))
    .refine((parts) => parts.join('').length <= MOST.commandLength, atMost(MOST.commandLength, 'characters in all'))
    .refine(([program]) => !!program?.trim(), COMMAND)
    .optional(),
  format: oneOf(FORMAT_NAMES).optional(),
  secret: secretSchema.optional(),
  secretEnv: variable.optional(),
  events: listOf(oneOf(TARGET_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== 'resumed')),
}

export const targetSchema = z
  .strictObject(fields, {
    // An unknown key is not named: with no space after the colon, YAML makes the address a part of the key.
    error: ({ code }) =>
      `${code === 'unrecognized_keys' ? 'unknown key, expected only' : 'expected a map with'} ${Object.keys(fields).join(', ')}`,
  })
  .superRefine(({ url, urlEnv, command, format, secret, secretEnv }, context) => {
    const places = [url, urlEnv, command].filter((place) => place !== undefined).length
    const secrets = [secret, secretEnv].filter((given) => given !== undefined).length
    if (places !== 1) context.addIssue('expected exactly one of url, urlEnv and command')
    if (secrets > 1) context.addIssue('expected secret or secretEnv, not both')
    if (command && (format ?? 'json') !== 'json') context.addIssue('a command is always given json, so remove format')
    if (command && secrets > 0) context.addIssue('a command has no use for a secret, so remove it')
    const used = formatOf({ url, format })
    if (secrets > 0 && REFUSES_SECRET.includes(used))
      context.addIssue(translator(sendingEn)('send.no-secret', { format: used }))
  })

export type Target = z.output<typeof targetSchema>

/** Safe to show anywhere. It names no format that an address in an unread variable has yet to pick. */
export function labelOf(target: Target): string {
  if (target.command) return 'command'
  return (target.url ?? target.format) === undefined ? 'webhook' : formatOf(target)
}
