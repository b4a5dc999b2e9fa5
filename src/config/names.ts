/** Names as people type them. */
import leven from 'leven'
import { LONGEST_NAME } from './limits.ts'

const lettersOf = (name: string): string =>
  name
    .slice(0, LONGEST_NAME)
    .toLowerCase()
    .replace(/[\s_-]/g, '')

/** Letter case and the gaps between words do not count: `dry_run` is `dryRun`. */
export const sameName = <Name extends string>(written: string, names: readonly Name[]): Name | undefined =>
  names.find((name) => lettersOf(name) === lettersOf(written))

export const distance = (written: string, name: string): number => leven(lettersOf(written), lettersOf(name))

/** A third of a name may be wrong. Of two that are as near, the first wins. */
export function nearestName<Name extends string>(written: string, names: readonly Name[]): Name | undefined {
  const near = names.filter((name) => distance(written, name) <= Math.ceil(name.length / 3))
  return near.sort((a, b) => distance(written, a) - distance(written, b))[0]
}

/** Whether one letter added, dropped, changed or swapped with the next makes the two the same. */
export function isOneSlipApart(written: string, name: string): boolean {
  const [a, b] = [lettersOf(written), lettersOf(name)]
  const at = [...a].findIndex((letter, place) => letter !== b[place])
  return leven(a, b) <= 1 || (at >= 0 && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b)
}

export const mayMean = (written: string, name: string): boolean =>
  lettersOf(written).includes(lettersOf(name)) || isOneSlipApart(written, name)
