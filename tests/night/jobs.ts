// Several jobs side by side on one host, each with a script of its own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { startService } from '../notify/services.ts'
import { bash, callTool, inOrder, reply, say } from '../support/model.ts'
import { sharingHosts } from '../support/shared-world.ts'
import { testWorld } from '../support/test-world.ts'

export const GATEWAY = { provider: 'gateway', model: 'gateway-large' }
export const done = say('Done.')
export const cutShort = reply({ content: 'Here is the first half of' }, 'length')
export const onlyThinks = reply({ reasoning_content: 'I should look at the tests.' })
export const writeTodos = (...open) =>
  callTool('todo_write', {
    todos: [{ content: 'Read', status: 'completed' }, ...open.map((content) => ({ content, status: 'pending' }))],
  })

export const jobsWorld = async (config = {}) => withJobs(await testWorld({ config }))

function withJobs(world) {
  const scripts = new Map()
  // The gateway's adapter names no session, so only one job at a time can use it.
  const scriptOf = ({ sessionId = 'gateway', userTexts }) =>
    scripts.get(sessionId) ?? userTexts.map((text) => scripts.get(text)).find(Boolean)
  world.model.script = (request) => scriptOf(request)(request)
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
  const command = `for i in $(seq 600); do [ -e ${name} ] && break; sleep 0.25; done`
  return {
    command,
    start: bash(command, { run_in_background: true }),
    end: () => writeFileSync(join(world.cwd, name), ''),
  }
}

export const delegate = (description, prompt, run_in_background = true) =>
  callTool('subagent', { description, prompt, run_in_background })

export async function startPhone(onClose = onTestFinished) {
  const hook = await startService('json')
  onClose(() => hook.close())
  const messages = () => hook.calls.map(({ body }) => JSON.parse(body))
  const about = (id) => messages().filter(({ sessions }) => sessions.some((one) => one.id === id))
  return { url: hook.url, messages, about, told: (id) => about(id).map(({ event }) => event) }
}

async function withPhone(onClose?) {
  const phone = await startPhone(onClose)
  const watched = (config = {}) => ({ retryDelayMs: 50, notify: { afterMs: 0, to: [{ url: phone.url }] }, ...config })
  return { phone, told: phone.told, watched }
}

export async function watchedWorld(config = {}) {
  const phone = await withPhone()
  return Object.assign(await jobsWorld(phone.watched(config)), phone, { config: phone.watched(config) })
}

/** An `it` whose tests share hosts. `world.watched(config)` is a config that tells `world.phone`. */
export const sharingJobs = ({ extend = (world) => world, ...options } = {}) =>
  sharingHosts({
    ownModels: true,
    prepare: (_, onClose) => withPhone(onClose),
    extend: (world, context) => extend(withJobs(world), context),
    ...options,
  })
