/** Reads the address and the secret of a target that keeps them in environment variables. */
import { addressSchema, MOST, secretSchema, type Target } from '../../config/notify-targets.ts'
import { SendFailed, worded } from './failure.ts'

const valueOf = (name: string | undefined): string | undefined => (name && process.env[name]?.trim()) || undefined

/** For what follows from the address. Unlike `addressOf`, it does not mind a variable that is unset or wrong. */
export const withAddress = (target: Target): Target => ({ ...target, url: target.url ?? valueOf(target.urlEnv) })

/** The error gives the key and not the variable, whose "name" may be a secret that was pasted in the wrong place. */
function variableOf(target: Target, key: 'urlEnv' | 'secretEnv'): string | undefined {
  const value = valueOf(target[key])
  if (target[key] && !value) throw SendFailed.final(worded('send.unset', { key }))
  return value
}

export function addressOf(target: Target): URL {
  const { data, error } = addressSchema.safeParse(target.url ?? variableOf(target, 'urlEnv'))
  if (error) throw SendFailed.final(worded('send.bad-address', { most: MOST.address }))
  return new URL(data)
}

export function secretOf(target: Target): string | undefined {
  const { data, error } = secretSchema.optional().safeParse(target.secret ?? variableOf(target, 'secretEnv'))
  if (error) throw SendFailed.final(worded('send.long-secret', { most: MOST.secret }))
  return data
}
