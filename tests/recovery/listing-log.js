// Prints a line each time that the host lists its whole store.
export const inject = ['sessionPersistence']

export function apply(ctx) {
  const store = Object.getPrototypeOf(ctx.sessionPersistence)
  const { listArtifacts } = store
  store.listArtifacts = function (...args) {
    console.error('the store is listed')
    return listArtifacts.apply(this, args)
  }
}
