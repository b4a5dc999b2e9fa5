// The half of `npm run night` that has the plugin. Its outages are shorter, and still outlast DSH's own retries.
import { expect, it, onTestFailed } from 'vitest'
import { playNight } from '../../scripts/night/play.ts'

it('finishes the nine jobs that need no person, and tells of each of the others once', async () => {
  const { rows, hostOutput } = await playNight({ installed: true, outageSeconds: 18 })
  onTestFailed(() => console.error(hostOutput))
  expect(rows.filter(({ outcome }) => outcome !== 'Finished')).toMatchObject([
    { stop: expect.stringContaining('quota'), outcome: 'Finished on the fallback model' },
    { stop: expect.stringContaining('over and over'), outcome: 'Ended after 25 tries; told once' },
    { stop: expect.stringContaining('blocked'), outcome: 'Blocked; told once' },
    { stop: expect.stringContaining('question'), outcome: 'Waits for you; told once' },
  ])
  expect(rows).toHaveLength(12)
}, 360_000)
