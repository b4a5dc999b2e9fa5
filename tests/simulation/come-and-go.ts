// Sessions that are made, run or fail, are unloaded, and have their logs removed.
const TURN_MS = 2500

/** What the provider does to each group of sessions: answer, fail for a while, or fail until a person acts. */
export const FATES = ['well', 'outage', 'policy']

async function unloadAll(world, process) {
  while ([...process.agents.values()].some(({ status }) => status !== 'idle')) await world.run(TURN_MS)
  for (const agent of [...process.agents.values()]) process.unload(agent)
}

/** `keptMs` is how long the logs outlast the sessions. Gives how each first turn ended. */
export async function comeAndGo(world, { sessions, fate, keptMs }) {
  const [process] = world.running()
  if (fate !== 'well') world.provider.fallIll(fate, TURN_MS)
  const agents = Array.from({ length: sessions }, () => {
    const id = `session-${world.newId()}`
    world.logs.set(id, {
      header: { id, version: world.format, createdAt: world.time.now(), cwd: '/project' },
      rows: [],
    })
    return process.load(id)
  })
  for (const agent of agents) world.send(agent, [])
  await world.run(TURN_MS)
  const endings = agents.flatMap(({ id }) => world.endings(id))
  await unloadAll(world, process)
  await world.run(keptMs)
  // The plugin may have woken some, to try again.
  await unloadAll(world, process)
  for (const { id } of agents) world.removeLog(id, 'folder')
  return endings
}
