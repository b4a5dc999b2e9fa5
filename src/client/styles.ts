import { PANEL_CSS } from './panel/styles.ts'
import { SETTINGS_CSS } from './settings/styles.ts'

/** Sized and coloured like the host's goal bar and model selector, by its tokens. Each token has a fallback. */
const CSS = `
.autoresume-icon {
  flex: none; width: 14px; height: 14px;
  fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round;
}
.autoresume-continue, .autoresume-actions button {
  box-sizing: border-box; height: 28px; padding: 0 10px; border: 0; border-radius: 14px;
  background: none; color: var(--dsw-alias-label-secondary, inherit);
  font: inherit; font-size: 13px; font-weight: 500; line-height: 20px; white-space: nowrap; cursor: pointer;
}
.autoresume-continue {
  display: inline-flex; flex: none; align-items: center; gap: 4px; padding-left: 8px; max-width: 8em; overflow: hidden;
  background: var(--dsw-specific-selector, #8882); color: var(--dsw-alias-label-primary, inherit);
}
.autoresume-continue[hidden] { display: none; max-width: 0; padding: 0; opacity: 0; pointer-events: none; }
.autoresume-continue:hover { background: var(--dsw-alias-interactive-bg-hover-solid, #8883); }
.autoresume-actions button:hover { background: var(--dsw-alias-interactive-bg-hover, #8882); }
:is(.autoresume-continue, .autoresume-overview, .autoresume-bar *, .autoresume-panel *):focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary, Highlight); outline-offset: -2px;
}
.autoresume-continue[aria-disabled=true], .autoresume-actions [aria-disabled=true] { opacity: .4; cursor: default; }

.autoresume-bar {
  --inset: var(--dsh-composer-dock-inset, 8px);
  box-sizing: border-box; display: grid; grid-template-columns: auto minmax(0, 1fr) auto; column-gap: 10px;
  align-items: start; flex: none; margin: 0 auto; padding: 3px 5px 3px 12px; max-height: 50vh; overflow: hidden;
  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px) - 4 * var(--inset));
  max-width: calc(var(--dsh-composer-card-max-width, 780px) - 4 * var(--inset));
  border: 1px solid var(--dsw-alias-border-l1, #8883); border-radius: 12px;
  background: var(--dsw-specific-tip, Canvas); color: var(--dsw-alias-label-primary-dimmed, inherit);
  font-size: 13px; line-height: 20px;
}
.autoresume-bar > .autoresume-icon { margin-top: 7px; color: var(--dsw-alias-label-tertiary, inherit); }
.autoresume-words {
  display: flex; flex-direction: column; padding: 4px 7px 4px 0;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
.autoresume-words b { font-weight: 500; color: var(--dsw-alias-label-primary, inherit); }
.autoresume-detail {
  max-height: 90px; overflow-y: auto; color: var(--dsw-alias-label-secondary, inherit); font-size: 12px; line-height: 18px;
}
/* The host's red alone is short of 4.5:1 on this background. */
.autoresume-error {
  color: color-mix(in srgb, var(--dsw-alias-state-error-primary, red) 70%, var(--dsw-alias-label-primary, CanvasText));
}
/* The dock grows upwards, so at the bottom a button stays put when the words change. */
.autoresume-actions { display: flex; justify-content: end; align-self: end; }
.autoresume-bar.autoresume-vacant { background: none; border-color: transparent; }
.autoresume-vacant > * { visibility: hidden; }
.autoresume-reply { max-height: 30vh; overflow-y: auto; white-space: pre-line; }
.autoresume-question {
  grid-column: 2 / -1; max-height: min(30vh, 200px); margin-bottom: 5px; overflow-y: auto;
  white-space: pre-wrap; overflow-wrap: anywhere;
}
.autoresume-question code { display: block; font-family: var(--ds-font-family-code, monospace); font-size: 12px; }
.autoresume-answer {
  display: flex; gap: 8px; color: var(--dsw-alias-label-secondary, inherit); font-size: 14px; line-height: 24px;
  white-space: pre-wrap; overflow-wrap: anywhere;
}
.autoresume-answer > .autoresume-icon { margin-top: 5px; }
.autoresume-answer b { margin-right: 4px; font-weight: 500; }
.autoresume-spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

@media (prefers-reduced-motion: no-preference) {
  .autoresume-continue { transition: max-width .15s, padding .15s, opacity .15s, display .15s allow-discrete; }
  @starting-style { .autoresume-continue { max-width: 0; opacity: 0; } }
}
@media (max-width: 560px) {
  .autoresume-continue { width: 28px; margin: 0 -8px 0 -4px; padding: 0; justify-content: center; }
  .autoresume-continue span { display: none; }
  .autoresume-words, .autoresume-actions { grid-column: 2 / -1; }
}
`

/** Returns the removal. */
export function addStyles(): () => void {
  const style = Object.assign(document.createElement('style'), { textContent: CSS + PANEL_CSS + SETTINGS_CSS })
  // The host gives an untagged sheet to the next plugin that it loads.
  style.dataset.plugin = 'dsh-autoresume'
  document.head.append(style)
  return () => style.remove()
}
