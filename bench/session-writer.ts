// Writes one made-up session, row by row, in the shapes and write batches of log format 0, 3 or 4.
import { promisify } from 'node:util'
import { constants, zstdCompress } from 'node:zlib'

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const SYLLABLES = 'ba re mi to lu sen dor ka vi ne pol gra fi un est ar om 文件 测试'.split(' ')
const TOKENS_A_BATCH = 24

/** The async call, since it writes the same frame header as the host: a 2 MiB window and no content size. */
export const toFrame = (text) => promisify(zstdCompress)(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })

export class SessionWriter {
  /** The text of each write batch. The first is the header. */
  batches = []
  seq = 0
  turn = 0
  step = 0
  #open = ''
  #ids = 0

  /** `scale` sets the length of every text: 1 is like real use. `header` adds fields, such as a fork's. */
  constructor({ id, format = 0, cwd = '/work-folder', time = 1_780_000_000_000, seed = 1, scale = 1, header = {} }) {
    Object.assign(this, { id, format, time, scale, seed })
    const seeded = format >= 2 && { isSeeded: false }
    const first = { type: 'session', version: format, id, createdAt: time, cwd, ...seeded, delegationDepth: 0 }
    this.batches.push(`${JSON.stringify({ ...first, agentPreset: 'standard', ...header })}\n`)
  }

  #below(bound) {
    this.seed = (this.seed * 48271) % 0x7fffffff
    return this.seed % bound
  }

  #words(count) {
    const syllable = () => SYLLABLES[Math.min(this.#below(SYLLABLES.length), this.#below(SYLLABLES.length))]
    return Array.from({ length: Math.ceil(count * this.scale) }, () => ` ${syllable()}${syllable()}`)
  }

  #text = (words) => [{ type: 'text', text: this.#words(words).join('').trim() }]
  #newId = (kind) => `${kind}-${++this.#ids}`
  #where = () => ({ turn: this.turn, step: this.step })

  add(type, data, extra = {}) {
    this.#open += `${JSON.stringify({ type, seq: this.seq++, time: (this.time += 5), data, ...extra })}\n`
    return this
  }

  flush() {
    if (this.#open) this.batches.push(this.#open)
    this.#open = ''
    return this
  }

  #addMessage = (type, data) => this.add(type, data, { surfaceOp: 'append' })

  /** Puts a message at the end of an empty inbox: a person's, unless `source` says otherwise. */
  queue(source = { kind: 'user', rpcId: this.#newId('rpc') }) {
    this.queued = { id: this.#newId('message'), role: 'user', content: this.#text(25), source }
    return this.add('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [this.queued] })
  }

  /** Starts a turn and its first step. */
  prompt(source = undefined) {
    this.queue(source).add('turn/start', { turn: ++this.turn })
    this.add('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, inserted: [] })
    this.step = 1
    this.flush().add('step/start', this.#where()).#addMessage('user/message', this.queued)
    if (this.turn > 1) return this.flush()
    const tools = [{ name: 'bash', description: this.#text(4000)[0].text, parameters: { type: 'object' } }]
    return this.add('request/header', { header: { config: ROUTE, tools }, reason: 'initial' }).flush()
  }

  /** Starts a turn with this plugin's continue. */
  resume() {
    const name = 'dsh-autoresume'
    return this.prompt(this.format < 4 ? { kind: 'plugin', plugin: name } : { kind: `plugin:${name}` })
  }

  /** Streams text. Format 0 logs it as it comes; later formats keep it for the message that ends the request. */
  stream() {
    const texts = this.#words(60 + this.#below(240))
    const run = (part) => ({ index: 0, dt: part.slice(1).map(() => 8), texts: part })
    this.streamed = { text: texts.join(''), stream: [{ type: 'text-chunks', time0: this.time, ...run(texts) }] }
    if (this.format > 0) return this
    this.add('assistant/chunk', { ...this.#where(), chunk: { type: 'block-start', index: 0, blockType: 'text' } })
    for (let at = 0; at < texts.length; at += TOKENS_A_BATCH) {
      const part = texts.slice(at, at + TOKENS_A_BATCH)
      const data = { ...this.#where(), ...run(part) }
      this.#open += `${JSON.stringify({ type: 'text-chunks', seq0: this.seq, time0: this.time, data })}\n`
      this.seq += part.length
      this.time += 8 * part.length
      this.flush()
    }
    return this
  }

  /** A whole model message. */
  answer(blocks = [], extra = {}) {
    const { text, stream } = this.stream().streamed
    const content = [{ type: 'text', text }, ...blocks]
    const message = { id: this.#newId('message'), role: 'assistant', content, source: { kind: 'model', ...ROUTE } }
    return this.#addMessage('assistant/message', {
      ...this.#where(),
      message,
      ...(this.format > 0 && { stream }),
      ...extra,
    })
  }

  call(name = 'bash') {
    this.callId = this.#newId('call')
    const call = { name, arguments: JSON.stringify({ command: this.#text(15)[0].text }) }
    this.answer([{ type: 'tool-call', id: this.callId, ...call }])
    return this.add('tool/call', { ...this.#where(), callId: this.callId, ...call }).flush()
  }

  result(error = undefined) {
    const outcome = { toolCallId: this.callId, content: this.#text(this.#below(1200) + 1), isError: Boolean(error) }
    const body = this.format < 4 ? { role: 'user', content: [{ type: 'tool-result', ...outcome }] } : outcome
    const message = { id: this.#newId('message'), role: 'tool', source: { kind: 'tool', callId: this.callId }, ...body }
    return this.#addMessage('tool/result', { ...this.#where(), message, error })
  }

  /** Finishes a step that runs one tool, and starts the next. */
  toolStep() {
    this.call().result().add('step/end', this.#where()).flush()
    this.step++
    return this.add('step/start', this.#where()).flush()
  }

  end(reason) {
    return this.add('step/end', this.#where()).add('turn/end', { turn: this.turn, reason }).flush()
  }

  complete = () => this.answer().end({ kind: 'completed' })
  fail = (error) => this.end({ kind: 'error', error })

  fileName = (compressed = true) => `session${this.format ? `.v${this.format}` : ''}.jsonl${compressed ? '.zstd' : ''}`
  plain = () => this.flush().batches.join('')

  async frames() {
    const frames = []
    // One at a time: each compressor holds megabytes.
    for (const batch of this.flush().batches) frames.push(await toFrame(batch))
    return frames
  }
}
