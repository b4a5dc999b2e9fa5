import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { decodeWithReuse } from '../../src/log/reused-decoder.ts'

const frameOf = (text) => zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
const TEXT = Array.from({ length: 40 }, (_, seq) => `{"seq":${seq},"text":"第 ${seq * seq} 行"}\n`).join('')

it('decodes frame after frame on this Node, and leaves earlier texts as they were', () => {
  const texts = [TEXT, '', 'short\n', TEXT.repeat(100)]
  expect(texts.map((text) => decodeWithReuse(frameOf(text))).map(String)).toEqual(texts)
})

it('leaves a long text to the public call, and decodes the next frame', () => {
  expect(decodeWithReuse(frameOf(TEXT.repeat(300)))).toBeUndefined()
  expect(String(decodeWithReuse(frameOf(TEXT)))).toBe(TEXT)
})

it('refuses whatever damage the public call refuses, and decodes the next frame', () => {
  const good = frameOf(TEXT)
  // The headers of the frame and of its block say where it ends, which frames.ts has checked.
  for (let at = 10; at < good.length; at++) {
    const damaged = Buffer.from(good)
    damaged[at] ^= 0x55
    expect(() => zstdDecompressSync(damaged)).toThrow()
    expect(decodeWithReuse(damaged)).toBeUndefined()
    expect(String(decodeWithReuse(good))).toBe(TEXT)
  }
})
