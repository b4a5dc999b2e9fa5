/** The order in which steps that are asked for at the same time are taken. */
const RANKS = ['aside', 'boot or kill', 'start']

/**
 * Lets `count` tests take steps that concern them all. A step is taken when every test waits for one or has ended, and
 * once for all that asked for it by the same name. Its action is told who they are.
 */
export function lockstep(count) {
  const queues = new Map()
  let ended = 0
  let isBusy = false

  async function advance() {
    const next = [...queues.values()].map(([step]) => step)
    if (isBusy || ended === count || ended + next.filter(Boolean).length < count) return
    const rank = RANKS.find((rank) => next.some((step) => step.rank === rank))
    const { name, action } = next.find((step) => step.rank === rank)
    const other = rank === 'boot or kill' && next.find((step) => step.rank === rank && step.name !== name)
    const askers = [...queues.keys()].filter((_, place) => next[place].name === name)
    isBusy = true
    const result = Promise.resolve().then(() => {
      if (other) throw new Error(`Tests that share a host disagree on the next step: ${name}, or ${other.name}`)
      return action(askers)
    })
    await Promise.allSettled([result])
    for (const asker of askers) queues.get(asker)?.shift().resolve(result)
    isBusy = false
    void advance()
  }

  return {
    ask: (asker, rank, name, action) =>
      new Promise((resolve) => {
        queues.get(asker).push({ rank, name, action, resolve })
        void advance()
      }),
    join: (asker) => void queues.set(asker, []),
    leave(asker) {
      queues.delete(asker)
      ended++
      void advance()
    },
    isOver: () => ended === count,
  }
}
