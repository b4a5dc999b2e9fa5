// The soak's provider. Until `calm` is set, requests fail at random and there are outages of a few seconds.
import { setTimeout as sleep } from 'node:timers/promises'
import { cutShort, onlyThinks } from '../../tests/night/jobs.ts'
import { keepAlives } from '../../tests/stall/replies.ts'
import { bash, fail, hang, say, silence } from '../../tests/support/model.ts'
import { AWAIT_STOP, isLastAnswer, nextReply, partOf } from './kinds.ts'

const FAULT_SHARE = 0.12
const OWN_MODEL = /^deepseek/

const unavailable = fail(503, 'Service Unavailable')
const tooMany = fail(429, 'Too Many Requests', {}, { 'retry-after': '1' })
const FAULTS = {
  503: unavailable,
  429: tooMany,
  'dropped stream': (response) => {
    hang('Half a')(response)
    setTimeout(() => response.destroy(), 50)
  },
  stall: keepAlives(),
  'truncated answer': cutShort,
  'no answer': onlyThinks,
}

/** Each keeps the turn running until the Stop has come. */
const MOMENTS_TO_STOP = [
  { reply: silence(), afterMs: 0 },
  { reply: hang('Working'), afterMs: 100 },
  { reply: bash('sleep 5'), afterMs: 400 },
]

/** Keeps each task's `requests`, and tells the `owner` when a task is ripe for its Stop. */
export function flakyProvider({ owner, hostOf, random }) {
  const pick = (list) => list[Math.floor(random() * list.length)]
  const downUntil = { own: 0, all: 0 }
  const isDown = ({ body }) =>
    !provider.calm && Date.now() < Math.max(downUntil.all, OWN_MODEL.test(body.model) ? downUntil.own : 0)

  function mayGoDown(task, { part }) {
    if (part && !task.metOutage) {
      task.metOutage = true
      downUntil.all = Date.now() + 500 + random() * 2000
      provider.faults['outage of both models']++
    } else if (Date.now() > downUntil.own && random() < 0.02) {
      downUntil.own = Date.now() + 2000 + random() * 8000
      provider.faults['outage of the own model']++
    }
  }

  function stopDuring(task, host, { reply, afterMs }) {
    owner.pressStop(task, host, afterMs)
    return reply
  }

  function replyTo(task, request, { host, part }) {
    // DSH starts a turn to report a command even after a Stop. That turn's failure must not be mended.
    if (task.stoppedAt) return unavailable
    if (part && task.kind === 'stopped in a hold') return stopDuring(task, host, { reply: unavailable, afterMs: 300 })
    const reply = nextReply(task, request)
    if (reply === AWAIT_STOP) return stopDuring(task, host, pick(MOMENTS_TO_STOP))
    if (provider.calm) return reply
    mayGoDown(task, { part })
    if (isDown(request)) return unavailable
    if (random() >= FAULT_SHARE) return reply
    // They take turns, so that a short soak has them all.
    const [name] = Object.keys(FAULTS).sort((a, b) => provider.faults[a] - provider.faults[b])
    provider.faults[name]++
    return FAULTS[name]
  }

  const names = ['outage of the own model', 'outage of both models', ...Object.keys(FAULTS)]
  const provider = {
    calm: false,
    faults: Object.fromEntries(names.map((name) => [name, 0])),
    probe: (request) => (isDown(request) ? unavailable : say('.')),
    async turn(request) {
      const task = owner.tasks.get(/task-\d+/.exec(request.userTexts.join())[0])
      const seen = { at: request.at, host: hostOf(request), part: partOf(request), sessionId: request.sessionId }
      task.requests.push(seen)
      seen.host.firstRequest.resolve()
      // A loop has to come round often enough between two kills.
      if (task.kind !== 'loop') await sleep(random() * 200)
      const reply = replyTo(task, request, seen)
      // DSH's own retries are off for the own model only.
      seen.isRefused = OWN_MODEL.test(request.body.model) && [unavailable, tooMany].includes(reply)
      if (seen.part && seen.isRefused) setTimeout(seen.host.badMoment.resolve, 100)
      if (isLastAnswer(reply)) task.answeredIn = seen.host
      return reply
    },
  }
  return provider
}
