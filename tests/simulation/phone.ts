// A notifier in memory. Its target is a command that does not exist, so nothing can leave the machine.

export const PHONE = { command: ['simulated-phone'] }

export class Phone {
  /** Each message that has arrived, with its time as `elapsed`. */
  messages = []

  constructor(world) {
    this.world = world
  }

  get isOn() {
    return this.world.settings.notify.to.some(isPhone)
  }

  connect(process) {
    for (const courier of process.notifier.couriers.filter(({ target }) => isPhone(target))) {
      courier.deliver = async (message) => void (process.alive && this.#receive(message))
    }
  }

  about = (id) => this.messages.filter(({ sessions }) => sessions.some((session) => session.id === id))

  events = (id) => this.about(id).map(({ event }) => event)

  #receive(message) {
    this.world.referee.sawMessage(message)
    this.messages.push({ ...message, elapsed: this.world.time.elapsed })
  }
}

const isPhone = ({ command }) => command?.[0] === PHONE.command[0]
