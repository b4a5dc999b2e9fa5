import { median } from './median.ts'

/** The median of `ratios`, and words for where the true one lies 19 times in 20, whatever the noise's shape. */
export function spreadOf(ratios, show) {
  const sorted = ratios.toSorted((a, b) => a - b)
  const { length } = sorted
  const range = (cut) => `${show(sorted[cut])} to ${show(sorted.at(-1 - cut))}`
  const outside = Math.floor((length - 1.96 * Math.sqrt(length) - 1) / 2 + 0.5)
  const text =
    outside < 0
      ? `${length === 1 ? 'one pair' : `${length} pairs from ${range(0)}`}`
      : `${length} pairs, half of them from ${range(length >> 2)}; the median is ${range(outside)} at 95%`
  return { ratio: median(sorted), text }
}
