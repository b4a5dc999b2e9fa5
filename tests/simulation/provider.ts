// A provider that is well, or unwell in one of several ways until some time.

const outage = () => ({ code: 'SERVER', status: 503, message: 'Service Unavailable' })
const tooMany = () => ({ code: 'RATE_LIMIT', status: 429, message: 'Too Many Requests', providerRetryAfterMs: 20_000 })

/** What each ailment does to a turn's request. It does the same to a probe unless `probesPass`. */
export const AILMENTS = {
  outage: { failure: outage },
  drops: { failure: () => ({ code: 'TRANSPORT', message: 'terminated', afterOutput: true }), probesPass: true },
  'rate-limit': { failure: tooMany },
  'large-only': { failure: tooMany, probesPass: true },
  quota: {
    failure: (until) => ({
      code: 'QUOTA',
      status: 429,
      message: `Your 5-hour usage limit is reached. It resets at ${new Date(until).toISOString()}`,
      statedUntil: until,
    }),
  },
  balance: { failure: () => ({ code: 'QUOTA', status: 402, message: 'Insufficient Balance' }) },
  'bad-key': { failure: () => ({ code: 'AUTH', status: 401, message: 'Invalid API key' }) },
}

export class Provider {
  registered = true
  requests = 0
  /** How many of the next answers hit the output limit. */
  truncations = 0
  /** `{ elapsed, answered }` for each probe. */
  probes = []

  constructor(time) {
    this.time = time
  }

  fallIll(name, forMs) {
    this.ailment = AILMENTS[name]
    this.wellAt = this.time.elapsed + forMs
  }

  request() {
    this.requests++
    const leftMs = this.wellAt - this.time.elapsed
    return leftMs > 0 ? this.ailment.failure(this.time.now() + leftMs) : undefined
  }

  probeFailure() {
    return this.time.elapsed < this.wellAt && !this.ailment.probesPass ? outage() : undefined
  }

  async *probe(process) {
    await process.sleep(100)
    const failure = this.probeFailure()
    this.probes.push({ elapsed: this.time.elapsed, answered: !failure })
    yield { type: 'finish', reason: failure ? { kind: 'error', failure } : { kind: 'max-tokens' } }
  }
}
