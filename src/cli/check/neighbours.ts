/** Other plugins that do a part of this one's job. They are known by name, as most have many forks. */
import { onLine } from '../../setup/diagnosis/mistake-line.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import { removeCommand } from './commands.ts'
import { ok, orElse, type Verdict } from './verdict.ts'

interface Overlap {
  names: RegExp
  status: Verdict['status']
  effect: string
  applies?: (setup: Setup) => boolean
}

const RESUMES: Overlap = {
  names: /keep-going|auto-?continue|auto-?resume/i,
  status: 'fail',
  effect: 'also resumes sessions, so a job can get two continues',
}

const OVERLAPS: Overlap[] = [
  RESUMES,
  { names: /resume-button/i, status: 'warn', effect: 'adds a second Continue button' },
  {
    names: /review-format-guard/i,
    status: 'fail',
    effect: 'retries the same reviews as the review guard',
    applies: ({ guard }) => !guard.disabled,
  },
  {
    names: /llm-fallbacks/i,
    status: 'note',
    effect: 'switches models first, and this plugin sees what it gives up on',
  },
]

function overlapsIn(setup: Setup, overlaps: Overlap[]): Verdict[] {
  const { profile, neighbours, patchFile } = setup
  return neighbours.flatMap(({ row: { name, disabled }, file, line }) => {
    // An object is a `!!js` value, which may well leave the row on.
    if (typeof name !== 'string' || (disabled && typeof disabled !== 'object')) return []
    const overlap = overlaps.find(({ names, applies }) => names.test(name) && (applies?.(setup) ?? true))
    if (!overlap) return []
    const { status, effect } = overlap
    const bundle = profile.bundles.find((each) => `${name}/`.startsWith(`${each.name}/`))
    const fix = bundle
      ? removeCommand(profile.name, bundle.name)
      : `Add the row "- { id: ID, disabled: true }" to ${patchFile}, with that plugin's id as ID`
    const plugin = bundle ? `"${bundle.name}"` : `The plugin${onLine(line())} of ${file}`
    const text = `${plugin} in the profile ${profile.name} ${effect}`
    return status === 'note' ? { status, text } : { status, text, fix }
  })
}

/** One in another profile sees the same sessions, but only while that profile runs. */
export function checkNeighbours(setup: Setup, others: Setup[]): Verdict[] {
  const elsewhere = others.flatMap((other) => overlapsIn(other, [{ ...RESUMES, status: 'warn' }]))
  return orElse([...overlapsIn(setup, OVERLAPS), ...elsewhere], ok('No other resume plugin is installed'))
}
