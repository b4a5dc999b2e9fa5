// The person: starts tasks, presses Stop, and keeps an eye on the panel.
import { setTimeout as sleep } from 'node:timers/promises'
import { isAnswered } from './evidence.ts'
import { FOLLOW_UP, KINDS } from './kinds.ts'

const GLANCE_EVERY_MS = 500

export function createOwner() {
  const tasks = new Map()

  const kinds = Object.keys(KINDS)

  async function startTask(host, kind = kinds[tasks.size % kinds.length]) {
    const task = { name: `task-${tasks.size + 1}`, kind, requests: [] }
    tasks.set(task.name, task)
    const [sessionId, objective] = [await host.createSession(), `Do ${task.name}.`]
    Object.assign(task, { id: sessionId, startedIn: host })
    if (task.kind.endsWith('goal')) await host.call('goal.create', { sessionId, objective, maxGoalRounds: 50 })
    else await host.prompt(sessionId, objective)
    if (task.kind === 'follow-up') await host.prompt(sessionId, FOLLOW_UP)
  }

  /** Never across a kill, or nobody could say whether DSH took the Stop. */
  function pressStop(task, host, afterMs) {
    if (host.isDoomed || task.isBeingStopped) return
    task.isBeingStopped = true
    async function press() {
      await Promise.all([sleep(afterMs), host.ready()])
      await host.stop(task.id)
      Object.assign(task, { stoppedAt: Date.now(), stoppedIn: host, aheadMs: host.aheadMs })
      host.badMoment.resolve()
    }
    host.presses.push(press())
  }

  /** What the panel says is never believed. It is only held against what the model and the log have seen. */
  async function glance(world, host, pages?) {
    const shown = await host.call('autoresume/overview', { args: { language: null, pages } }).catch(() => null)
    const finished = shown?.groups.find(({ standing }) => standing === 'finished').rows ?? []
    for (const task of tasks.values()) {
      const row = finished.find(({ status }) => status.sessionId === task.id)
      if (!row) continue
      task.wasShownFinished = true
      // The host that was given the answer may not have written it yet.
      if (task.answeredIn !== host && !isAnswered(world, task)) task.shownTooSoon ??= { ...row.status, at: shown.now }
    }
  }

  async function watch(world, host) {
    for (; !host.isDoomed; await sleep(GLANCE_EVERY_MS)) await glance(world, host)
  }

  return { tasks, startTask, pressStop, glance, watch }
}
