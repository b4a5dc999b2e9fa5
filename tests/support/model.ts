// A scripted model on loopback that speaks the chat-completions protocol. It is the only stand-in in host tests.
import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'

const chunk = (delta, finish_reason?, usage?) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], usage })}\n\n`

function stream(response, delta, finish, usage = { prompt_tokens: 1, completion_tokens: 1 }) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (delta) response.write(chunk({ role: 'assistant', ...delta }))
  if (finish) response.end(`${chunk({}, finish, usage)}data: [DONE]\n\n`)
  else response.flushHeaders()
}

let calls = 0

export const say = (content) => (response) => stream(response, { content }, 'stop')

/** Long enough to be worth a summary. One sentence said 500 times would be ended as a loop. */
export const longAnswer = say(Array.from({ length: 1000 }, (_, place) => `part${place}`).join(' '))

/** Any reply, such as `{ reasoning_content }` that ends at `length`. */
export const reply =
  (delta, finish = 'stop', usage?) =>
  (response) =>
    stream(response, delta, finish, usage)

export const callTool = (name, args, usage?) => (response) => {
  const id = `call_${process.pid}_${++calls}`
  const call = { index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(args) } }
  stream(response, { tool_calls: [call] }, 'tool_calls', usage)
}

export const bash = (command, extra = {}) => callTool('bash', { command, description: 'A step of the task', ...extra })

/** Streams `content`, if any, and then keeps the request open. */
export const hang = (content?) => (response) => stream(response, content && { content }, undefined)

/** Accepts the request and sends nothing, not even headers. */
export const silence = () => () => {}

export const fail =
  (status, message, extra = {}, headers = {}) =>
  (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers })
    response.end(JSON.stringify({ error: { message, ...extra } }))
  }

/** A script that gives these replies in order, and then repeats the last. */
export function inOrder(...replies) {
  return () => (replies.length > 1 ? replies.shift() : replies[0])
}

/** A provider that works on `places` requests at a time, each for `ms`, and refuses any more with a 429. */
export function withPlaces(places, ms) {
  let taken = 0
  const provider = {
    refused: 0,
    answeredAt: [],
    isFull: () => taken >= places,
    async script() {
      if (provider.isFull()) return (provider.refused++, fail(429, 'Too Many Requests'))
      taken++
      await sleep(ms)
      taken--
      provider.answeredAt.push(Date.now())
      return say('Done.')
    },
  }
  return provider
}

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '')

function kindOf(body, headers) {
  if (headers['x-deepseek-harness-compact']) return 'summary'
  if (body.tools?.length) return 'turn'
  return (body.max_tokens ?? body.max_completion_tokens) === 1 ? 'probe' : 'aside'
}

/**
 * `script` answers the requests of turns, `probeScript` the plugin's probes and `summaryScript` compactions; each can be
 * replaced at any time.
 * Each takes the request and returns a reply, or a promise of one. Title requests get a fixed text.
 */
export function scriptedModel(script = () => say('Done.')) {
  const requests = []
  const model = {
    script,
    probeScript: () => say('.'),
    summaryScript: () => say('A summary.'),
    requests,
    answer(request) {
      requests.push(request)
      const answer = { turn: model.script, probe: model.probeScript, summary: model.summaryScript }[request.kind]
      return answer ? answer(request) : say('A title')
    },
    turns: (sessionId?) => requests.filter((r) => r.kind === 'turn' && (!sessionId || r.sessionId === sessionId)),
    summaries: () => requests.filter((request) => request.kind === 'summary'),
    probes: () => requests.filter((request) => request.kind === 'probe'),
  }
  return model
}

export async function startModel(script?) {
  const model = scriptedModel(script)
  const server = createServer(async (incoming, response) => {
    const parts = await incoming.toArray().catch(() => undefined)
    if (!parts) return // The host was killed while it sent the request.
    const body = JSON.parse(Buffer.concat(parts).toString())
    const reply = await model.answer({
      kind: kindOf(body, incoming.headers),
      at: Date.now(),
      body,
      headers: incoming.headers,
      sessionId: incoming.headers['x-deepseek-harness-session-id'],
      userTexts: body.messages.filter((message) => message.role === 'user').map(textOf),
    })
    // The host may have been killed meanwhile. A reply would then wait for ever for the connection to close.
    if (!response.closed) reply(response)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections()
      server.close()
    },
  })
}
