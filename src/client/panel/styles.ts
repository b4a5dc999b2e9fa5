/** The button is sized like the sidebar's Settings, and the panel is coloured like the host's menus. */
export const PANEL_CSS = `
/* The sidebar puts its actions in one row, where a second one would be pushed out of sight. */
:has(> * > .autoresume-overview) { flex-wrap: wrap; }
.autoresume-overview {
  position: relative; box-sizing: border-box; display: flex; flex: none; align-items: center; gap: 8px;
  width: calc(100% + 4px); height: 42px; margin: 4px -2px -4px; padding: 0 10px 0 8px; border: 0; border-radius: 12px;
  background: none; color: var(--dsw-alias-label-primary, inherit);
  font: inherit; font-size: 14px; line-height: 22px; white-space: nowrap; cursor: pointer;
}
.autoresume-overview:hover, .autoresume-overview[aria-expanded=true], .autoresume-panel header button:hover {
  background: var(--dsw-alias-interactive-bg-hover, #8882);
}
.autoresume-overview .autoresume-icon { width: 16px; height: 16px; stroke-width: 1.3; }
/* The amber is the same in both themes, so its ink is too. */
.autoresume-overview b {
  box-sizing: border-box; min-width: 18px; margin-left: auto; padding: 0 5px; border-radius: 9px;
  background: var(--dsw-alias-state-warn-primary, #f59e0b); color: #0f1115;
  font-size: 12px; font-weight: 600; line-height: 18px; text-align: center; font-variant-numeric: tabular-nums;
}
.autoresume-overview b + b { margin-left: -4px; }
.autoresume-rail { justify-content: center; width: 36px; height: 36px; margin: 4px 0 0; padding: 0; border-radius: 50%; }
.autoresume-rail .autoresume-icon { width: 18px; height: 18px; }
.autoresume-rail b { position: absolute; top: -2px; right: -4px; min-width: 16px; padding: 0 4px; font-size: 11px; line-height: 16px; }
.autoresume-rail b + b { top: 20px; }

/* Its height is fixed, since a panel that grew with its rows would move them all. */
.autoresume-panel {
  --width: min(540px, 100vw - 24px);
  box-sizing: border-box; flex-direction: column; overflow: hidden; margin: 0; padding: 0;
  inset: auto auto 12px min(var(--beside) + 20px, 100vw - var(--width) - 12px);
  width: var(--width); max-width: none; height: min(720px, 100dvh - 24px); max-height: none;
  border: 1px solid var(--dsw-alias-border-l2, #8883); border-radius: 12px;
  background: var(--dsw-specific-menu, Canvas); color: var(--dsw-alias-label-secondary, CanvasText);
  box-shadow: var(--dsw-shadow-lv3, 0 8px 32px #0003); font-size: 13px; line-height: 20px;
  --dsh-scrollbar-thumb: var(--dsw-alias-scrollbar-bg-l2); --dsh-scrollbar-thumb-hover: var(--dsw-alias-scrollbar-hover-l2);
}
.autoresume-panel[open] { display: flex; }
.autoresume-panel::backdrop { background: none; }
.autoresume-panel :where(h2, h3, p, ul, button) { margin: 0; padding: 0; border: 0; background: none; color: inherit; font: inherit; }
.autoresume-panel :where(button) { cursor: pointer; }
.autoresume-panel :is(h2, .autoresume-title) { color: var(--dsw-alias-label-primary, inherit); font-size: 14px; font-weight: 500; }
.autoresume-panel header { display: flex; align-items: center; justify-content: space-between; padding: 10px 10px 6px 16px; }
.autoresume-panel header button { display: grid; place-items: center; width: 28px; height: 28px; border-radius: 50%; }
.autoresume-panel footer {
  padding: 8px 16px; border-top: 1px solid var(--dsw-alias-border-l2, #8883); overflow-wrap: anywhere;
}
.autoresume-panel footer p { padding: 4px 0; white-space: pre-line; }
.autoresume-panel footer div { max-height: 30vh; overflow-y: auto; }
.autoresume-lost { padding: 0 16px 8px; overflow-wrap: anywhere; }

.autoresume-list { flex: 1; min-height: 0; padding: 0 12px 12px; overflow-y: auto; overscroll-behavior: contain; }
.autoresume-list h3 { padding: 10px 4px 6px; font-size: 12px; font-weight: 500; line-height: 18px; }
.autoresume-list h3 span { margin-left: 2px; font-weight: 400; }
.autoresume-list ul { display: flex; flex-direction: column; gap: 6px; list-style: none; }
.autoresume-list .autoresume-note, .autoresume-more { padding: 8px 4px; }
.autoresume-more { text-decoration: underline; }
.autoresume-list > .autoresume-note:only-child { display: grid; place-items: center; height: 80%; padding: 0 32px; text-align: center; text-wrap: balance; }

.autoresume-row {
  position: relative; box-sizing: border-box; display: flex; flex-direction: column; padding: 9px 6px 5px 12px;
  border: 1px solid var(--dsw-alias-border-l2, #8883); border-radius: 12px; font-variant-numeric: tabular-nums;
}
.autoresume-row:hover { border-color: var(--dsw-alias-border-l4, #8886); }
.autoresume-row[data-gone=true] { border-style: dashed; }
.autoresume-row[data-gone=true] :is(b, .autoresume-title) { color: inherit; }
.autoresume-title { flex: none; text-align: start; overflow-wrap: anywhere; }
.autoresume-title::after { content: ''; position: absolute; inset: -1px; border-radius: 12px; }
.autoresume-panel .autoresume-title:focus-visible { outline: 0; }
.autoresume-title:focus-visible::after { outline: 2px solid var(--dsw-alias-state-business-primary, Highlight); outline-offset: -2px; }
.autoresume-why { flex: 1 1 auto; min-height: 0; margin: 2px 6px 0 0; overflow: hidden; overflow-wrap: anywhere; }
.autoresume-why b { color: var(--dsw-alias-label-primary, inherit); font-weight: 400; }
.autoresume-why .autoresume-quoted {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
  margin: 4px 0; padding-left: 8px; border-left: 2px solid var(--dsw-alias-border-l3, #8884); font-size: 12px; line-height: 18px;
}
.autoresume-why .autoresume-answer { -webkit-line-clamp: 4; white-space: pre-line; }
.autoresume-why em {
  margin-right: 6px; padding: 1px 6px; border-radius: 6px; font-size: 12px; font-style: normal;
  background: var(--dsw-alias-interactive-bg-hover, #8882); color: var(--dsw-alias-label-primary, inherit);
}
/* Above the title's reach, so that a click selects it. */
.autoresume-row code { position: relative; align-self: start; font: 11px/16px var(--ds-font-family-code, monospace); overflow-wrap: anywhere; user-select: all; }
.autoresume-foot { display: flex; flex: none; align-items: center; gap: 6px; min-height: 24px; font-size: 12px; white-space: nowrap; }
.autoresume-project { overflow: hidden; text-overflow: ellipsis; }
.autoresume-project + ::before { content: '·'; margin-right: 6px; }
.autoresume-project:empty + ::before, .autoresume-project:empty { display: none; }
.autoresume-foot .autoresume-actions { position: relative; gap: 2px; margin-left: auto; }
.autoresume-foot .autoresume-main { background: var(--dsw-alias-interactive-bg-hover, #8882); color: var(--dsw-alias-label-primary, inherit); }
.autoresume-foot .autoresume-main:hover { background: var(--dsw-alias-interactive-bg-active, #8883); }

.autoresume-switch { display: flex; align-items: center; justify-content: space-between; gap: 12px; width: 100%; min-height: 28px; text-align: start; }
.autoresume-switch::after {
  content: ''; flex: none; width: 32px; height: 18px; border-radius: 9px;
  background: radial-gradient(circle, #fff 6.5px, #0000 7.5px) left / 18px no-repeat var(--dsw-static-neutral-bluish-600, gray);
}
.autoresume-switch[aria-checked=true]::after {
  background-position: right; background-color: var(--dsw-alias-state-business-primary, Highlight);
}
.autoresume-panel .autoresume-switch:focus-visible { outline-offset: 2px; border-radius: 4px; }

@media (max-width: 560px) {
  .autoresume-panel::backdrop { background: var(--dsw-alias-bg-mask-1, #0004); }
}
`
