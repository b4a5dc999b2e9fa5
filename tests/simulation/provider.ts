// A provider that is well, or unwell in one of several ways until some time.

export const ROUTE = { provider: 'p', model: 'm' }
/** A second model, which is always well. */
export const SPARE = { provider: 'p', model: 'spare' }
/** Two more providers, to fall back to. */
export const SECOND = { provider: 'q', model: 'second' }
export const THIRD = { provider: 'r', model: 'third' }
export const MODELS = [ROUTE, SPARE, SECOND, THIRD]
export const nameOf = ({ provider, model }) => `${provider}/${model}`
export const USAGE = { inputTokens: 60, outputTokens: 10, cacheReadTokens: 30 }
export const TOKENS_PER_ANSWER = 100

const saying = (text, ending = 'completed') => ({ content: [{ type: 'text', text }], ending })

/** The ways in which a model stops short of the job. */
export const SHORTFALLS = {
  truncated: saying('Half of the', 'max-tokens'),
  reasoning: { content: [{ type: 'reasoning', text: 'Let me think.' }], ending: 'completed' },
  'printed-call': saying('<tool_call>{"name": "bash", "arguments": {}}</tool_call>'),
  'new-todos': saying('I will now fix the tests.'),
  'same-todos': saying('I will now fix the tests.'),
}

const outage = () => ({ code: 'SERVER', status: 503, message: 'Service Unavailable' })
const tooMany = () => ({ code: 'RATE_LIMIT', status: 429, message: 'Too Many Requests', providerRetryAfterMs: 20_000 })

const strange = () => ({ code: 'PI_AI_ERROR', message: 'The llama has left the building' })
const quota = (until) => ({
  code: 'QUOTA',
  status: 429,
  message: `Your 5-hour usage limit is reached. It resets at ${new Date(until).toISOString()}`,
  statedUntil: until,
})
export const OVERFLOW = { code: 'CONTEXT_WINDOW_EXCEEDED', status: 400, message: 'maximum context length is 9 tokens' }

/** What each ailment does to a turn's request. It does the same to a probe unless `probesPass`. */
export const AILMENTS = {
  outage: { failure: outage },
  drops: { failure: () => ({ code: 'TRANSPORT', message: 'terminated', afterOutput: true }), probesPass: true },
  'rate-limit': { failure: tooMany },
  'large-only': { failure: tooMany, probesPass: true },
  quota: { failure: quota },
  'early-quota': { failure: (until) => quota(until + 6 * 3_600_000) },
  'large-quota': { failure: quota, probesPass: true },
  strange: { failure: strange },
  'strange-work': { failure: strange, probesPass: true },
  balance: { failure: () => ({ code: 'QUOTA', status: 402, message: 'Insufficient Balance' }) },
  'bad-key': { failure: () => ({ code: 'AUTH', status: 401, message: 'Invalid API key' }) },
}

/** Failures that no wait mends. Probes pass. */
export const REFUSALS = {
  policy: {
    failure: () => ({ code: 'INVALID_REQUEST', status: 400, message: 'Rejected by our content policy' }),
    probesPass: true,
  },
  form: {
    failure: () => ({ code: 'INVALID_REQUEST', status: 400, message: 'Invalid request: bad role' }),
    probesPass: true,
  },
}

/** What some providers that serve work say to every probe. */
export const PROBE_QUIRKS = {
  forbidden: { code: 'AUTH', status: 403, message: 'Forbidden' },
  broken: { code: 'SERVER', status: 500, message: 'Internal Server Error' },
  empty: { code: 'EMPTY_RESPONSE', message: 'model returned a completed response with no content' },
}

export class Provider {
  /** For each model, its ailment and when it ends. */
  #illnesses = new Map()
  /** For each model, where it differs from a large one. */
  windows = new Map()
  /** For each model whose probes are slow, how long one takes. */
  probeMs = new Map()
  /** For each model that has one, the name of its quirk. It is no fault, so it never ends. */
  quirks = new Map()
  registered = true
  requests = 0
  /** How many answers it streams at a time, and how many requests it has refused for want of a place. */
  places = Infinity
  turnedAway = 0
  /** `{ kind, times }`: how the next answers of top-level sessions fall short. */
  shortfalls = { times: 0 }
  /** How many of the next answers repeat themselves, so that the watch on the stream ends them. */
  repeats = 0
  /** For each session, how many more compactions it needs to fit. */
  tooLong = new Map()
  /** How many of the next summaries fail, and with what. */
  badSummaries = { times: 0, failure: outage() }
  summaries = 0
  /** `{ model, elapsed, at, answered, failure }` for each probe. */
  probes = []

  constructor(time) {
    this.time = time
  }

  fallIll(name, forMs, { model } = ROUTE) {
    this.#illnesses.set(model, { ailment: AILMENTS[name] ?? REFUSALS[name], wellAt: this.time.elapsed + forMs })
  }

  getWell() {
    this.#illnesses.clear()
    this.places = Infinity
  }

  #illness({ model }) {
    const { ailment, wellAt } = this.#illnesses.get(model) ?? {}
    const leftMs = wellAt - this.time.elapsed
    return leftMs > 0 ? ailment.failure(this.time.now() + leftMs) : undefined
  }

  request(agent) {
    this.requests++
    if (this.repeats-- > 0) return { code: 'REPEATING', message: 'it repeats', afterOutput: true }
    const failure = this.#illness(agent.requested) ?? this.#wantOfPlace(agent)
    return failure ?? (this.tooLong.get(agent.id) > 0 ? OVERFLOW : undefined)
  }

  #wantOfPlace({ process }) {
    if ([...process.agents.values()].filter(({ streaming }) => streaming).length < this.places) return undefined
    this.turnedAway++
    return { ...tooMany(), providerRetryAfterMs: undefined }
  }

  summary(agent) {
    this.summaries++
    return this.#illness(agent.route) ?? (this.badSummaries.times-- > 0 ? this.badSummaries.failure : undefined)
  }

  shortfall(agent) {
    return !agent.session.header.origin && this.shortfalls.times-- > 0 ? this.shortfalls.kind : undefined
  }

  probeFailure(model = ROUTE.model) {
    const failure = this.#illnesses.get(model)?.ailment.probesPass ? undefined : this.#illness({ model })
    return failure ?? PROBE_QUIRKS[this.quirks.get(model)]
  }

  async *probe(process, { model }) {
    await process.sleep(this.probeMs.get(model) ?? 100)
    const failure = this.probeFailure(model)
    const answered = !failure || failure === PROBE_QUIRKS.empty
    this.probes.push({ model, elapsed: this.time.elapsed, at: this.time.now(), answered, failure })
    process.world.referee.sawProbe(process, model, failure)
    yield { type: 'finish', reason: failure ? { kind: 'error', failure } : { kind: 'max-tokens' } }
  }
}
