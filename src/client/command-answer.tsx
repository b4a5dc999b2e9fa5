/** The answer to a command of ours, in the transcript. The host's own row cuts it off after one line. */
import type { ReactNode } from 'react'
import { Icon } from './icons.tsx'
import type { AnswerProps } from './props.ts'

export function CommandAnswer({ name, text, isError }: AnswerProps): ReactNode {
  return (
    <div className="autoresume-answer" data-autoresume="answer">
      <Icon name={isError ? 'alert' : 'info'} />
      <div className={isError ? 'autoresume-error' : undefined}>
        <b>/{name}</b> <span>{text}</span>
      </div>
    </div>
  )
}
