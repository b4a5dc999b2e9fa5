/**
 * Lets `count` tests take steps that concern them all. A step is taken when every test waits for one or has ended, and
 * once for all that asked for it. Boots and kills come last, and all tests must agree on them.
 */
export function lockstep(count) {
  const queues = []
  const ended = new Set()
  let isBusy = false

  async function advance() {
    const running = queues.filter((queue) => !ended.has(queue))
    if (isBusy || queues.length < count || running.length === 0 || running.some((queue) => !queue[0])) return
    const asked = running.map(([step]) => step)
    const aside = asked.find(({ name }) => !/^(boot|kill) /.test(name))
    const { name, action } = aside ?? asked[0]
    const other = !aside && asked.find((step) => step.name !== name)
    isBusy = true
    const result = Promise.resolve().then(() => {
      if (other) throw new Error(`Tests that share a host disagree on the next step: ${name}, or ${other.name}`)
      return action()
    })
    await Promise.allSettled([result])
    for (const queue of running) if (queue[0].name === name) queue.shift().resolve(result)
    isBusy = false
    void advance()
  }

  function join() {
    const queue = []
    queues.push(queue)
    return {
      together: (name, action = () => {}) =>
        new Promise((resolve) => (queue.push({ name, action, resolve }), advance())),
      leave: () => void (ended.add(queue), advance()),
    }
  }

  return { join, isOver: () => ended.size === count }
}
