/** The offer to move the jobs that were already waiting when the fallback was set. */
import { type ReactNode, useEffect } from 'react'
import { pressable } from '../hooks.ts'
import { type FieldProps, focusOn } from './field-parts.tsx'

/** Jobs end and go on while the card is open. */
const COUNT_EVERY_MS = 2000

export function MoveOffer({ t, editor, view, waiting: { length: count } }: FieldProps): ReactNode {
  useEffect(() => {
    const countWaiting = (): void => void editor.countWaiting()
    countWaiting()
    const timer = setInterval(countWaiting, COUNT_EVERY_MS)
    return () => clearInterval(timer)
  }, [editor, view])
  function move(): void {
    void editor.move()
    focusOn('outcome')
  }
  const many = count === 1 ? 'one' : 'many'
  return (
    <div aria-live="polite">
      {count > 0 && (
        <p className="autoresume-notice" data-autoresume="offer">
          {t(`card.waiting.${many}`, { count })}
          <button {...pressable(move, !editor.canMove)}>{t(`card.move.${many}`, { count })}</button>
        </p>
      )}
    </div>
  )
}
