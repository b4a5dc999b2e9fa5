import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { describeFailure } from '../../src/core/failure/describe.ts'
import { oneLine } from '../../src/core/failure/redact.ts'
import { routeName } from '../../src/core/route/names.ts'

describe('oneLine', () => {
  it.each([
    ['a\r\n\tb\u2028c', 'a b c'],
    ['\u001b[31mred\u001b[0m\u0007 \u202eevil', 'red evil'],
    ['bad sk-abc123DEF456 given', 'bad sk-*** given'],
    ['bad sk-abc\u200b123DEF456', 'bad sk-***'],
    ['Authorization: Bearer abc.def-123', 'Authorization: Bearer ***'],
    ['Authorization: Basic dXNlcjpwdw==', 'Authorization: Basic ***'],
    ['https://me:p@ss@llm.example/v1?key=abc&x=1', 'https://***@llm.example/v1?key=***&x=1'],
    ['{"api_key":"hunter2222"}', '{"api_key":"***"}'],
    ['API key 12345678-aaaa-bbbb-cccc-1234567890ab is wrong', 'API key *** is wrong'],
    [`got ${'a1'.repeat(16)}.AbCdEfGh1234`, 'got ***'],
    ['task-runner: token limit 262144, API key missing', 'task-runner: token limit 262144, API key missing'],
  ])('%j becomes %j', (text, line) => {
    expect(oneLine(text)).toBe(line)
  })

  it('cuts between characters, after masking', () => {
    expect(oneLine('😀😀😀😀', 3)).toBe('😀😀…')
    expect(oneLine('sk-abc123DEF456 and more', 8)).toBe('sk-*** …')
  })

  it('leaves no control character and keeps to its length', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (text) => {
        expect(oneLine(text)).toMatch(/^[^\p{Cc}\p{Cf}\p{Zl}\p{Zp}]{0,160}$/u)
      }),
    )
  })
})

it.each([
  [{ code: 'SERVER', status: 503, message: 'upstream unavailable' }, 'SERVER 503: upstream unavailable'],
  [{ code: 'AUTH', message: '401: {"error":{"message":"bad\\nsk-abc123DEF"}}' }, 'AUTH 401: bad sk-***'],
  [{ code: 'SERVER', message: '502 <html><title>Bad Gateway</title><p>long</p>' }, 'SERVER 502: Bad Gateway'],
  [{ message: '400: {"message":"not a list","input":{"message":"private"}}' }, '400: not a list'],
  [{ code: 'TIMEOUT' }, 'TIMEOUT'],
  [{}, 'no details'],
])('describeFailure(%j) is %j', (failure, text) => {
  expect(describeFailure(failure)).toBe(text)
})

it.each([
  [
    { provider: 'openrouter', model: 'tngtech/DeepSeek-TNG-R1T2-Chimera' },
    'openrouter/tngtech/DeepSeek-TNG-R1T2-Chimera',
  ],
  [{ provider: 'xai-official', model: 'grok-4' }, 'xai-official/grok-4'],
  [{ provider: 'a\u001b[2J\u202e', model: 'b\r\nc\u0007' }, 'a/b c'],
])('the name of %j is not masked, and is harmless: %s', (route, name) => expect(routeName(route)).toBe(name))
