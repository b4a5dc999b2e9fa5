/** A log that gives no state. The message names the cause and holds no log text, so it is safe to print. */
export class UnreadableLog extends Error {
  override readonly name = 'UnreadableLog'
}
