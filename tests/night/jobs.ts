// Several jobs side by side on one host, each with a script of its own.
import { callTool, inOrder, reply, say } from '../support/model.ts'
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
  const world = await testWorld({ config, script: (request) => scripts.get(request.sessionId ?? 'gateway')(request) })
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
