// What a host runs beside its turns, and the messages with which it starts a turn by itself.

/** How often notices of commands may wake an agent between two messages of a person. Host 0.2.3 has no limit. */
const MOST_WAKES = 3

/** Format 4 names the producer in `kind`. */
const sourceOf = ({ format }, plugin) => (format === 4 ? { kind: plugin } : { kind: 'plugin', plugin })

const messageOf = (world, source, text) => ({ id: world.newId(), source, content: [{ type: 'text', text }] })

export const noticeOf = (world, plugin, text) =>
  messageOf(world, { ...sourceOf(world, plugin), form: 'notice', summary: text }, text)

export const reminderOf = (world, steps) => messageOf(world, sourceOf(world, 'schedule'), JSON.stringify(steps))

/** A parent that is not loaded never hears of it. */
export function reportEnd(child) {
  const { process, id } = child
  const parent = process.agents.get(child.session.header.parentSession)
  if (!parent || process.exiting || process.world.gone.has(parent.id)) return
  const summary = `Background subagent ${id} has ended.`
  const source = { kind: 'subagent-settled', form: 'notice', summary, senderSessionId: id }
  parent.send(parent.status === 'idle' ? 'next-turn' : 'next-step', messageOf(process.world, source, summary))
}

/** One process's background commands. They die with it, and leave nothing in the log. */
export class Commands {
  #started = []

  constructor(process) {
    this.process = process
  }

  list = (caller) => this.#started.flatMap(({ job }) => (job.ownerSession === caller?.id ? { ...job } : []))

  /** The calls that started those which still run. */
  runningCalls = () => this.#started.flatMap(({ job, callId }) => (job.status === 'running' ? callId : []))

  /** Gives the text of the call's result. */
  start(agent, callId, label, forMs) {
    const { process } = this
    const id = `bash-${this.#started.length + 1}`
    const startedAt = process.time.now()
    const job = { id, kind: 'bash', label, status: 'running', startedAt, reported: false, ownerSession: agent.id }
    this.#started.push({ job, callId })
    if (forMs < Infinity) void process.sleep(forMs).then(() => this.#end(agent, job))
    return `started background job ${id}`
  }

  #end(agent, job) {
    const { world, time, agents } = this.process
    Object.assign(job, { status: 'completed', finishedAt: time.now() })
    if (agents.get(agent.id) !== agent || world.gone.has(agent.id)) return
    const notice = noticeOf(world, 'tool-jobs', `background job ${job.id} (bash: ${job.label}) finished`)
    if (agent.status !== 'idle' || (world.format < 4 && agent.wakes >= MOST_WAKES))
      return agent.inbox.append('next-step', notice)
    agent.wakes++
    agent.send('next-turn', notice)
  }
}
