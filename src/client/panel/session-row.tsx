import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { describeJob, endingOf } from '../../words/job.ts'
import { describeApproval, describeFallback, describeRescues, describeStatus, joined } from '../../words/sentences.ts'
import { type Reader, timeOfDay } from '../../words/times.ts'
import { pressable } from '../hooks.ts'
import type { PanelProps } from '../props.ts'
import { detailOf } from '../sentences.ts'
import type { Refusal } from '../watch.ts'
import { buttonsOf, idOf, type Place, titleOfRow } from './rows.ts'

interface Props extends PanelProps {
  place: Place
  reader: Reader
  isHeld: boolean
  onOpen: (sessionId: string) => void
  onOutcome: (title: string, refusal: Refusal | undefined) => void
}

export function SessionRow(props: Props): ReactNode {
  const { t, feed, sessions, watchOf, place, reader, isHeld, onOpen, onOutcome } = props
  const { row, buttons, isGone } = place
  const { status } = row
  const hasJob = !!row.job
  const [busy, setBusy] = useState(false)
  const item = useRef<HTMLLIElement>(null)
  const { innerWidth } = window
  // Shorter words in one row would pull up all the rows below it. A job that is read late needs its room.
  useLayoutEffect(() => {
    const element = item.current
    if (!element || !isHeld) return undefined
    element.style.height = `${element.getBoundingClientRect().height}px`
    return () => void element.style.removeProperty('height')
  }, [isHeld, innerWidth, hasJob])

  const title = titleOfRow(t, row, sessions)
  async function act(deed: () => Promise<Refusal | undefined>): Promise<void> {
    setBusy(true)
    onOutcome(title, await deed())
    setBusy(false)
    feed.refresh()
  }

  const usable = isGone || busy ? undefined : buttonsOf(status)
  const { cause, next } = isGone ? { cause: t('row.gone') } : describeStatus(t, status, reader)
  const ending = !isGone && status.ending && endingOf(t, status.ending)
  const job = isGone || status.standing === 'running' ? undefined : row.job
  // The ending has said so already.
  const isPlain = !!ending && cause === t('cause.completed')
  const quoted = !isGone && (status.waitingCall ?? status.waitingFor ?? detailOf(status))
  const fallback = status.fallback && describeFallback(t, status.fallback, reader).cause
  const done = !isGone && joined(t, describeRescues(t, row.rescues), fallback)
  return (
    <li ref={item} className="autoresume-row" data-autoresume="row" data-session={idOf(row)} data-gone={isGone}>
      <button {...pressable(() => onOpen(idOf(row)))} className="autoresume-title" title={title}>
        {title}
      </button>
      <div className="autoresume-why">
        <p>
          {ending && <em data-autoresume="ending">{ending}</em>}
          {!isPlain && <b>{cause + t('gap')}</b>}
          {joined(t, next, job && describeJob(t, job), done)}
        </p>
        {quoted && <p className="autoresume-quoted">{quoted}</p>}
        {quoted && status.waitingReason && (
          <p className="autoresume-quoted">{describeApproval(t, status.waitingReason)}</p>
        )}
        {job?.answer && job.answer !== quoted && <p className="autoresume-quoted autoresume-answer">{job.answer}</p>}
      </div>
      <code>{idOf(row)}</code>
      <div className="autoresume-foot">
        <span className="autoresume-project">{row.project}</span>
        <span>{timeOfDay(t, row.at, reader)}</span>
        <div className="autoresume-actions">
          {buttons.resume && (
            <button
              {...pressable(() => void act(() => watchOf(idOf(row)).run('now')), !usable?.resume)}
              className="autoresume-main"
              aria-label={t('row.action', { action: t('continue'), title })}
            >
              {t('continue')}
            </button>
          )}
          {buttons.end && (
            <button
              {...pressable(() => void act(() => watchOf(idOf(row)).takeOffList()), !usable?.end)}
              aria-label={t('row.action', { action: t(buttons.end), title })}
            >
              {t(buttons.end)}
            </button>
          )}
        </div>
      </div>
    </li>
  )
}
