/** Loopback stand-ins for the notification services. Each refuses what the real one is documented to refuse. */
import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { z } from 'zod'
import type { FormatName } from '../../src/config/notify-services.ts'

export interface Call {
  method: string
  url: URL
  headers: IncomingHttpHeaders
  body: Buffer
}

/** A message that the service took. */
export interface Delivery {
  /** As a reader sees it. */
  text: string
  title?: string
  /** Every mention and piece of markup that the service would have acted on. */
  markup: string[]
  /** The body, where it is JSON. */
  json?: unknown
}

export interface Reply {
  status?: number
  headers?: Record<string, string>
  body?: string | object
}

/** A function answers by hand, or never. */
export type Script = Reply | ((call: Call, response: ServerResponse) => void)

export interface Options {
  /** The token or the signing secret that the service insists on. */
  secret?: string
  /** The service's clock, for rates and the age of a signature. */
  now?: () => number
}

export interface Service {
  url: string
  /** Every request, taken or not. */
  calls: Call[]
  delivered: Delivery[]
  /** Each of these answers one request, in place of the rules. */
  script: Script[]
  close(): Promise<void>
}

type Outcome = Reply & { delivery?: Delivery }
type Rules = (call: Call) => Outcome
type Setting = { secret?: string; now: () => number }

const MINUTE = 60_000
const HOUR = 60 * MINUTE

/** The part of every address that must stay private. Short and plain, so that no general rule takes it for a key. */
export const KEY = 'plumtree'

const PATHS: Record<FormatName, string> = {
  json: `/in/${KEY}`,
  ntfy: `/${KEY}`,
  slack: `/services/T01/B01/${KEY}`,
  feishu: `/open-apis/bot/v2/hook/${KEY}`,
  dingtalk: `/robot/send?access_token=${KEY}`,
  wecom: `/cgi-bin/webhook/send?key=${KEY}`,
}

/** The stand-in's address as the real service at `host` would give it. Only `loopback-fetch.js` may be given it. */
export const knownAddress = (host: string, { url }: Service): string =>
  url.replace(/^http:\/\/[^/]+/, `https://${host}`)

function utf8(bytes: Buffer): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

function parsed<T>(schema: z.ZodType<T>, { headers, body }: Call): T | undefined {
  if (!headers['content-type']?.startsWith('application/json')) return undefined
  try {
    return schema.parse(JSON.parse(utf8(body) ?? ''))
  } catch {
    return undefined
  }
}

/** Half of a character can travel in JSON, but is not UTF-8. */
const content = z.string().regex(/^\P{Cs}+$/u)
const found = (text: string, pattern: RegExp): string[] => text.match(pattern) ?? []

/** Counts a request, and says whether it is one too many. */
function limit(most: number, windowMs: number, now: () => number): () => boolean {
  const times: number[] = []
  return () => {
    const full = times.filter((at) => now() - at < windowMs).length >= most
    if (!full) times.push(now())
    return full
  }
}

function json({ secret }: Setting): Rules {
  const text = z.string()
  const session = z.strictObject({
    id: text,
    title: text,
    standing: text,
    code: text,
    reason: text,
    next: text.optional(),
    dueAt: z.number().optional(),
  })
  const shape = z.strictObject({ id: text, event: text, at: z.number(), text, sessions: z.array(session) })
  return (call) => {
    if (secret && call.headers.authorization !== `Bearer ${secret}`) return { status: 401 }
    const body = parsed(shape, call)
    return body ? { status: 204, delivery: { text: body.text, markup: [], json: body } } : { status: 400 }
  }
}

function ntfy({ secret, now }: Setting): Rules {
  const refuse = (code: number, error: string): Reply => {
    const status = Math.floor(code / 100)
    return { status, body: { code, http: status, error } }
  }
  let allowance = 60
  let countedAt = now()
  return ({ headers, body }) => {
    allowance = Math.min(60, allowance + (now() - countedAt) / 5000)
    countedAt = now()
    if (allowance < 1) return refuse(42901, 'limit reached: too many requests')
    allowance--
    if (secret && headers.authorization !== `Bearer ${secret}`) return refuse(40101, 'unauthorized')
    const title = (headers.title as string | undefined)?.replace(/=\?UTF-8\?B\?(.*?)\?=/gi, (_, encoded: string) =>
      Buffer.from(encoded, 'base64').toString(),
    )
    if (Buffer.byteLength(title ?? '') > 1024) return refuse(40057, 'invalid request: title too long')
    // Anything else becomes an attachment, which a server refuses until it is set up for them.
    const text = body.length <= 4096 ? utf8(body) : undefined
    if (text === undefined) return refuse(40014, 'invalid request: attachments not allowed')
    const markup = Object.keys(headers).filter((name) => /^(x-)?(click|actions|attach|email|call|markdown)$/.test(name))
    if (headers['content-type']?.startsWith('text/markdown')) markup.push('markdown')
    return {
      body: { id: 'n1', event: 'message', topic: KEY, title, message: text },
      delivery: { text: text || 'triggered', title, markup },
    }
  }
}

function slack({ now }: Setting): Rules {
  const shape = z.looseObject({ text: content, mrkdwn: z.boolean().default(true) })
  const tooFast = limit(1, 1000, now)
  return (call) => {
    if (tooFast()) return { status: 429, headers: { 'retry-after': '1' }, body: 'rate_limited' }
    const body = parsed(shape, call)
    if (!body) return { status: 400, body: 'invalid_payload' }
    // Slack splits or cuts a longer text. Refusing it makes that seen.
    if (body.text.length > 4000) return { status: 400, body: 'msg_too_long' }
    const markup = [
      ...found(body.text, /<[^>]*>/g),
      ...(body.mrkdwn ? found(body.text, /([*_~`]).+?\1/g) : []),
      ...(body.link_names || body.parse === 'full' ? found(body.text, /@\w+/g) : []),
    ]
    const text = body.text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&')
    return { body: 'ok', delivery: { text, markup, json: body } }
  }
}

function feishu({ secret, now }: Setting): Rules {
  const shape = z.object({
    msg_type: z.literal('text'),
    content: z.object({ text: content }),
    timestamp: z.string().optional(),
    sign: z.string().optional(),
  })
  const limits = [limit(5, 1000, now), limit(100, MINUTE, now)]
  return (call) => {
    if (limits.some((tooFast) => tooFast())) return { body: { code: 11232, msg: 'frequency limited' } }
    const body = parsed(shape, call)
    if (!body || call.body.length > 20_000) return { body: { code: 9499, msg: 'Bad Request' } }
    const fresh = Math.abs(now() - Number(body.timestamp) * 1000) <= HOUR
    if (secret && !(fresh && body.sign === createHmac('sha256', `${body.timestamp}\n${secret}`).digest('base64'))) {
      return { body: { code: 19021, msg: 'sign match fail or timestamp is not within one hour from current time' } }
    }
    const { text } = body.content
    return {
      body: { code: 0, msg: 'success', data: {} },
      delivery: { text, markup: found(text, /<\/?[a-z][^>]*>|\[.*?\]\(.*?\)/gi), json: body },
    }
  }
}

const robotText = z.looseObject({ msgtype: z.literal('text'), text: z.looseObject({ content }) })
const robotSays = (errcode: number, errmsg: string): Reply => ({ body: { errcode, errmsg } })

function robotTakes(body: z.output<typeof robotText>): Outcome {
  const text = body.text.content
  const asked = [...Object.keys(body), ...Object.keys(body.text)].filter((key) => /^(at$|mentioned)/.test(key))
  const markup = [...asked, ...found(text, /<@[^>]*>|@\S+|<a [^>]*>/g)]
  return { ...robotSays(0, 'ok'), delivery: { text, markup, json: body } }
}

function dingtalk({ secret, now }: Setting): Rules {
  const tooFast = limit(20, MINUTE, now)
  let barredUntil = -Infinity
  return (call) => {
    const { access_token: token, timestamp, sign } = Object.fromEntries(call.url.searchParams)
    if (token !== KEY) return robotSays(300001, 'token is not exist')
    if (tooFast()) barredUntil = now() + 10 * MINUTE
    if (now() < barredUntil) return robotSays(130101, 'send too fast, exceed 20 times per minute')
    if (secret) {
      if (!(Math.abs(now() - Number(timestamp)) <= HOUR)) return robotSays(310000, 'invalid timestamp')
      const expected = createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64')
      if (sign !== expected) return robotSays(310000, 'sign not match')
    }
    if (call.body.length > 20_000) return robotSays(460101, 'message too long, exceed 20000 bytes')
    const body = parsed(robotText, call)
    return body ? robotTakes(body) : robotSays(40035, 'missing parameter json')
  }
}

function wecom({ now }: Setting): Rules {
  const tooFast = limit(20, MINUTE, now)
  return (call) => {
    if (call.url.searchParams.get('key') !== KEY) return robotSays(93000, 'invalid webhook url')
    if (tooFast()) return robotSays(45009, 'api freq out of limit')
    const body = parsed(robotText, call)
    if (!body) return robotSays(40008, 'invalid message type')
    if (Buffer.byteLength(body.text.content) > 2048) return robotSays(40058, 'text.content exceed max length 2048')
    return robotTakes(body)
  }
}

const RULES: Record<FormatName, (setting: Setting) => Rules> = { json, ntfy, slack, feishu, dingtalk, wecom }

function write(response: ServerResponse, { status = 200, headers, body = '' }: Reply): void {
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
}

export async function startService(format: FormatName, { secret, now = Date.now }: Options = {}): Promise<Service> {
  const rules = RULES[format]({ secret, now })
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const address = new URL(PATHS[format], `http://127.0.0.1:${(server.address() as AddressInfo).port}`)
  const service: Service = {
    url: address.href,
    calls: [],
    delivered: [],
    script: [],
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }

  function answer(call: Call, response: ServerResponse): void {
    service.calls.push(call)
    const scripted = service.script.shift()
    if (scripted) return typeof scripted === 'function' ? scripted(call, response) : write(response, scripted)
    if (call.method !== 'POST' || call.url.pathname !== address.pathname) return write(response, { status: 404 })
    const outcome = rules(call)
    if (outcome.delivery) service.delivered.push(outcome.delivery)
    write(response, outcome)
  }

  server.on('request', (request, response) => {
    const { method = '', url = '', headers } = request
    buffer(request).then(
      (body) => answer({ method, url: new URL(url, address), headers, body }, response),
      () => response.destroy(),
    )
  })
  return service
}
