// Usage: npm run bench -- [time-lost] [crowd] [host] [overhead] [heap] [reader] [review]
import { availableParallelism, cpus } from 'node:os'
import { benchCrowd } from './crowd.ts'
import { benchHeap } from './heap.ts'
import { benchInHost } from './in-host.ts'
import { benchOverhead } from './overhead.ts'
import { benchReader } from './reader.ts'
import { benchReviewGuard } from './review-guard.ts'
import { orFailed } from './rows.ts'
import { benchTimeLost } from './time-lost.ts'

const PARTS = {
  'time-lost': benchTimeLost,
  crowd: benchCrowd,
  host: benchInHost,
  overhead: benchOverhead,
  heap: benchHeap,
  reader: benchReader,
  review: benchReviewGuard,
}
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part))
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}`)

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0].model}\n`)
console.log('| Work | Goal | Measured | Met |\n|---|---|---|---|')
for (const part of chosen) {
  for (const { name, goal = '', measured, met } of await orFailed(part, PARTS[part])) {
    console.log(`| ${name} | ${goal} | ${measured} | ${met === undefined ? '' : met ? 'yes' : 'no'} |`)
  }
}
