import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { describeFailure } from '../../src/core/failure/describe.ts'
import { MAX_TEXT_LENGTH } from '../../src/core/failure/evidence.ts'
import { oneLine } from '../../src/core/failure/redact.ts'

const DIGITS = '0123456789'
const LOWER = 'abcdefghijklmnopqrstuvwxyz'
const UPPER = LOWER.toUpperCase()
const HEX = `${DIGITS}abcdef`
const BASE62 = DIGITS + LOWER + UPPER

/** Keys are uniformly random, which fast-check's own strings are not: they lean towards `aaaa`. */
const random = (alphabet, minLength, maxLength = minLength) =>
  fc.tuple(fc.noBias(fc.nat()), fc.integer({ min: minLength, max: maxLength })).map(([seed, outputLength]) => {
    const bytes = createHash('shake256', { outputLength }).update(String(seed)).digest()
    return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('')
  })
const joined = (separator, ...parts) => fc.tuple(...parts).map((all) => all.join(separator))

const keys = fc.oneof(
  random(BASE62, 20, 64),
  random(HEX, 20, 64),
  random(DIGITS + UPPER, 20, 40),
  random(DIGITS, 20, 40),
  random(LOWER + UPPER, 24, 48),
  random(`${BASE62}-_`, 24, 100),
  random(`${BASE62}+/`, 32, 88),
  random(`${BASE62}+/`, 32, 88).map(encodeURIComponent),
  joined('', fc.constantFrom('sk-', 'sk-proj-', 'gsk_', 'AIza', 'acme_live_'), random(BASE62, 16, 48)),
  joined('-', ...[8, 4, 4, 4, 12].map((length) => random(HEX, length))),
  joined('-', ...Array(5).fill(random(DIGITS + UPPER, 5))),
  joined('.', random(HEX, 32), random(BASE62, 16)),
)
const before = fc.oneof(
  fc.constantFrom('', ' ', 'Bearer%20', '%3D', '%22', '\\n', '\\t', '\\"', '\\u0020', '\\x20', '密钥为', '：', 'é'),
  fc.constantFrom('key', 'invalidKey', 'for key ', 'model-', 'A_CODE_', '401', '=', 'https://llm.example/v1/'),
  fc.string({ unit: 'grapheme', maxLength: 12 }),
  fc.string({ maxLength: 12 }),
)
const after = fc.constantFrom('', '.', ' was refused', '\\n', '%22', '无效', '"}', '/chat', 'is')

/** Whether a token is random can only be judged by odds, so the inputs are the same on every run. */
const RUNS = { seed: 1, numRuns: 5000 }

function expectHidden(key, line) {
  const pieces = Array.from({ length: key.length - 7 }, (_, at) => key.slice(at, at + 8))
  expect(pieces.filter((piece) => line.includes(piece))).toEqual([])
}

describe('a key', () => {
  it.each([
    ['refused: Bearer%20sk-FAKEabcdef0123456789FAKE', 'refused: ***'],
    ['{"error":"bad key:\\nsk-FAKEabcdef0123456789FAKE', '{"error":"bad key:***'],
    ['no quota for key ZqFAKE9x-41ab-77cd-90ef-FAKE00112233.', 'no quota for key ***.'],
    ['short:%20sk-abc123', 'short:%20sk-***'],
    ['short:\\nsk-abc123', 'short:\\nsk-***'],
    ['password=Xy3kd9QmT7vb2LpZ!tail', '***'],
    [
      `cannot open /home/ann/.dsh/sessions/${'b9664bc4'.repeat(4)}.json`,
      'cannot open /home/ann/.dsh/sessions/***.json',
    ],
  ])('in %j is hidden', (text, line) => {
    expect(oneLine(text)).toBe(line)
  })

  it('is hidden whatever stands around it', () => {
    const property = fc.property(before, keys, after, (prefix, key, suffix) => {
      expectHidden(key, oneLine(`refused ${prefix}${key}${suffix}`))
    })
    fc.assert(property, RUNS)
  })

  it('is hidden where the line ends in the middle of it', () => {
    const property = fc.property(keys, fc.integer({ min: 9, max: 19 }), (key, room) => {
      expectHidden(key, oneLine(`${'a '.repeat(80)}${key}`, 160 + room))
    })
    fc.assert(property, { ...RUNS, numRuns: 500 })
  })

  it('is hidden where reading stops in the middle of it', () => {
    const property = fc.property(keys, fc.integer({ min: 8, max: 40 }), (key, read) => {
      const message = 'refused'.padEnd(MAX_TEXT_LENGTH - read) + key
      const page = `<html><title>${'refused'.padEnd(200 - read)}${key}</title>`
      const lines = [oneLine(message), ...[message, page].map((message) => describeFailure({ code: 'AUTH', message }))]
      for (const line of lines) {
        expect(line).toContain('refused')
        expectHidden(key, line)
      }
    })
    fc.assert(property, { ...RUNS, numRuns: 300 })
  })
})

it.each([
  'internationalization is misconfigured, see troubleshooting/authentication-and-authorization',
  'CONTEXT_WINDOW_EXCEEDED MODEL_SWITCH_COMPACTION_FAILED ERR_TLS_CERT_ALTNAME_INVALID',
  'ServiceUnavailableException SessionAlreadyOwnedError APIConnectionTimeoutError Throttling.AllocationQuota',
  'deepseek-official/deepseek-v4-flash claude-sonnet-4-5-20250929 Qwen/Qwen3-235B-A22B-Instruct-2507',
  'us.anthropic.claude-3-5-sonnet-20241022-v2:0 mistralai/Mixtral-8x22B-Instruct-v0.1 gpt-4o-mini-2024-07-18',
  'meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8 gemini-2.5-flash-preview-05-20 grok-code-fast-0825',
  'MiniMaxAI/MiniMax-M2.5 qwen/qwen3-235b-a22b-2507',
  'resets at 2026-03-10T15:00:00.000Z, 2026-03-10T15:00:00+08:00 or reset_at=1773154800000',
  "EMFILE: too many open files, open '/home/ann/.dsh/profiles/web/node_modules/dsh-autoresume/lib/index.js'",
  'C:\\Users\\Ann\\AppData\\Roaming\\dsh\\cordis.patch.yml https://platform.openai.com/docs/guides/rate-limits',
  'session "session-7c1e9a02-41ab-47cd-90ef-3fa0c81d22b7" is not found',
  '/tmp/dsh-Ab3xQz/sessions/--home-ann-project--/session-7c1e9a02-41ab-47cd-90ef-3fa0c81d22b7/session.v4.jsonl.zstd',
])('%j stays readable', (text) => {
  expect(oneLine(text)).toBe(text)
})
