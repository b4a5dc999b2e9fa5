/**
 * The review guard: keeps a code fence, a dropped stream or a silent provider from blocking a tool call in Auto mode.
 * It sits on an authorisation path, and its one rule is that it never makes the reviewer more permissive.
 */
import { setMaxListeners } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions } from '@deepseek-ai/dsh-llm'
import { readLeniently } from '../config/lenient.ts'
import { configSchema } from './config.ts'
import { kindOfRequest, type RequestKind } from './request.ts'
import { type Guard, guardedReview } from './review.ts'

export const name = 'dsh-autoresume-review-guard'
export const inject = ['llm']

const WARNINGS: Partial<Record<RequestKind, string>> = {
  'unknown-grammar': "the reviewer's verdict grammar has changed, so the guard is off and reviews pass untouched",
  'unknown-layout': "a review's message layout is unknown, so such reviews pass untouched",
}

/**
 * An attempt comes back through the listener, and is known there by its signal or its message list. Other plugins
 * copy the options, and some replace one of the two. The set is shared so that two mounts do not guard each other.
 */
const attemptMarks = new WeakSet<object>()

const isAttempt = ({ signal, messages }: GenerateOptions): boolean =>
  (!!signal && attemptMarks.has(signal)) || attemptMarks.has(messages)

const log = (line: string): void => console.error(`[${name}] ${line}`)

/** The words for a mistake are loaded only where there is one. */
async function tellMistakes(input: unknown): Promise<void> {
  const advice = 'For the file and the line, run dsh-autoresume check'
  try {
    const { parseLeniently } = await import('../setup/diagnosis/mistake-line.ts')
    for (const problem of parseLeniently(configSchema, input).problems) log(`${problem}. ${advice}`)
  } catch {
    log(`the config has a mistake. ${advice}`)
  }
}

export function apply(ctx: Context, input?: unknown): void {
  const { value: config, mistakes } = readLeniently(configSchema, input)
  if (mistakes.length > 0) void tellMistakes(input)
  if (!config.enabled) return

  const unload = new AbortController()
  // Each review in flight listens, and any number may be.
  setMaxListeners(0, unload.signal)
  ctx.effect(() => () => unload.abort())

  const guard: Guard = {
    config,
    unloaded: unload.signal,
    log,
    // A fresh call each time: a second `next()` would skip other listeners, and cannot carry a signal.
    send(request, signal) {
      const messages = [...request.messages]
      attemptMarks.add(signal).add(Object.freeze(messages))
      return ctx.llm.stream(Object.freeze({ ...request, messages, signal }))
    },
  }
  const covers = (provider: string): boolean => config.providerIds.length === 0 || config.providerIds.includes(provider)
  const warned = new Set<RequestKind>()

  ctx.on(
    'llm/stream',
    (options, next) => {
      if (isAttempt(options) || !covers(options.provider)) return next()
      const kind = kindOfRequest(options)
      if (kind === 'review') return guardedReview(options, guard)
      const warning = WARNINGS[kind]
      if (warning && !warned.has(kind)) log(warning)
      warned.add(kind)
      return next()
    },
    // In front, so that other listeners see each attempt once, and what they make of it is checked too.
    { prepend: true },
  )
}
