// One loaded session's log: rows in memory, written in batches, in format 0, 3 or 4.
import { endingOf, isOurs, lastTurn, openCalls } from './transcript.ts'

export const BATCH_MS = 200

export class Log {
  constructor(process, stored) {
    this.process = process
    this.stored = stored
    this.format = stored.header.version
    this.rows = [...stored.rows]
    this.live = false
    this.#repair()
    if (this.rows.length > 0 && this.rows.at(-1).type !== 'session/end-seed') this.append('session/end-seed', {})
    this.live = true
  }

  append(type, data, time = this.process.time.now()) {
    this.process.world.referee.appending(this, type, data)
    this.#checkSources(type === 'user/message' ? [data] : (data.inserted ?? []))
    const row = { type, seq: this.rows.length, time, data }
    this.rows.push(row)
    this.cancelBatch ??= this.process.time.after(BATCH_MS, () => this.write())
    if (this.live) this.process.emit('session/event', this.stored.header, row)
    this.process.tick()
  }

  write() {
    this.cancelBatch?.()
    this.cancelBatch = undefined
    const { world, alive } = this.process
    if (!alive || world.gone.has(this.stored.header.id)) return
    world.disk.writeLog(this.stored.header, this.rows, this.stored.rows.length)
    this.stored.rows = [...this.rows]
  }

  async flush() {
    await this.process.sleep(1)
    this.write()
    this.process.tick()
  }

  result(callId, { code, time, text }) {
    const body = { toolCallId: callId, isError: !!code, ...(text && { content: [{ type: 'text', text }] }) }
    const shape = this.format === 4 ? { role: 'tool', ...body } : { content: [{ type: 'tool-result', ...body }] }
    const message = { source: { kind: 'tool', callId }, ...shape }
    this.append('tool/result', { message, ...(code && { error: { code } }) }, time)
  }

  close(reason, time?) {
    const turn = lastTurn(this.rows)
    const inStep = turn.findLast(({ type }) => type.startsWith('step/'))?.type === 'step/start'
    if (inStep) this.append('step/end', {}, time)
    this.append('turn/end', { turn: turn[0].data.turn, reason }, time)
  }

  get isOpen() {
    const turn = lastTurn(this.rows)
    return turn[0]?.type === 'turn/start' && !endingOf(turn)
  }

  #repair() {
    if (!this.isOpen) return
    const { time } = this.rows.at(-1)
    for (const { callId } of openCalls(lastTurn(this.rows))) this.result(callId, { code: 'TOOL_OUTCOME_UNKNOWN', time })
    this.close({ kind: 'interrupted' }, time)
  }

  /** Format 4 refuses the kind `plugin`. Migration from an older one refuses any other kind of ours, or a further key. */
  #checkSources(messages) {
    for (const { source } of messages.filter(isOurs)) {
      const allowed = this.format === 4 ? 'kind,form,summary' : 'kind,plugin,form,summary'
      const kind = this.format === 4 ? 'plugin:dsh-autoresume' : 'plugin'
      const fits = source.kind === kind && Object.keys(source).join() === allowed && source.summary.length <= 120
      if (!fits) this.process.world.violate(`format ${this.format} refuses the source ${JSON.stringify(source)}`)
    }
  }
}
