import {
  plainName
} from "./chunk-TNXVC7GG.js";
import {
  isSameRoute
} from "./chunk-OSF3N2RZ.js";

// src/core/route/names.ts
var entryFor = ({ provider, model }) => model ? `${provider}/${model}` : provider;
var routeName = (route) => plainName(entryFor(route));
function routeOf(entry) {
  const [provider = "", ...model] = entry.trim().split("/");
  return { provider, model: model.join("/") };
}

// src/core/route/health.ts
import { z } from "zod";
var routeNoteSchema = z.object({
  provider: z.string(),
  model: z.string(),
  down: z.boolean(),
  downAt: z.number().optional(),
  /** Each kind of refusal since then, the latest last, and when a new one last came. */
  refusals: z.array(z.string()).optional(),
  changedAt: z.number().optional(),
  answeredAt: z.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z.number().optional()
});
var UNKNOWN_HEALTH = { down: false };
var NEWS = ["answeredAt", "recoveredAt", "changedAt"];
var BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/;
var isProbed = ({ probeIntervalMs, neverProbe }, route) => probeIntervalMs > 0 && !!route && !neverProbe.includes(route.provider);
function kindOfRefusal({ status, code = "", message = "" }, found) {
  if (found.cause === "credential") return found.cause;
  if (found.class === "permanent" && (status === 400 || status === 422 || BAD_PARAMETERS.test(code))) return void 0;
  return found.class === "transient" && (status === 500 || /^500\b/.test(message)) ? "server-fault" : found.class;
}
var afterAnswer = ({ down, recoveredAt }, now) => ({
  down: false,
  answeredAt: now,
  recoveredAt: down ? now : recoveredAt
});
function afterRefusal(health, kind, now) {
  const { down, downAt = now, refusals = [], changedAt } = health;
  const isChange = refusals.length > 0 && !refusals.includes(kind);
  return {
    ...health,
    down: true,
    downAt: down ? downAt : now,
    refusals: [...refusals.filter((other) => other !== kind), kind],
    changedAt: isChange ? now : changedAt
  };
}
function withoutFuture(health, now) {
  const ahead = [...NEWS, "downAt"].filter((name) => (health[name] ?? 0) > now);
  return ahead.reduce((left, name) => ({ ...left, [name]: name === "downAt" ? now : void 0 }), health);
}
var hasAnswered = ({ down, answeredAt = -1 }, since) => !down && answeredAt >= since;
var hasRecovered = ({ down, recoveredAt = -1 }, after) => !down && recoveredAt > after;
var refusesNow = ({ down, refusal }) => down && refusal !== void 0;

// src/core/situation.ts
var factsOf = ({ routing }, route) => routing.routes?.find((facts) => isSameRoute(facts.route, route));
var healthOf = (situation, route) => factsOf(situation, route)?.health ?? UNKNOWN_HEALTH;
var modelOf = (situation, route) => factsOf(situation, route)?.model;
function actsFrom({ host, settings, now }) {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs;
}

// src/core/fallback/routes.ts
var SPARE_SHARE = 0.2;
var listedRoutes = ({ fallback }) => [...new Set(fallback.models.map((entry) => entry.trim()))].map(routeOf);
var placeOf = ({ fallback }, route) => `#${fallback.models.findIndex((entry) => isSameRoute(routeOf(entry), route)) + 1}`;
var isListed = (settings, route) => listedRoutes(settings).some((listed) => isSameRoute(listed, route));
var isFallbackOn = ({ fallback, probeIntervalMs }) => fallback.models.length > 0 && probeIntervalMs > 0;
var bareRoute = ({ provider, model }) => ({ provider, model });
function routesOfInterest({ history: { turn, route }, settings }, { fallback }) {
  const inTrouble = turn?.failure && route ? [route, ...isFallbackOn(settings) ? listedRoutes(settings) : []] : [];
  return [...inTrouble, ...fallback ? [bareRoute(fallback.home), fallback.to] : []];
}
var nameOrPlace = (situation, route) => modelOf(situation, route)?.listed === false ? `model ${placeOf(situation.settings, route)}` : routeName(route);
function switchRefusalOf(situation, route) {
  const model = modelOf(situation, route);
  if (!model?.listed || situation.routing.conversation?.switchLimit?.(route, model) !== 0) return void 0;
  return model.window === void 0 ? "has no contextWindow, which DSH needs to switch to it" : "has too small a window for DSH to switch to it";
}
function misfitOf(situation, route) {
  const [{ conversation }, model] = [situation.routing, modelOf(situation, route)];
  if (!conversation || !model) return void 0;
  if (conversation.hasImages && model.takesImages === false) return "cannot take images";
  const { window = Infinity, outputCap = 0 } = model;
  const room = Math.min(window * (1 - SPARE_SHARE), Math.max(window - outputCap, window / 2));
  const limit = model.listed ? conversation.switchLimit?.(route, model) : void 0;
  const isTooSmall = conversation.tokens > room || conversation.tokens >= (limit ?? Infinity);
  return switchRefusalOf(situation, route) ?? (isTooSmall ? "is too small for the conversation" : void 0);
}

// src/core/on-since.ts
var OPTIONS = {
  "no-answer": ({ nudge }) => nudge.emptyAnswer,
  "open-todos": ({ nudge }) => nudge.openTodos,
  "announced-step": ({ nudge }) => nudge.announcedStep,
  fallback: isFallbackOn,
  notify: ({ notify, dryRun }) => notify.to.length > 0 && !dryRun,
  endings: ({ notify, dryRun }) => notify.to.length > 0 && !dryRun
};
var optionsOn = (settings) => Object.entries(OPTIONS).flatMap(([name, isOn]) => isOn(settings) ? name : []);
var forSession = (name, id) => `${name}:${id}`;
var optionOf = (dated) => dated.replace(/:.*/s, "");
function onSinceOf({ history, host: { onSince = {} } }) {
  const fallback = onSince[forSession("fallback", history.header.id)];
  return fallback === void 0 ? onSince : { ...onSince, fallback };
}
function wasOnAtStop(name, situation) {
  const { history, settings, host } = situation;
  const stoppedAt = history.turn?.activeAt ?? 0;
  return stoppedAt >= (onSinceOf(situation)[name] ?? Infinity) && (settings.liveWatch || stoppedAt <= host.readyAt);
}

// src/core/reasons.ts
import { DateTime } from "luxon";
var means = (standing, ending, need) => (words) => ({ words, standing, ending, need });
var [running, waiting, leftAlone] = [means("running"), means("waiting"), means("left-alone")];
var finished = means("finished", "finished");
var stopped = means("left-alone", "stopped");
var asks = means("needs-you", "asked", "answer");
var blocked = means("needs-you", "blocked", "unfinished");
var outOfRounds = means("needs-you", "out-of-rounds", "gave-up");
var givenUp = means("needs-you", "given-up", "gave-up");
var unpaid = means("needs-you", "given-up", "payment");
var held = means("needs-you", void 0, "obstacle");
var goesOn = givenUp;
var REASONS = {
  "cut-off": goesOn("the last turn was cut off"),
  transient: goesOn("the provider failed"),
  "rate-limit": goesOn("the provider is rate limiting"),
  "quota-window": goesOn("a quota is used up"),
  balance: goesOn("the balance is empty"),
  undelivered: goesOn("a continue was sent and never started"),
  "goal-owed": goesOn("the goal was left disarmed"),
  "children-cut-off": goesOn("subagents were cut off"),
  "background-lost": goesOn("a restart lost the result of background work"),
  "restart-done": goesOn("the restart that the model asked for is done"),
  "provider-back": goesOn("the provider answers again"),
  "slow-retry": goesOn("the provider answers probes but refused this work"),
  truncated: goesOn("the answer hit the output limit"),
  "no-answer": goesOn("the model ended its turn with no answer"),
  "printed-call": goesOn("the model wrote a tool call as text"),
  "open-todos": goesOn("the turn ended with todos open"),
  "announced-step": goesOn("the model announced a step and did not take it"),
  repeating: goesOn("an answer kept repeating itself, and was ended"),
  "idle-rounds": goesOn("the goal's last rounds did nothing"),
  credential: goesOn("a key is missing or refused"),
  unrecognised: goesOn("the provider failed in a way that no rule recognises"),
  overflow: goesOn("the conversation is too long for the model"),
  compacted: goesOn("the conversation has been compacted"),
  "model-picked": goesOn("a person picked another model"),
  fallback: goesOn("the work moves to a fallback model"),
  "fallback-wait": goesOn("waiting for another model to answer"),
  "own-model": goesOn("the work moves back to the session's own model"),
  "queue-grace": goesOn("a person's message is queued, so the work waits a while for them"),
  asked: goesOn("a continue was asked for"),
  compacting: waiting("the conversation is being compacted"),
  "restart-pending": waiting("the goal waits for a pending restart"),
  "subagents-held": waiting("subagents are waiting for the provider"),
  "no-progress": waiting("the work runs, and has shown nothing new for an hour"),
  "provider-late": waiting("waiting for the session's provider to register"),
  running: running("a turn is running"),
  "goal-armed": running("the goal is armed"),
  "just-sent": running("a continue has just been sent"),
  "in-background": running("the model has answered, and its background work still runs"),
  completed: finished("the last turn completed"),
  answered: finished("the last turn was cut off after its answer"),
  question: asks("a question is waiting for an answer"),
  "plan-review": asks("a plan is waiting for review"),
  approval: asks("a tool call is waiting for approval"),
  "subagent-asks": asks("a subagent is waiting for an answer"),
  "ends-in-question": asks("the last answer ends in a question"),
  "goal-blocked": blocked("the goal is blocked"),
  unheard: givenUp("background work has ended, and DSH did not wake the model for it"),
  stopped: stopped("a person stopped the last turn"),
  cancelled: stopped("the resume was cancelled"),
  "goal-inactive": stopped("the last turn was a round of a goal that is no longer active"),
  queued: held("a person's message is queued"),
  "no-adapter": held("no adapter is registered for the session's provider"),
  "no-project": held("the project folder is missing"),
  "too-large": held("the session is too large to load safely"),
  "maybe-elsewhere": held("another DSH may have the session loaded"),
  "own-state": held("own state cannot be read or saved"),
  unreadable: held("the log cannot be read"),
  aborted: givenUp("the last turn was aborted"),
  ended: givenUp("the last turn ended in a way that is not resumed"),
  permanent: givenUp("the failure is one that waiting will not fix"),
  attempts: givenUp("continues kept failing with no output"),
  funds: givenUp("the one continue for an empty balance or quota failed too"),
  "silent-kill": givenUp("a continue was killed before any output"),
  "restart-loop": givenUp("the host keeps stopping during this work"),
  budget: givenUp("too many continues have finished no step"),
  "total-budget": givenUp("too many continues have been sent since a person last wrote"),
  "token-budget": givenUp("the work has reached its token cap, maxTokensPerPrompt"),
  "keeps-truncating": givenUp("answers keep hitting the output limit"),
  "never-answers": givenUp("the model gave no answer after a continue either"),
  "todos-unchanged": givenUp("todos are open, and the last continue changed none"),
  "todo-nudges": givenUp("todos are still open after three continues"),
  "keeps-announcing": givenUp("the model keeps announcing steps that it does not take"),
  "keeps-repeating": givenUp("the answer repeated itself after a continue too"),
  "in-circles": givenUp("the work goes in circles"),
  "keeps-overflowing": givenUp("the conversation is still too long after two compactions"),
  "cannot-compact": givenUp("the conversation is too long, and cannot be compacted"),
  "too-far": givenUp("the next try would be later than maxWaitMs allows"),
  "waited-out": givenUp("the provider did not come back within maxWaitMs"),
  "work-refused": givenUp("the provider answers probes and keeps refusing this work"),
  "top-up": unpaid("the balance covers a probe but not this work"),
  "out-of-rounds": outOfRounds("the goal is out of rounds"),
  "send-failed": givenUp("the continue could not be delivered within maxWaitMs"),
  "too-old": givenUp("the work has been due for longer than scanWindowMs"),
  "no-turn": leftAlone("the session has no turn of its own"),
  archived: leftAlone("the session is archived"),
  subagent: leftAlone("the session is a subagent's, so its parent decides"),
  off: leftAlone("resuming is turned off for this session"),
  disabled: leftAlone("resuming is turned off for every session"),
  "loaded-elsewhere": leftAlone("another DSH process has the session loaded"),
  "written-elsewhere": leftAlone("another process has written to the session since this host started"),
  "other-profile": leftAlone("the session was last driven from outside this profile"),
  "moved-on": leftAlone("the person has moved on to another session"),
  "not-target": leftAlone("targetSessionId names another session"),
  "not-watching": leftAlone("liveWatch or scanMode is off"),
  "grace-over": leftAlone("bootGraceMs has passed"),
  "dry-run": leftAlone("dryRun is on"),
  "log-gone": leftAlone("the log was deleted, moved or replaced")
};
var localTime = (at) => DateTime.fromMillis(at).toFormat("yyyy-MM-dd HH:mm:ss ZZ");
var inWords = ({ code, detail }) => REASONS[code].words + (detail ? ` (${detail})` : "");

export {
  entryFor,
  routeName,
  routeOf,
  routeNoteSchema,
  UNKNOWN_HEALTH,
  NEWS,
  isProbed,
  kindOfRefusal,
  afterAnswer,
  afterRefusal,
  withoutFuture,
  hasAnswered,
  hasRecovered,
  refusesNow,
  healthOf,
  modelOf,
  actsFrom,
  listedRoutes,
  placeOf,
  isListed,
  isFallbackOn,
  bareRoute,
  routesOfInterest,
  nameOrPlace,
  switchRefusalOf,
  misfitOf,
  optionsOn,
  forSession,
  optionOf,
  onSinceOf,
  wasOnAtStop,
  REASONS,
  localTime,
  inWords
};
