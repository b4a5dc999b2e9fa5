import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { toFrame } from '../../bench/session-writer.ts'
import { nodeReader, portableReader, READERS, scratch, smallSession } from './support.ts'

const { folder, save } = scratch()
const session = smallSession().prompt().toolStep().complete()
const frames = await session.frames()
const lines = session.plain().split(/(?<=\n)/)
const events = await nodeReader.forwards(save('reference.jsonl', session.plain()))
const [header] = frames

const savePlain = (...parts) => save('log.jsonl', parts.flat().join(''))
const saveFrames = (...parts) => save('log.jsonl.zstd', Buffer.concat(parts.flat()))
const row = (data = '') => `{"type":"later/event","data":"${data}"}\n`

/** A frame of blocks that each repeat one byte 128 Ki times. */
function repeatedByteFrame(blocks, window = 0x58) {
  const block = (last) => [0x02 | last, 0x00, 0x10, 0x61]
  const body = Array.from({ length: blocks }, (_, index) => block(index === blocks - 1 ? 1 : 0))
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, window, ...body.flat()])
}

test('the two readers under test use different decoders', () => {
  expect(String(nodeReader.decoder.atOnce)).toContain('zstdDecompressSync')
  expect(String(portableReader.decoder.atOnce)).not.toContain('zstdDecompressSync')
})

test('a row is one event, and a packed row uses up the seq of each chunk', () => {
  expect(events).toHaveLength(lines.length - 1)
  expect(events.at(-1)).toMatchObject({ type: 'turn-end', ending: { kind: 'completed' }, seq: session.seq - 1 })
  expect(session.seq).toBeGreaterThan(events.length)
})

describe.each(READERS)('with %s', (_, reader) => {
  const bothWays = async (path) => [await reader.forwards(path), await reader.backwards(path)]

  test.each([
    ['frames as the host writes them', () => saveFrames(frames)],
    ['frames that declare their size', () => saveFrames(session.batches.map((batch) => zstdCompressSync(batch)))],
    ['CRLF line ends', () => savePlain(session.plain().replaceAll('\n', '\r\n'))],
    ['a byte-order mark', () => savePlain('\uFEFF', lines)],
    ['a last line with no end', () => savePlain(lines, row().trim())],
    ['a bad row that no ending follows', () => savePlain(lines, 'not json\n')],
  ])('gives the same events for %s', async (_, write) => {
    expect(await bothWays(write())).toEqual([events, events])
  })

  test('reads a log that is only a header', async () => {
    expect(await bothWays(saveFrames(header))).toEqual([[], []])
    expect(await bothWays(savePlain(lines[0]))).toEqual([[], []])
  })

  test('reads one very long frame, and rows longer than any buffer', async () => {
    const long = smallSession({ format: 4, scale: 150 }).prompt().toolStep().toolStep().complete()
    const body = long.batches.slice(1).join('')
    expect(body.length).toBeGreaterThan(4_000_000)
    const expected = await nodeReader.forwards(savePlain(long.plain()))
    expect(expected).toHaveLength(long.seq)
    expect(await reader.backwards(savePlain(long.plain()))).toEqual(expected)
    expect(await bothWays(saveFrames(await toFrame(long.batches[0]), await toFrame(body)))).toEqual([
      expected,
      expected,
    ])
  })

  test('is not misled by the magic number inside a frame', async () => {
    const text = Buffer.concat([Buffer.from(row().slice(0, -3)), header.subarray(0, 4), Buffer.from('"}\n')])
    const stored = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0, 0, 0])
    stored.writeUIntLE((text.length << 3) | 1, 6, 3)
    const found = await reader.backwards(saveFrames(frames, stored, text))
    expect(found.slice(0, -1)).toEqual(events)
    expect(found.at(-1).type).toBe('other')
  })

  test.each([
    ['the file does not exist', () => join(folder, 'missing.jsonl')],
    ['it is not a regular file', () => folder],
    ['the file is empty', () => saveFrames()],
    ['it has no complete header frame', () => saveFrames(header.subarray(0, -1))],
    ['it has no complete header line', () => savePlain(lines[0].trim())],
    ['the first line is not a session header', () => savePlain(lines.slice(1))],
    ['the first frame is not exactly one header line', async () => saveFrames(await toFrame(session.plain()))],
    ['its format is 5, and this version reads formats 0 to 4', () => savePlain(smallSession({ format: 5 }).plain())],
    ['the frame at byte 0 is not a zstd frame', () => saveFrames(Buffer.from(session.plain()))],
    [`the frame at byte ${header.length} is not a zstd frame`, () => saveFrames(header, Buffer.alloc(64))],
    ['ends in the middle of a row', async () => saveFrames(frames, await toFrame(row().trim()))],
    ['not a JSON row', async () => saveFrames(frames, await toFrame('a secret\n'))],
    ['not a JSON row', () => savePlain(lines.toSpliced(3, 0, 'a secret\n'))],
    ['a row is over the limit of 64 MiB', () => saveFrames(header, repeatedByteFrame(8000))],
    ['is over the limit of 8192 blocks', () => saveFrames(header, repeatedByteFrame(8193))],
    ['needs a window over the limit of 8 MiB', () => saveFrames(header, repeatedByteFrame(1, 0xa0))],
    ['is over the limit of 1000000 rows', async () => saveFrames(header, await toFrame(row().repeat(1_000_001)))],
  ])('refuses a log where: %s', async (cause, write) => {
    const path = await write()
    for (const read of [reader.forwards, reader.backwards]) {
      const error = await read(path).catch((error) => error)
      expect(error).toMatchObject({ name: 'UnreadableLog', message: expect.stringContaining(cause) })
      expect(error.message).not.toContain('secret')
    }
  })
})

test('refuses a plain row over the limit', async () => {
  const path = savePlain(lines)
  truncateSync(path, 70 * 1024 * 1024)
  await expect(nodeReader.forwards(path)).rejects.toThrow('a row is over the limit')
  await expect(nodeReader.backwards(path)).rejects.toThrow('a row is over the limit')
})

test('a gap in seq ends a plain log there, unless a finished turn follows it', async () => {
  const withGap = lines.toSpliced(3, 1)
  expect(await nodeReader.forwards(savePlain(withGap.slice(0, -1)))).toEqual(events.slice(0, 2))
  await expect(nodeReader.forwards(savePlain(withGap))).rejects.toThrow('line 4 should have seq 2')
})

test('a seq that is no number is a bad row', async () => {
  const path = savePlain(session.plain().replace('"seq":2,', '"seq":"2",'))
  await expect(nodeReader.forwards(path)).rejects.toThrow('line 4 should have seq 2')
})

test('node:zlib refuses a wrong checksum', async () => {
  const frame = zstdCompressSync(row(), { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
  frame[frame.length - 1] ^= 1
  await expect(nodeReader.forwards(saveFrames(frames, frame))).rejects.toThrow('is damaged')
})

test('a tail read stops when told, and never meets damage further back', async () => {
  const path = saveFrames(header, Buffer.alloc(100_000), frames.at(-1))
  const seen = []
  const found = await nodeReader.readBackwards(path, (event, { id }) => seen.push([id, event.type]) === 2)
  expect(found).toMatchObject({ id: 'sample', version: 0 })
  expect(seen).toEqual([
    ['sample', 'turn-end'],
    ['sample', 'step-end'],
  ])
})

describe.each(['forwards', 'backwards'])('reading %s', (direction) => {
  const many = row('x'.repeat(50)).repeat(100)
  test.each([
    ['a plain log', () => savePlain(lines[0], many.repeat(3000))],
    ['many frames', async () => saveFrames(header, Array(3000).fill(await toFrame(many)))],
    ['one long frame', async () => saveFrames(header, await toFrame(many.repeat(3000)))],
  ])('lets the event loop turn in %s, and stops at an abort', async (_, write) => {
    const path = await write()
    const controller = new AbortController()
    const reason = new Error('unloaded')
    let seen = 0
    const count = () => void (++seen === 1 && setImmediate(() => controller.abort(reason)))
    const reading =
      direction === 'forwards'
        ? nodeReader.readLog(path, () => undefined, count, controller.signal)
        : nodeReader.readBackwards(path, count, controller.signal)
    await expect(reading).rejects.toBe(reason)
    expect(seen).toBeLessThan(300_000)
  })
})
