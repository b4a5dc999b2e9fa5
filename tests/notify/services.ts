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
  /** What a tap opens, where that is no part of the text. */
  link?: string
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
  discord: `/api/webhooks/1/${KEY}`,
  telegram: `/bot1:${KEY}/sendMessage?chat_id=-77`,
  teams: `/workflows/${KEY}/triggers/manual/paths/invoke?sig=${KEY}`,
  bark: `/${KEY}`,
  gotify: `/message?token=${KEY}`,
  serverchan: `/${KEY}.send`,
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
    project: text.optional(),
    durationMs: z.number().optional(),
    tokens: z.number().optional(),
    url: z.url().optional(),
  })
  const shape = z.strictObject({
    id: text,
    event: text,
    at: z.number(),
    machine: text,
    text,
    sessions: z.array(session),
  })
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
    const markup = Object.keys(headers).filter((name) => /^(x-)?(actions|attach|email|call|markdown)$/.test(name))
    if (headers['content-type']?.startsWith('text/markdown')) markup.push('markdown')
    return {
      body: { id: 'n1', event: 'message', topic: KEY, title, message: text },
      delivery: { text: text || 'triggered', title, markup, link: headers['x-click'] as string | undefined },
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
  const paragraphs = z.tuple([
    z.tuple([z.object({ tag: z.literal('text'), text: content })]),
    z.tuple([z.object({ tag: z.literal('a'), text: content, href: z.url() })]),
  ])
  const signed = z.object({ timestamp: z.string().optional(), sign: z.string().optional() })
  const shape = z.union([
    signed.extend({ msg_type: z.literal('text'), content: z.object({ text: content }) }),
    signed.extend({
      msg_type: z.literal('post'),
      content: z.object({ post: z.object({ zh_cn: z.object({ content: paragraphs }) }) }),
    }),
  ])
  const limits = [limit(5, 1000, now), limit(100, MINUTE, now)]
  return (call) => {
    if (limits.some((tooFast) => tooFast())) return { body: { code: 11232, msg: 'frequency limited' } }
    const body = parsed(shape, call)
    if (!body || call.body.length > 20_000) return { body: { code: 9499, msg: 'Bad Request' } }
    const fresh = Math.abs(now() - Number(body.timestamp) * 1000) <= HOUR
    if (secret && !(fresh && body.sign === createHmac('sha256', `${body.timestamp}\n${secret}`).digest('base64'))) {
      return { body: { code: 19021, msg: 'sign match fail or timestamp is not within one hour from current time' } }
    }
    const [[{ text }], [anchor] = []] = body.msg_type === 'text' ? [[body.content]] : body.content.post.zh_cn.content
    return {
      body: { code: 0, msg: 'success', data: {} },
      delivery: { text, link: anchor?.href, markup: found(text, /<\/?[a-z][^>]*>|\[.*?\]\(.*?\)/gi), json: body },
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

/** What a reader of Markdown is shown, and the marks that it would act on. */
function rendered(source: string): Pick<Delivery, 'text' | 'markup'> {
  const markup = found(source.replace(/\\./g, ''), /[*_~`|[<]|^#/gm)
  return { text: source.replace(/\\(.)/g, '$1'), markup }
}

const LAST_LINK = /\s*\[(?:\\.|[^\]\\])+\]\((http[^\s()]+)\)$/

function discord({ now }: Setting): Rules {
  const shape = z.object({ content, allowed_mentions: z.object({ parse: z.array(z.string()) }).optional() })
  const tooFast = limit(30, MINUTE, now)
  return (call) => {
    if (tooFast()) return { status: 429, body: { message: 'You are being rate limited.', retry_after: 1.5 } }
    const body = parsed(shape, call)
    if (!body) return { status: 400, body: { code: 50006, message: 'Cannot send an empty message' } }
    if (body.content.length > 2000) return { status: 400, body: { code: 50035, message: 'Invalid Form Body' } }
    // A bare address is a link, whatever it holds.
    const [, source = '', bare = ''] = /^(.*?)(\nhttp\S+)?$/s.exec(body.content)!
    const { text, markup } = rendered(source)
    if (body.allowed_mentions?.parse.length !== 0) markup.push(...found(text, /@\S+/g))
    const answer = call.url.searchParams.get('wait') === 'true' ? { body: { id: '1', ...body } } : { status: 204 }
    return { ...answer, delivery: { text: text + bare, markup, json: body } }
  }
}

function telegram({ now }: Setting): Rules {
  const shape = z.object({ chat_id: z.string(), text: content, parse_mode: z.string().optional() })
  const refuse = (status: number, description: string, parameters?: object): Reply => ({
    status,
    body: { ok: false, error_code: status, description, parameters },
  })
  const tooFast = limit(20, MINUTE, now)
  return (call) => {
    if (tooFast()) return refuse(429, 'Too Many Requests: retry after 35', { retry_after: 35 })
    const body = { ...parsed(shape, call), ...Object.fromEntries(call.url.searchParams) }
    if (body.chat_id !== '-77') return refuse(400, 'Bad Request: chat not found')
    if (!body.text) return refuse(400, 'Bad Request: message text is empty')
    if (body.text.length > 4096) return refuse(400, 'Bad Request: message is too long')
    const markup = [...found(body.text, /@\w+/g), ...(body.parse_mode ? [body.parse_mode] : [])]
    return { body: { ok: true, result: { message_id: 1 } }, delivery: { text: body.text, markup, json: body } }
  }
}

function teams({ now }: Setting): Rules {
  const run = z.object({ type: z.literal('TextRun'), text: content })
  const block = z.union([
    z.object({ type: z.literal('RichTextBlock'), inlines: z.tuple([run]) }),
    z.object({ type: z.literal('TextBlock'), text: z.string().regex(LAST_LINK) }),
  ])
  const card = z.strictObject({ type: z.literal('AdaptiveCard'), version: z.string(), body: z.array(block) })
  const attachment = z.object({ contentType: z.literal('application/vnd.microsoft.card.adaptive'), content: card })
  const shape = z.object({ type: z.literal('message'), attachments: z.tuple([attachment]) })
  const tooFast = limit(4, 1000, now)
  return (call) => {
    if (tooFast()) return { status: 429 }
    if (call.url.searchParams.get('sig') !== KEY)
      return {
        status: 401,
        body: { error: { code: 'AuthorizationFailed', message: 'The credentials are not valid.' } },
      }
    const blocks = parsed(shape, call)?.attachments[0].content.body
    // The flow fails after it has answered.
    if (!blocks || call.body.length > 28_000) return { status: 202 }
    const text = blocks.flatMap((each) => ('inlines' in each ? each.inlines[0].text : [])).join('\n')
    const [link] = blocks.flatMap((each) => ('text' in each ? LAST_LINK.exec(each.text)![1] : []))
    return { status: 202, delivery: { text, link, markup: found(text, /<at>/g) } }
  }
}

function bark(): Rules {
  const shape = z.strictObject({ title: content.optional(), body: content, url: z.url().optional() })
  return (call) => {
    const body = parsed(shape, call)
    // Go writes these three as escapes, and the server adds fields of its own.
    const size = Buffer.byteLength(JSON.stringify(body ?? {}).replace(/[<>&]/g, '\\u0000')) + 300
    if (size > 4096) return { status: 500, body: { code: 500, message: 'push failed: PayloadTooLarge' } }
    const delivery = { title: body?.title, text: body?.body ?? 'Empty Message', link: body?.url, markup: [] }
    return { body: { code: 200, message: 'success' }, delivery }
  }
}

function gotify({ secret }: Setting): Rules {
  const extras = z.strictObject({ 'client::notification': z.object({ click: z.object({ url: z.url() }) }) })
  const shape = z.object({ title: content.optional(), message: content, priority: z.int(), extras: extras.optional() })
  const refuse = (status: number, error: string, errorDescription: string): Reply => ({
    status,
    body: { error, errorCode: status, errorDescription },
  })
  return (call) => {
    const token = call.url.searchParams.get('token') ?? call.headers['x-gotify-key']
    if (token !== (secret ?? KEY)) return refuse(401, 'Unauthorized', 'you need to provide a valid access token')
    const body = parsed(shape, call)
    if (!body) return refuse(400, 'Bad Request', "Field 'message' is required")
    const link = body.extras?.['client::notification'].click.url
    return { body: { id: 1, appid: 1, ...body }, delivery: { title: body.title, text: body.message, link, markup: [] } }
  }
}

function serverchan(): Rules {
  const shape = z.object({ title: content.max(32).regex(/^.+$/), desp: content })
  return (call) => {
    const body = parsed(shape, call)
    if (!body || Buffer.byteLength(body.desp) > 32_000)
      return { status: 400, body: { code: 20001, message: '参数有误' } }
    const { text, markup } = rendered(body.desp.replace(LAST_LINK, ''))
    // Markdown joins lines that no empty one parts.
    const lines = text.replace(/\n\n?/g, (gap) => (gap === '\n' ? ' ' : '\n'))
    const shown = lines.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&')
    return {
      body: { code: 0, message: '', data: { pushid: '1', error: 'SUCCESS', errno: 0 } },
      delivery: { text: shown, link: LAST_LINK.exec(body.desp)?.[1], markup, json: body },
    }
  }
}

const RULES: Record<FormatName, (setting: Setting) => Rules> = {
  json,
  ntfy,
  slack,
  feishu,
  dingtalk,
  wecom,
  discord,
  telegram,
  teams,
  bark,
  gotify,
  serverchan,
}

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
