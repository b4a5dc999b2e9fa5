/** The Cordis entry. Wiring only. */
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { parseLeniently } from './core/config/lenient.ts'
import { settingsSchema } from './core/settings.ts'
import { connectHost } from './host/connect.ts'
import { registerCommand, registerTool } from './host/controls.ts'
import { exitOf, homeOf, onExit, whenReady } from './host/lifecycle.ts'
import { describeSeams } from './host/seams.ts'
import { logRoot } from './host/stored.ts'
import { importLlm, watchRequests } from './host/streams.ts'
import { PLUGIN_NAME } from './log/events.ts'
import { Notifier } from './notify/notifier.ts'
import { systemProcesses } from './own-state/processes.ts'
import { recordsOnDisk } from './own-state/records.ts'
import { createEnv, type Env } from './recovery/env.ts'
import { Recovery } from './recovery/recovery.ts'
import { FileStore } from './recovery/scan/file-store.ts'
import { hostStore } from './recovery/scan/host-store.ts'
import { StallWatch, watchesStalls } from './recovery/stall-watch.ts'
import { describeRestart, restartCommands, restartTool } from './restart/controls.ts'
import { ExitRecorder } from './restart/exit-record.ts'
import { RestartControl } from './restart/restart-control.ts'
import { systemClock } from './runtime/clock.ts'
import { createJournal, type Journal } from './runtime/journal.ts'
import { journalFile } from './runtime/journal-file.ts'
import { createRuntime, detach, drain, hostCall, type Runtime } from './runtime/tasks.ts'
import { provideBrowserHalf } from './surfaces/browser.ts'
import { autoresumeCommand } from './surfaces/command.ts'
import { testNotifier } from './surfaces/notify-test.ts'
import { decisionEmitter, provideService } from './surfaces/service.ts'
import type { Say } from './words/server.ts'

export type { FallbackStatus } from './core/fallback/report.ts'
export type { Standing } from './core/standing.ts'
export type { Status } from './core/status.ts'
export type { Decision } from './recovery/announcer.ts'
export type { Autoresume } from './surfaces/service.ts'

export const name = PLUGIN_NAME

/** Only services that every host has: one that never came would stop the boot. */
export const inject = ['agents', 'sessions']

export type Config = z.input<typeof settingsSchema>

/** A config that the host rejected would stop its boot, so `apply` does the checking, key by key. */
export const Config: z.ZodType = z.unknown()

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

function envOf(ctx: Context, config: unknown, runtime: Runtime): Env {
  const { journal } = runtime
  const { value: settings, problems } = parseLeniently(settingsSchema, config)
  problems.forEach(journal.say)
  return createEnv(runtime, {
    settings,
    host: connectHost(ctx, (error) => journal.failed('a host event could not be handled', error)),
    records: recordsOnDisk(folderOf(ctx), journal.say),
    processes: systemProcesses(),
  })
}

function mount(ctx: Context, env: Env, stop: () => void): void {
  const { journal, settings, signal } = env
  const recovery = new Recovery(env, decisionEmitter(ctx, journal))
  const recorder = new ExitRecorder(env, recovery.view)
  const restart = new RestartControl(env, recovery.view, recorder, () => exitOf(ctx))
  onExit(ctx, () => {
    stop()
    recorder.exitBegins()
  })

  const notifier = new Notifier(env, recovery)
  provideService(ctx, recovery)
  provideBrowserHalf(ctx, env, recovery, restart)
  const extras = {
    aside: () => describeRestart(env, recovery.view, restart),
    testNotifier: (say: Say) => testNotifier(env, notifier, say),
  }
  const commands = [autoresumeCommand(env, recovery, extras), ...restartCommands(env, recovery.view, restart)]
  for (const command of commands) registerCommand(ctx, command, journal.failed)
  if (settings.restart.allowTool) registerTool(ctx, restartTool(env, recovery.view, restart), journal.failed)

  if (watchesStalls(settings)) {
    detach(env, 'stalled requests will not be ended', async () =>
      watchRequests(ctx, await hostCall(env, () => importLlm(ctx)), new StallWatch(env, recovery.view)),
    )
  }
  detach(env, 'recovery could not start', () =>
    recovery.start(async () => {
      const readyAt = await whenReady(ctx)
      const seams = await describeSeams(ctx)
      signal.throwIfAborted()
      journal.say(seams)
      const root = logRoot(ctx)
      return { readyAt, store: root ? new FileStore(root, signal) : hostStore(env) }
    }),
  )
}

export function apply(ctx: Context, config?: Config): void {
  const lifetime = new AbortController()
  const runtime = createRuntime(systemClock, journalOf(ctx), lifetime.signal)
  const stop = (): void => lifetime.abort(new Error('the plugin is unloading'))
  ctx.effect(() => () => {
    stop()
    return drain(runtime)
  })
  try {
    mount(ctx, envOf(ctx, config, runtime), stop)
  } catch (error) {
    stop()
    runtime.journal.failed('could not start, so nothing will be resumed', error)
  }
}
