/** The host as a process: where it lives, when it is ready, and how it exits. */
import type { Context } from '@deepseek-ai/cordis'
import { defaultHome } from '../log/layout.ts'
import { listen, service } from './services.ts'

export type Exit = (code: number) => unknown
/** Where a host runs that must not, or cannot, be asked to exit. */
export type NoExit = 'desktop' | 'embedded'

const UNLOADING = 5
const EXIT_CHECK_MS = 1000
const EXIT_SIGNALS = ['SIGTERM', 'SIGINT'] as const

/** A config reload runs the plugin again in the same process, and must not look like a boot. */
const READY_AT = Symbol.for('dsh-autoresume.readyAt')
const processWide = globalThis as { [READY_AT]?: number }

export const homeOf = (ctx: Context): string => service(ctx, 'dshHomePath')?.() ?? defaultHome()

export function profileOf(ctx: Context): string {
  const inUrl = /\/profiles\/([^/]+)\/?$/.exec(ctx.baseUrl ?? '')?.[1]
  return service(ctx, 'profileContext')?.name ?? decodeURIComponent(inUrl ?? 'unknown')
}

export const isHeadless = (ctx: Context): boolean => !!service(ctx, 'headlessStartup')

/** Our timers keep no process alive, and a headless host has no server that would. */
export function stayAlive(ctx: Context): () => void {
  const timer = isHeadless(ctx) ? setInterval(() => undefined, EXIT_CHECK_MS) : undefined
  return () => clearInterval(timer)
}

/** From 0.2 the scheduler is a service, with a store of its own, and loads a session by itself. */
export const remindsLoaded = (ctx: Context): boolean =>
  !service(ctx, 'schedule') &&
  [...ctx.registry.values()].some(({ name, fibers }) => name === 'schedule' && fibers.length > 0)

/** Resolves with the time at which this process first became ready. Awaiting it in `apply` would hang the boot. */
export async function whenReady(ctx: Context): Promise<number> {
  const appReady = service(ctx, 'appReady')
  if (appReady && processWide[READY_AT] === undefined) {
    await new Promise<void>((resolve) => ctx.effect(() => appReady.onReady(resolve)))
  } else {
    // The loader waits for our own `apply` too, so that has to return first.
    await Promise.resolve()
    await service(ctx, 'loader')?.await()
  }
  return (processWide[READY_AT] ??= Date.now())
}

/** Calls `listener` as a graceful exit begins, while agents and queues are still whole. It may be called twice. */
export function onExit(ctx: Context, listener: () => void): void {
  // The root fiber changes state before any plugin is disposed. This covers `appExit`, whoever calls it.
  listen(ctx, 'internal/status', (fiber: { uid: number | null; state: number }) => {
    if (fiber.uid === 0 && fiber.state === UNLOADING) listener()
  })
  // Being the only listener of a signal would keep the process from dying of it.
  for (const signal of EXIT_SIGNALS.filter((name) => process.listenerCount(name) > 0)) {
    ctx.effect(() => {
      process.prependListener(signal, listener)
      return () => void process.off(signal, listener)
    })
  }
}

/** The app's shell takes any exit of its host for a failure, and starts no other. */
function isDesktopApp(ctx: Context): boolean {
  // The first desktop hosts are known only by their entry script.
  return service(ctx, 'profileContext')?.name === 'desktop' || /[\\/]dsh-desktop-host[\\/]/.test(process.argv[1] ?? '')
}

/**
 * `appExit` unloads the host, within a time limit of its own, and then only sets the exit code. One timer that another
 * plugin leaked would keep the process alive with its port closed.
 */
function exitOnceUnloaded(code: number): void {
  setInterval(() => process.exitCode === code && process.exit(code), EXIT_CHECK_MS).unref()
}

export function exitOf(ctx: Context): Exit | NoExit {
  if (isDesktopApp(ctx)) return 'desktop'
  const appExit = service(ctx, 'appExit')
  if (!appExit) return 'embedded'
  return (code) => {
    appExit(code)
    exitOnceUnloaded(code)
  }
}
