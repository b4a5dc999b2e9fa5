// A careless plugin: its timer outlives it, and keeps the process alive. It also takes a while to unload.
import { setTimeout as sleep } from 'node:timers/promises'

export function apply(ctx) {
  setInterval(() => {}, 1000)
  ctx.effect(() => () => sleep(1500).then(() => console.error('leaky-timer: unloaded')))
}
