// Several jobs side by side on one host, each with a script of its own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { startService } from '../notify/services.ts'
import { bash, callTool, inOrder, reply, say } from '../support/model.ts'
import { testWorld } from '../support/test-world.ts'

export const GATEWAY = { provider: 'gateway', model: 'gateway-large' }
export const done = say('Done.')
export const cutShort = reply({ content: 'Here is the first half of' }, 'length')
export const onlyThinks = reply({ reasoning_content: 'I should look at the tests.' })
export const writeTodos = (...open) =>
  callTool('todo_write', {
    todos: [{ content: 'Read', status: 'completed' }, ...open.map((content) => ({ content, status: 'pending' }))],
  })

export async function jobsWorld(config = {}) {
  const scripts = new Map()
  // The gateway's adapter names no session, so only one job at a time can use it.
  const scriptOf = ({ sessionId = 'gateway', userTexts }) =>
    scripts.get(sessionId) ?? userTexts.map((text) => scripts.get(text)).find(Boolean)
  const world = await testWorld({ config, script: (request) => scriptOf(request)(request) })
  const script = (id, ...replies) => scripts.set(id, inOrder(...replies))
  async function create(host, replies) {
    const id = await host.createSession()
    if (Array.isArray(replies)) script(id, ...replies)
    else scripts.set(id, replies)
    return id
  }
  const goalOf = (id) => world.rows(id, 'goal/change').at(-1).data.goal
  return Object.assign(world, {
    script,
    /** For a session whose id is not known ahead, such as a subagent, by the text of its task. */
    scriptTask: (task, script) => scripts.set(task, script),
    requestsOf: (task) => world.model.turns().filter(({ userTexts }) => userTexts.includes(task)),
    goalOf,
    /** `replies` is a list, whose last is repeated, or a script. */
    async job(host, replies) {
      const id = await create(host, replies)
      await host.prompt(id, 'Do the long task.')
      return id
    },
    async goal(host, maxGoalRounds, replies) {
      const sessionId = await create(host, replies)
      await host.call('goal.create', { sessionId, objective: 'Tidy the project.', maxGoalRounds })
      return sessionId
    },
    /** What a model does to complete its goal. */
    completion: (id) => (response) => {
      const { id: goal_id, revision } = goalOf(id)
      callTool('update_goal', { goal_id, revision, action: 'complete' })(response)
    },
    rounds: (id) => world.rows(id, 'user/message').flatMap(({ data }) => data.source.round || []),
    noticeTexts: (id) => world.notices(id).map(({ content }) => content[0].text),
  })
}

export const statusOf = (host, sessionId) => host.call('autoresume/status', { args: { sessionId } })

/** A background command that runs until `end` is called. */
export function build(world, name) {
  const command = `for i in $(seq 600); do [ -e ${name} ] && break; sleep 0.1; done`
  return {
    command,
    start: bash(command, { run_in_background: true }),
    end: () => writeFileSync(join(world.cwd, name), ''),
  }
}

export const delegate = (description, prompt, run_in_background = true) =>
  callTool('subagent', { description, prompt, run_in_background })

export async function startPhone() {
  const hook = await startService('json')
  onTestFinished(() => hook.close())
  const messages = () => hook.calls.map(({ body }) => JSON.parse(body))
  const about = (id) => messages().filter(({ sessions }) => sessions.some((one) => one.id === id))
  return { url: hook.url, messages, about, told: (id) => about(id).map(({ event }) => event) }
}

export async function watchedWorld(config = {}) {
  const phone = await startPhone()
  const whole = { retryDelayMs: 50, notify: { afterMs: 0, to: [{ url: phone.url }] }, ...config }
  return Object.assign(await jobsWorld(whole), { phone, told: phone.told, config: whole })
}
