// Keeps the host from getting ready until `file` exists.
import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'

export const inject = ['autoresume']

export async function apply(ctx, { file }) {
  console.error('the boot is held')
  while (!existsSync(file)) await setTimeout(50)
}
