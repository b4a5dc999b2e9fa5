/** Sized and coloured like the cards beside it, by the host's tokens. */
export const SETTINGS_CSS = `
.autoresume-card, .autoresume-form {
  --line: 1px solid var(--dsw-alias-border-l2, #8884);
  --ink: var(--dsw-alias-label-primary, CanvasText);
  --faint: var(--dsw-alias-label-secondary, GrayText);
  --paper: var(--dsw-alias-bg-layer-3, Canvas);
  --tint: var(--dsw-alias-bg-module-platform, #8882);
  color: var(--ink); font-size: 13px; line-height: 1.5;
}
.autoresume-card { list-style: none; border: var(--line); border-radius: 12px; background: var(--paper); }
.autoresume-card:hover, .autoresume-card:has(form) { border-color: var(--dsw-alias-label-dimmed, #8886); }
.autoresume-card:has(form) { background: var(--dsw-alias-bg-layer-2, Canvas); }
.autoresume-card > button, .autoresume-form button {
  padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer;
}
.autoresume-card > button {
  display: flex; align-items: center; gap: 12px; width: 100%; padding: 14px 16px; border-radius: 12px;
  color: var(--dsw-alias-label-tertiary, GrayText); text-align: start;
}
.autoresume-card > button span { flex: 1; }
.autoresume-card > button b { display: block; margin-bottom: 4px; color: var(--ink); font-size: 15px; font-weight: 600; line-height: 1.4; }
.autoresume-card small { padding: 1px 8px; border-radius: 9px; background: var(--tint); color: var(--faint); font-size: 11px; }
.autoresume-card > [aria-expanded=true] svg { rotate: 180deg; }
.autoresume-card > form { margin: 0 16px; border-top: var(--line); }
.autoresume-card > :focus-visible, .autoresume-form :focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary, Highlight); outline-offset: 1px;
}

.autoresume-form:focus { outline: 0; }

.autoresume-field { display: flex; flex-direction: column; gap: 6px; padding: 12px 0; border-bottom: var(--line); }
.autoresume-form :is(label, b, .autoresume-switch) { color: var(--ink); font-weight: 500; }
.autoresume-form p { margin: 0; font-size: 12px; white-space: pre-line; overflow-wrap: anywhere; }
.autoresume-form p:not(.autoresume-error) { color: var(--faint); }
/* It stays in the page, or a screen reader would not announce what comes into it. */
.autoresume-field > p:empty { margin-top: -6px; }
.autoresume-form :is(input, textarea, select) {
  box-sizing: border-box; width: 100%; min-width: 0; min-height: 34px; padding: 6px 12px;
  border: var(--line); border-radius: 8px; background: var(--paper); color: inherit; font: inherit; text-overflow: ellipsis;
}
.autoresume-form select { padding-inline: 8px; }
.autoresume-form textarea { field-sizing: content; max-height: 12em; resize: none; }
.autoresume-form ::placeholder { color: var(--faint); }
.autoresume-form [aria-invalid=true] { border-color: var(--dsw-alias-state-error-primary, red); }
.autoresume-form button:not([role]) { flex: none; padding: 5px 14px; border: var(--line); border-radius: 8px; }
.autoresume-form button:not([role]):has(svg) { display: grid; padding: 9px; }
.autoresume-form button:not([role], [type=submit], [aria-disabled=true]):hover { background: var(--dsw-alias-interactive-bg-hover, #8882); }
.autoresume-form [aria-disabled=true] { opacity: .4; cursor: default; }
.autoresume-form footer [type=submit] { background: var(--ink); color: var(--paper); }
.autoresume-line, .autoresume-notice, .autoresume-form footer { display: flex; align-items: center; gap: 8px; }
.autoresume-line { flex-wrap: wrap; }
.autoresume-line select { flex: 1; }
.autoresume-notice { justify-content: space-between; padding: 6px 6px 6px 12px; border-radius: 8px; background: var(--tint); }
.autoresume-form > p.autoresume-notice { margin: 12px 0; }
.autoresume-form .autoresume-notice button { padding: 2px 10px; }
.autoresume-pairs { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center; gap: 4px 12px; }
.autoresume-pairs select { margin-bottom: 4px; }
.autoresume-pairs label { font-weight: 400; }
.autoresume-pairs div { grid-column: 2; }
.autoresume-form footer { flex-wrap: wrap; justify-content: end; padding: 12px 0; }
.autoresume-form footer > p { flex: 1 1 10em; }
.autoresume-form footer > div { flex: 1 0 100%; }
.autoresume-form footer > div:empty { margin-top: -8px; }
/* The card is taller than the dialog, and a switch must not look saved while Save is out of sight. */
.autoresume-card footer { position: sticky; bottom: -24px; margin-top: -1px; border-top: var(--line); background: var(--dsw-alias-bg-layer-2, Canvas); }
.autoresume-field * { scroll-margin-bottom: 100px; }
.autoresume-form:has(footer .autoresume-notice) .autoresume-field * { scroll-margin-bottom: 220px; }
/* The host's dialog keeps its menu at the side, which leaves a phone no room for a card. */
@media (max-width: 640px) {
  [role=dialog]:has(.autoresume-card) { flex-direction: column; max-width: calc(100vw - 16px); }
  [role=dialog]:has(.autoresume-card) > * { width: auto; min-height: 0; }
  [role=dialog]:has(.autoresume-card) > nav { gap: 8px; padding-top: 12px; }
  [role=dialog]:has(.autoresume-card) > nav > :has(button) { flex-flow: wrap; }
  .autoresume-pairs { display: flex; flex-direction: column; align-items: stretch; }
  .autoresume-notice { flex-wrap: wrap; }
}
`
