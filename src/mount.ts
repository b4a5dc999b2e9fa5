/** Wires recovery to the host, for one set of settings. Wiring only. */
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { connectHost } from './host/connect.ts'
import { registerCommand, registerTool } from './host/controls.ts'
import { TAKE_OVER_MS } from './host/holds.ts'
import { exitOf, homeOf, whenReady } from './host/lifecycle.ts'
import { describeSeams, findSeams, missingOf } from './host/seams.ts'
import { logRoot } from './host/stored.ts'
import { importLlm, watchRequests } from './host/streams.ts'
import { PLUGIN_NAME } from './log/events.ts'
import { DeadMachine } from './notify/dead-machine/index.ts'
import { Notifier } from './notify/notifier.ts'
import { Alarms } from './own-state/alarms.ts'
import { marksOnDisk } from './own-state/marks.ts'
import { joinProcesses } from './own-state/presence/index.ts'
import { HeadlessRun } from './recovery/act/headless-run.ts'
import { createEnv } from './recovery/env.ts'
import { Recovery } from './recovery/recovery.ts'
import { FileStore } from './recovery/scan/file-store.ts'
import { hostStore } from './recovery/scan/host-store.ts'
import { StallWatch, watchesRequests } from './recovery/observe/stall-watch.ts'
import { describeRestart, restartCommands, restartTool } from './restart/controls.ts'
import { ExitRecorder } from './restart/exit-record.ts'
import { RestartControl } from './restart/restart-control.ts'
import { systemClock } from './runtime/clock.ts'
import { detach, hostCall, type Runtime } from './runtime/tasks.ts'
import type { Configuration } from './setup/configuration.ts'
import { provideBrowserHalf } from './surfaces/browser.ts'
import { type CardActions, cardActions } from './surfaces/card-actions.ts'
import { autoresumeCommand } from './surfaces/command.ts'
import { describeConfig } from './surfaces/config-reply.ts'
import { testNotifier } from './surfaces/notify-test.ts'
import { decisionEmitter, provideService } from './surfaces/service.ts'
import type { Say } from './words/server.ts'

export interface Mounted {
  forCard: CardActions
  /** It also works once this mount has been unloaded. */
  exitBegins: () => void
}

/** `outer` outlasts a change of the settings. */
export function mount(
  ctx: Context,
  runtime: Runtime,
  configuration: Configuration,
  stop: () => void,
  outer: Runtime,
): Mounted {
  const { journal, signal } = runtime
  const { settings } = configuration.inForce
  const ownState = join(homeOf(ctx), PLUGIN_NAME)
  const env = createEnv(runtime, {
    settings,
    host: connectHost(ctx, (error) => journal.failed('a host event could not be handled', error)),
    records: configuration.records,
    marks: marksOnDisk(ownState),
    processes: joinProcesses(ownState),
  })
  const recovery = new Recovery(env, decisionEmitter(ctx, journal))
  const recorder = new ExitRecorder(env, recovery.view)
  const restart = new RestartControl(env, recovery.view, recorder, () => exitOf(ctx))

  const notifier = new Notifier(env, recovery)
  const headless = new HeadlessRun(env, recovery, () => notifier.sendNow())
  const alarms = new Alarms(configuration.records)
  const deadMachine = new DeadMachine(env, { recovery, notifier, alarms, lastingClock: systemClock })
  let isExiting = false
  signal.addEventListener('abort', () => {
    // A throw in a listener would end the host.
    try {
      deadMachine.unload({ isExiting })
    } catch (error) {
      journal.failed('the down alarm was left as it is', error)
    }
    if (isExiting) return headless.release()
    recovery.endHolds()
    if (headless.isKeeping) setTimeout(() => headless.release(), TAKE_OVER_MS)
  })
  provideService(ctx, recovery)
  provideBrowserHalf(ctx, env, recovery, restart, configuration)
  const extras = {
    aside: () => describeRestart(env, recovery.view, restart),
    testNotifier: (say: Say) => testNotifier(env, notifier, say, outer),
    config: (say: Say) => describeConfig(ctx, env, configuration, say),
  }
  const commands = [autoresumeCommand(env, recovery, extras), ...restartCommands(env, recovery.view, restart)]
  for (const command of commands) registerCommand(ctx, command, journal.failed)
  if (settings.restart.allowTool) registerTool(ctx, restartTool(env, recovery.view, restart), journal.failed)

  if (watchesRequests(settings)) {
    detach(env, 'requests that stall or repeat will not be ended', async () =>
      watchRequests(ctx, await hostCall(env, () => importLlm(ctx)), new StallWatch(env, recovery.view)),
    )
  }
  detach(env, 'recovery could not start', () =>
    recovery.start(async () => {
      const readyAt = await whenReady(ctx)
      const seams = await findSeams(ctx)
      signal.throwIfAborted()
      const host = { process: env.owners.process, script: process.argv[1] }
      configuration.profile.saveBoot({ at: readyAt, missing: missingOf(seams), ...host })
      // Cron mails whatever a run prints.
      if (!env.host.isHeadless() || missingOf(seams).length > 0) journal.say(describeSeams(seams))
      const root = logRoot(ctx)
      return { readyAt, store: root ? new FileStore(root, signal) : hostStore(env) }
    }),
  )
  return {
    forCard: cardActions(env, recovery, notifier),
    exitBegins() {
      isExiting = true
      stop()
      recorder.exitBegins()
    },
  }
}
