// Preloaded into a host. Each SIGUSR2 sets its wall clock forward by 65 minutes, and each SIGWINCH by one.
const now = Date.now
let aheadMs = 0

Date.now = () => now() + aheadMs
process.on('SIGUSR2', () => (aheadMs += 65 * 60_000))
process.on('SIGWINCH', () => (aheadMs += 60_000))
