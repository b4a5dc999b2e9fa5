import type { ReactNode } from 'react'
import type { Translate } from './words/en.ts'

/** The provider's own words, whole. A long message scrolls, so the keyboard must be able to reach it. */
export function Detail({ t, text }: { t: Translate; text: string | undefined }): ReactNode {
  if (!text) return null
  return (
    <span className="autoresume-detail" data-autoresume="detail" role="note" aria-label={t('detail.name')} tabIndex={0}>
      {text}
    </span>
  )
}
