/** The Cordis entry. Recovery runs in a child plugin, which starts anew whenever the settings change. */
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { troubleLine } from './config/card-fault.ts'
import type { settingsSchema } from './core/settings.ts'
import { homeOf, isHeadless, onExit, profileOf, whenReady } from './host/lifecycle.ts'
import { PLUGIN_NAME } from './log/events.ts'
import { mount, type Mounted } from './mount.ts'
import { recordsOnDisk } from './own-state/records.ts'
import { systemClock } from './runtime/clock.ts'
import { createJournal, type Journal } from './runtime/journal.ts'
import { journalFile } from './runtime/journal-file.ts'
import { createRuntime, detach, drain, type Runtime } from './runtime/tasks.ts'
import { Configuration, type InForce } from './setup/configuration.ts'
import { provideCard } from './surfaces/card.ts'
import { SAY } from './words/server.ts'

export type { FallbackStatus } from './core/fallback/report.ts'
export type { JobEnding, Standing } from './core/reasons.ts'
export type { Status } from './core/status.ts'
export type { Decision } from './recovery/act/announcer.ts'
export type { Autoresume } from './surfaces/service.ts'

export const name = PLUGIN_NAME

/** Only services that every host has: one that never came would stop the boot. */
export const inject = ['agents', 'sessions']

export type Config = z.input<typeof settingsSchema>

/** A config that the host rejected would stop its boot, so `apply` does the checking, key by key. */
export const Config: z.ZodType = z.unknown()

const CARD_RETRY_MS = 1000
/** So that a headless run's start does not pay for the search for mistakes. */
const HEADLESS_CHORES_MS = 5000

const folderOf = (ctx: Context): string => join(homeOf(ctx), PLUGIN_NAME)

function journalOf(ctx: Context): Journal {
  let toFile: ((line: string) => void) | undefined
  const complain = (error: unknown): void =>
    createJournal(console.error).failed('the journal file cannot be written', error)
  return createJournal((line) => {
    console.error(line)
    toFile ??= journalFile(folderOf(ctx), complain)
    toFile(line)
  })
}

/** Gives `start` a runtime that ends with `ctx`. A throw would fail the host's boot, so it goes to the journal. */
function withRuntime(ctx: Context, journal: Journal, start: (runtime: Runtime, stop: () => void) => void): void {
  const lifetime = new AbortController()
  const runtime = createRuntime(systemClock, journal, lifetime.signal)
  const stop = (): void => lifetime.abort(new Error('the plugin is unloading'))
  ctx.effect(() => () => {
    stop()
    return drain(runtime)
  })
  try {
    start(runtime, stop)
  } catch (error) {
    stop()
    journal.failed('could not start, so nothing will be resumed', error)
  }
}

function run(ctx: Context, config: unknown, outer: Runtime, stopOuter: () => void): void {
  const { journal } = outer
  const records = recordsOnDisk(folderOf(ctx), journal.say)
  const configuration = new Configuration({ config, home: homeOf(ctx), profile: profileOf(ctx), records })
  let mounted: Mounted | undefined
  let isRetryDue = false
  let told: string[] = []

  function tell({ trouble }: Pick<InForce, 'trouble'>): void {
    if (trouble) journal.say(troubleLine(SAY.en, trouble))
    const tellProblems = (): void =>
      detach(outer, 'the config could not be checked', () => {
        const problems = configuration.problems()
        problems.filter((line) => !told.includes(line)).forEach(journal.say)
        told = problems
      })
    // Not awaited in the task, which an unload would wait for. A boot that fails is the host's to report.
    const tellInTime = (): unknown =>
      isHeadless(ctx) ? outer.clock.after(HEADLESS_CHORES_MS, tellProblems) : tellProblems()
    whenReady(ctx).then(tellInTime, () => undefined)
  }

  function lookAgain(): void {
    detach(outer, 'the settings could not be read again', async () => {
      await reloading
      if (configuration.isOutdated(tell)) await reload()
      retryCard()
    })
  }

  /** A passing fault, such as too many open files, changes no file. */
  function retryCard(): void {
    if (isRetryDue || configuration.inForce.card) return
    isRetryDue = true
    outer.clock.after(CARD_RETRY_MS, () => {
      isRetryDue = false
      lookAgain()
    })
  }

  const recovery = ctx.plugin({
    name: `${PLUGIN_NAME}-recovery`,
    inject,
    apply: (child: Context) =>
      withRuntime(child, journal, (runtime, stop) => {
        if (outer.signal.aborted) return
        told = []
        tell(configuration.takeUp())
        retryCard()
        mounted = mount(child, runtime, configuration, stop, outer)
      }),
  })

  // Cordis drops a restart that is asked for while another is under way.
  let reloading: Promise<unknown> = Promise.resolve()
  async function reload(): Promise<void> {
    const mine = reloading.then(() => recovery.await()).then((fiber) => fiber.restart())
    reloading = mine.catch(() => undefined)
    await mine
  }

  // Here, and not in the child: an exit may begin between two mounts.
  onExit(ctx, () => {
    stopOuter()
    mounted?.exitBegins()
  })
  ctx.effect(() => configuration.watch(lookAgain))
  provideCard(ctx, outer, configuration, { reload, actions: () => reloading.then(() => mounted?.forCard) })
}

export function apply(ctx: Context, config?: Config): void {
  withRuntime(ctx, journalOf(ctx), (runtime, stop) => run(ctx, config, runtime, stop))
}
