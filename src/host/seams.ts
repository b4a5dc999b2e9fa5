/** The boot line: which of the host's seams were found, and what will not work without the others. */
import type { Context } from '@deepseek-ai/cordis'
import { findResolver } from './resolver.ts'
import { service } from './services.ts'
import { logRoot, readsByHandle } from './stored.ts'

interface Seam {
  role: string
  found: string | undefined
  loss: string
}

function seamsOf(ctx: Context): Seam[] {
  const store = service(ctx, 'sessionPersistence')
  const named = (name: Parameters<typeof service>[1]): string | undefined => (service(ctx, name) ? name : undefined)
  return [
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
    { role: 'exit', found: named('appExit'), loss: '/restart cannot exit' },
  ]
}

export function describeSeams(ctx: Context): string {
  const seams = seamsOf(ctx)
  const found = seams.filter((seam) => seam.found).map((seam) => `${seam.role}=${seam.found}`)
  const missing = seams.filter((seam) => !seam.found).map((seam) => `; missing ${seam.role}: ${seam.loss}`)
  return `host seams: ${found.join(', ') || 'none'}${missing.join('')}`
}
