import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { withCard } from '../../src/config/card.ts'
import type { FormatName } from '../../src/config/notify-services.ts'
import { labelOf, type Target, targetSchema } from '../../src/config/notify-targets.ts'
import { DEFAULT_SETTINGS } from '../../src/core/settings.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { gapMsOf, labelHere, type Message, send, SendFailed } from '../../src/notify/channels/index.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'
import { SAY } from '../../src/words/server.ts'
import { loopbackFetch } from './loopback-fetch.js'
import { KEY, knownAddress, type Options, type Script, type Service, startService } from './services.ts'

const CHATS = ['slack', 'feishu', 'dingtalk', 'wecom', 'discord', 'telegram', 'teams'] as const
const SERVICES = ['ntfy', 'bark', 'gotify', 'serverchan', ...CHATS] as const
const ALL = ['json', ...SERVICES] as const
const WITH_SECRET = ['json', 'ntfy', 'feishu', 'dingtalk'] as const
const SECRET = 'quince+jam'
const PATIENT = { timeout: 60_000 }

function messageOf(heading = '“部署 🚀” needs you', detail = 'Answer its question.'): Message {
  return {
    id: 'n-1',
    event: 'needs-you',
    at: 1_800_000_000_000,
    machine: 'desk',
    heading,
    text: detail ? `${heading}\n${detail}` : heading,
    sessions: [{ id: 's-1', title: '部署 🚀', standing: 'needs-you', code: 'question', reason: 'It asked.' }],
  }
}

async function serve(format: FormatName, options: Options = {}): Promise<Service & { target: Target }> {
  const service = await startService(format, options)
  onTestFinished(() => service.close())
  return { ...service, target: targetSchema.parse({ url: service.url, format, secret: options.secret }) }
}

const deliver = (target: Target, message = messageOf(), signal = new AbortController().signal): Promise<void> =>
  send(target, message, signal)

async function failureOf(...args: Parameters<typeof deliver>): Promise<SendFailed> {
  const error: unknown = await deliver(...args).catch((thrown: unknown) => thrown)
  expect(error).toBeInstanceOf(SendFailed)
  expect(inspect(error)).not.toMatch(/plumtree|quince|127\.0\.0\.1/i)
  expect((error as SendFailed).message).toMatch(/^.{1,160}$/u)
  return error as SendFailed
}

const causeOf = async (...args: Parameters<typeof deliver>): Promise<string> => (await failureOf(...args)).message
const shown = ({ delivered }: Service): string[] =>
  delivered.map(({ title, text }) => (title ? `${title}\n${text}` : text))

afterEach(() => {
  vi.unstubAllEnvs()
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

describe('a target', () => {
  const url = `http://127.0.0.1/${KEY}`

  it('is json, for every event but resumed, unless it says otherwise', () => {
    const events = ['needs-you', 'finished', 'waiting', 'switched']
    expect(targetSchema.parse({ url })).toEqual({ url, events })
  })

  it('is labelled without its address', () => {
    const labels = [{ url, format: 'ntfy' }, { command: [KEY] }].map((given) => labelOf(targetSchema.parse(given)))
    expect(labels).toEqual(['ntfy', 'command'])
  })

  it.each<[unknown, string]>([
    [url, 'expected a map'],
    [{}, 'exactly one of'],
    [{ url, command: [KEY] }, 'exactly one of'],
    [{ url, urlEnv: KEY }, 'exactly one of'],
    [{ url: KEY }, 'http:// or https://'],
    [{ url: `file:///${KEY}` }, 'http:// or https://'],
    [{ url: `http://me:${KEY}@127.0.0.1/` }, 'no user or password'],
    [{ urlEnv: url }, 'name of an environment variable'],
    [{ command: [] }, 'a program and its arguments'],
    [{ command: [''] }, 'a program and its arguments'],
    [{ command: KEY }, 'a program and its arguments'],
    [{ command: [KEY], format: 'slack' }, 'always given json'],
    [{ command: [KEY], secret: KEY }, 'a command has no use for a secret'],
    [{ url, format: KEY }, 'expected one of json, ntfy'],
    [{ url, format: 'slack', secret: KEY }, 'slack has no use for a secret'],
    [{ url, format: 'wecom', secretEnv: KEY }, 'wecom has no use for a secret'],
    [{ url, secret: ' ' }, 'not blank'],
    [{ url, secret: KEY, secretEnv: KEY }, 'not both'],
    [{ url, events: [KEY] }, 'expected one of needs-you'],
    [{ [`url:${url}`]: null }, 'unknown key'],
  ])('%j is refused without being repeated', (given, why) => {
    const messages = targetSchema.safeParse(given).error?.issues.map(({ message }) => message)
    expect(messages?.[0]).toContain(why)
    expect(messages?.join()).not.toContain(KEY)
  })

  const textOf = (length: number, start = ''): string => start.padEnd(length, KEY)
  it.each<[string, number, (size: number) => unknown]>([
    ['url', 4000, (size) => ({ url: textOf(size, url) })],
    ['urlEnv', 200, (size) => ({ urlEnv: textOf(size) })],
    ['secret', 8000, (size) => ({ url, secret: textOf(size) })],
    ['secretEnv', 200, (size) => ({ url, secretEnv: textOf(size) })],
    ['command', 200, (size) => ({ command: Array(size).fill(KEY) })],
    ['command', 32_000, (size) => ({ command: [KEY, textOf(size - KEY.length)] })],
    ['events', 100, (size) => ({ url, events: Array(size).fill('finished') })],
  ])('takes a %s of up to %i, and refuses more without repeating it', (key, most, targetOf) => {
    expect(targetSchema.safeParse(targetOf(most)).success).toBe(true)
    for (const size of [most + 1, 100_000]) {
      const message = expect.stringMatching(new RegExp(`^expected at most ${most} (characters( in all)?|entries)$`))
      expect(targetSchema.safeParse(targetOf(size)).error?.issues[0]).toMatchObject({ path: [key], message })
    }
  })

  it('that is past a limit is left out of the config, and the others stay', () => {
    const to = [{ url, secret: textOf(1e6) }, { url: textOf(1e6, url) }, { command: ['tell'] }]
    const { value, problems } = parseLeniently(settingsSchema, { notify: { to } })
    expect(value.notify.to.map(labelOf)).toEqual(['command'])
    expect(problems).toEqual([expect.stringContaining('at most'), expect.stringContaining('at most')])
    expect(problems.join()).not.toContain(KEY)
  })

  it('has the same limits for what its variables hold', async () => {
    const service = await serve('json')
    vi.stubEnv('TEST_HOOK', textOf(4001, service.url))
    vi.stubEnv('TEST_SECRET', textOf(8001))
    expect(await causeOf(targetSchema.parse({ urlEnv: 'TEST_HOOK' }))).toMatch(/urlEnv.*at most 4000/)
    expect(await causeOf({ ...service.target, secretEnv: 'TEST_SECRET' })).toMatch(/secretEnv.*at most 8000/)
    expect(service.calls).toEqual([])
  })
})

describe('a webhook', () => {
  it.each(ALL)('%s shows the message once, as it was worded', async (format) => {
    const service = await serve(format)
    await deliver(service.target)
    expect(shown(service)).toEqual([messageOf().text])
  })

  it('json carries the public fields and no other', async () => {
    const service = await serve('json')
    const { id, event, at, machine, text, sessions } = messageOf()
    await deliver(service.target)
    expect(service.delivered[0]?.json).toEqual({ id, event, at, machine, text, sessions })
  })

  it('ntfy shows a message of one line once', async () => {
    const service = await serve('ntfy')
    await deliver(service.target, messageOf('完成', ''))
    expect(service.delivered).toEqual([{ text: '完成', markup: [] }])
  })

  it('reads the address and the secret from variables, and says which is missing', async () => {
    const service = await serve('dingtalk', { secret: SECRET })
    const target = targetSchema.parse({ urlEnv: 'TEST_HOOK', secretEnv: 'TEST_SECRET', format: 'dingtalk' })
    expect(await causeOf(target)).toBe('the variable that urlEnv names is not set')
    vi.stubEnv('TEST_HOOK', KEY)
    expect(await causeOf(target)).toContain('expected an address')
    vi.stubEnv('TEST_HOOK', `${service.url}\n`)
    expect(await causeOf(target)).toBe('the variable that secretEnv names is not set')
    vi.stubEnv('TEST_SECRET', `${SECRET}\n`)
    await deliver(target)
    expect(service.calls).toHaveLength(1)
  })
})

describe('a known address', () => {
  /** A stand-in that gets the requests for `host`. */
  async function serveAs(host: string, format: FormatName, options?: Options): Promise<Service> {
    const service = await serve(format, options)
    vi.stubGlobal('fetch', loopbackFetch({ [host]: service.url }))
    return { ...service, url: knownAddress(host, service) }
  }

  it.each([
    ['ntfy.sh', 'ntfy'],
    ['hooks.slack.com', 'slack'],
    ['open.feishu.cn', 'feishu'],
    ['open.larksuite.com', 'feishu'],
    ['oapi.dingtalk.com', 'dingtalk'],
    ['oapi.dingtalk.io', 'dingtalk'],
    ['qyapi.weixin.qq.com', 'wecom'],
    ['discord.com', 'discord'],
    ['discordapp.com', 'discord'],
    ['api.telegram.org', 'telegram'],
    ['prod-1.westus.logic.azure.com', 'teams'],
    ['a.b.environment.api.powerplatform.com', 'teams'],
    ['api.day.app', 'bark'],
    ['push.example', 'gotify'],
    ['sctapi.ftqq.com', 'serverchan'],
    ['7.push.ft07.com', 'serverchan'],
  ] as const)('at %s gets the format, the label and the rate of %s', async (host, format) => {
    let now = 0
    const { url, ...service } = await serveAs(host, format, { now: () => (now += 5000) })
    vi.stubEnv('TEST_HOOK', `${url}\n`)
    const inCard = withCard(DEFAULT_SETTINGS, { notifier: { url, format: 'json' } }).notify.to
    for (const target of [targetSchema.parse({ url }), targetSchema.parse({ urlEnv: 'TEST_HOOK' }), ...inCard]) {
      await deliver(target)
      expect([labelHere(target), gapMsOf(target)]).toEqual([format, gapMsOf({ ...target, format })])
    }
    expect(shown(service)).toEqual(Array(3).fill(messageOf().text))
  })

  it.each([
    [{ url: 'https://NTFY.sh.:443/a' }, 'ntfy'],
    [{ url: 'https://ntfy.sh/a', format: 'slack' }, 'slack'],
    [{ url: 'https://ntfy.sh/a', format: 'json' }, 'json'],
    [{ url: 'https://ntfy.sh.example/a' }, 'json'],
    [{ url: 'https://my-ntfy.sh/a' }, 'json'],
    [{ url: 'https://relay.example/hooks.slack.com/services/a' }, 'json'],
    [{ url: 'https://hooks.slack.com/triggers/a' }, 'json'],
    [{ url: 'https://discord.com/api/v10/webhooks/1/a' }, 'discord'],
    [{ url: 'https://a.api.powerplatform.com:443/powerautomate/automations/direct/workflows/a' }, 'teams'],
    [{ urlEnv: 'TEST_HOOK' }, 'webhook'],
    [{ urlEnv: 'TEST_HOOK', format: 'feishu' }, 'feishu'],
  ])('or not, %j is labelled %s', (given, label) => {
    expect(labelOf(targetSchema.parse(given))).toBe(label)
  })

  it.each([
    ['open.feishu.cn', 'feishu', 'code 19021'],
    ['oapi.dingtalk.com', 'dingtalk', 'code 310000'],
  ] as const)('at %s is signed with the secret, and fails without it', async (host, format, cause) => {
    const { url, delivered } = await serveAs(host, format, { secret: SECRET })
    expect(await causeOf(targetSchema.parse({ url }))).toContain(cause)
    await deliver(targetSchema.parse({ url, secret: SECRET }))
    expect(delivered).toHaveLength(1)
  })

  it.each([
    ['hooks.slack.com', 'slack'],
    ['qyapi.weixin.qq.com', 'wecom'],
  ] as const)('at %s takes no secret', async (host, format) => {
    const { url, calls } = await serveAs(host, format)
    const why = `${format} has no use for a secret`
    expect(targetSchema.safeParse({ url, secret: SECRET }).error?.issues[0]?.message).toContain(why)
    vi.stubEnv('TEST_HOOK', url)
    expect(await causeOf(targetSchema.parse({ urlEnv: 'TEST_HOOK', secret: SECRET }))).toContain(why)
    expect(calls).toEqual([])
  })

  it.each([
    ['discord.com', 'discord'],
    ['api.telegram.org', 'telegram'],
  ] as const)('at %s still loads beside a stored secret, which is not sent', async (host, format) => {
    const { url, calls, delivered } = await serveAs(host, format)
    await deliver(targetSchema.parse({ url, secret: SECRET }))
    expect(delivered).toHaveLength(1)
    expect(inspect(calls.map((call) => [call.url.href, call.headers, String(call.body)]))).not.toContain('quince')
  })

  it('of an Azure workflow gets json where that is asked for', async () => {
    const host = 'prod-1.westus.logic.azure.com'
    const { script, calls } = await serveAs(host, 'json')
    script.push({ status: 202 })
    await deliver(targetSchema.parse({ url: `https://${host}/workflows/${KEY}`, format: 'json' }))
    expect(calls).toHaveLength(1)
  })

  it('of Telegram needs a chat, and takes no text or markup from its query', async () => {
    const { url, calls, delivered } = await serveAs('api.telegram.org', 'telegram')
    for (const lacking of [url.replace(/\?.*/, ''), url.replace('/sendMessage', '')]) {
      const message = expect.stringContaining('/sendMessage?chat_id=')
      expect(await failureOf(targetSchema.parse({ url: lacking }))).toMatchObject({ message, isFinal: true })
    }
    expect(calls).toEqual([])
    expect(await causeOf(targetSchema.parse({ url: `${url}8` }))).toBe('HTTP 400: Bad Request: chat not found')
    await deliver(targetSchema.parse({ url: `${url}&text=Hello&parse_mode=HTML` }))
    expect(delivered).toMatchObject([{ text: messageOf().text, markup: [] }])
  })

  it('of Bark may be copied from the app, with its sample text', async () => {
    const service = await serveAs('api.day.app', 'bark')
    await deliver(targetSchema.parse({ url: `${service.url}/推送标题/推送内容?sound=bell` }))
    expect([shown(service), service.calls[0]?.url.search]).toEqual([[messageOf().text], '?sound=bell'])
  })

  it('of Gotify may leave its token to the secret', async () => {
    const { target, url, delivered } = await serve('gotify', { secret: SECRET })
    expect(await causeOf(target)).toBe('HTTP 401: you need to provide a valid access token')
    await deliver({ ...target, url: url.replace(/\?.*/, '') })
    expect(delivered).toHaveLength(1)
  })

  it.each([
    ['api.telegram.org', `/bot1:${KEY}/sendMessage?chat_id=1`, 'json', { ok: true, result: {} }],
    ['discord.com', `/api/webhooks/1/${KEY}/slack`, 'slack', 'ok'],
  ])('at %s that does take a format of ours is still sent to', async (host, path, format, body) => {
    const { script, calls } = await serveAs(host, 'json')
    script.push({ body })
    await deliver(targetSchema.parse({ url: `https://${host}${path}`, format }))
    expect(calls).toHaveLength(1)
  })
})

describe('a 2xx answer to json', () => {
  it.each([
    ['feishu', 'HTTP 200, code 9499: Bad Request'],
    ['dingtalk', 'HTTP 200, code 40035: missing parameter json'],
    ['wecom', 'HTTP 200, code 40008: invalid message type'],
  ] as const)('from %s, behind an address that is not known, is a failure', async (format, cause) => {
    const { url } = await serve(format)
    expect(await causeOf(targetSchema.parse({ url }))).toBe(cause)
  })

  it.each([
    [{ errcode: -1, errmsg: 'busy' }, 'HTTP 200, code -1: busy'],
    [{ code: '40001', msg: 'bad key' }, 'HTTP 200, code 40001: bad key'],
    [{ code: 500 }, 'HTTP 200, code 500'],
    [{ ok: false }, 'HTTP 200'],
    [{ ok: false, error: 'no_channel' }, 'HTTP 200: no_channel'],
    [{ success: false, code: 0, message: 'disk full' }, 'HTTP 200: disk full'],
    [{ status: 'error', message: `no ${KEY}` }, 'HTTP 200: no ***'],
    [{ error: 'disk full' }, 'HTTP 200: disk full'],
    [{ error: { message: 'disk full' } }, 'HTTP 200: disk full'],
    [{ error: true }, 'HTTP 200'],
  ])('of %j is a failure', async (body, cause) => {
    const service = await serve('json')
    service.script.push({ body })
    expect(await causeOf(service.target)).toBe(cause)
  })

  it.each<[string, Script]>([
    ...[
      '',
      'ok',
      'null',
      '1',
      '<html>Thanks</html>',
      [],
      {},
      { code: 0 },
      { code: 200 },
      { code: '202' },
      { code: 'QUEUED' },
      { code: 1, msg: 'success' },
      { code: 20000, success: true },
      { errcode: 0, errmsg: '' },
      { ok: true, error: null },
      { error: false },
      { error: '' },
      { msg: 'queued', error: 'none' },
      { message: 'Workflow was started' },
    ].map((body): [string, Script] => [JSON.stringify(body), { body }]),
    ['an echo', ({ body }, response) => response.end(body)],
    ['a body that stalls', (_, response) => response.write('{"code":')],
    ['a body that breaks off', (_, response) => response.write('{"code":', () => response.socket?.end())],
  ])('of %s is a delivery', async (_, reply) => {
    const service = await serve('json')
    service.script.push(reply)
    await expect(deliver(service.target)).resolves.toBeUndefined()
  })

  it('that reports an error and is never closed is a failure', async () => {
    const service = await serve('json')
    service.script.push((_, response) => response.write('{"errcode":7}'))
    expect(await causeOf(service.target)).toBe('HTTP 200, code 7')
  })
})

describe('a secret', () => {
  it.each([
    ['json', 'HTTP 401'],
    ['ntfy', 'HTTP 401, code 40101: unauthorized'],
    ['feishu', 'HTTP 200, code 19021: sign match fail or timestamp is not within one hour from current time'],
    ['dingtalk', 'HTTP 200, code 310000: sign not match'],
  ] as const)('lets a message into %s only when it is right', async (format, cause) => {
    const service = await serve(format, { secret: SECRET })
    expect(await causeOf({ ...service.target, secret: 'quince' })).toBe(cause)
    await failureOf({ ...service.target, secret: undefined })
    await deliver(service.target)
    expect(service.delivered).toHaveLength(1)
  })

  it.each(['feishu', 'dingtalk'] as const)('is refused by %s when the clocks are two hours apart', async (format) => {
    const service = await serve(format, { secret: SECRET, now: () => Date.now() + 7_200_000 })
    expect(await causeOf(service.target)).toContain('timestamp')
  })

  it("signs as Feishu's own sample does", async () => {
    vi.spyOn(Date, 'now').mockReturnValue(100_000)
    const service = await serve('feishu', { secret: 'demo' })
    await deliver(service.target)
    const sign = 'jquNHnVOwmDRfw+vqTIrY5dooJAgi5EcRtLsQE4wfXg='
    expect(service.delivered[0]?.json).toMatchObject({ timestamp: '100', sign })
  })

  it('that cannot be a header is not sent', async () => {
    const service = await serve('ntfy')
    expect(await causeOf({ ...service.target, secret: 'quince\r\nClick: x' })).toContain('a token cannot have')
    expect(service.calls).toEqual([])
  })

  it.each(WITH_SECRET)('stays out of the error when %s quotes the request', async (format) => {
    const service = await serve(format, { secret: SECRET })
    const quotes = (url: URL, sign: string): string[] => [
      url.href,
      encodeURIComponent(url.href),
      url.host,
      KEY.toUpperCase(),
      `x${KEY}x`,
      KEY.slice(0, 6),
      [...KEY].join('\u200b'),
      SECRET,
      sign,
      encodeURIComponent(sign),
    ]
    for (const at of quotes(new URL(service.url), '').keys()) {
      service.script.push(({ url, body }, response) => {
        const sign = url.searchParams.get('sign') ?? /"sign":"(.*?)"/.exec(body.toString())?.[1] ?? SECRET
        response.writeHead(403).end(JSON.stringify({ error: `rejected\n${quotes(url, sign)[at]} today` }))
      })
      expect(await causeOf(service.target)).toBe('HTTP 403: rejected *** today')
    }
  })
})

describe('untrusted text', () => {
  const HOSTILE =
    '<!channel> <@U1> <http://127.0.0.1/|click> *bold* `code` <at user_id="all">all</at> <\0at user_id="all"> ' +
    '@all @所有人 @13800000000 <a href="x">y</a> [here]\0(http://127.0.0.1/) &lt;!here&gt; \u202e \ud83d end'

  it.each(SERVICES)('mentions nobody and is no markup in %s', async (format) => {
    const service = await serve(format)
    await deliver(service.target, messageOf(HOSTILE, HOSTILE))
    expect(service.delivered[0]?.markup).toEqual([])
    expect(service.delivered[0]?.text).toMatch(/!channel.*所有人.*&lt;!here&gt; +end$/)
  })

  it('adds no header to ntfy, and is decoded only once', async () => {
    const service = await serve('ntfy')
    await deliver(service.target, messageOf('=?UTF-8?B?aGk=?=\r\nClick: http://127.0.0.1/'))
    expect(service.delivered[0]).toMatchObject({ title: '=?UTF-8?B?aGk=?=\nClick: http://127.0.0.1/', markup: [] })
  })

  const FILLERS = ['汉', '👨‍👩‍👧', '🇨🇳', '"', '&']
  it.each(SERVICES.flatMap((format) => FILLERS.map((filler) => [format, filler] as const)))(
    'is cut for %s between one %s and the next',
    async (format, filler) => {
      const service = await serve(format, { secret: format === 'feishu' ? SECRET : undefined })
      const long = filler.repeat(21_000)
      await deliver(service.target, messageOf(long, long))
      expect(shown(service)[0]).toMatch(new RegExp(`^((${filler}){50,}…\n?)+$`, 'u'))
    },
  )

  it('is whole at exactly the limit, and cut one byte past it', async () => {
    const service = await serve('wecom')
    const full = `${'汉'.repeat(680)}🚀🚀`
    await deliver(service.target, messageOf(full, ''))
    await deliver(service.target, messageOf(`${full}!`, ''))
    expect(shown(service)).toEqual([full, `${'汉'.repeat(680)}🚀…`])
  })
})

describe('the rate', () => {
  it.each(SERVICES)('of %s is kept by its gap', async (format) => {
    let now = 0
    const service = await serve(format, { now: () => now })
    for (let sent = 0; sent < 130; sent++, now += gapMsOf(service.target)) await deliver(service.target)
    expect(service.delivered).toHaveLength(130)
  })

  it.each([
    ['ntfy', 60, 'HTTP 429, code 42901: limit reached: too many requests', undefined],
    ['slack', 1, 'HTTP 429: rate_limited', 1000],
    ['feishu', 5, 'HTTP 200, code 11232: frequency limited', 60_000],
    ['dingtalk', 20, 'HTTP 200, code 130101: send too fast, exceed 20 times per minute', 600_000],
    ['wecom', 20, 'HTTP 200, code 45009: api freq out of limit', 60_000],
    ['discord', 30, 'HTTP 429: You are being rate limited.', 1500],
    ['telegram', 20, 'HTTP 429: Too Many Requests: retry after 35', 35_000],
    ['teams', 4, 'HTTP 429', undefined],
  ] as const)('of %s is passed after %i at once', async (format, most, message, retryAfterMs) => {
    const service = await serve(format, { now: () => 0 })
    for (let sent = 0; sent < most; sent++) await deliver(service.target)
    expect(await failureOf(service.target)).toMatchObject({ message, retryAfterMs, isFinal: false })
  })

  it.each([
    [{ 'retry-after': 'Thu, 01 Jan 1970 00:02:00 GMT' }, 120_000],
    [{ 'retry-after': '99999999999' }, 86_400_000],
    [{ 'retry-after': 'soon' }, undefined],
    [{ 'x-ogw-ratelimit-reset': '52' }, 52_000],
  ])('is read from %j', async (headers, retryAfterMs) => {
    vi.spyOn(Date, 'now').mockReturnValue(0)
    const service = await serve('feishu')
    service.script.push({ status: 429, headers })
    expect((await failureOf(service.target)).retryAfterMs).toBe(retryAfterMs)
  })
})

describe('an answer', () => {
  it.each(SERVICES)('of 200 from something that is not %s is a failure', async (format) => {
    const service = await serve(format)
    for (const body of ['<html>Sign in</html>', 'null', {}, ...(format === 'teams' ? [] : [''])]) {
      service.script.push({ body })
      const message = expect.stringContaining("not this service's answer")
      expect(await failureOf(service.target)).toMatchObject({ message, isFinal: true })
    }
  })

  it.each([
    ['slack', { status: 404, body: 'no_service' }, 'HTTP 404: no_service'],
    ['slack', { status: 502, body: '<html>Bad Gateway</html>' }, 'HTTP 502'],
    ['wecom', { body: { errcode: 93000, errmsg: 'invalid webhook url' } }, 'HTTP 200, code 93000: invalid webhook url'],
    ['dingtalk', { body: { errcode: 310000, errmsg: '关键词不匹配' } }, 'HTTP 200, code 310000: 关键词不匹配'],
    [
      'discord',
      { status: 404, body: { code: 10015, message: 'Unknown Webhook' } },
      'HTTP 404, code 10015: Unknown Webhook',
    ],
    ['telegram', { body: { ok: false, error_code: 403, description: 'blocked' } }, 'HTTP 200, code 403: blocked'],
    ['bark', { status: 400, body: { code: 400, message: `no device [${KEY}]` } }, 'HTTP 400: no device ***'],
    ['serverchan', { body: { code: 40001, message: '[AUTH]错误的Key' } }, 'HTTP 200, code 40001: [AUTH]错误的Key'],
    ['json', { status: 500, body: { code: 'x', message: 'disk full' } }, 'HTTP 500: disk full'],
  ] as const)('from %s of %j is told in its words', async (format, reply, cause) => {
    const service = await serve(format)
    service.script.push(reply)
    expect(await causeOf(service.target)).toBe(cause)
  })

  it('that redirects is not followed', async () => {
    const [service, other] = [await serve('json'), await serve('json')]
    service.script.push({ status: 307, headers: { location: other.url } })
    expect(await causeOf(service.target)).toBe('HTTP 307: a redirect, which is not followed')
    expect(other.calls).toEqual([])
  })

  it.each([200, 500])('of %i that never ends is dropped', async (status) => {
    const service = await serve('json')
    const closed = vi.fn()
    service.script.push((_, response) => response.on('close', closed).writeHead(status).write('no '.repeat(100_000)))
    if (status === 200) await deliver(service.target)
    else expect(await causeOf(service.target)).toMatch(/^HTTP 500: no no/)
    await expect.poll(() => closed, PATIENT).toHaveBeenCalled()
  })

  it.each(['before', 'after'])('that hangs %s its headers is ended by the signal', async (when) => {
    const service = await serve('feishu')
    const [deadline, closed] = [new AbortController(), vi.fn()]
    const fetches = vi.spyOn(globalThis, 'fetch')
    service.script.push((_, response) => {
      response.on('close', closed)
      if (when === 'after') response.write('{"code":')
    })
    const cause = causeOf(service.target, messageOf(), deadline.signal)
    await expect.poll(() => service.calls, PATIENT).toHaveLength(1)
    if (when === 'after') await fetches.mock.results[0]?.value
    deadline.abort(new Error(KEY))
    expect(await cause).toBe('no answer in time')
    await expect.poll(() => closed, PATIENT).toHaveBeenCalled()
  })

  it('that never comes is explained', async () => {
    const service = await serve('json')
    service.script.push((_, response) => response.destroy())
    expect(await causeOf(service.target)).toBe('the connection was cut')
    const overTls = { ...service.target, url: service.url.replace('http', 'https') }
    expect(await causeOf(overTls)).toMatch(/^the request could not be sent \(ERR_SSL_\w+\)$/)
    await service.close()
    expect(await causeOf(service.target)).toBe('connection refused')
  })
})

describe('a link', () => {
  const LINK = 'https://me.example/a_b_c/@x/?s=1&t=*2*#autoresume=s-1'
  const linkOf = ({ delivered: [first] }: Service) => first?.link ?? first?.text.split('\n').at(-1)

  it.each(SERVICES)('reaches %s whole, below a text that is cut', async (format) => {
    const service = await serve(format)
    await deliver(service.target, { ...messageOf('Long', '汉<\n'.repeat(21_000)), link: LINK })
    expect([linkOf(service), service.delivered[0]?.text]).toEqual([LINK, expect.stringContaining('…')])
  })

  it.each(SERVICES)('with a space, Chinese or a bracket still opens from %s', async (format) => {
    const service = await serve(format)
    const link = 'https://me.example/我的 (dsh)/#s'
    await deliver(service.target, { ...messageOf(), link })
    expect(linkOf(service)).toMatch(/^[!-~]+$/)
    expect(decodeURI(linkOf(service)!)).toBe(link)
  })

  it.each(SERVICES)('of the greatest length costs %s no message, and is never cut', async (format) => {
    const service = await serve(format)
    const link = LINK.padEnd(4100, 'x')
    await deliver(service.target, { ...messageOf(), link })
    expect(shown(service)[0]).toContain(messageOf().text)
    expect([link, 'Answer its question.']).toContain(linkOf(service))
  })
})

describe('a failure', () => {
  it.each<[FormatName, Script, boolean]>([
    ['json', { status: 404 }, true],
    ['json', { status: 308 }, true],
    ['json', { status: 408 }, false],
    ['json', { status: 503 }, false],
    ['json', { body: { ok: false } }, false],
    ['ntfy', { status: 413 }, true],
    ['slack', { status: 410, body: 'channel_is_archived' }, true],
    ['slack', { status: 500, body: 'rollup_error' }, false],
    ['discord', { status: 404 }, true],
    ['telegram', { status: 403 }, true],
    ['teams', { status: 401 }, true],
    ['feishu', { body: { code: 19024 } }, true],
    ['feishu', { status: 400, body: { code: 11232 } }, false],
    ['dingtalk', { body: { errcode: 300005 } }, true],
    ['wecom', { body: { errcode: 93000 } }, true],
    ['wecom', { body: { errcode: -1 } }, false],
    ['bark', { status: 400, body: { code: 400 } }, true],
    ['bark', { status: 500, body: { code: 500 } }, false],
    ['gotify', { status: 401 }, true],
    ['serverchan', { status: 400, body: { code: 40001 } }, true],
    ['serverchan', { status: 429 }, false],
  ])('at %s, of %j, is final: %s', async (format, reply, isFinal) => {
    const service = await serve(format)
    service.script.push(reply)
    expect((await failureOf(service.target)).isFinal).toBe(isFinal)
  })

  it.each([
    [{ urlEnv: 'NO_SUCH_HOOK' }, 'is not set', '没有设置'],
    [{ url: 'http://127.0.0.1:10080/' }, 'another port', '换一个端口'],
    [{ command: [`/no/${KEY}`] }, 'program not found', '找不到程序'],
  ])('from the mistake in %j is final, and told in both languages', async (given, english, chinese) => {
    const failure = await failureOf(targetSchema.parse(given))
    expect(failure).toMatchObject({ isFinal: true, message: expect.stringContaining(english) })
    expect([failure.inWords(SAY.en), failure.inWords(SAY.zh)]).toEqual([
      failure.message,
      expect.stringContaining(chinese),
    ])
  })

  it("keeps the service's own words in Chinese", async () => {
    const service = await serve('feishu', { secret: SECRET })
    const failure = await failureOf({ ...service.target, secret: undefined })
    expect(failure.inWords(SAY.zh)).toMatch(/^HTTP 200，错误码 19021：sign match fail/)
  })
})

describe('a command', () => {
  const commandOf = (...command: string[]): Target => targetSchema.parse({ command })
  const node = (code: string, ...args: string[]): Target => commandOf(process.execPath, '-e', code, ...args)

  function scratchFile(): string {
    const folder = mkdtempSync(join(tmpdir(), 'channels-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    return join(folder, KEY)
  }

  it('reads the JSON, and gets its arguments untouched by a shell', async () => {
    const file = scratchFile()
    const code = 'fs.writeFileSync(process.argv[1], JSON.stringify([process.argv[2], JSON.parse(fs.readFileSync(0))]))'
    const { id, event, at, machine, text, sessions } = messageOf()
    await deliver(node(code, file, '$HOME; `id` *'))
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual([
      '$HOME; `id` *',
      { id, event, at, machine, text, sessions },
    ])
  })

  it('may ignore a long input, and print much', async () => {
    const target = node('fs.closeSync(0); console.log("x".repeat(5e6)); console.error("x".repeat(5e6))')
    await expect(deliver(target, messageOf('long', 'x'.repeat(5e6)))).resolves.toBeUndefined()
  })

  it('fails with its cause, and never with its arguments or output', async () => {
    const file = scratchFile()
    const failing = node('console.error(process.argv[1]); process.exit(3)', KEY)
    expect(await causeOf(failing)).toBe('the program ended with exit code 3')
    expect(await causeOf(node('process.kill(process.pid, "SIGTERM")'))).toBe('the program was ended by SIGTERM')
    expect(await causeOf(commandOf(file, KEY))).toBe('program not found')
    writeFileSync(file, '')
    expect(await causeOf(commandOf(file))).toBe('no permission to run the program')
    expect(await causeOf(node('', `${KEY}\0`))).toBe('the program could not be started (ERR_INVALID_ARG_VALUE)')
  })

  it('that hangs is ended by the signal, with the program that it started', async () => {
    // Each holds a request open, so a closed connection shows that it has gone.
    const service = await serve('json')
    const [deadline, closed] = [new AbortController(), vi.fn()]
    for (let held = 0; held < 2; held++) service.script.push((_, response) => response.on('close', closed))
    const hang = `process.on('SIGTERM', () => {}); fetch('${service.url}')`
    const target = node(`child_process.spawn(process.execPath, ['-e', process.argv[1]]); ${hang}`, hang)
    const cause = causeOf(target, messageOf(), deadline.signal)
    await expect.poll(() => service.calls, PATIENT).toHaveLength(2)
    deadline.abort()
    expect(await cause).toBe('no answer in time')
    await expect.poll(() => closed, PATIENT).toHaveBeenCalledTimes(2)
  })

  it('has the environment of the host, and none of its keeper', async () => {
    const file = scratchFile()
    vi.stubEnv('NODE_OPTIONS', '--no-deprecation')
    vi.stubEnv('ELECTRON_RUN_AS_NODE', undefined)
    await deliver(node('fs.writeFileSync(process.argv[1], JSON.stringify(process.env))', file))
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ ...process.env })
  })

  it('is ended when its keeper is killed', async () => {
    const service = await serve('json')
    const closed = vi.fn()
    service.script.push((_, response) => response.on('close', closed))
    const cause = causeOf(node(`fetch('${service.url}', { method: 'POST', body: String(process.ppid) })`))
    await expect.poll(() => service.calls, PATIENT).toHaveLength(1)
    process.kill(Number(service.calls[0]?.body), 'SIGKILL')
    expect(await cause).toContain('the process that watched it was killed')
    await expect.poll(() => closed, PATIENT).toHaveBeenCalled()
  })

  it('is not started once the signal is aborted', async () => {
    const file = scratchFile()
    await failureOf(node('fs.writeFileSync(process.argv[1], "")', file), messageOf(), AbortSignal.abort())
    expect(existsSync(file)).toBe(false)
  })
})
