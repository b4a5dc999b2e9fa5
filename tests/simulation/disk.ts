// A home's disk: own state in memory, and the logs as real files when the history runs over the file store.
import { appendFileSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { asUnreadable } from '../../src/log/errors.ts'
import { OwnStateFault } from '../../src/own-state/records.ts'
import { FileStore } from '../../src/recovery/scan/file-store.ts'
import { removeFolder, scratchFolder } from '../support/install-plugin.ts'

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

function frozen(value) {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(frozen)
  return value
}

/** A file is parsed once. Its readers share the value, so none may change it. */
const parsed = (file, schema) => (file.value ??= frozen(schema.parse(JSON.parse(file.json))))

export const tooManyFiles = () => Object.assign(new Error('too many open files'), { code: 'EMFILE', syscall: 'open' })

export class Disk {
  /** Own state, as `folder -> name -> { json, at }`. */
  files = new Map()

  constructor(time, withLogs) {
    this.time = time
    this.root = withLogs ? scratchFolder() : undefined
  }

  close() {
    if (this.root) removeFolder(this.root)
  }

  /** What a dead process writes is lost. */
  records = (process) => (folder, schema) => {
    const files = this.files.get(folder) ?? new Map()
    this.files.set(folder, files)
    function read(look) {
      if (process.diskFault === 'unreadable') throw new OwnStateFault('a record cannot be read: EMFILE')
      return look()
    }
    function change(apply, needsRoom) {
      if (process.diskFault && (needsRoom || process.diskFault !== 'full')) return false
      process.tick()
      if (process.alive) apply()
      return true
    }
    return {
      names: () => read(() => [...files.keys()]),
      read: (name) => read(() => files.get(name) && parsed(files.get(name), schema)),
      write: (name, value) => change(() => files.set(name, { json: JSON.stringify(value), at: this.time.now() }), true),
      remove: (name) => change(() => files.delete(name)),
      olderThan: (time) => read(() => [...files].flatMap(([name, { at }]) => (at < time ? name : []))),
    }
  }

  #marks = new Set()

  /** A mark needs no room, and no descriptor. */
  marks = (process) => ({
    names: () => {
      if (process.diskFault === 'unreadable') throw new OwnStateFault('a record cannot be read: EMFILE')
      return [...this.#marks]
    },
    add: (name) => process.diskFault !== 'read-only' && (!process.alive || !!this.#marks.add(name)),
    remove: (name) => process.diskFault !== 'read-only' && process.alive && this.#marks.delete(name),
  })

  folderOf = (id) => join(this.root, '--project--', id)

  #pathOf = ({ id, version }) => join(this.folderOf(id), `session${version ? `.v${version}` : ''}.jsonl`)

  /** `from` is how many of the rows the file has already. */
  writeLog(header, rows, from) {
    if (!this.root || rows.length === from) return
    const path = this.#pathOf(header)
    if (from > 0) appendFileSync(path, lines(rows.slice(from)))
    else {
      mkdirSync(this.folderOf(header.id), { recursive: true })
      writeFileSync(path, lines([{ type: 'session', ...header }, ...rows]))
    }
    utimesSync(path, this.time.now() / 1000, this.time.now() / 1000)
  }

  removeLog(header, how) {
    if (this.root)
      rmSync(how === 'folder' ? this.folderOf(header.id) : this.#pathOf(header), { recursive: true, force: true })
  }

  /** The plugin's own file store. Each call that reads fails while the process can open no file. */
  store(process, signal) {
    const store = new FileStore(this.root, signal)
    const call = (work) => {
      const failing = process.diskFault === 'unreadable'
      return failing ? Promise.reject(asUnreadable(tooManyFiles())) : this.time.standStillFor(work())
    }
    const logIn = (folder) => {
      const log = store.files.logIn(folder)
      return log && { ...log, end: () => call(log.end) }
    }
    const methods = ['changes', 'stamp', 'read', 'readBackwards']
    return {
      ...Object.fromEntries(methods.map((name) => [name, (...args) => call(() => store[name](...args))])),
      known: () => store.known(),
      files: { ...store.files, logIn },
    }
  }
}
