import { onTestFailed, onTestFinished } from 'vitest'
import { createWorld } from './world.ts'

/** A world that ends with the running test, and shows what its hosts printed if the test fails. */
export async function testWorld(options = {}) {
  const world = await createWorld(options)
  onTestFailed(() => world.hosts.forEach((host, index) => console.error(`--- host ${index + 1}\n${host.stderr}`)))
  onTestFinished(() => world.close())
  return world
}
