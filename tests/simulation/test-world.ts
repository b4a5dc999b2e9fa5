import { onTestFinished } from 'vitest'
import { started } from './world.ts'

export { HOUR, MID_STREAM, MINUTE } from './world.ts'

/** A world with one host up, whose files go when the running test ends. */
export async function testWorld(options?) {
  const world = await started(options)
  onTestFinished(() => world.disk.close())
  return world
}
