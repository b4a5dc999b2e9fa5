// What the world has seen of one session since a person last acted in it. No turn of the host's own erases it.

/** What a limit counts. A try is a send of the plugin's that reached the provider, so no kill can have hidden it. */
const newJob = () => ({ tries: [], compactions: 0, truncatedInARow: 0, unansweredInARow: 0 })

export class Ledger {
  job = newJob()
  /** All that the plugin has sent, whatever became of it. */
  sends = 0
  /** When each request failed, by the wall clock. */
  failures = []
  tokens = 0
  /** How often the host went down under one of its turns, once the plugin had stepped in. */
  cutOffs = 0
  /** When the work, once resumed, took the host down. */
  crashes = []
  /** The send that the next request follows from, and the try that is running. */
  #sent
  #running

  constructor(time) {
    this.time = time
  }

  /** A schedule's turn after the last job is over. What stands against crashes stays. */
  beginJob() {
    this.job = newJob()
  }

  /** `send` is `{ kind, fromRow, todos }`, where `kind` says what it is meant to mend. */
  sawSend(send) {
    this.sends++
    this.#sent = send
  }

  /** `isOurs`: the turn holds what the plugin sent. Gives true when that makes it a new try. */
  sawRequest(isOurs) {
    const sent = isOurs ? this.#sent : undefined
    if (!sent) return false
    this.#sent = undefined
    this.job.tries.push((this.#running = { ...sent, isFruitless: true }))
    if (sent.kind === 'truncated') this.job.truncatedInARow++
    if (sent.kind === 'no-answer') this.job.unansweredInARow++
    return true
  }

  /** `what` is `tool` for a call that has finished, `answer` for a whole one, and `shortfall` for any other. */
  sawStep(what) {
    if (this.#running) this.#running.isFruitless = false
    if (what !== 'shortfall') this.job.truncatedInARow = 0
    if (what === 'tool') this.job.unansweredInARow = 0
  }

  sawTurnStart() {
    this.#running = undefined
  }

  sawDeath() {
    this.#sent = undefined
  }

  sawCrash() {
    if (this.sends > 0) this.crashes.push({ at: this.time.now(), elapsed: this.time.elapsed })
  }
}
