import { expect, it } from 'vitest'
import { simulate } from './histories.ts'

it('keeps every promise through 1,000 seeded histories', async () => {
  const reasons = await simulate({ numRuns: 1000, seed: 1 })
  // Histories that never got this far would prove little.
  expect(Object.keys(reasons)).toEqual(expect.arrayContaining(['completed', 'stopped', 'question', 'queued', 'budget']))
}, 600_000)
