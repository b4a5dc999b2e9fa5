import type { GuardConfig } from './config.ts'
import type { Fault } from './faults.ts'

export interface Deadlines {
  /** Real content has arrived. This never extends the whole attempt. */
  noteContent(): void
  clear(): void
}

/** Two timers serve a whole attempt, however many chunks it reads. */
export function startDeadlines(config: GuardConfig, expire: (fault: Fault) => void): Deadlines {
  const after = (ms: number, name: Fault['class']): NodeJS.Timeout => setTimeout(() => expire({ class: name }), ms)
  const whole = after(config.timeoutMs, 'attempt-timeout')
  const firstContent = after(config.firstContentTimeoutMs, 'first-content-timeout')
  let idle: NodeJS.Timeout | undefined
  return {
    noteContent() {
      if (!idle) clearTimeout(firstContent)
      idle = idle?.refresh() ?? after(config.idleTimeoutMs, 'idle-timeout')
    },
    clear: () => [whole, firstContent, idle].forEach((timer) => clearTimeout(timer)),
  }
}
