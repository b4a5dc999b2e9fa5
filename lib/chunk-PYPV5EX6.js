import {
  DEFAULT_SETTINGS,
  FORMAT_NAMES,
  TAKES_NO_SECRET,
  settingsSchema,
  targetSchema
} from "./chunk-LP5XAUFD.js";
import {
  MOST_ENTRIES,
  duration,
  flag,
  identifier,
  isRecord,
  tokens,
  words,
  writeDuration,
  writeLimit
} from "./chunk-JWYLYDHD.js";

// src/core/config/card.ts
import { z } from "zod";
var textFor = (field) => z.string().refine((text) => field.safeParse(text).success);
var valuesSchema = z.object({
  enabled: flag,
  promptText: words,
  // Any name is taken: one that DSH does not have is told as such, and costs no other.
  "fallback.models": z.array(z.unknown()).max(MOST_ENTRIES).pipe(z.array(identifier("expected a name").regex(/\S/))),
  "nudge.openTodos": flag,
  maxWaitMs: textFor(duration()),
  maxTokensPerPrompt: textFor(tokens)
});
var notifierSchema = z.strictObject({ url: z.string(), format: z.enum(FORMAT_NAMES), secret: z.string().optional() });
var asTarget = ({ format, ...rest }) => format === "json" ? rest : { ...rest, format };
var cardSchema = valuesSchema.partial().extend({
  notifier: notifierSchema.refine((notifier) => targetSchema.safeParse(asTarget(notifier)).success).optional()
});
var CARD_KEYS = Object.keys(valuesSchema.shape);
var STORED_KEYS = Object.keys(cardSchema.shape);
var valuesOf = (settings) => ({
  enabled: settings.enabled,
  promptText: settings.promptText,
  "fallback.models": settings.fallback.models,
  "nudge.openTodos": settings.nudge.openTodos,
  maxWaitMs: writeDuration(settings.maxWaitMs),
  maxTokensPerPrompt: writeLimit(settings.maxTokensPerPrompt)
});
function withCard(patch, card) {
  const { fallback, nudge, notify } = patch;
  const { maxWaitMs, maxTokensPerPrompt } = settingsSchema.shape;
  return {
    ...patch,
    enabled: card.enabled ?? patch.enabled,
    promptText: card.promptText ?? patch.promptText,
    fallback: { ...fallback, models: card["fallback.models"] ?? fallback.models },
    nudge: { ...nudge, openTodos: card["nudge.openTodos"] ?? nudge.openTodos },
    maxWaitMs: maxWaitMs.parse(card.maxWaitMs ?? patch.maxWaitMs),
    maxTokensPerPrompt: maxTokensPerPrompt.parse(card.maxTokensPerPrompt ?? patch.maxTokensPerPrompt),
    notify: { ...notify, to: card.notifier ? [...notify.to, targetSchema.parse(asTarget(card.notifier))] : notify.to }
  };
}
function viewOf(patch, card, models) {
  const [defaults, patched] = [valuesOf(DEFAULT_SETTINGS), valuesOf(patch)];
  function field(key) {
    const isDefault = JSON.stringify(patched[key]) === JSON.stringify(defaults[key]);
    const beneath = { value: patched[key], source: isDefault ? "default" : "patch" };
    return card[key] === void 0 ? beneath : { value: card[key], source: "card", beneath };
  }
  return {
    fields: Object.fromEntries(CARD_KEYS.map((key) => [key, field(key)])),
    notifier: card.notifier ? { format: card.notifier.format, hasSecret: card.notifier.secret !== void 0 } : null,
    patchNotifiers: patch.notify.to.length,
    formats: FORMAT_NAMES.map((name) => ({ name, takesSecret: !TAKES_NO_SECRET.includes(name) })),
    models,
    dryRun: patch.dryRun
  };
}
function changedNotifier(stored, change) {
  if (!isRecord(change)) return change;
  const keepsSecret = !TAKES_NO_SECRET.includes(change.format);
  const kept = change.url === void 0 && { url: stored?.url, secret: keepsSecret ? stored?.secret : void 0 };
  const { secret, ...rest } = { ...kept, ...change };
  return secret === "" || secret === void 0 ? rest : { ...rest, secret };
}
function faultsOfNotifier(notifier) {
  const shaped = notifierSchema.safeParse(notifier);
  const issues = (shaped.success ? targetSchema.safeParse(asTarget(shaped.data)) : shaped).error?.issues ?? [];
  return issues.map(
    ({ path: [key] }) => key ? `notifier.${String(key)}` : shaped.success ? "notifier.secret" : "notifier"
  );
}
function changeCard(card, change) {
  if (!isRecord(change) || Object.keys(change).length > MOST_ENTRIES) return { refused: ["change"] };
  const given = Object.entries({ ...card, ...change }).filter(([, value]) => value !== null);
  const next = Object.fromEntries(given);
  if (isRecord(change.notifier)) next.notifier = changedNotifier(card.notifier, change.notifier);
  const refused = Object.entries(next).flatMap(([key, value]) => {
    if (key === "notifier") return faultsOfNotifier(value);
    const known = CARD_KEYS.find((each) => each === key);
    return known && valuesSchema.shape[known].safeParse(value).success ? [] : key;
  });
  return refused.length > 0 ? { refused: [...new Set(refused)] } : { card: cardSchema.parse(next) };
}

export {
  cardSchema,
  CARD_KEYS,
  STORED_KEYS,
  withCard,
  viewOf,
  changeCard
};
