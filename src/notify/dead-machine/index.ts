/** Both ways for a person to learn that this machine has gone silent: a monitor's heartbeat, and ntfy's `down` alarm. */
import { hostname } from 'node:os'
import { formatOf, type Target } from '../../config/notify-targets.ts'
import { MINUTE, SECOND } from '../../core/settings.ts'
import type { Alarms } from '../../own-state/alarms.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import type { Env } from '../../recovery/env.ts'
import type { Recovery } from '../../recovery/recovery.ts'
import type { Clock } from '../../runtime/clock.ts'
import { detach } from '../../runtime/tasks.ts'
import { inEachLanguage } from '../../words/server.ts'
import { SendFailed, worded } from '../channels/failure.ts'
import { asciiLink } from '../channels/text.ts'
import { withAddress } from '../channels/variables.ts'
import type { Courier } from '../courier.ts'
import type { Notifier } from '../notifier.ts'
import { DELAY_MS, DownAlarm } from './down-alarm.ts'
import { startHeartbeat } from './heartbeat.ts'
import { type Notice, ntfyTopic } from './ntfy-topic.ts'
import { OpenJobs } from './open-jobs.ts'

/** The host gives an exit five seconds in all. */
const LAST_TRY_MS = 3 * SECOND

interface Parts {
  recovery: Pick<Recovery, 'index' | 'indexed'>
  notifier: Pick<Notifier, 'couriers' | 'say'>
  alarms: Alarms
  /** Unlike the runtime's, it goes on after an unload. */
  lastingClock: Clock
}

const wantsDown = ({ events }: Target): boolean => events.includes('down')

function isNtfy(target: Target): boolean {
  const known = withAddress(target)
  // Where the address is in a variable that is not set, the request says so.
  return formatOf(known) === 'ntfy' || (!!known.urlEnv && !known.url && !known.format)
}

export class DeadMachine {
  readonly #env: Env
  readonly #parts: Parts
  /** By target. One that no longer wants `down` may still have an alarm to withdraw. */
  readonly #downs = new Map<string, DownAlarm>()
  readonly #wanted = new Set<string>()
  #jobs: OpenJobs | undefined
  #knowsJobs = false

  constructor(env: Env, parts: Parts) {
    this.#env = env
    this.#parts = parts
    if (env.settings.dryRun) return
    for (const courier of parts.notifier.couriers) this.#add(courier)
    if (this.#wanted.size > 0) this.#jobs = new OpenJobs(parts.recovery.index, env.clock)
    this.#startAlarms()
    const { heartbeatUrl } = env.settings.notify
    if (heartbeatUrl) this.#startHeartbeat(new URL(heartbeatUrl))
  }

  /** Call it as the plugin unloads. After a reload the new settings set their own alarms, as they may have another address. */
  unload({ isExiting }: { isExiting: boolean }): void {
    const { host, tasks } = this.#env
    const downs = [...this.#downs.values()]
    // Whoever started a headless run sees it exit.
    const strandsJob = isExiting && !host.isHeadless() && (!this.#knowsJobs || this.#jobs?.isAnyOpenNow(host))
    if (strandsJob) return downs.forEach((down) => down.leave())
    const tried = new Promise<void>((resolve) => {
      const cancel = this.#parts.lastingClock.after(LAST_TRY_MS, resolve)
      void Promise.all(downs.map((down) => down.withdrawNow()))
        .then(cancel)
        .then(resolve)
    })
    tasks.add(tried)
  }

  #add(courier: Courier): void {
    const { host, owners, notifierHealth } = this.#env
    const { alarms, lastingClock: clock } = this.#parts
    const { target, key } = courier
    const report = (failure: SendFailed): void => this.#report(courier, failure)
    if (!isNtfy(target)) return wantsDown(target) ? report(SendFailed.final(worded('send.down.not-ntfy'))) : undefined
    const owner = { target: key, profile: host.profile, process: owners.process }
    const notice = (): Notice => this.#notice()
    const [topic, onSet] = [ntfyTopic(target, clock), (): void => notifierHealth.setAlarm(target)]
    this.#downs.set(key, new DownAlarm({ topic, alarms, clock, owner, notice, report, onSet }))
    if (wantsDown(target)) this.#wanted.add(key)
  }

  #notice(): Notice {
    const { host, settings } = this.#env
    const { say } = this.#parts.notifier
    const heading = say('down.heading', { machine: hostname() })
    const text = say('down.text', { profile: host.profile, minutes: DELAY_MS / MINUTE })
    return { heading, text: `${heading}\n${text}`, link: asciiLink(settings.notify.linkBase) }
  }

  #report({ target, label }: Courier, failure: SendFailed): void {
    const { journal, notifierHealth } = this.#env
    journal.say(`the down alarm of notifier ${label} failed: ${failure.message}`)
    if (failure.isFinal) notifierHealth.setAlarm(target, inEachLanguage(failure.inWords))
  }

  #startAlarms(): void {
    const { owners, host, journal, later, signal } = this.#env
    const { alarms, recovery } = this.#parts
    const stored = orIfUnknown(() => alarms.all().filter(({ profile }) => profile === host.profile), undefined)
    if (!stored) return later(() => this.#startAlarms())
    if (stored.length + this.#wanted.size === 0) return
    detach(this.#env, 'the down alarm could not start', async () => {
      for (const alarm of stored) {
        if (await owners.isAlive(alarm.process)) continue
        const down = this.#downs.get(alarm.target)
        if (down) down.takeOver(alarm)
        else alarms.remove(alarm)
        if (!down) journal.say('a down alarm cannot be withdrawn, because its notifier has left the config')
      }
      await recovery.indexed()
      signal.throwIfAborted()
      const tell = (isAnyOpen: boolean): void =>
        this.#downs.forEach((down, key) => down.want(isAnyOpen && this.#wanted.has(key)))
      this.#knowsJobs = true
      if (this.#jobs) this.#jobs.watch(tell)
      else tell(false)
    })
  }

  /** To a monitor, the end of a headless run looks like a death, and its beats would hide that of another host. */
  #startHeartbeat(address: URL): void {
    detach(this.#env, 'the heartbeat could not start', async () => {
      await this.#parts.recovery.indexed()
      if (!this.#env.host.isHeadless()) startHeartbeat(this.#env, address)
    })
  }
}
