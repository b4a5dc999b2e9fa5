/** Our own, since the host renames its icons between versions. */
import type { ReactNode } from 'react'

const RING = 'M8 1.4a6.6 6.6 0 1 0 0 13.2A6.6 6.6 0 0 0 8 1.4Z'

const PATHS = {
  play: 'M4.5 2.9v10.2a.5.5 0 0 0 .76.43l8.2-5.1a.5.5 0 0 0 0-.86l-8.2-5.1a.5.5 0 0 0-.76.43Z',
  detour: 'M1.8 11.5h3.4l4.3-7h4.7M11.9 2.2l2.3 2.3-2.3 2.3M10 11.5h.1M13.5 11.5h.1',
  clock: `${RING}M8 4.6V8l2.3 1.5`,
  list: 'M1.8 3.6l1.3 1.3 2.3-2.5M8 3.8h6.2M8 8h6.2M8 12.2h6.2M2.6 8h1.8M2.6 12.2h1.8',
  close: 'M3 3l10 10M13 3 3 13',
  up: 'M8 13V3M3.8 7.2 8 3l4.2 4.2',
  down: 'm3.5 6 4.5 4.5L12.5 6',
  info: `${RING}M8 7.5v3.7M8 4.8v.1`,
  alert: `${RING}M8 4.8v3.7M8 11.1v.1`,
  question: `${RING}M6.2 6.3a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.4v.1`,
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="autoresume-icon" viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  )
}
