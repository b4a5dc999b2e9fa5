/** Where notifications go. Any value here may be a credential, so no error message repeats one. */
import { z } from 'zod'
import { listOf, oneOf } from './config/fields.ts'

export const NOTIFY_EVENTS = ['needs-you', 'finished', 'waiting', 'switched', 'resumed'] as const
export type NotifyEvent = (typeof NOTIFY_EVENTS)[number]

export const FORMAT_NAMES = ['json', 'ntfy', 'slack', 'feishu', 'dingtalk', 'wecom'] as const
export type FormatName = (typeof FORMAT_NAMES)[number]

export const TAKES_NO_SECRET: readonly FormatName[] = ['slack', 'wecom']

/** `fetch` refuses an address with a user or a password in it. */
export const addressSchema = z
  .url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://', abort: true })
  .refine((address) => {
    const { username, password } = new URL(address)
    return username === '' && password === ''
  }, 'expected an address with no user or password in it; put a token in secret')

const variable = z.string('expected the name of an environment variable, with no $').regex(/^[a-z_]\w*$/i)
const COMMAND = 'expected a list of a program and its arguments, each as text'

const fields = {
  url: addressSchema.optional(),
  urlEnv: variable.optional(),
  command: z
    .array(z.string(COMMAND), COMMAND)
    .refine(([program]) => !!program?.trim(), COMMAND)
    .optional(),
  format: oneOf(FORMAT_NAMES).default('json'),
  secret: z.string('expected text that is not blank').trim().min(1).optional(),
  secretEnv: variable.optional(),
  events: listOf(oneOf(NOTIFY_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== 'resumed')),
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
    if (command && format !== 'json') context.addIssue('a command is always given json, so remove format')
    if (command && secrets > 0) context.addIssue('a command has no use for a secret, so remove it')
    if (TAKES_NO_SECRET.includes(format) && secrets > 0) {
      context.addIssue(`${format} has no use for a secret, as its address is the credential, so remove it`)
    }
  })

export type Target = z.output<typeof targetSchema>

/** Safe to show anywhere. */
export const labelOf = (target: Target): string => (target.command ? 'command' : target.format)
