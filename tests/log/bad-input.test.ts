import { appendFileSync } from 'node:fs'
import { Script } from 'node:vm'
import fc from 'fast-check'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { nodeReader, portableReader, READERS, scratch, smallSession } from './support.ts'

const { save } = scratch()
const sessions = [0, 3, 4].map((format) => smallSession({ format, scale: 0.02 }).prompt().toolStep().complete())

/** A log as its units of writing (frames, or lines), with the text of each. */
const FORMS = [
  ...(await Promise.all(
    sessions.map(async (log) => ({ name: log.fileName(), units: await log.frames(), texts: log.batches })),
  )),
  ...sessions.slice(0, 1).map((log) => {
    const texts = log.plain().split(/(?<=\n)/)
    return { name: log.fileName(false), units: texts.map((text) => Buffer.from(text)), texts }
  }),
]

const outcomes = async (reader, path) => [
  await reader.forwards(path).catch(reader.orUnreadable),
  await reader.backwards(path).catch(reader.orUnreadable),
]

/** Changes the deadline of each call of fzstd, for this test. */
function changeDeadline(change) {
  const run = Script.prototype.runInContext
  Script.prototype.runInContext = function (context, options) {
    return run.call(this, context, { ...options, timeout: change(options.timeout) })
  }
  onTestFinished(() => void (Script.prototype.runInContext = run))
}

/** fzstd goes round for ever on some damage. Where damage may be refused, a short wait will do. */
const shortenDeadline = () => changeDeadline((ms) => ms && ms / 50)
/** A deadline costs a thread for each frame. A cut leaves only sound frames to decode, and many thousands of them. */
const dropDeadline = () => changeDeadline(() => undefined)

describe.each(FORMS)('$name', ({ name, units, texts }) => {
  const whole = Buffer.concat(units)

  test('cut at any byte, it gives its whole frames with both decoders, or is unreadable if the header is cut', async () => {
    dropDeadline()
    const path = save(name, '')
    let cut = 0
    for (const [count, unit] of [...units, Buffer.alloc(1)].entries()) {
      const expected =
        count === 0 ? 'unreadable' : await nodeReader.forwards(save('whole.jsonl', texts.slice(0, count).join('')))
      for (const end = cut + unit.length; cut < end; cut++) {
        for (const [, reader] of READERS) {
          expect(JSON.stringify(await outcomes(reader, path)), `cut at ${cut}`).toBe(
            JSON.stringify([expected, expected]),
          )
        }
        appendFileSync(path, whole.subarray(cut, cut + 1))
      }
    }
  })

  const damaged = fc
    .array(fc.tuple(fc.nat(whole.length), fc.nat(12), fc.uint8Array({ maxLength: 12 })), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, removed, added]) => Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]),
        whole,
      ),
    )
  const flipped = fc.tuple(fc.nat(whole.length - 1), fc.nat(7)).map(([at, bit]) => {
    const bytes = Buffer.from(whole)
    bytes[at] ^= 1 << bit
    return bytes
  })

  test('damaged, it gives events or is unreadable, and nothing else is thrown', async () => {
    shortenDeadline()
    await fc.assert(
      fc.asyncProperty(fc.oneof(damaged, flipped), async (bytes) => {
        const path = save(name, bytes)
        for (const outcome of [...(await outcomes(nodeReader, path)), ...(await outcomes(portableReader, path))]) {
          expect(outcome === 'unreadable' || Array.isArray(outcome)).toBe(true)
        }
      }),
      { numRuns: 500 },
    )
  })

  if (!name.endsWith('.zstd')) return
  test('with checksums verified, damage never changes or invents an event', async () => {
    const events = await nodeReader.forwards(save(name, whole))
    await fc.assert(
      fc.asyncProperty(flipped, async (bytes) => {
        const found = await nodeReader.forwards(save(name, bytes)).catch(nodeReader.orUnreadable)
        if (found !== 'unreadable') expect(found).toEqual(events.slice(0, found.length))
      }),
      { numRuns: 500 },
    )
  })
})

describe('a frame whose table of weights never ends', () => {
  const frame = Buffer.from(
    'KLUv/QQ4ZQMAYocXGvBL25BAFTtNQrDJfmoHvupzArvuFkvV5wYcgIgxD9Ot2rzXJ2LTl1Ps+iGps7ccHW2cR6QSgUUqh8BmdCg2SYEwMK8Bv/dUbHy0GKc247FJLN+wcVJH9Wrz12MNCQMApoJ4wdXTqzQBpOykuQ==',
    'base64',
  )

  beforeEach(shortenDeadline)

  test.each(READERS)('makes its log unreadable with %s', async (_, reader) => {
    await expect(reader.forwards(save('endless.jsonl.zstd', frame))).rejects.toThrow('the frame at byte 0 is damaged')
  })

  test.each(READERS)('is refused piece by piece with %s', async (_, { decoder }) => {
    await expect(decoder.inPieces([frame], () => undefined)).rejects.toThrow(/timed out|corrupt/i)
  })
})
