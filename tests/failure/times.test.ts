import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { classifyFailure } from '../../src/core/failure/classify.ts'

/** A Tuesday. */
const now = Date.parse('2026-03-10T12:00:00Z')
const read = (message, options = { now }) => classifyFailure({ status: 429, message }, options)

it.each([
  ['try again in 6m30s', 390_000],
  ['Retry after 20 seconds.', 20_000],
  ['try again in 250ms', 250],
  ['try again in about an hour', 3_600_000],
  ['resets in 1 day, 2 hours and 3 minutes', 93_780_000],
  ['Limit of 50 per 86400s exceeded. Please wait 7 seconds', 7000],
  ['请在 1 小时 5 分钟后再试', 3_900_000],
  ['Retry-After: 30', 30_000],
  ['retry-after-ms: 1500', 1500],
  ['x-ratelimit-reset-tokens: 6m0s', 360_000],
  ['{"retryDelay":"1.5s"}', 1500],
  ['gave up after 30s', undefined],
  ['try again in 2 months', undefined],
  ['{"totalRetryDelay":900}', undefined],
  ['retry after 1773150000', undefined],
  ['请在 18点30分后重试', undefined],
])('the delay in "%s" is %s', (message, delay) => {
  expect(read(message).retryAfterMs).toBe(delay)
})

it('takes the longer of providerRetryAfterMs and the text', () => {
  const failure = { status: 429, message: 'retry in 5s' }
  expect(classifyFailure({ ...failure, providerRetryAfterMs: -9000 }).retryAfterMs).toBe(5000)
  expect(classifyFailure({ ...failure, providerRetryAfterMs: 2_592_000_000 }, { now })).toStrictEqual({
    class: 'quota-window',
    retryAfterMs: 2_592_000_000,
  })
})

describe.each(['UTC', 'Asia/Shanghai', 'America/Los_Angeles', 'Pacific/Chatham'])('with TZ=%s', (zone) => {
  beforeAll(() => void vi.stubEnv('TZ', zone))
  afterAll(() => void vi.unstubAllEnvs())

  it('runs in that zone', () => {
    expect(new Intl.DateTimeFormat().resolvedOptions().timeZone).toBe(zone)
  })

  it.each([
    ['resets at 2026-03-10T15:00:00.250Z', '2026-03-10T15:00:00.250Z'],
    ['resets at 2026-03-10T20:30:00+05:30', '2026-03-10T15:00Z'],
    ['resets at 2026-03-10 23:00:00 +0800 CST', '2026-03-10T15:00Z'],
    ['Retry-After: Tue, 10 Mar 2026 15:00:00 GMT', '2026-03-10T15:00Z'],
    ['try again on March 12th, 2026 at 9:15 AM PDT', '2026-03-12T16:15Z'],
    ['resets 3pm (America/New_York)', '2026-03-10T19:00Z'],
    ['resets 9am (Asia/Tokyo)', '2026-03-11T00:00Z'],
    ['resets at midnight Pacific Time', '2026-03-11T07:00Z'],
    ['resets Mon 12:00am UTC', '2026-03-16T00:00Z'],
    ['resets Apr 2, 6pm (UTC+2)', '2026-04-02T16:00Z'],
    ['X-RateLimit-Reset: 1773154800', '2026-03-10T15:00Z'],
    ['{"reset_at":1773154800000}', '2026-03-10T15:00Z'],
    ['将于 2026年3月11日 08:00 恢复', '2026-03-11T00:00Z'],
    ['重置时间：北京时间晚上11点', '2026-03-10T15:00Z'],
    ['请在 UTC 15:00 后重试', '2026-03-10T15:00Z'],
  ])('"%s" is %s', (message, instant) => {
    expect(read(message).resetAt).toBe(Date.parse(instant))
  })

  it.each([
    'resets 3pm',
    'resets at 2026-03-11 08:00:00',
    'resets at 3pm CST',
    'resets 3pm (Mars/Olympus)',
    'resets 04/05/2026 3pm UTC',
    'resets at 2026-02-30T00:00:00Z',
    'resets at 2026-03-10T11:00:00Z',
    'resets at 11:58 UTC',
    'resets Mar 9, 3pm UTC',
    'resets at 2026-11-01 01:30 America/New_York',
    'your plan runs to 2026-04-01T00:00:00Z',
    '连接 10.0.0.1:443 被重置',
  ])('"%s" gives no time', (message) => {
    expect(read(message)).toStrictEqual({ class: 'rate-limit' })
  })
})

it('needs `now` for a time of day, and not for a full date', () => {
  expect(read('resets 3pm UTC', {}).resetAt).toBeUndefined()
  expect(read('resets 2020-01-01 3pm UTC', {}).resetAt).toBe(Date.parse('2020-01-01T15:00Z'))
})

it.each([
  ['21:59', '2026-03-10T22:00-04:00'],
  ['22:19', undefined],
  ['23:59', undefined],
  ['24:00', '2026-03-11T22:00-04:00'],
])('a reset at 10pm, received at %s there, is %s', (time, instant) => {
  const { resetAt } = read('resets 10pm (America/New_York)', { now: Date.parse(`2026-03-10T${time}-04:00`) })
  expect(resetAt).toBe(instant && Date.parse(instant))
})

it('takes a reset just before midnight to be late on the next day too', () => {
  expect(read('resets 11:30pm UTC', { now: Date.parse('2026-03-11T01:00Z') }).resetAt).toBeUndefined()
})

it.each([
  ['119 minutes', 'rate-limit'],
  ['2 hours', 'quota-window'],
])('a wait of %s is a %s', (wait, label) => {
  expect(read(`try again in ${wait}`).class).toBe(label)
})
