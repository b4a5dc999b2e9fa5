/** The sessions that a person has archived. No log says so: the host keeps them with its workspaces. */
import { join } from 'node:path'
import { z } from 'zod'
import { jsonOf } from '../files.ts'

const workspaces = z.object({ global: z.object({ archivedSessionIds: z.array(z.string()) }) })

export function archivedIn(home: string): Set<string> {
  const { data } = workspaces.safeParse(jsonOf(join(home, 'storages', 'workspace.json')))
  return new Set(data?.global.archivedSessionIds)
}
