// One running `dsh`, driven through the HTTP calls that its own web UI makes.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { DSH } from './install-plugin.ts'

const QUICK_BOOT = new URL('quick-boot.js', import.meta.url)

/** Only the tests have a boot cache. Benchmarks and demos start the host as people do. */
const nodeFlags = () => (process.env.AUTORESUME_BOOT_CACHE ? [`--import=${QUICK_BOOT}`] : [])

/** The calls of the web UI. Sessions are made in `cwd`. */
export function pageCalls(urlOf, cwd) {
  const host = {
    async call(method, payload) {
      const response = await fetch(`${urlOf()}/api/${method}`, {
        method: 'POST',
        // The host closes an idle connection, and a busy test may not notice before it uses that one again.
        headers: { 'content-type': 'application/json', connection: 'close' },
        body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
      })
      const { result } = await response.json()
      if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
      return result.value
    },
    async createSession(options = {}) {
      const { workspace } = await host.call('workspace.create', { path: cwd })
      return (await host.call('session.create', { workspaceId: workspace.workspaceId, ...options })).sessionId
    },
    prompt: (sessionId, text, mode = 'queue') =>
      host.call('session.prompt', { sessionId, mode, content: [{ type: 'text', text }] }),
    /** Creates a session and gives it its first prompt. */
    async startTask(text = 'Do the long task.', options = {}) {
      const sessionId = await host.createSession(options)
      await host.prompt(sessionId, text)
      return sessionId
    },
    stop: (sessionId) => host.call('session.cancel', { sessionId }),
    /** Loads a session, as opening it in a browser does. */
    open: (sessionId) => host.call('session.models', { sessionId }),
    /** Runs a slash command, and returns its `{ kind, text }`. */
    command: async (agentId, line) =>
      (await host.call('commands/execute', { args: { agentId, line, images: [] } }))?.result,
  }
  return host
}

/** `within` is a command that runs the rest of its line, such as one of `namespaces.ts`. */
export function spawnHost({ home, modelUrl, cwd, args = ['web', '--port', '0', '--no-open'], env = {}, within = [] }) {
  const [program, ...rest] = [...within, process.execPath, ...nodeFlags(), DSH, ...args]
  const child = spawn(program, rest, {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...process.env,
      // It talks only to loopback, and reading a machine's certificates slows every start.
      NODE_EXTRA_CA_CERTS: undefined,
      DSH_HOME: home,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'sk-local',
      DEEPSEEK_BASE_URL: modelUrl,
      ...env,
    },
  })
  const host = {
    pid: child.pid,
    url: '',
    readyAt: 0,
    stdout: '',
    stderr: '',
    /** Resolves with the exit code, or the name of the signal. */
    exited: new Promise((resolve) => child.once('exit', (code, signal) => resolve(code ?? signal))),
    /** The same, once all of its output has been read. */
    closed: new Promise((resolve) => child.once('close', (code, signal) => resolve(code ?? signal))),
    alive: () => child.exitCode === null && child.signalCode === null,
    journal: () => host.stderr.split('\n').filter((line) => line.startsWith('[dsh-autoresume')),
    kill(signal = 'SIGKILL') {
      child.kill(signal)
      return host.exited
    },
    ready: () =>
      new Promise((resolve, reject) => {
        child.stdout.on('data', () => host.url && resolve(host))
        if (host.url) resolve(host)
        void host.exited.then((code) => reject(new Error(`The host exited (${code}) at boot:\n${host.stderr}`)))
      }),
    ...pageCalls(() => host.url, cwd),
  }
  child.stderr.setEncoding('utf8').on('data', (text) => (host.stderr += text))
  child.stdout.setEncoding('utf8').on('data', (text) => {
    host.stdout += text
    host.url ||= /dsh web: (http:\S+)\s/.exec(host.stdout)?.[1] ?? ''
    if (host.url) host.readyAt ||= Date.now()
  })
  return host
}
