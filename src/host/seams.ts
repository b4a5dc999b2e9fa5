/** The boot line: which of the host's seams were found, and what will not work without the others. */
import type { Context } from '@deepseek-ai/cordis'
import { isHeadless } from './lifecycle.ts'
import { findResolver } from './resolver.ts'
import { service } from './services.ts'
import { logRoot, readsByHandle } from './stored.ts'

interface Seam {
  role: string
  found: string | undefined
  loss: string
}

/** A headless run has one session, and nobody to type a command. */
const HEADLESS_ROLES = ['ready', 'probe', 'live']

/** At boot there may be no session to look at, so the host's class is asked too. Both members are on its prototype. */
async function liveLogSeam(ctx: Context): Promise<string | undefined> {
  const loaded = service(ctx, 'agents')?.list()[0]?.session
  const exported = await service(ctx, 'loader')
    ?.import('@deepseek-ai/dsh-session')
    .catch(() => undefined)
  const session = loaded ?? (exported as { Session?: { prototype: object } } | undefined)?.Session?.prototype
  return session ? ['snapshotEvents', 'events'].find((member) => member in session) : 'unchecked'
}

export async function findSeams(ctx: Context): Promise<Seam[]> {
  const store = service(ctx, 'sessionPersistence')
  const named = (name: Parameters<typeof service>[1]): string | undefined => (service(ctx, name) ? name : undefined)
  const seams: Seam[] = [
    {
      role: 'read',
      found: store && (readsByHandle(store) ? 'open/read' : 'readFrom' in store ? 'readFrom' : undefined),
      loss: 'stored sessions cannot be read, so only loaded ones are served',
    },
    {
      role: 'wake',
      found: findResolver(ctx)?.name,
      loss: 'stored sessions cannot be woken, so only loaded ones are served',
    },
    { role: 'scan', found: logRoot(ctx) ? 'files' : store && 'host', loss: 'there is no boot scan' },
    {
      role: 'ready',
      found: named('appReady') ?? named('loader'),
      loss: 'recovery starts without waiting for the boot',
    },
    { role: 'probe', found: named('llm'), loss: 'providers cannot be probed' },
    { role: 'goals', found: named('goals'), loss: 'goals cannot be re-armed' },
    { role: 'archive', found: named('workspaceRegistry'), loss: 'archived sessions cannot be told apart' },
    { role: 'commands', found: named('commands'), loss: 'there is no /autoresume and no /restart' },
    {
      role: 'live',
      found: await liveLogSeam(ctx),
      loss: 'sessions have neither snapshotEvents nor events, so nothing can be resumed. Update the plugin',
    },
    { role: 'exit', found: named('appExit'), loss: '/restart cannot exit' },
  ]
  return isHeadless(ctx) ? seams.filter(({ role }) => HEADLESS_ROLES.includes(role)) : seams
}

export const missingOf = (seams: Seam[]): Pick<Seam, 'role' | 'loss'>[] =>
  seams.filter(({ found }) => !found).map(({ role, loss }) => ({ role, loss }))

export function describeSeams(seams: Seam[]): string {
  const found = seams.filter((seam) => seam.found).map((seam) => `${seam.role}=${seam.found}`)
  const missing = missingOf(seams).map(({ role, loss }) => `; missing ${role}: ${loss}`)
  return `host seams: ${found.join(', ') || 'none'}${missing.join('')}`
}
