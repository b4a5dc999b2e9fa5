// Usage: npm run simulate -- [histories] [seed]
import { simulate } from '../tests/simulation/histories.ts'

const [numRuns = 10_000, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number)
console.log(`Playing ${numRuns} histories with seed ${seed}...`)
const reasons = await simulate({ numRuns, seed })
console.log('Every promise held. How the sessions stood at the end:')
console.table(Object.fromEntries(Object.entries(reasons).sort(([, a], [, b]) => b - a)))
