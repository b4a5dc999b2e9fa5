// The half of `npm run night` that has the plugin.
import { expect, it, onTestFailed } from 'vitest'
import { playNight } from '../../scripts/night/play.ts'

it('finishes the eleven jobs that need no person, and tells of the question once', async () => {
  const { rows, hostOutput } = await playNight({ installed: true })
  onTestFailed(() => console.error(hostOutput))
  expect(rows.filter(({ outcome }) => outcome !== 'Finished')).toMatchObject([
    { stop: expect.stringContaining('quota'), outcome: 'Finished on the fallback model' },
    { stop: expect.stringContaining('question'), outcome: 'Waits for you; told once' },
  ])
  expect(rows).toHaveLength(12)
}, 360_000)
