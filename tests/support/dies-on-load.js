// Ends the host whenever a session is loaded, as running out of memory does.
export function apply(ctx) {
  ctx.on('agent/created', () => process.kill(process.pid, 'SIGKILL'))
}
