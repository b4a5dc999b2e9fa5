/** A waiting question in the words that the person was shown. It is conversation text: never for the journal. */
import { z } from 'zod'
import type { Wait } from './history/turn.ts'

const option = z.object({ label: z.string(), description: z.string().optional() })
const asked = z.union([
  z.object({ questions: z.array(z.object({ question: z.string(), options: z.array(option).optional() })) }),
  z.object({ plan: z.string() }),
])

const optionLine = ({ label, description }: z.output<typeof option>): string =>
  description ? `- ${label}: ${description}` : `- ${label}`

/** For an approval, the name of the tool. Arguments of an unknown shape are given as they stand. */
export function waitingText({ kind, subject }: Wait): string {
  if (kind === 'approval') return subject
  try {
    const args = asked.parse(JSON.parse(subject))
    if ('plan' in args) return args.plan
    return args.questions.flatMap(({ question, options = [] }) => [question, ...options.map(optionLine)]).join('\n')
  } catch {
    return subject
  }
}

const shellCall = z.object({ command: z.string() })

/** The arguments of any other tool than a shell are given as they stand. */
export function commandIn(args: string): string {
  try {
    return shellCall.parse(JSON.parse(args)).command
  } catch {
    return args
  }
}

/** The command that needs approval. */
export const waitingCall = ({ args }: Wait): string | undefined => args && commandIn(args)
