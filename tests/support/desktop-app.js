// What the desktop app's host tells a plugin about itself.
export function apply(ctx) {
  ctx.provide('profileContext', { name: 'desktop' })
}
