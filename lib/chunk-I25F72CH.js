import {
  answersNow,
  factsOf,
  hasAnswered,
  hasRecovered,
  isFallbackOn,
  isListed,
  listedRoutes,
  localTime,
  misfitOf,
  nameOf,
  nameOrPlace,
  refusesNow,
  routeOf
} from "./chunk-I2LIV4UW.js";
import {
  diagnoseFailure
} from "./chunk-XDBLOQNU.js";
import {
  oneLine,
  readEvidence
} from "./chunk-B42URRUU.js";
import {
  isSameRoute,
  toMessageRef
} from "./chunk-3GF3GWX7.js";
import {
  HOUR,
  MINUTE,
  SECOND
} from "./chunk-LP5XAUFD.js";

// src/core/guards.ts
var TOTAL_PER_STEPLESS = 10;
var BUDGET = {
  name: "budget",
  counted: "continues that finished no step, or followed a turn that fell short",
  // A model that keeps falling short finishes steps all along.
  count: ({ continues }) => continues.filter(({ finishedStep, after }) => !finishedStep || after.fellShort).length,
  limit: (settings) => settings.maxResumesPerPrompt
};
var TOTAL_BUDGET = {
  name: "total-budget",
  counted: "continues since a person last acted",
  count: ({ continues }) => continues.length,
  limit: (settings) => settings.maxResumesPerPrompt * TOTAL_PER_STEPLESS
};
var TOKEN_BUDGET = {
  name: "token-budget",
  counted: "tokens used since the first continue",
  count({ prompt }, _settings, stop) {
    const ofSubagents = stop?.note.subagentTokens;
    return prompt.tokens + (ofSubagents && ofSubagents.since === prompt.since ? ofSubagents.tokens : 0);
  },
  limit: (settings) => settings.maxTokensPerPrompt
};
var BUDGETS = [BUDGET, TOTAL_BUDGET, TOKEN_BUDGET];
var firstTripped = (guards, counts, settings, stop) => guards.find((guard) => guard.count(counts, settings, stop) >= guard.limit(settings));
var isBudgetSpent = (counts, settings, stop) => !!firstTripped(BUDGETS, counts, settings, stop);

// src/core/history/turn.ts
var NOT_AN_ANSWER = ["TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED", "ABORTED", "ABORTED_BEFORE_DISPATCH", "ASK_ABORTED"];
var BOOKKEEPING = ["todo_write", "update_goal"];
function startTurn(number, at) {
  return {
    number,
    startedAt: at,
    activeAt: at,
    ours: false,
    stepped: false,
    finishedSteps: 0,
    output: false,
    openCalls: [],
    waits: [],
    claimed: [],
    reloaded: false
  };
}
var failureOf = (ending, at, { failureRules }) => ending.kind === "error" ? diagnoseFailure(ending.failure, { now: at, rules: failureRules }) : void 0;
var isCutOff = ({ ending }) => ending === void 0 || ending.kind === "interrupted";
function mayBeShutdown(ending) {
  if (ending?.kind === "aborted") return ending.by === "disposed" || ending.by === "parent";
  return ending === void 0 || ending.kind === "interrupted" || ending.kind === "error";
}
var finishesCall = (event) => event.type === "tool-result" && !NOT_AN_ANSWER.includes(event.errorCode ?? "");
function afterAnswer(turn, { callIds, interrupted, shape }) {
  const spoken = { stepped: true, output: true, claimed: [], openCalls: callIds, requesting: false, shape };
  if (interrupted) return { ...spoken, answer: "interrupted" };
  const hasWords = shape === "text" || shape === "question";
  if (callIds.length > 0) return { ...spoken, signedOff: turn.signedOff || hasWords };
  return { ...spoken, answer: "whole", answered: turn.answered || hasWords, finishedSteps: turn.finishedSteps + 1 };
}
function afterResult(turn, result) {
  if (!finishesCall(result)) return {};
  const openCalls = turn.openCalls.filter((id) => id !== result.callId);
  return {
    openCalls,
    waits: turn.waits.filter((wait) => wait.id !== result.callId),
    // `step/end` proves nothing: a failure and crash repair write it too.
    finishedSteps: turn.finishedSteps + Number(turn.openCalls.length > 0 && openCalls.length === 0)
  };
}
function changesOf(turn, event) {
  switch (event.type) {
    case "step-start": {
      const blank = {
        answer: void 0,
        shape: void 0,
        summary: void 0,
        calls: void 0,
        openCalls: [],
        waits: []
      };
      return { ...blank, stepped: true, stepAt: event.time, requesting: true, wentOn: turn.mightHaveEnded };
    }
    case "step-end":
      return { stepped: true };
    case "output":
      return turn.output ? void 0 : { output: true, claimed: [] };
    case "answer":
      return {
        ...event.empty ? {} : afterAnswer(turn, event),
        mightHaveEnded: turn.mightHaveEnded || event.callIds.length === 0
      };
    case "tool-call": {
      const openCalls = [.../* @__PURE__ */ new Set([...turn.openCalls, event.callId])];
      const signedOff = turn.signedOff && BOOKKEEPING.includes(event.name);
      const stillOpen = turn.calls?.filter(({ id }) => turn.openCalls.includes(id)) ?? [];
      const calls = [...stillOpen, { id: event.callId, name: event.name, args: event.args }];
      const called = { output: true, answer: void 0, openCalls, signedOff, calls };
      if (event.question === void 0) return called;
      const kind = event.name === "exit_plan_mode" ? "plan-review" : "question";
      return { ...called, waits: [...turn.waits, { kind, id: event.callId, subject: event.question }] };
    }
    case "tool-result":
      return afterResult(turn, event);
    case "approval-asked": {
      const args = turn.calls?.find(({ id }) => id === event.callId)?.args;
      return { waits: [...turn.waits, { kind: "approval", id: event.id, subject: event.toolName, args }] };
    }
    case "approval-decided":
      return event.outcome === "cancelled" ? {} : { waits: turn.waits.filter((wait) => wait.id !== event.id) };
    default:
      return void 0;
  }
}
function foldTurn(turn, event) {
  const changes = changesOf(turn, event);
  return changes ? { ...turn, ...changes, activeAt: Math.max(turn.activeAt, event.time) } : turn;
}

// src/core/history/shortfall.ts
var isNoAnswer = (shape) => shape === "reasoning" || shape === "printed-call";
var isTruncation = (ending) => ending?.kind === "other" && ending.name === "max-tokens";
var wasAskedFor = ({ person }, turn) => !turn.goalId && (turn.ours || !!turn.wasOurs || person?.turn === turn.number);
function leadsOn(history) {
  const { turn } = history;
  if (turn?.ending?.kind !== "completed" || turn.wish === "cancel" || turn.shape === "question") return false;
  return wasAskedFor(history, turn) || !!turn.followsOn && !turn.goalId;
}
function undoneBy(history, turn) {
  const { todos, planMode } = history;
  const { shape } = turn;
  const asked = wasAskedFor(history, turn);
  const gaveAnswer = turn.answered || turn.signedOff && !todos;
  const mayGoOn = (asked || turn.followsOn && !turn.goalId) && shape !== "question" && !planMode;
  return {
    noAnswer: asked && !gaveAnswer && isNoAnswer(shape) ? shape : void 0,
    todos: mayGoOn ? todos : void 0
  };
}
function shortfallsOf(history) {
  const { turn } = history;
  if (!turn) return [];
  const { ending, failure } = turn;
  if (isTruncation(ending)) return ["truncated"];
  if (failure?.cause) return [failure.cause];
  if (ending?.kind === "error") return ending.failure.code === "STALLED" ? ["stalled"] : [];
  if (ending?.kind !== "completed" && !(isCutOff(turn) && turn.answer === "whole")) return [];
  const { noAnswer: noAnswer2, todos } = undoneBy(history, turn);
  return [...noAnswer2 ? ["no-answer"] : [], ...todos ? ["open-todos"] : []];
}

// src/core/stop.ts
var isInterrupted = ({ ending }) => ending.kind === "interrupted";
var isFinished = ({ ending }) => ending.kind === "completed";
var isPassing = ({ failure }) => !!failure && failure.class !== "permanent";
var isBroken = (stop) => isInterrupted(stop) || isPassing(stop);
var exitOf = (turn, { exit }) => exit?.turn === turn.number && mayBeShutdown(turn.ending) ? exit : void 0;
var wasCutOff = (turn, note) => isCutOff(turn) || !!exitOf(turn, note);
var isStoppedSince = (turn, { aborted }) => aborted?.by === "user" && aborted.turn > turn.number;
var isCancelled = (turn, note) => turn.wish === "cancel" || note.cancelledTurn === turn.number || isStoppedSince(turn, note);
var waitOf = (turn, note) => wasCutOff(turn, note) ? exitOf(turn, note)?.wait ?? turn.waits[0] : void 0;
function stopOf(history, turn, note) {
  const { inbox, counts } = history;
  const known = { at: turn.activeAt, turn: turn.number, note, unstarted: !!counts.undelivered };
  if (turn.ending?.kind === "completed") return { ...known, ending: turn.ending, ...undoneBy(history, turn) };
  if (turn.ending && !wasCutOff(turn, note)) {
    const { ending, failure, summary } = turn;
    return {
      ...known,
      ending,
      failure,
      at: Math.max(known.at, summary?.at ?? 0),
      shrank: summary?.outcome === "shrank"
    };
  }
  const exit = exitOf(turn, note);
  if (turn.answer === "interrupted" && !exit) return { ...known, ending: { kind: "aborted", by: "user" } };
  if (turn.answer === "whole" && inbox["next-step"].length + turn.claimed.length === 0) {
    return { ...known, ending: { kind: "completed" }, answeredRound: !!turn.goalId, ...undoneBy(history, turn) };
  }
  const silent = turn.ours && !turn.output && !exit && note.outputTurn !== turn.number;
  return { ...known, ending: { kind: "interrupted" }, silent };
}

// src/core/failure/describe.ts
function describeFailure(failure) {
  const { codes, status, message } = readEvidence(failure);
  const label = [codes[0], status].filter(Boolean).join(" ");
  const detail = message.replace(new RegExp(`^${status}:? (?!status code)|:? ?\\{\\}$`, "g"), "");
  return oneLine([label, detail].filter(Boolean).join(": ")) || "no details";
}

// src/core/history/inbox.ts
var EMPTY_INBOX = { "next-turn": [], "next-step": [], discarded: [], lost: [] };
var queuedIn = (inbox) => [...inbox["next-step"], ...inbox["next-turn"]];
var isFromPerson = (message) => message.from === "person";
function disown(inbox) {
  const neutral = (list) => list.map(({ id }) => ({ id, from: "other" }));
  return { ...EMPTY_INBOX, "next-turn": neutral(inbox["next-turn"]), "next-step": neutral(inbox["next-step"]) };
}
function afterLoad(inbox) {
  const latest = new Map([...inbox.lost, ...inbox.discarded].map((message) => [message.id, message]));
  return { ...inbox, discarded: [], lost: [...latest.values()] };
}

// src/core/first-on.ts
var otherNamesOn = (settings) => [
  "wider-failures",
  ...settings.notify.to.length > 0 && !settings.dryRun ? ["notify"] : [],
  ...settings.skipWhenInputPending === void 0 ? ["queue-grace"] : []
];
var stoppedBefore = (name, { history, firstOn }) => (history.turn?.activeAt ?? 0) < (firstOn?.[name] ?? Infinity);
function isInForce(name, situation) {
  const { history, settings, host } = situation;
  return !stoppedBefore(name, situation) && (settings.liveWatch || (history.turn?.activeAt ?? 0) <= host.readyAt);
}

// src/core/history/counts.ts
var PROGRESS = ["output", "step", "completion"];
var NO_COUNTS = {
  prompt: { tokens: 0, mends: {}, compactions: 0 },
  continues: [],
  sentBefore: { output: 0, step: 0, completion: 0 },
  rearmed: false
};
var continuesSince = ({ continues, sentBefore }, progress) => continues.slice(sentBefore[progress]);
var mendsOf = ({ prompt }, shortfall) => prompt.mends[shortfall] ?? 0;
var withPrompt = (counts, changes) => ({
  ...counts,
  prompt: { ...counts.prompt, ...changes }
});
function countContinue(counts, at, turn, { shortfalls, list, compacts }) {
  const { since = at, sent = 0, mends, nudgedList } = counts.prompt;
  const added = Object.fromEntries(shortfalls.map((kind) => [kind, mendsOf(counts, kind) + 1]));
  const isRescue = !compacts && turn?.wish !== "now";
  const prompt = {
    since,
    sent: sent + Number(isRescue),
    mends: { ...mends, ...added },
    nudgedList: "open-todos" in added ? list : nudgedList
  };
  const after = {
    at: turn?.summary?.at ?? turn?.activeAt ?? at,
    turn: turn?.number ?? 0,
    fellShort: shortfalls.length > 0,
    failure: turn?.summary?.failure ?? turn?.failure,
    // After a failure too, since a later host can close a turn as `error` while it exits.
    restart: turn?.summary ? turn.summary.outcome === "cut-off" : !!turn && (turn.reloaded || turn.ending?.kind === "interrupted"),
    silent: !!turn?.ours && !turn.output && turn.ending?.kind !== "error"
  };
  return { ...withPrompt(counts, prompt), continues: [...counts.continues, { at, after, compacts }] };
}
function withOutcome(counts, turn, outcome) {
  const last = counts.continues.at(-1);
  return turn.ours && last ? { ...counts, continues: counts.continues.with(-1, { ...last, ...outcome }) } : counts;
}
function countProgress(counts, progress) {
  const sentBefore = { ...counts.sentBefore };
  for (const kind of PROGRESS.slice(0, PROGRESS.indexOf(progress) + 1)) sentBefore[kind] = counts.continues.length;
  const troubleSince = progress === "output" ? counts.troubleSince : void 0;
  return { ...counts, sentBefore, troubleSince, failedBeforeSummary: void 0 };
}
var countFinishedStep = (counts, turn) => countProgress(withOutcome(counts, turn, { finishedStep: true }), "step");
function countFailure(counts, turn) {
  const troubleSince = counts.troubleSince ?? { at: turn.activeAt, turn: turn.number };
  return { ...withOutcome(counts, turn, { failed: true }), troubleSince };
}
function forgive(counts, ...shortfalls) {
  const owed = shortfalls.filter((kind) => mendsOf(counts, kind) > 0).map((kind) => [kind, 0]);
  return owed.length > 0 ? withPrompt(counts, { mends: { ...counts.prompt.mends, ...Object.fromEntries(owed) } }) : counts;
}
var countFinishedCall = (counts) => forgive(counts, "truncated", "no-answer");
var countTokens = (counts, tokens) => counts.prompt.since === void 0 ? counts : withPrompt(counts, { tokens: counts.prompt.tokens + tokens });
function countCompaction(counts) {
  const failedTurns = continuesSince(counts, "output").filter(({ failed, compacts }) => failed && !compacts);
  return {
    ...countProgress(withPrompt(counts, { compactions: counts.prompt.compactions + 1 }), "step"),
    failedBeforeSummary: (counts.failedBeforeSummary ?? 0) + failedTurns.length
  };
}
function countCompletion(before, turn) {
  const counts = turn.answered ? forgive(before, "truncated") : before;
  return turn.ours ? countProgress(counts, "completion") : { ...NO_COUNTS, prompt: counts.prompt };
}

// src/core/remedies/restart.ts
var RESTART_LIMIT = 3;
var FIRST_TRIAL_MS = 30 * SECOND;
var LATER_TRIAL_MS = 5 * MINUTE;
var recent = (times, at, settings) => times.filter((time) => at - time < settings.restartLoopDecayMs).length;
function isAsked({ continues }, stop, turn = 0, sent) {
  return !!stop?.note.restartedAtTurns?.includes(turn) && continues.find(({ after }) => after.turn === turn) === sent;
}
function tally(counts, settings, stop) {
  let times = [];
  let reprieved = false;
  const afterCrashes = counts.continues.filter(
    (sent) => sent.after.restart && !isAsked(counts, stop, sent.after.turn, sent)
  );
  for (const { at, after } of afterCrashes) {
    const looping = recent(times, after.at, settings) >= RESTART_LIMIT;
    const isReprieve = (looping || after.silent) && at - after.at >= settings.restartLoopDecayMs;
    reprieved ||= isReprieve;
    times = isReprieve && looping ? Array(RESTART_LIMIT).fill(at) : [...times, at].slice(-RESTART_LIMIT);
  }
  return { times, reprieved };
}
var stayedUpAt = ({ host, settings }, since = 0) => Math.max(host.readyAt, since) + settings.restartLoopDecayMs;
var reprieve = (at) => tally(at.history.counts, at.settings, at.stop).reprieved ? void 0 : stayedUpAt(at, at.stop.at);
var RESTART_LOOP = {
  name: "restart-loop",
  counted: "recent continues after restarts",
  count: (counts, settings, stop) => isAsked(counts, stop, stop?.turn) ? 0 : recent(tally(counts, settings, stop).times, stop?.at ?? 0, settings),
  limit: () => RESTART_LIMIT,
  reprieve
};
var silentContinues = (counts) => continuesSince(counts, "output").length;
var isExcused = (counts, settings, stop) => stop.note.sharedTurn === stop.turn && silentContinues(counts) < RESTART_LIMIT && !tally(counts, settings, stop).reprieved;
function trialMsOf({ history, note }) {
  if (!history.turn || !stopOf(history, history.turn, note).silent) return 0;
  return silentContinues(history.counts) > 1 ? LATER_TRIAL_MS : FIRST_TRIAL_MS;
}
var SILENT_KILL = {
  name: "silent-kill",
  counted: "continues killed before any output",
  count: (counts, settings, stop) => Number(!!stop?.silent && !isExcused(counts, settings, stop)),
  limit: () => 1,
  reprieve
};
var atOnce = (code) => ({ stop, now }) => ({ kind: "at", code, dueAt: Math.min(stop.at, now) });
var restart = {
  name: "restart",
  matches: isInterrupted,
  guards: [RESTART_LOOP, SILENT_KILL],
  due: atOnce("cut-off")
};

// src/core/remedies/asked-restart.ts
var isDone = ({ note, host }) => !!note.restart?.byTool && note.restart.process !== host.process;
var askedRestart = {
  name: "asked-restart",
  matches: (stop) => isFinished(stop) && !!stop.note.restart?.byTool,
  applies: (at) => isDone(at) && at.note.restart?.turn === at.turn.number,
  guards: [RESTART_LOOP],
  due: atOnce("restart-done"),
  news: (situation) => isDone(situation) ? "DSH has restarted, as you asked. Do not ask again for the same purpose." : void 0
};

// src/core/remedies/failed.ts
var AFTER_RESET_MS = 5 * SECOND;
var ATTEMPTS = {
  name: "attempts",
  counted: "continues in a row that failed with no output",
  count: (counts) => (counts.failedBeforeSummary ?? 0) + continuesSince(counts, "output").filter(({ failed }) => failed).length,
  limit: (settings) => settings.maxResumeAttempts
};
function statedTime({ failure, at }) {
  const afterDelay = failure?.retryAfterMs === void 0 ? void 0 : at + failure.retryAfterMs;
  if (failure?.class !== "quota-window") return afterDelay ?? failure?.resetAt;
  const stated = failure.resetAt ?? afterDelay;
  return stated === void 0 ? void 0 : stated + AFTER_RESET_MS;
}
var detailOf = ({ ending }) => ending.kind === "error" ? describeFailure(ending.failure) : void 0;
var reasonOf = (stop) => ({ code: stop.failure?.class ?? "permanent", detail: detailOf(stop) });
var waitStart = ({ history, stop }) => Math.min(history.counts.troubleSince?.at ?? stop.at, stop.at);
var waitEnd = (at) => waitStart(at) + at.settings.maxWaitMs;
function withinMaxWait(at, due5) {
  if (due5.kind === "never" || due5.dueAt <= waitEnd(at)) return due5;
  const { resetAt } = at.stop.failure ?? {};
  const when = resetAt === void 0 ? `due ${localTime(due5.dueAt)}` : `resets ${localTime(resetAt)}`;
  return { kind: "never", code: "too-far", detail: `${when}; ${detailOf(at.stop)}`, routeUntil: due5.routeUntil };
}
function retryAt(at, time) {
  return withinMaxWait(at, { kind: "at", ...reasonOf(at.stop), dueAt: Math.max(time, statedTime(at.stop) ?? 0) });
}

// src/core/remedies/balance.ts
function needsFunds(failure) {
  const { class: kind, resetAt, retryAfterMs } = failure ?? {};
  return kind === "balance" || kind === "quota-window" && resetAt === void 0 && retryAfterMs === void 0;
}
var FUNDS = {
  name: "funds",
  counted: "continues for an empty balance or quota",
  count: (counts) => continuesSince(counts, "completion").filter(({ after }) => needsFunds(after.failure)).length,
  limit: () => 1
};
var balance = {
  name: "balance",
  matches: ({ failure }) => needsFunds(failure),
  guards: [FUNDS, ATTEMPTS],
  due: (at) => retryAt(at, at.stop.at + at.settings.retryDelayMs)
};

// src/core/remedies/before-upgrade.ts
var beforeUpgrade = {
  name: "before-upgrade",
  matches: ({ failure }) => !!failure?.passingSinceUpgrade,
  applies: (at) => stoppedBefore("wider-failures", at),
  guards: "counted",
  due: ({ stop }) => ({ kind: "never", code: "before-upgrade", detail: detailOf(stop) })
};

// src/core/remedies/route.ts
var probesAreOn = (settings) => settings.probeIntervalMs > 0;
var canProbe = ({ settings, history }) => probesAreOn(settings) && !!history.route;
var probesFrom = ({ stop }) => Math.max(stop.at, statedTime(stop) ?? 0);
var usualPace = (at) => ({ closeUntil: waitStart(at) + HOUR });
function answersBefore(stoppedAt, { answeredAt, recoveredAt }, now) {
  const upTo = (last, time = NaN) => time > now || time <= last && stoppedAt <= now ? time : void 0;
  return { answeredAt: upTo(stoppedAt - 1, answeredAt), recoveredAt: upTo(stoppedAt, recoveredAt) };
}
function answersOf({ route, now, earlier }) {
  function news(kind) {
    const time = route?.[kind] ?? -1;
    return route?.down || time > now || time === earlier?.[kind] ? -1 : time;
  }
  return { answeredAt: news("answeredAt"), recoveredAt: news("recoveredAt") };
}
function answerInTime(at, from = at.stop.at) {
  const { answeredAt } = answersOf(at);
  return answeredAt >= from && answeredAt <= waitEnd(at) ? answeredAt : void 0;
}
function earnedContinue(at, notBefore = 0) {
  const { recoveredAt } = answersOf(at);
  if (recoveredAt <= at.stop.at || recoveredAt > waitEnd(at)) return void 0;
  return { kind: "at", code: "provider-back", dueAt: Math.max(notBefore, recoveredAt), routeUntil: waitEnd(at) };
}
function probeFor(at, code, dueAt, pace = usualPace(at)) {
  const [until, detail] = [waitEnd(at), detailOf(at.stop)];
  if (at.now >= until) return { kind: "never", code: "waited-out", detail, routeUntil: until };
  return { kind: "probe", code, detail, dueAt, until, pace, routeUntil: until };
}
var notTheRoutesFault = (at) => ({
  kind: "never",
  code: "permanent",
  detail: detailOf(at.stop),
  routeUntil: waitEnd(at)
});

// src/core/remedies/credential.ts
function afterFirstAnswer(at, answeredAt) {
  const { stop, host, history } = at;
  const restartedSince = stop.at < host.readyAt && answeredAt >= host.readyAt;
  if (!restartedSince || mendsOf(history.counts, "credential") > 0) return notTheRoutesFault(at);
  return { kind: "at", code: "provider-back", dueAt: answeredAt, since: stop.at };
}
var credential = {
  name: "credential",
  matches: ({ failure }) => failure?.cause === "credential",
  applies: canProbe,
  isOn: probesAreOn,
  guards: [],
  due(at) {
    const answeredAt = answerInTime(at);
    const usual = answeredAt === void 0 ? probeFor(at, "credential", at.stop.at, "rare") : afterFirstAnswer(at, answeredAt);
    return earnedContinue(at) ?? usual;
  }
};

// src/core/remedies/probing.ts
var mayProbe = (at) => (at.tripped === ATTEMPTS.name || at.tripped === FUNDS.name) && canProbe(at);
var probing = {
  name: "probing",
  matches: isPassing,
  applies: mayProbe,
  guards: [],
  due(at) {
    const from = probesFrom(at);
    return withinMaxWait(at, earnedContinue(at, from) ?? probeFor(at, at.tripped ?? ATTEMPTS.name, from));
  }
};

// src/core/remedies/crowded-out.ts
var MOST_AFTER_LIMITS = 3;
var PROBE_AFTER_MS = MINUTE;
var afterLimits = ({ history }) => continuesSince(history.counts, "output").filter(({ after }) => after.failure?.class === "rate-limit").length;
function due(at) {
  const answeredAt = answerInTime(at);
  if (answeredAt === void 0) return probeFor(at, "rate-limit", Math.max(probesFrom(at), at.stop.at + PROBE_AFTER_MS));
  return { kind: "at", code: "provider-back", dueAt: Math.max(probesFrom(at), answeredAt), routeUntil: waitEnd(at) };
}
var crowdedOut = {
  name: "crowded-out",
  matches: ({ failure }) => failure?.class === "rate-limit",
  applies: (at) => !!at.crowdedOut && mayProbe(at) && afterLimits(at) < MOST_AFTER_LIMITS,
  guards: [],
  due: (at) => withinMaxWait(at, due(at))
};

// src/core/remedies/early-reset.ts
var LONG_WAIT_MS = 10 * MINUTE;
var EARLY_FAILURES = 2;
function earlyFailures({ history: { counts }, settings }) {
  const early = continuesSince(counts, "step").filter(
    ({ at, after, failed }) => failed && at < (statedTime(after) ?? 0)
  );
  const moves = isFallbackOn(settings) ? counts.prompt.routes ?? [] : [];
  return early.length - moves.reduce((sum, { arrivals }) => sum + arrivals, 0);
}
var isLong = (at) => (statedTime(at.stop) ?? 0) > Math.min(at.stop.at + LONG_WAIT_MS, waitEnd(at));
function withProbes(at, usual) {
  const waits = at.now < Math.min(statedTime(at.stop) ?? 0, waitEnd(at));
  if (!waits) return usual;
  const watched = { ...usual, routeUntil: waitEnd(at) };
  if (answersOf(at).answeredAt >= at.stop.at) return watched;
  if (watched.kind === "at") return { ...watched, pace: usualPace(at) };
  if (watched.kind === "probe") return { ...watched, dueAt: at.stop.at };
  if (watched.code !== "too-far") return watched;
  return { ...probeFor(at, at.stop.failure?.class ?? "too-far", at.stop.at), detail: watched.detail };
}
var earlyReset = {
  name: "early-reset",
  matches: (stop) => isPassing(stop) && statedTime(stop) !== void 0,
  applies: (at) => canProbe(at) && isLong(at) && earlyFailures(at) < EARLY_FAILURES,
  isOn: probesAreOn,
  guards: [],
  due: (at, below) => earnedContinue(at) ?? withProbes(at, below(at.stop))
};

// src/core/history/route.ts
var requestedRoute = ({ turn, route }) => turn?.pickedFrom ?? route;
function withRoute(history, route, picked = false) {
  const { turn } = history;
  const pickedFrom = picked ? requestedRoute(history) : void 0;
  return { ...history, route, turn: turn && { ...turn, pickedFrom } };
}
var hasNewRoute = ({ turn, route }) => !!turn?.pickedFrom && !isSameRoute(turn.pickedFrom, route);
var triesOn = ({ counts }, route) => counts.prompt.routes?.find((tries) => isSameRoute(route, tries.route)) ?? { route, arrivals: 0 };
function withTries(history, tries) {
  const { counts } = history;
  const others = counts.prompt.routes?.filter(({ route }) => !isSameRoute(route, tries.route)) ?? [];
  return { ...history, counts: { ...counts, prompt: { ...counts.prompt, routes: [...others, tries] } } };
}
function foldInheritedRoute(history, { route, picked }) {
  const { sentTo, moved, recalled } = history;
  const goesOnThere = (there) => !picked && isSameRoute(route, there);
  return {
    ...history,
    route,
    sentTo: picked ? sentTo : route,
    moved: goesOnThere(moved?.to) ? moved : void 0,
    recalled: goesOnThere(recalled) ? recalled : void 0
  };
}
var afterAnswer2 = (history) => history.moved && !isSameRoute(history.moved.to, history.route) ? { ...history, moved: void 0 } : history;
function foldRoute(history, event) {
  const { route, picked, time } = event;
  const next = { ...foldInheritedRoute(history, event), turn: withRoute(history, route, picked).turn };
  if (!history.route || isSameRoute(route, history.route)) {
    return picked && history.stint ? { ...next, stint: { ...history.stint, repicked: true } } : next;
  }
  const tries = triesOn(history, route);
  const previous = history.stint && { previousAt: history.stint.at };
  return withTries(
    { ...next, stint: { route, at: time, ...previous, picked, tokens: 0 } },
    { ...tries, arrivals: tries.arrivals + 1 }
  );
}
function withUsage(history, tokens, answered) {
  const { stint } = history;
  if (!stint || hasNewRoute(history)) return history;
  const next = { ...history, stint: { ...stint, tokens: stint.tokens + tokens, answered: stint.answered || answered } };
  const tries = triesOn(history, stint.route);
  return answered ? withTries(next, { ...tries, answered, failed: void 0 }) : next;
}
function withRouteFailure(history) {
  const { turn, stint } = history;
  const route = requestedRoute(history);
  if (!stint || !route || turn?.ending?.kind !== "error") return history;
  return withTries(history, {
    ...triesOn(history, route),
    failed: { at: turn.activeAt, failure: turn.failure }
  });
}

// src/core/left-alone.ts
function isDrivenElsewhere({ history: { person }, note: { ran }, host }) {
  if (!ran || person?.headless && person.turn > ran.turn) return person?.headless === true;
  return ran.profile !== host.profile;
}
var OFF_LIMITS = [
  ["subagent", ({ history }) => history.header.subagent],
  ["archived", ({ archived }) => archived === true],
  ["loaded-elsewhere", ({ elsewhere }) => elsewhere === "loaded"]
];
var NOT_SERVED = [
  ...OFF_LIMITS,
  ["not-target", ({ history, settings }) => (settings.targetSessionId ?? history.header.id) !== history.header.id],
  ["other-profile", isDrivenElsewhere],
  ["written-elsewhere", ({ elsewhere }) => elsewhere === "written"],
  ["not-watching", ({ unwatched }) => unwatched === true],
  ["grace-over", ({ now, host, settings }) => now > host.readyAt + settings.bootGraceMs]
];
function firstFit(rules, situation) {
  const [code] = rules.find(([, fits]) => fits(situation)) ?? [];
  return code && { code };
}
var whyOffLimits = (situation) => firstFit(OFF_LIMITS, situation);
var whyNotServed = (situation) => firstFit(NOT_SERVED, situation);
var isTurnedOff = ({ history, settings }) => !!history.off || !settings.enabled;
function whyLeftAlone(situation) {
  const { settings, movedOnTo } = situation;
  if (isTurnedOff(situation)) return { code: settings.enabled ? "off" : "disabled" };
  return whyNotServed(situation) ?? (movedOnTo ? { code: "moved-on", detail: movedOnTo } : void 0);
}

// src/core/fallback/away.ts
var MOST_RETURNS = 3;
var PROBED_WAIT_MS = 10 * MINUTE;
var BOOT_PROBE_MS = 3 * SECOND;
var homeOf = ({ home: { provider, model } }) => ({ provider, model });
function isOverruled({ history: { route, stint } }, away) {
  if (stint?.at === away.stintAt) return false;
  return !isSameRoute(away.to, route) || !!(away.back ? stint?.picked : stint?.repicked);
}
function awayOf(situation) {
  const { note, history, host } = situation;
  const away = note.fallback;
  if (!away || away.profile !== host.profile || isOverruled(situation, away)) return void 0;
  return away.back && isSameRoute(away.home, history.route) ? void 0 : away;
}
var isToldToStay = ({ history, keptBySource }) => !!history.stays && !keptBySource;
function whyKeptAway(situation, away) {
  const { history } = situation;
  if (isToldToStay(situation)) return "/autoresume fallback off keeps it here";
  if (triesOn(history, away.home).arrivals >= MOST_RETURNS - 1) return "it has gone back twice for this prompt";
  const misfit = misfitOf(situation, factsOf(situation, away.home));
  return misfit && `its own model ${misfit}`;
}
var leftAt = ({ now }, { stoppedAt }) => stoppedAt > now ? 0 : stoppedAt;
var probesEnd = ({ settings }, { stoppedAt }) => stoppedAt + settings.maxWaitMs;
var isWatched = (situation, away) => away.cause !== "overflow" && situation.settings.enabled && isFallbackOn(situation.settings) && situation.now < probesEnd(situation, away) && !whyNotServed(situation);
var isHomeDown = (situation, away) => isWatched(situation, away) && !!factsOf(situation, away.home).note?.down;
function whyMustLeave({ history, settings }, away) {
  if (away.back) return away.back;
  const isKeptFromIt = history.stays && !isSameRoute(away.to, history.sentTo);
  if (isKeptFromIt || isSameRoute(away.to, history.recalled)) return "asked";
  return isListed(settings, away.to) ? void 0 : "unlisted";
}
function homecomingOf(situation, away, personWrites = false) {
  const { now } = situation;
  const must = whyMustLeave(situation, away);
  if (must) return must;
  if (whyKeptAway(situation, away) || isHomeDown(situation, away)) return void 0;
  if (away.cause !== "overflow" && hasRecovered(factsOf(situation, away.home), leftAt(situation, away), now))
    return "answers";
  if (away.resetAt !== void 0 && away.resetAt <= now) return "reset";
  return personWrites && (away.resetAt === void 0 || now >= probesEnd(situation, away)) ? "message" : void 0;
}
function lookoutForHome(situation) {
  const { away, now } = situation;
  if (!away || away.back || isToldToStay(situation)) return void 0;
  const { stoppedAt, resetAt = 0 } = away;
  const recheckAt = Math.min(...[resetAt, probesEnd(situation, away)].filter((time) => time > now));
  if (!isWatched(situation, away)) return { routes: [], recheckAt: resetAt > now ? resetAt : void 0 };
  const waitsInFull = now < resetAt && resetAt - stoppedAt <= PROBED_WAIT_MS;
  const probe = !waitsInFull && !hasAnswered(factsOf(situation, away.home), leftAt(situation, away), now);
  return { routes: [{ route: homeOf(away), probe }], recheckAt };
}
function waitsForHomeUntil(situation) {
  const { host, now } = situation;
  const [home] = lookoutForHome(situation)?.routes ?? [];
  const isUnheard = home?.probe && now >= host.readyAt && !refusesNow(factsOf(situation, home.route), now);
  return isUnheard ? host.readyAt + BOOT_PROBE_MS : 0;
}

// src/core/fallback/choice.ts
var MOST_MOVES = 4;
var HOME_REST_MS = 10 * MINUTE;
var BEFORE_COMPACTING_MS = HOUR;
function longResetOf(stop, { fallback: fallback2 }) {
  const stated = statedTime(stop);
  return stated !== void 0 && stated - stop.at > fallback2.afterMs ? stated : void 0;
}
function whyUnsuited(at, from, facts) {
  const { model, route } = facts;
  if (model && !model.listed) return "is not set up in DSH";
  if (triesOn(at.history, route).arrivals >= MOST_MOVES) return "has had this work four times";
  const isLarger = (model?.window ?? 0) > (factsOf(at, from).model?.window ?? Infinity);
  if (at.stop.failure?.cause === "context" && model && !isLarger) return "has no larger window";
  return misfitOf(at, facts);
}
var whyRefused = ({ refusal }) => refusal?.ofKey ? "has no key, or a bad one" : `does not answer a probe: ${refusal?.text}`;
function lastResortAt(at) {
  const { away, history, conversation, now } = at;
  if (!away || away.cause === "overflow" || triesOn(history, away.home).arrivals >= MOST_RETURNS) return Infinity;
  const facts = factsOf(at, away.home);
  if (conversation?.hasImages && facts.model?.takesImages === false) return Infinity;
  const isBack = hasRecovered(facts, leftAt(at, away), now);
  const restedAt = isBack ? 0 : away.resetAt ?? leftAt(at, away) + HOME_REST_MS;
  return Math.max(restedAt, misfitOf(at, facts) ? waitStart(at) + BEFORE_COMPACTING_MS : 0);
}
function choose(at, from, homeOnly) {
  const { settings, history, away, now } = at;
  const choice = { routes: [], skipped: [] };
  const skip = (route, why) => choice.skipped.push(`${nameOrPlace(at, route)} ${why}`);
  const recheckAt = (time = Infinity) => choice.recheckAt = Math.min(choice.recheckAt ?? Infinity, time);
  function isOut(facts) {
    const { failed, answered } = triesOn(history, facts.route);
    const resetAt = failed && longResetOf(failed, settings);
    if (!failed || hasRecovered(facts, failed.at, now)) return false;
    if (resetAt === void 0 ? answered && failed.at < waitStart(at) : resetAt <= now) return false;
    choice.routes.push({ route: facts.route, probe: !hasAnswered(facts, failed.at, now) });
    recheckAt(resetAt);
    return true;
  }
  function ask(facts) {
    const answers = answersNow(facts, now);
    choice.routes.push({ route: facts.route, probe: !answers });
    if (answers) choice.to = facts.route;
    else if (refusesNow(facts, now)) skip(facts.route, whyRefused(facts));
    else choice.undecided = true;
    return answers || !!choice.undecided;
  }
  for (const route of homeOnly ? [] : listedRoutes(settings)) {
    if (isSameRoute(route, from) || isSameRoute(route, away?.home)) continue;
    const facts = factsOf(at, route);
    const why = whyUnsuited(at, from, facts) ?? (isOut(facts) ? "has failed at this work" : void 0);
    if (why) skip(route, why);
    else if (ask(facts)) return choice;
  }
  const homeAt = lastResortAt(at);
  if (away && now >= homeAt) ask(factsOf(at, homeOf(away)));
  else recheckAt(homeAt);
  return choice;
}

// src/core/fallback/move.ts
var CAUSES = {
  transient: "the provider failed",
  "rate-limit": "the provider is rate limiting",
  "quota-window": "a quota is used up",
  balance: "the balance is empty",
  credential: "a key is missing or refused",
  stalled: "requests keep stalling",
  overflow: "the conversation is too long"
};
var HOMECOMINGS = {
  answers: "it answers again",
  reset: "its stated reset has passed",
  message: "a person has written",
  asked: "a person's command or fork asks for that",
  picked: "it was picked",
  unlisted: "the fallback model is no longer in fallback.models",
  "none-left": "no fallback model is left"
};
var isStall = ({ ending }) => ending.kind === "error" && ending.failure.code === "STALLED";
function causeOf(stop) {
  const { class: kind = "permanent", cause } = stop.failure ?? {};
  if (isStall(stop)) return "stalled";
  if (kind !== "permanent") return kind;
  return cause === "context" ? "overflow" : cause === "credential" ? cause : "transient";
}
var describeMove = ({ from, to, stop }) => `from ${nameOf(from)} to ${nameOf(to)}: ${CAUSES[stop.cause]}`;
var markOf = ({ history }) => ({
  turn: history.turn?.number ?? 0,
  stintAt: history.stint?.at
});
function noteOfHomecoming(situation, away, back) {
  const { stint } = situation.history;
  const noted = { ...away, ...markOf(situation), back };
  const hasLeft = isOverruled(situation, away) && !isSameRoute(away.to, stint?.route);
  return hasLeft ? { ...noted, stintAt: stint?.previousAt } : noted;
}
function noteOfMove(situation, { to, stop }, own) {
  const { away, host, now } = situation;
  if (away && isSameRoute(to, away.home)) return noteOfHomecoming(situation, away, away.back ?? "none-left");
  const left = away ?? { profile: host.profile, home: own(), ...stop };
  return { ...left, ...markOf(situation), to, since: now, back: void 0, subagentTokens: void 0 };
}

// src/core/remedies/overflow.ts
var COMPACTIONS = {
  name: "keeps-overflowing",
  counted: "compactions after overflows",
  // The compaction that has just finished has yet to get its continue.
  count: ({ prompt }, _settings, stop) => Math.max(prompt.compactions - Number(stop?.shrank === true), 0),
  limit: () => 2
};
function due2(at, below) {
  const { turn, stop, note } = at;
  const { outcome, error: message, failure } = turn.summary ?? {};
  if (outcome === "shrank") return atOnce("compacted")(at);
  if (outcome === "under-way" && at.loaded) return { kind: "never", code: "compacting" };
  if (note.uncompactableTurn === turn.number) return { kind: "never", code: "cannot-compact", detail: detailOf(stop) };
  if (!failure) return { ...atOnce("overflow")(at), detail: detailOf(stop) };
  if (failure.class === "permanent" && failure.cause !== "credential") {
    return { kind: "never", code: "cannot-compact", detail: describeFailure({ message }) };
  }
  return below({ ...stop, ending: { kind: "error", failure: { message } }, failure });
}
var overflow = {
  name: "overflow",
  matches: ({ failure }) => failure?.cause === "context",
  isOn: () => true,
  guards: [COMPACTIONS, RESTART_LOOP],
  due: due2,
  prepare: ({ stop }) => stop.shrank ? void 0 : "compact"
};

// src/core/remedies/picked-model.ts
var pickedModel = {
  name: "picked-model",
  matches: (stop) => isPassing(stop) || !!stop.failure?.cause,
  applies: (at) => hasNewRoute(at.history) && at.now < waitEnd(at),
  isOn: () => true,
  guards: [],
  // However long the wait has lasted, the pick is new.
  due: (at) => ({ kind: "at", code: "model-picked", dueAt: Math.min(at.stop.at, at.now), since: at.now })
};

// src/core/remedies/fallback.ts
var DEAD_ENDS = ["too-far", "top-up", "work-refused", "cannot-compact", "keeps-overflowing"];
var CHOICE_MS = 70 * SECOND;
var SPENDABLE_SHARE = 0.8;
var matches = (stop) => !stop.failure?.refused && (isPassing(stop) || !!stop.failure?.cause || !!stop.failure && !!stop.note.fallback);
var isFallbacksFailure = ({ note, history, turn }) => !!turn.requesting && !!note.fallback && isSameRoute(note.fallback.to, requestedRoute(history));
function isForHomeOnly(at, from) {
  const { stop, history } = at;
  if (stop.failure?.cause === "unrecognised") return !refusesNow(factsOf(at, from), at.now);
  const isRefusal = !isPassing(stop) && !stop.failure?.cause;
  return isRefusal && !!history.stint?.answered && factsOf(at, from).model?.listed !== false;
}
function isOnReserve(at) {
  const { history, settings, turn } = at;
  const { goal, counts } = history;
  const isLastRound = !!turn.goalId && !!goal && goal.maxRounds - goal.rounds <= 1;
  const isNearlySpent = BUDGET.count(counts, settings) >= Math.floor(BUDGET.limit(settings) * SPENDABLE_SHARE);
  return (isLastRound || isNearlySpent) && isFallbacksFailure(at) && lastResortAt(at) < waitEnd(at);
}
function moveTo(at, from, to) {
  const { settings, away, now, turn } = at;
  const ofSummary = turn.summary?.failure;
  const stop = ofSummary && ofSummary.class !== "permanent" ? { ...at.stop, failure: ofSummary } : at.stop;
  const left = { cause: causeOf(stop), detail: detailOf(stop), stoppedAt: stop.at };
  const move = { from, to, stop: { ...left, resetAt: longResetOf(stop, settings) } };
  const code = isSameRoute(to, away?.home) ? "own-model" : "fallback";
  return { kind: "at", code, detail: describeMove(move), dueAt: Math.min(stop.at, now), since: now, move };
}
function movesFrom(at, usual) {
  const { stop, turn, settings, host, now } = at;
  if (usual.kind === "never") {
    const isStuck = DEAD_ENDS.includes(usual.code) || usual.code === "permanent" && !!at.away && isFallbacksFailure(at);
    return isStuck ? 0 : Infinity;
  }
  const lapse = Math.min(waitStart(at), isStall(stop) && turn.stepAt || Infinity) + settings.fallback.afterMs;
  if (usual.kind === "probe") return (statedTime(stop) ?? 0) > lapse ? 0 : lapse;
  const isOutage = (isPassing(stop) || !!turn.summary?.failure) && usual.code !== "provider-back";
  return isOutage && usual.dueAt > Math.max(lapse, host.readyAt, now - CHOICE_MS) ? 0 : Infinity;
}
function due3(at, below) {
  const { history, stop, now } = at;
  const [from, until, onReserve] = [history.route, waitEnd(at), isOnReserve(at)];
  const usual = onReserve ? { kind: "never", code: "work-refused", detail: detailOf(stop) } : below(stop);
  const start = movesFrom(at, usual);
  if (!from || start >= until) return usual;
  if (now < start) return { ...usual, lookout: { routes: [], recheckAt: start } };
  const probesOwn = usual.kind !== "never" && !!usual.pace && (usual.kind === "at" || usual.dueAt <= now);
  const { to, undecided, skipped, ...lookout } = probesOwn && !refusesNow(factsOf(at, from), now) ? { routes: [{ route: from, probe: true }], undecided: true, skipped: [], to: void 0, recheckAt: void 0 } : choose(at, from, onReserve || isForHomeOnly(at, from));
  if (to) return { ...moveTo(at, from, to), lookout, skipped };
  const hasHope = lookout.routes.some(({ probe }) => probe) || (lookout.recheckAt ?? Infinity) < until;
  const yieldsAt = undecided && usual.kind === "at" ? usual.dueAt + CHOICE_MS : Infinity;
  const watching = {
    lookout: { ...lookout, recheckAt: Math.min(lookout.recheckAt ?? until, yieldsAt, until) },
    skipped
  };
  if (usual.kind === "never" ? !hasHope : !undecided || usual.kind === "probe") return { ...usual, ...watching };
  const { routeUntil } = usual;
  const pace = probesOwn ? usual.pace : void 0;
  const dueAt = Math.min(stop.at, now);
  return { kind: "probe", code: "fallback-wait", detail: detailOf(stop), dueAt, until, routeUntil, pace, ...watching };
}
var fallback = {
  name: "fallback",
  matches,
  applies(at) {
    const { history, turn, away, now } = at;
    const hasWayBack = !!away || !history.route || triesOn(history, history.route).arrivals < MOST_RETURNS;
    return !history.stays && !turn.summary?.failure?.refused && hasWayBack && now < waitEnd(at);
  },
  isOn: isFallbackOn,
  guards: [],
  due: due3,
  prepare: (at, due5) => !due5.move && overflow.matches(at.stop) ? overflow.prepare?.(at, due5) : void 0
};
var switchedModel = {
  name: "switched-model",
  matches: (stop) => !!stop.note.fallback && matches(stop),
  applies(at) {
    const { history, note, stop } = at;
    const noted = note.fallback;
    if (!noted || at.turn.summary?.failure?.refused) return false;
    const isOurs = isSameRoute(noted.home, history.route) || isSameRoute(noted.to, history.route);
    const mayMend = isPassing(stop) || !!stop.failure?.cause || isFallbacksFailure(at);
    return isOurs && mayMend && hasNewRoute(history) && at.now < waitEnd(at);
  },
  guards: [],
  due(at, below) {
    const { turn, history, note } = at;
    if (!turn.pickedFrom || !history.route) return { kind: "never", code: "permanent" };
    if (turn.summary?.outcome === "under-way" && at.loaded) return { kind: "never", code: "compacting" };
    if (note.fallback?.back === "picked") return pickedModel.due(at, below);
    const code = isSameRoute(history.route, note.fallback?.home) ? "own-model" : "fallback";
    return { ...moveTo(at, turn.pickedFrom, history.route), code };
  }
};

// src/core/history/acts.ts
var withContinue = (history, at, compacts = false) => countContinue(history.counts, at, history.turn, {
  shortfalls: shortfallsOf(history),
  list: history.todos?.list,
  compacts
});
function afterPersonsAct(history) {
  const turn = history.turn && {
    ...history.turn,
    ours: false,
    wasOurs: history.turn.ours || history.turn.wasOurs,
    wish: void 0
  };
  return { ...history, turn, counts: NO_COUNTS, restartCalls: 0 };
}

// src/core/history/goal.ts
function mayBeOurRearm({ turn, goal, counts }, settings) {
  if (!goal || goal.hold === "ended" || isBudgetSpent(counts, settings)) return false;
  if (goal.phase !== "paused") return goal.phase === "active";
  return goal.exitMayHavePaused || turn?.ending?.kind !== "completed";
}
function mayBeExitsPause({ turn, goal }, operation) {
  if (operation === "pause") return !!turn?.ending && mayBeShutdown(turn.ending);
  return operation === "edit" && !!goal?.exitMayHavePaused;
}
function closingTurn({ turn }, operation) {
  if (!turn || turn.ending || operation !== "complete" && operation !== "block") return void 0;
  const isCalled = turn.calls?.some(({ id, name }) => name === "update_goal" && turn.openCalls.includes(id));
  return isCalled ? turn.number : void 0;
}
function foldGoal(history, event, settings) {
  const { operation, time } = event;
  const before = operation === "create" || operation === "resume" ? void 0 : history.goal;
  const carried = { hold: before?.hold, armedAt: before?.armedAt ?? time };
  const exitMayHavePaused = mayBeExitsPause(history, operation);
  const goal = event.goal && {
    ...event.goal,
    changedAt: time,
    loadedAt: history.loadedAt,
    ...carried,
    exitMayHavePaused,
    closedInTurn: closingTurn(history, operation)
  };
  if (operation !== "resume" || !history.turn?.ending) return { ...history, goal };
  if (!mayBeOurRearm(history, settings)) return { ...afterPersonsAct(history), goal };
  const counts = { ...withContinue(history, time), rearmed: true };
  const expired = time - (counts.troubleSince?.at ?? time) > settings.maxWaitMs;
  return { ...history, goal, counts: expired ? { ...counts, troubleSince: void 0 } : counts };
}
function holdAfter({ hidden, person }, goal, turn, settings) {
  if (turn.goalId === goal.id) return void 0;
  if (goal.hold === "ended") return "ended";
  if (goal.hold === "question" || hidden?.waits.length) return person?.turn === turn.number ? void 0 : "question";
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt);
  return !turn.ours && idleMs > settings.scanWindowMs ? "ended" : void 0;
}
function goalAfter(history, turn, settings, mendable = false) {
  const { goal } = history;
  const goesOn = mendable || turn.ending?.kind === "completed" || mayBeShutdown(turn.ending);
  return goal && { ...goal, hold: goesOn ? holdAfter(history, goal, turn, settings) : "ended" };
}
function holdOf(history, settings) {
  const { turn, goal } = history;
  return (turn && !turn.ending ? goalAfter(history, turn, settings) : goal)?.hold;
}
function currentPhaseOf({ goal, turn, person }) {
  if (!goal) return void 0;
  const isClosing = !!turn?.ours && goal.closedInTurn !== void 0 && (person?.turn ?? 0) <= goal.closedInTurn;
  return goal.phase === "active" || isClosing || goal.changedAt >= (turn?.startedAt ?? 0) ? goal.phase : void 0;
}

// src/core/remedies/goal.ts
function revivableGoal({ history: { goal }, note }) {
  if (goal?.phase !== "paused") return goal?.phase === "active" ? goal : void 0;
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : void 0;
}
function isGoalOwed(situation) {
  const { history, settings, note, host } = situation;
  const goal = revivableGoal(situation);
  if (!goal || holdOf(history, settings) === "ended") return false;
  if (history.turn?.goalId === goal.id && wasCutOff(history.turn, note)) return true;
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true);
}
var isOwedNow = (at) => isGoalOwed(at) && holdOf(at.history, at.settings) !== "question";
function means(at, acting) {
  const owed = acting === goalAfterRestart || acting === goalAfterFailure;
  const isRound = !!at.turn.goalId && at.history.goal?.closedInTurn !== at.turn.number;
  if (!owed && (isFinished(at.stop) || !isRound)) return void 0;
  const goal = revivableGoal(at);
  if (!goal || !owed && goal.id !== at.turn.goalId) return { code: "goal-inactive" };
  return goal.rounds < goal.maxRounds ? "rearm-goal" : { code: "out-of-rounds", detail: `${goal.maxRounds} allowed` };
}
var goalAfterRestart = {
  name: "goal-after-restart",
  matches: (stop) => isFinished(stop) && (!!stop.note.goal || stop.answeredRound === true),
  applies: isOwedNow,
  guards: [RESTART_LOOP],
  due: atOnce("goal-owed"),
  means
};
var goalAfterFailure = {
  ...goalAfterRestart,
  name: "goal-after-failure",
  applies: (at) => at.note.goal?.armedBy === at.host.process && isOwedNow(at),
  guards: []
};

// src/core/remedies/goal-probe.ts
var goalProbe = {
  name: "goal-probe",
  matches: isPassing,
  applies: (at) => !!at.turn.goalId && !at.tripped && canProbe(at) && continuesSince(at.history.counts, "step").some(({ failed }) => failed),
  guards: [],
  due(at, below) {
    const usual = below(at.stop);
    if (usual.kind !== "at") return usual;
    const answeredAt = answerInTime(at, probesFrom(at));
    if (answeredAt === void 0) return withinMaxWait(at, probeFor(at, usual.code, probesFrom(at)));
    return { ...usual, dueAt: Math.max(usual.dueAt, answeredAt) };
  }
};

// src/core/remedies/no-answer.ts
var TEXTS = {
  reasoning: "Your last step held only reasoning: no answer and no tool call. Go on with the task, or give your answer.",
  "printed-call": "Your last step wrote a tool call out as text, so it did not run. If you meant it, make it as a real tool call."
};
var hasNothingNext = ({ history, note }) => !note.dropped && queuedIn(history.inbox).every(({ from }) => from !== "person");
var noAnswer = {
  name: "no-answer",
  matches: (stop) => !!stop.noAnswer,
  applies: hasNothingNext,
  isOn: (settings) => settings.nudge.emptyAnswer,
  guards: [
    {
      name: "never-answers",
      counted: "continues after turns with no answer, with no tool call finished since",
      count: (counts) => mendsOf(counts, "no-answer"),
      limit: () => 1
    }
  ],
  due: ({ stop, settings }) => ({
    kind: "at",
    code: stop.noAnswer === "printed-call" ? "printed-call" : "no-answer",
    dueAt: stop.at + settings.retryDelayMs
  }),
  text: (stop) => TEXTS[stop.noAnswer ?? "reasoning"]
};

// src/core/remedies/open-todos.ts
var BACKGROUND_WAIT_MS = 10 * MINUTE;
var NUDGES = {
  name: "todo-nudges",
  counted: "continues for open todos",
  count: (counts) => mendsOf(counts, "open-todos"),
  limit: () => 3
};
var UNCHANGED = {
  name: "todos-unchanged",
  counted: "continues for open todos that left the list as it was",
  count: ({ prompt }, _settings, stop) => Number(!!stop?.todos && stop.todos.list === prompt.nudgedList),
  limit: () => 1
};
var openTodos = {
  name: "open-todos",
  matches: (stop) => !!stop.todos,
  applies: hasNothingNext,
  isOn: (settings) => settings.nudge.openTodos,
  guards: [UNCHANGED, NUDGES],
  due: ({ stop, settings, busyInBackground }) => ({
    kind: "at",
    code: "open-todos",
    dueAt: stop.at + Math.max(settings.retryDelayMs, busyInBackground ? BACKGROUND_WAIT_MS : 0)
  }),
  text: () => "Your todo list still has open items. Go on with them, and mark those that are done. If one needs the user, say what you need and stop."
};

// src/core/input.ts
function swallowedIds(situation) {
  const { history, note, running } = situation;
  const { turn } = history;
  if (running || !turn || waitOf(turn, note)) return [];
  const stop = stopOf(history, turn, note);
  const lackedKey = stop.failure?.cause === "credential" && !stoppedBefore("credential", situation);
  if (!isBroken(stop) && !lackedKey) return [];
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id));
  return turn.claimed.filter((message) => isFromPerson(message) && !queued.has(message.id)).map(({ id }) => id);
}
function isInputPending({ history, settings, note: { dropped } }) {
  const droppedRefs = (dropped?.messages ?? []).map(({ message }) => toMessageRef(message));
  const behindWork = new Set(dropped?.behindTurn === void 0 ? [] : droppedRefs.map(({ id }) => id));
  const waiting = [...queuedIn(history.inbox).filter(({ carried }) => !carried), ...droppedRefs];
  return settings.skipWhenInputPending !== false && waiting.some((message) => isFromPerson(message) && !behindWork.has(message.id));
}
function heldForInputUntil(situation, stop) {
  const { history, settings, note, host } = situation;
  if (!isInputPending(situation)) return 0;
  const hasGrace = settings.skipWhenInputPending === void 0 && isInForce("queue-grace", situation);
  if (!hasGrace || !stop || isFinished(stop)) return Infinity;
  if (note.dropped && note.dropped.behindTurn === void 0) return Infinity;
  const hasCompacted = !!history.turn?.summary && history.counts.continues.at(-1)?.after.turn === stop.turn;
  if (history.turn?.ours || hasCompacted) return 0;
  return Math.max(stop.at, isInterrupted(stop) ? host.readyAt : 0) + settings.queueGraceMs;
}

// src/core/remedies/repeated-message.ts
var repeatedMessage = {
  ...restart,
  name: "repeated-message",
  applies: (at) => swallowedIds(at).length > 0,
  means: (at) => swallowedIds(at).length > 0 ? "repeat-message" : void 0
};

// src/core/message-id.ts
var NOTE_SUFFIX = "-note";
function stableHash(text) {
  let hash = 2166136261;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return hash >>> 0;
}
function continueId(sessionId, afterTurn) {
  return `autoresume-${stableHash(sessionId).toString(36)}-${afterTurn}`;
}
var noteId = (sessionId, afterTurn) => continueId(sessionId, afterTurn) + NOTE_SUFFIX;
var refusalId = (sessionId, turn) => `${continueId(sessionId, turn)}-stop${NOTE_SUFFIX}`;
var isNoteId = (id) => id.startsWith("autoresume-") && id.endsWith(NOTE_SUFFIX);
var isContinue = (message) => message.from === "us" && !isNoteId(message.id);

// src/core/remedies/retry.ts
var BACKOFF_FACTOR = 5;
var LONGEST_BACKOFF_MS = 10 * MINUTE;
var JITTER = 0.1;
var UNSTATED_RATE_LIMIT_MS = MINUTE;
function backoffMs({ history, turn, settings: { retryDelayMs } }) {
  const failures = continuesSince(history.counts, "step").filter(({ failed }) => failed).length;
  const spread = 1 + JITTER * (stableHash(`${turn.number}:${history.header.id}`) % 2001 / 1e3 - 1);
  const longest = Math.max(retryDelayMs, LONGEST_BACKOFF_MS);
  const plain = Math.min(retryDelayMs * BACKOFF_FACTOR ** Math.min(failures, 64), longest);
  return Math.round(Math.min(plain * spread, longest));
}
var retry = {
  name: "retry",
  matches: ({ failure }) => failure?.class === "transient" || failure?.class === "rate-limit",
  guards: [ATTEMPTS],
  due(at) {
    const unstatedLimit = at.stop.failure?.class === "rate-limit" && statedTime(at.stop) === void 0;
    return retryAt(at, at.stop.at + Math.max(backoffMs(at), unstatedLimit ? UNSTATED_RATE_LIMIT_MS : 0));
  }
};

// src/core/remedies/slow-retry.ts
var SLOW_WAITS_MS = [10 * MINUTE, HOUR, 6 * HOUR];
function slowTurns({ history, note }) {
  const since = history.counts.troubleSince?.turn ?? Infinity;
  const unsent = history.turn?.summary ? void 0 : history.turn?.number;
  return (note.slowAfterTurns ?? []).filter((turn) => turn >= since && turn !== unsent);
}
function due4(at) {
  const detail = detailOf(at.stop);
  if (at.stop.failure?.class === "balance") return { kind: "never", code: "top-up", detail };
  const wait = SLOW_WAITS_MS[slowTurns(at).length];
  if (wait === void 0) return { kind: "never", code: "work-refused", detail };
  return { kind: "at", code: "slow-retry", detail, dueAt: Math.max(probesFrom(at), at.stop.at + wait) };
}
var slowRetry = {
  name: "slow-retry",
  matches: isPassing,
  applies(at) {
    const { answeredAt, recoveredAt } = answersOf(at);
    return mayProbe(at) && answeredAt >= probesFrom(at) && recoveredAt <= at.stop.at;
  },
  guards: [],
  due: (at) => withinMaxWait(at, { ...due4(at), routeUntil: waitEnd(at) })
};

// src/core/remedies/stated-reset.ts
var statedReset = {
  name: "stated-reset",
  matches: (stop) => stop.failure?.class === "quota-window" && statedTime(stop) !== void 0,
  guards: [ATTEMPTS],
  due: (at) => retryAt(at, 0)
};

// src/core/history/told.ts
var OPENING = "A restart cut off these subagents, and they are no longer running: ";
var CLOSING = ". Decide for each whether to message it, start it again or do without it.";
var tellOf = (ids) => OPENING + ids.join(", ") + CLOSING;
var toldOf = (text = "") => text.split(OPENING)[1]?.split(CLOSING)[0]?.split(", ") ?? [];

// src/core/remedies/subagents.ts
function untoldChildren({ history, cutChildren = [] }) {
  if (queuedIn(history.inbox).some(({ id, from }) => from === "us" && isNoteId(id))) return [];
  return cutChildren.filter(({ id, at, restarted }) => {
    const toldAt = history.told[id];
    return toldAt === void 0 || restarted && at > toldAt;
  });
}
var subagents = {
  name: "subagents",
  matches: (stop) => isFinished(stop) && !!stop.cutChildren?.length,
  guards: [RESTART_LOOP],
  due: atOnce("children-cut-off"),
  news(situation) {
    const ids = untoldChildren(situation).map(({ id }) => id);
    return ids.length > 0 ? tellOf(ids) : void 0;
  }
};

// src/core/remedies/truncated.ts
var mayHaveAnswered = ({ wentOn, answer, shape }) => !!wentOn && answer === "whole" && (shape === "text" || shape === "question");
var truncated = {
  name: "truncated",
  matches: ({ ending }) => isTruncation(ending),
  applies: ({ turn }) => !!turn.goalId || !mayHaveAnswered(turn),
  isOn: (settings) => settings.maxTruncationResumes > 0,
  guards: [
    {
      name: "keeps-truncating",
      counted: "continues after truncated answers, with no tool call finished since",
      count: (counts) => mendsOf(counts, "truncated"),
      limit: (settings) => settings.maxTruncationResumes
    }
  ],
  due: ({ stop, settings }) => ({ kind: "at", code: "truncated", dueAt: stop.at + settings.retryDelayMs }),
  text: () => "An answer of yours hit the output limit and was cut short, so none of its tool calls ran. Go on from there in smaller pieces: think briefly, and split long files or answers over several steps."
};

// src/core/remedies/undelivered.ts
var undelivered = {
  name: "undelivered",
  matches: (stop) => stop.unstarted === true,
  applies: ({ turn, note }) => !isCancelled(turn, note),
  guards: "counted",
  due: ({ history, now }) => ({
    kind: "at",
    code: "undelivered",
    dueAt: Math.min(history.counts.undelivered?.at ?? now, now)
  }),
  means: (_, acting) => acting === undelivered ? "continue" : void 0
};

// src/core/remedies/unrecognised.ts
function singleTry(at) {
  const { history, stop, settings } = at;
  if (mendsOf(history.counts, "unrecognised") > 0) return notTheRoutesFault(at);
  const dueAt = stop.at + settings.retryDelayMs;
  return withinMaxWait(at, { kind: "at", code: "unrecognised", detail: detailOf(stop), dueAt, routeUntil: waitEnd(at) });
}
var unrecognised = {
  name: "unrecognised",
  matches: ({ failure }) => failure?.cause === "unrecognised",
  applies: canProbe,
  isOn: probesAreOn,
  guards: [],
  due: (at) => earnedContinue(at) ?? (answerInTime(at) === void 0 ? probeFor(at, "unrecognised", at.stop.at) : singleTry(at))
};

// src/core/remedies/table.ts
var REMEDIES = [
  undelivered,
  // The provider failed.
  beforeUpgrade,
  switchedModel,
  pickedModel,
  fallback,
  overflow,
  earlyReset,
  goalProbe,
  crowdedOut,
  slowRetry,
  probing,
  balance,
  statedReset,
  retry,
  credential,
  unrecognised,
  // The turn was cut off.
  truncated,
  repeatedMessage,
  restart,
  // The turn finished, and the work did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  subagents,
  noAnswer,
  openTodos
];
var remediesFor = (stop) => REMEDIES.filter((remedy) => remedy.matches(stop));
var isMendable = (stop, settings) => REMEDIES.some((remedy) => remedy.matches(stop) && (!settings || (remedy.isOn?.(settings) ?? true)));
var namesOn = (settings) => [
  ...REMEDIES.filter((remedy) => remedy.isOn?.(settings)).map(({ name }) => name),
  ...otherNamesOn(settings)
];
function remedyFor(at, above) {
  const mayAct = (remedy) => !remedy.isOn || remedy.isOn(at.settings) && isInForce(remedy.name, at);
  return REMEDIES.slice(above ? REMEDIES.indexOf(above) + 1 : 0).find(
    (remedy) => remedy.matches(at.stop) && mayAct(remedy) && (remedy.applies?.(at) ?? true)
  );
}
var guardsOf = (remedies) => [
  ...new Set(remedies.flatMap(({ guards }) => guards === "counted" ? [] : [...BUDGETS, ...guards]))
];

// src/core/state.ts
function finalReason(ending) {
  if (ending.kind === "error") return { code: "permanent", detail: describeFailure(ending.failure) };
  if (ending.kind !== "aborted") return { code: "ended", detail: oneLine("name" in ending ? ending.name : ending.kind) };
  return ending.by === "user" ? { code: "stopped" } : { code: "aborted", detail: `by ${oneLine(ending.by)}` };
}
var trippedBy = ({ counts }, settings, stop) => firstTripped(guardsOf(remediesFor(stop)), counts, settings, stop)?.name;
function stateOfTurn(history, settings, note = {}) {
  const { turn } = history;
  if (!turn) return { state: "settled", code: "no-turn" };
  const wait = waitOf(turn, note);
  if (wait) return { state: "pending-input", code: wait.kind, wait };
  const stop = stopOf(history, turn, note);
  if (isFinished(stop)) return { state: "completed", code: wasCutOff(turn, note) ? "answered" : "completed", stop };
  if (!isBroken(stop)) return { state: "settled", ...finalReason(stop.ending), stop };
  if (isCancelled(turn, note)) return { state: "settled", code: "cancelled" };
  const broken = isInterrupted(stop) ? { state: "interrupted", code: "cut-off", stop } : { state: "network-stopped", ...reasonOf(stop), stop };
  const tripped = trippedBy(history, settings, stop);
  return tripped ? { ...broken, state: "settled", code: tripped, tripped } : broken;
}
function withQueue(history, ofTurn) {
  if (ofTurn.wait || !queuedIn(history.inbox).some(isFromPerson)) return ofTurn;
  return { state: "pending-input", code: "queued" };
}
var stateOf = (history, settings, note) => withQueue(history, stateOfTurn(history, settings, note));

// src/core/history/compaction.ts
var NO_USE = /^summary is not smaller|^summarization (?:truncated|produced no text)|^compaction summary cannot/;
function judged(error, diagnosis) {
  if (NO_USE.test(error)) return { class: "permanent", rule: "the summary was of no use" };
  return diagnosis?.cause === "unrecognised" ? { class: "transient", rule: diagnosis.rule, refused: diagnosis.refused } : diagnosis;
}
function summaryAfter(event, diagnose) {
  const { phase, error, time: at } = event;
  if (phase === "start") return { at, outcome: "under-way" };
  if (error === void 0) return { at, outcome: "shrank" };
  return { at, outcome: "failed", error, failure: judged(error, diagnose(error)) };
}
function afterPersons(turn, { outcome, error = "" }) {
  if (outcome === "shrank") return { ...turn, summary: { outcome, at: turn.activeAt } };
  return /abort|cancel/i.test(error) ? { ...turn, wish: "cancel" } : turn;
}
function foldCompaction(history, event, diagnose) {
  const { turn, counts } = history;
  if (!turn || turn.ending && turn.failure?.cause !== "context") return history;
  const summary = summaryAfter(event, diagnose);
  const failed = summary.outcome === "failed";
  if (!turn.ending) return { ...history, turn: { ...turn, summary: failed ? summary : void 0 } };
  if (event.byPerson) return { ...history, turn: afterPersons(turn, summary) };
  const next = { ...history, turn: { ...turn, summary } };
  if (event.phase === "start") return { ...next, counts: withContinue(history, event.time, true) };
  return { ...next, counts: failed ? countFailure(counts, { ...turn, ours: true }) : countCompaction(counts) };
}

// src/core/history/messages.ts
function enqueue(history, message, at) {
  const { counts, turn, inbox } = history;
  const counted = { ...message, counted: true };
  if (isContinue(message)) {
    const base = counts.undelivered?.id === message.id ? counts : withContinue(history, at);
    const undelivered2 = { id: message.id, at, loadedAt: history.loadedAt };
    return [{ ...history, counts: { ...base, undelivered: undelivered2 } }, counted];
  }
  if (message.goal && counts.rearmed) return [{ ...history, counts: { ...counts, rearmed: false } }, counted];
  if (!isFromPerson(message)) return [history, message];
  const unadmitted = turn?.ending ? turn.claimed.filter(isFromPerson) : [];
  const place = unadmitted.findIndex(({ id }) => id === message.id);
  if (place === 0) return [{ ...history, counts: withContinue(history, at) }, counted];
  if (place > 0) return [history, counted];
  const lost = inbox.lost.find(({ id }) => id === message.id);
  if (lost) return [history, { ...lost, counted: void 0, carried: lost.carried || !!turn && !turn.ending }];
  const moved = [...queuedIn(inbox), ...inbox.discarded].findLast(({ id }) => id === message.id);
  const typedAfter = moved ? moved.typedAfter : turn?.reloaded ? turn.number : void 0;
  const acted = afterPersonsAct(history);
  return [turn?.wish === "cancel" ? { ...acted, turn } : acted, { ...message, typedAfter }];
}
function claim(history, messages) {
  const { turn, counts } = history;
  if (!turn || turn.ending) return history;
  return {
    ...history,
    turn: {
      ...turn,
      claimed: [...turn.claimed, ...messages],
      ours: turn.ours || messages.some((message) => message.counted),
      goalId: turn.goalId ?? messages.find((message) => message.goal)?.goal?.id
    },
    counts: messages.some(({ id }) => id === counts.undelivered?.id) ? { ...counts, undelivered: void 0 } : counts
  };
}
function foldSplice(history, splice) {
  const inserted = splice.inserted.map((message) => {
    const [next, queued] = enqueue(history, message, splice.time);
    history = next;
    return queued;
  });
  const before = history.inbox[splice.list];
  const removed = before.slice(splice.start, splice.start + splice.removed);
  const inbox = { ...history.inbox, [splice.list]: before.toSpliced(splice.start, splice.removed, ...inserted) };
  if (!splice.canceled) return claim({ ...history, inbox }, removed);
  const turn = history.turn && {
    ...history.turn,
    claimed: history.turn.claimed.filter(({ id }) => !removed.some((message) => message.id === id))
  };
  return { ...history, turn, inbox: { ...inbox, discarded: [...inbox.discarded, ...removed.filter(isFromPerson)] } };
}
function foldAdmission(history, { message, time }) {
  if (!history.turn || history.turn.ending) return history;
  const queued = history.turn.claimed.find(({ id }) => id === message.id);
  const turn = {
    ...history.turn,
    activeAt: Math.max(history.turn.activeAt, time),
    goalId: history.turn.goalId ?? message.goal?.id,
    // A hook may admit a person's message under another id, and a step admits all of its messages at once.
    claimed: isFromPerson(message) && !queued ? [] : history.turn.claimed.filter((other) => other !== queued)
  };
  const next = { ...history, turn };
  if (message.from === "us") {
    const told = { ...history.told, ...Object.fromEntries(toldOf(message.text).map((id) => [id, time])) };
    if (queued || !isContinue(message)) return { ...next, told };
    const counts = withContinue({ ...history, turn: history.hidden }, time);
    return { ...next, turn: { ...turn, ours: true }, counts, told };
  }
  if (message.goal && history.goal?.id === message.goal.id) {
    return { ...next, goal: { ...history.goal, rounds: message.goal.round } };
  }
  if (!isFromPerson(message)) return next;
  const person = { id: message.id, at: time, turn: turn.number, headless: message.headless === true };
  const heard = { ...next, person, todos: void 0, turn: { ...turn, answered: false, signedOff: false } };
  return queued?.counted ? heard : afterPersonsAct(heard);
}

// src/core/history/moved.ts
var MOVED_AWAY = /^This session has moved from .+? to (.+?): (.+)\. The work so far stands\. Its own model is (.+)\.$/m;
var tellOfMove = (move, own) => `This session has moved ${describeMove(move)}. The work so far stands.${own ? ` Its own model is ${nameOf(own)}.` : ""}`;
function foldMoves(history, inserted, at) {
  const [, to, why, own] = inserted.map(({ text = "" }) => MOVED_AWAY.exec(text)).findLast(Boolean) ?? [];
  if (!to || !own) return history;
  const cause = Object.keys(CAUSES).find((name) => CAUSES[name] === why) ?? "transient";
  return { ...history, moved: { to: routeOf(to), home: routeOf(own), cause, at } };
}

// src/core/history/unlogged-abort.ts
function withAbort(history, aborted) {
  const { turn, goal } = history;
  if (!turn || aborted?.turn !== turn.number || !isCutOff(turn)) return history;
  const ending = { kind: "aborted", by: aborted.by };
  return {
    ...history,
    turn: { ...turn, ending },
    goal: goal && !mayBeShutdown(ending) ? { ...goal, hold: "ended" } : goal
  };
}
function foldRefusal(history, inserted) {
  const { header, turn } = history;
  if (!turn || !inserted.some(({ from, id }) => from === "us" && id === refusalId(header.id, turn.number)))
    return history;
  return turn.ending ? { ...history, turn: { ...turn, wish: "cancel" } } : withAbort(history, { turn: turn.number, by: "user" });
}
function abortOfIdle({ turn }, noted) {
  if (!turn || turn.ending || turn.reloaded || noted?.turn === turn.number) return noted;
  return { turn: turn.number, by: "an unknown cause" };
}

// src/core/history/fold.ts
var RESTART_TOOL = "restart_harness";
var TITLE_LENGTH = 80;
function startHistory(header) {
  return { header, inbox: EMPTY_INBOX, counts: NO_COUNTS, told: {}, loadedAt: 0, restartCalls: 0, off: false };
}
function disinherit({ header, route, sentTo, moved, planMode, stays, inbox }) {
  const kept = { route, sentTo, moved, recalled: moved?.to, planMode, stays: stays || void 0 };
  return { ...startHistory(header), ...kept, inbox: disown(inbox), isFork: true };
}
function withTurn(history, changes) {
  return history.turn ? { ...history, turn: { ...history.turn, ...changes } } : history;
}
var inTurn = ({ requesting }, failure) => failure?.cause === "unrecognised" && !requesting ? { ...failure, cause: void 0 } : failure;
function foldEnding(history, { ending, time }, settings) {
  if (!history.turn || history.turn.ending) return history;
  const at = Math.max(history.turn.activeAt, time);
  const failure = settings.unclassified ? void 0 : inTurn(history.turn, failureOf(ending, time || at, settings));
  const summary = failure?.cause === "context" ? history.turn.summary : void 0;
  const turn = { ...history.turn, ending, failure, summary, activeAt: at };
  if (ending.kind === "completed" && !turn.stepped) return { ...history, turn: history.hidden, hidden: void 0 };
  let counts = { ...history.counts, undelivered: void 0, rearmed: false };
  if (ending.kind === "completed") counts = countCompletion(counts, turn);
  if (ending.kind === "error") counts = countFailure(counts, turn);
  const goal = goalAfter(history, turn, settings, isMendable({ ending, at, failure, note: {} }, settings));
  return withRouteFailure({ ...history, turn, hidden: void 0, counts, goal });
}
function foldProgress(history, event) {
  const before = history.turn;
  if (!before || before.ending) return history;
  const turn = foldTurn(before, event);
  if (turn === before) return history;
  let { counts } = history;
  if (turn.output && !before.output) counts = countProgress(counts, "output");
  if (turn.finishedSteps > before.finishedSteps) counts = countFinishedStep(counts, turn);
  if (finishesCall(event)) counts = countFinishedCall(counts);
  if (event.type === "answer") counts = countTokens(counts, event.tokens);
  const restartCalls = history.restartCalls + Number(event.type === "tool-call" && event.name === RESTART_TOOL);
  const next = { ...history, turn, counts, restartCalls };
  return event.type === "answer" ? withUsage(afterAnswer2(next), event.tokens, true) : next;
}
var isAboutMoving = (word) => word === "fallback off" || word === "fallback on";
function foldCommand(history, word) {
  if (isAboutMoving(word)) return { ...history, stays: word === "fallback off" };
  if (word === "back") return { ...history, recalled: history.route };
  if (word === "now") return withTurn(afterPersonsAct(history), { wish: word });
  if (word === "cancel") return withTurn(history, { wish: word });
  return word === "off" || word === "on" ? { ...history, off: word === "off" } : history;
}
function foldLoad(history, time) {
  const before = history.turn?.summary;
  const summary = before?.outcome === "under-way" ? { ...before, outcome: "cut-off" } : before;
  return { ...withTurn(history, { reloaded: true, summary }), inbox: afterLoad(history.inbox), loadedAt: time };
}
function foldOwnEvent(history, event, settings) {
  switch (event.type) {
    case "other":
      return history;
    case "turn-start": {
      const turn = { ...startTurn(event.turn, event.time), followsOn: leadsOn(history) };
      return { ...history, turn, hidden: history.turn };
    }
    case "turn-end":
      return foldEnding(history, event, settings);
    case "inbox":
      return foldRefusal(foldMoves(foldSplice(history, event), event.inserted, event.time), event.inserted);
    case "message":
      return foldAdmission(history, event);
    case "goal":
      return foldGoal(history, event, settings);
    case "route":
      return foldRoute(history, event);
    case "compaction":
      return foldCompaction(
        history,
        event,
        (message) => settings.unclassified ? void 0 : failureOf({ kind: "error", failure: { message } }, event.time, settings)
      );
    case "usage":
      return withUsage({ ...history, counts: countTokens(history.counts, event.tokens) }, event.tokens, false);
    case "todos":
      return { ...history, todos: event.open > 0 ? { open: event.open, list: stableHash(event.list) } : void 0 };
    case "title":
      return { ...history, title: oneLine(event.title, TITLE_LENGTH) };
    case "plan-mode":
      return { ...history, planMode: event.active };
    case "command":
      return foldCommand(history, event.word);
    case "retry":
      return afterPersonsAct(history);
    case "load":
      return foldLoad(history, event.time);
    case "fork-cut":
      return disinherit(history);
    default:
      return foldProgress(history, event);
  }
}
function foldInherited(history, event, settings) {
  if (event.type === "route") return disinherit(foldInheritedRoute(history, event));
  if (event.type === "inbox") return disinherit(foldMoves(history, event.inserted, event.time));
  if (event.type === "answer") return disinherit(afterAnswer2(history));
  const isKept = event.type === "plan-mode" || event.type === "command" && isAboutMoving(event.word);
  return isKept ? disinherit(foldOwnEvent(history, event, settings)) : history;
}
var foldEvent = (history, event, settings) => (event.seq >= history.header.seedLength ? foldOwnEvent : foldInherited)(history, event, settings);
function foldEvents(history, events, settings) {
  for (const event of events) history = foldEvent(history, event, settings);
  return history;
}

export {
  TOKEN_BUDGET,
  BUDGETS,
  firstTripped,
  isBudgetSpent,
  failureOf,
  mayBeShutdown,
  isNoAnswer,
  isTruncation,
  isInterrupted,
  isFinished,
  wasCutOff,
  isStoppedSince,
  isCancelled,
  waitOf,
  stopOf,
  stayedUpAt,
  trialMsOf,
  describeFailure,
  statedTime,
  detailOf,
  reasonOf,
  answersBefore,
  requestedRoute,
  withRoute,
  hasNewRoute,
  triesOn,
  isDrivenElsewhere,
  whyOffLimits,
  whyNotServed,
  isTurnedOff,
  whyLeftAlone,
  homeOf,
  isOverruled,
  awayOf,
  isToldToStay,
  whyKeptAway,
  probesEnd,
  isHomeDown,
  whyMustLeave,
  homecomingOf,
  lookoutForHome,
  waitsForHomeUntil,
  CAUSES,
  HOMECOMINGS,
  describeMove,
  noteOfHomecoming,
  noteOfMove,
  currentPhaseOf,
  revivableGoal,
  isGoalOwed,
  queuedIn,
  isFromPerson,
  swallowedIds,
  heldForInputUntil,
  stableHash,
  continueId,
  noteId,
  refusalId,
  isContinue,
  slowTurns,
  untoldChildren,
  REMEDIES,
  remediesFor,
  isMendable,
  namesOn,
  remedyFor,
  guardsOf,
  finalReason,
  trippedBy,
  stateOfTurn,
  withQueue,
  stateOf,
  tellOfMove,
  withAbort,
  abortOfIdle,
  RESTART_TOOL,
  startHistory,
  foldEvent,
  foldEvents
};
