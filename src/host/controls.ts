/** Slash commands and tools. A host without the service simply never gets them. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { commandWord } from '../log/events.ts'
import { type CommandResult, type Report, required, whenPresent } from './services.ts'

export type { CommandResult }

export interface Command {
  name: string
  description: string
  hint?: string
  run(sessionId: string, word: string): CommandResult | Promise<CommandResult>
}

/** A tool with no arguments. What it returns, or throws, is the model's to read. */
export interface Tool {
  name: string
  description: string
  run(sessionId: string): string
}

function register(ctx: Context, registry: 'commands' | 'tools', name: string, entry: object, report: Report): void {
  // Another plugin may own the name.
  const failed = (error: unknown): void => report(`could not register ${name}`, error)
  whenPresent(ctx, registry, failed, (child) => void child.effect(() => required(child, registry).register(entry)))
}

export function registerCommand(ctx: Context, command: Command, report: Report): void {
  const { name, description, hint } = command
  async function handler({ agent, rawInput }: { agent: Agent; rawInput?: string }): Promise<CommandResult> {
    try {
      return await command.run(agent.id, commandWord(rawInput ?? ''))
    } catch (error) {
      report(`/${name} failed`, error)
      return { kind: 'error', text: `/${name} failed: ${error instanceof Error ? error.message : String(error)}` }
    }
  }
  register(ctx, 'commands', `/${name}`, { name, description, ...(hint && { input: { hint } }), handler }, report)
}

export function registerTool(ctx: Context, tool: Tool, report: Report): void {
  const definition = {
    name: tool.name,
    description: tool.description,
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: (_: unknown, text: string) => [{ type: 'text', text }] },
    execute: (_: unknown, { agent }: { agent?: Agent }) => Promise.resolve().then(() => tool.run(agent?.id ?? '')),
  }
  register(ctx, 'tools', tool.name, definition, report)
}
