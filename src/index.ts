/** The Cordis entry. Wiring only. */
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { parseLeniently } from './core/lenient-config.ts'
import { settingsSchema } from './core/settings.ts'
import { connectHost } from './host/connect.ts'
import { registerCommand, registerTool } from './host/controls.ts'
import { exitOf, homeOf, onExit, whenReady } from './host/lifecycle.ts'
import { describeSeams } from './host/seams.ts'
import { logRoot } from './host/stored.ts'
import { PLUGIN_NAME } from './log/events.ts'
import { provideBrowserHalf } from './recovery/browser.ts'
import { systemClock, untilAborted } from './recovery/clock.ts'
import { autoresumeCommand } from './recovery/command.ts'
import { detach, type Env } from './recovery/env.ts'
import { createJournal, type Journal } from './recovery/journal.ts'
import { Claims } from './recovery/own-state/claims.ts'
import { Notes } from './recovery/own-state/notes.ts'
import { systemProcesses } from './recovery/own-state/processes.ts'
import { recordsOnDisk } from './recovery/own-state/records.ts'
import { Recovery } from './recovery/recovery.ts'
import { decisionEmitter, provideService } from './recovery/service.ts'
import { fileStore, hostStore } from './recovery/store.ts'
import { restartCommands, restartTool } from './restart/controls.ts'
import { ExitRecorder } from './restart/exit-record.ts'
import { RestartControl } from './restart/restart-control.ts'

export type { Decision } from './recovery/announcer.ts'
export type { Autoresume } from './recovery/service.ts'
export type { Status } from './recovery/status.ts'

export const name = PLUGIN_NAME

/** Only services that every host has: one that never came would stop the boot. */
export const inject = ['agents', 'sessions']

export type Config = z.input<typeof settingsSchema>

/** A config that the host rejected would stop its boot, so `apply` does the checking, key by key. */
export const Config: z.ZodType = z.unknown()

function createEnv(ctx: Context, config: unknown, journal: Journal, signal: AbortSignal): Env {
  const { value: settings, problems } = parseLeniently(settingsSchema, config)
  problems.forEach(journal.say)
  const records = recordsOnDisk(join(homeOf(ctx), PLUGIN_NAME), journal.say)
  const processes = systemProcesses()
  return {
    settings,
    journal,
    signal,
    host: connectHost(ctx, (error) => journal.failed('a host event could not be handled', error)),
    clock: untilAborted(systemClock, signal),
    notes: new Notes(records),
    claims: new Claims(records, processes, Date.now),
    startedAt: processes.startedAt,
  }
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

  provideService(ctx, recovery)
  provideBrowserHalf(ctx, env, recovery)
  const commands = [autoresumeCommand(env, recovery, () => restart.describe()), ...restartCommands(env, restart)]
  for (const command of commands) registerCommand(ctx, command, journal.failed)
  if (settings.restart.allowTool) registerTool(ctx, restartTool(env, recovery.view, restart), journal.failed)

  detach(env, 'recovery could not start', async () => {
    const readyAt = await whenReady(ctx)
    signal.throwIfAborted()
    journal.say(describeSeams(ctx))
    const root = logRoot(ctx)
    await recovery.start(readyAt, root ? fileStore(root, signal) : hostStore(env.host, Date.now, signal))
  })
}

export function apply(ctx: Context, config?: Config): void {
  const journal = createJournal(console.error)
  const lifetime = new AbortController()
  const stop = (): void => lifetime.abort(new Error('the plugin is unloading'))
  ctx.effect(() => stop)
  try {
    mount(ctx, createEnv(ctx, config, journal, lifetime.signal), stop)
  } catch (error) {
    stop()
    journal.failed('could not start, so nothing will be resumed', error)
  }
}
