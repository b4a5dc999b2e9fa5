// Replies that keep a connection alive and give no output.
import { hang, say } from '../support/model.ts'

const KEEP_ALIVE_EVERY_MS = 50

/** Streams `content`, if any, and then only comments. `open` holds the connections that the host has not closed. */
export function keepAlives(content?) {
  function reply(response) {
    hang(content)(response)
    reply.open.add(response)
    const timer = setInterval(() => response.write(': keep-alive\n\n'), KEEP_ALIVE_EVERY_MS)
    response.on('close', () => {
      clearInterval(timer)
      reply.open.delete(response)
    })
  }
  reply.open = new Set()
  return reply
}

export const slowly = (ms, content) => (response) => {
  const timer = setTimeout(() => say(content)(response), ms)
  response.on('close', () => clearTimeout(timer))
}
