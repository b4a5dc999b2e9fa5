// The scheduler of hosts before 0.2. Its reminders are in the session's log, and their timers run only while that is loaded.
import { reminderOf } from './background.ts'

/** The reminders that are still to be sent, each with its next time. */
export function remindersIn(rows) {
  const open = new Map()
  for (const { data } of rows.filter(({ type }) => type === 'schedule/change')) {
    const { operation, schedule, id, acceptedAt } = data
    const known = open.get(id)
    if (operation === 'create') open.set(schedule.id, { ...schedule, dueAt: Date.parse(schedule.scheduledAt) })
    else if (!acceptedAt) open.delete(id)
    else while (known.dueAt <= Date.parse(acceptedAt)) known.dueAt += known.everySeconds * 1000
  }
  return [...open.values()]
}

export function createReminder(agent, afterMs, { repeats = false, steps = [] } = {}) {
  const { world, time } = agent.process
  const scheduledAt = new Date(time.now() + afterMs).toISOString()
  const schedule = {
    id: world.newId(),
    prompt: JSON.stringify(steps),
    scheduledAt,
    ...(repeats && { everySeconds: afterMs / 1000 }),
  }
  agent.log.append('schedule/change', { operation: 'create', schedule })
  watchReminders(agent)
}

/** Call it as the agent is loaded, and whenever it is idle. */
export function watchReminders(agent) {
  const { process, log } = agent
  const { world, time } = process
  const [next] = remindersIn(log.rows).sort((a, b) => a.dueAt - b.dueAt)
  agent.cancelReminder?.()
  if (!next || !process.hasScheduler) return
  agent.cancelReminder = time.forHost(Math.max(next.dueAt - time.now(), 5), () => {
    if (!process.alive || process.exiting || agent.status !== 'idle' || world.gone.has(agent.id)) return
    if (agent.locked || next.dueAt > time.now()) return void process.sleep(1000).then(() => watchReminders(agent))
    const acceptedAt = next.everySeconds && new Date(time.now()).toISOString()
    agent.send('next-turn', reminderOf(world, JSON.parse(next.prompt)))
    log.append('schedule/change', { operation: 'dispatch', id: next.id, acceptedAt })
  })
}
