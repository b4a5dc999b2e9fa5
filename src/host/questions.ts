/** The questions that are before a person now. From 0.1.5 each passes through a waterfall, whichever tool asks it. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Asked } from '../core/history/unlogged-wait.ts'
import { service } from './services.ts'

interface Request {
  agent?: Agent
  questions: { id: string; question: string; options?: unknown }[]
}

/** Each open request, with a promise that settles once it is no longer there. */
type Open = Map<Request, Promise<unknown>>
type OnRequest = (name: string, listener: (request: Request, next: () => unknown) => unknown, options: object) => void

/** A question outlasts a config reload. */
const OPEN = Symbol.for('dsh-autoresume.questions')
const open = ((globalThis as { [OPEN]?: WeakMap<Agent, Open> })[OPEN] ??= new WeakMap<Agent, Open>())

/** In the shape of the arguments of the host's own question tool. */
export function askingOf(agent: Agent): Asked | undefined {
  const [request] = open.get(agent)?.keys() ?? []
  if (!request) return undefined
  const questions = request.questions.map(({ question, options }) => ({ question, options }))
  return { id: request.questions.map(({ id }) => id).join(), subject: JSON.stringify({ questions }) }
}

/** `listener` hears of each question as it opens and as it closes, even after an unload. It must not throw. */
export function watchQuestions(ctx: Context, listener: (agent: Agent) => void): void {
  const follow = (agent: Agent, over: Promise<unknown>): void => void over.then(() => listener(agent))

  function onRequest(request: Request, next: () => unknown): unknown {
    const [{ agent }, answer] = [request, next()]
    if (!agent) return answer
    const requests = open.get(agent) ?? new Map<Request, Promise<unknown>>()
    const over = Promise.allSettled([answer]).then(() => requests.delete(request))
    open.set(agent, requests.set(request, over))
    follow(agent, over)
    listener(agent)
    return answer
  }
  // Ahead of the page, which answers without passing the request on.
  ;(ctx.on as OnRequest)('user-questions/request', onRequest, { prepend: true })
  for (const agent of service(ctx, 'agents')?.list() ?? [])
    for (const over of open.get(agent)?.values() ?? []) follow(agent, over)
}
