/** The host's models, and how much of one a conversation needs. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Conversation, ModelFacts } from '../core/situation.ts'
import type { Route } from '../log/events.ts'
import { switchLimitOf } from './compaction.ts'
import { required, service } from './services.ts'

interface Block {
  type: string
  content?: unknown
}

const hasImage = (content: unknown): boolean =>
  Array.isArray(content) && content.some((block: Block) => block.type === 'image' || hasImage(block.content))

export function conversationOf(ctx: Context, agent: Agent): Conversation {
  const messages = [...agent.session.deriveMessages(), ...agent.inbox.nextStep, ...agent.inbox.nextTurn]
  return {
    tokens: service(ctx, 'tokenMeter')?.measure(agent.session).totalTokens ?? 0,
    hasImages: messages.some(({ content }) => hasImage(content)),
    switchLimit: switchLimitOf(ctx, agent),
  }
}

export async function listModels(ctx: Context): Promise<Route[]> {
  const llm = required(ctx, 'llm')
  const lists = llm.listProviders().map(async ({ id: provider }) => {
    const models = await llm.listModels(provider).catch(() => [])
    return models.map(({ id: model }) => ({ provider, model }))
  })
  return (await Promise.all(lists)).flat()
}

/** An adapter may resolve any name, and a probe of a wrong one can pass for an answer. So its list decides. */
export async function describeModel(
  ctx: Context,
  { provider, model }: Route,
  signal: AbortSignal,
): Promise<ModelFacts> {
  const llm = required(ctx, 'llm')
  if (!llm.listProviders().some(({ id }) => id === provider)) return { listed: false }
  const models = await llm.listModels(provider)
  const isListed = models.length === 0 || models.some(({ id }) => id === model)
  const info = await llm.resolveModelInfo(provider, model, signal).catch(() => undefined)
  return {
    listed: isListed && !!info,
    window: info?.context?.contextWindow,
    outputCap: info?.defaultMaxTokens,
    takesImages: info?.inputModalities?.includes('image'),
  }
}
