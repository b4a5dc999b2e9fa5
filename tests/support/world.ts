// A temporary DSH home with the plugin installed, a project folder, a scripted model, and the hosts booted on them.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'
import writeFileAtomic from 'write-file-atomic'
import { spawnHost } from './host-process.ts'
import { removeFolder, scratchFolder } from './install-plugin.ts'
import { startModel } from './model.ts'

/** Waits for `check` to give a truthy value, and returns it. The longer that takes, the less often it looks. */
export async function until(what, check, timeoutMs = 60_000) {
  const start = Date.now()
  const gap = () => Math.min(25 + (Date.now() - start) / 10, 250)
  for (; Date.now() < start + timeoutMs; await sleep(gap())) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${what}`)
}

/** Reads a log without the plugin's reader, so that tests do not judge the plugin by its own eyes. */
export function rowsOf(file) {
  let text = ''
  for (let bytes = readFileSync(file); bytes.length > 0;) {
    const { buffer, engine } = zstdDecompressSync(bytes, { info: true })
    text += buffer
    bytes = bytes.subarray(engine.bytesWritten)
  }
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
}

/** Tests poll logs, and decoding one that has not changed is most of what that would cost. */
function rememberingRows() {
  const known = new Map()
  return (file) => {
    const { size, ctimeMs } = statSync(file)
    const last = known.get(file)
    if (last?.size !== size || last.ctimeMs !== ctimeMs) known.set(file, { size, ctimeMs, rows: rowsOf(file) })
    return known.get(file).rows
  }
}

const hostSettings = (baseURL) => ({
  'llm-deepseek': { retryPolicy: { mode: 'normal', maxRetries: 0 } },
  'llm-pi-ai': {
    providers: {
      gateway: {
        api: 'openai-completions',
        apiKeyEnv: 'DEEPSEEK_API_KEY',
        baseURL,
        models: [{ id: 'gateway-large', contextWindow: 262144, maxTokens: 8192, input: ['text', 'image'] }],
      },
    },
  },
})

/** The host's own retries are off, so one failed request is one failed turn. */
export async function createWorld({ script, config, installed = true, homeName = 'home' } = {}) {
  const folder = scratchFolder()
  const home = join(folder, homeName)
  const cwd = join(folder, 'project')
  // A host that is killed leaves its temporary folders behind.
  const temporary = join(folder, 'tmp')
  for (const path of [cwd, temporary]) mkdirSync(path)
  if (installed) cpSync(process.env.AUTORESUME_HOME_TEMPLATE, home, { recursive: true, verbatimSymlinks: true })
  else mkdirSync(home)
  const model = await startModel(script)
  writeFileSync(join(home, 'settings.yaml'), JSON.stringify(hostSettings(model.url)))
  const logFiles = new Map()
  const rowsIn = rememberingRows()

  const world = {
    folder,
    home,
    cwd,
    model,
    hosts: [],
    patchRows: [],
    /**
     * Writes the profile's own patch, which a running host reloads. Written in place, it could be read while empty, and
     * the host's watcher ignores a second change within 50 ms.
     */
    patch(rows) {
      writeFileAtomic.sync(join(home, 'profiles', 'web', 'cordis.patch.yml'), JSON.stringify(rows))
      world.patchRows = structuredClone(rows)
    },
    configure: (config) => world.patch([{ id: 'dsh-autoresume', config }]),
    /** Changes the host's settings, before its first boot. */
    editSettings(edit) {
      const file = join(home, 'settings.yaml')
      const settings = JSON.parse(readFileSync(file, 'utf8'))
      edit(settings)
      writeFileSync(file, JSON.stringify(settings))
    },
    /** Copies a plugin, by default from this folder, into the profile. Gives the row that mounts it. */
    testPlugin(path, config?) {
      const id = basename(path, '.js')
      cpSync(resolve(import.meta.dirname, path), join(home, 'profiles', 'web', `${id}.mjs`))
      return { insert: [{ id, name: `./${id}.mjs`, config }] }
    },
    spawn(options = {}) {
      const env = { TMPDIR: temporary, TEMP: temporary, ...options.env }
      world.hosts.push(spawnHost({ home, cwd, modelUrl: model.url, ...options, env }))
      return world.hosts.at(-1)
    },
    boot: (options = {}) => world.spawn(options).ready(),
    logFile(sessionId) {
      if (!existsSync(logFiles.get(sessionId) ?? ''))
        logFiles.set(sessionId, globSync(join(home, 'sessions', '*', sessionId, 'session*.zstd'))[0])
      return logFiles.get(sessionId)
    },
    /** The rows that have reached the disk, of one type if given. */
    rows(sessionId, type?) {
      const file = world.logFile(sessionId)
      return (file ? rowsIn(file) : []).filter((row) => !type || row.type === type)
    },
    endings: (sessionId) => world.rows(sessionId, 'turn/end').map((row) => row.data.reason.kind),
    /** The plugin's messages that entered the conversation. */
    notices: (sessionId) =>
      world
        .rows(sessionId, 'user/message')
        .map((row) => row.data)
        .filter(({ source }) => source.plugin === 'dsh-autoresume'),
    async close() {
      await Promise.all(world.hosts.map((host) => host.kill()))
      model.close()
      removeFolder(folder)
    },
  }
  if (config) world.configure(config)
  return world
}
