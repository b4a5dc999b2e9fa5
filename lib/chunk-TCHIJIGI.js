import {
  REASONS,
  bareRoute,
  hasAnswered,
  hasRecovered,
  healthOf,
  isFallbackOn,
  isListed,
  isProbed,
  localTime,
  misfitOf,
  refusesNow,
  routeName,
  routeOf,
  wasOnAtStop
} from "./chunk-V67W4AES.js";
import {
  diagnoseFailure
} from "./chunk-6Z4LM3LE.js";
import {
  oneLine,
  plainName,
  readEvidence
} from "./chunk-TNXVC7GG.js";
import {
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  horizonMs
} from "./chunk-J7EPWI3D.js";
import {
  isSameRoute,
  toMessageRef
} from "./chunk-OSF3N2RZ.js";

// src/core/failure/describe.ts
function describeFailure(failure) {
  const { codes, status, message } = readEvidence(failure);
  const label = [codes[0], status].filter(Boolean).join(" ");
  const detail = message.replace(new RegExp(`^${status}:? (?!status code)|:? ?\\{\\}$`, "g"), "");
  return oneLine([label, detail].filter(Boolean).join(": ")) || "no details";
}

// src/core/progress/cycles.ts
var TELL_AT_REPEATS = 10;
var END_AT_REPEATS = 25;
var LONGEST_CYCLE = 4;
var POLL_MS = 30 * SECOND;
var NO_CALLS = { open: [], finished: [], runs: [] };
var SHELLS = ["bash", "pwsh"];
var DESCRIPTION = /"description":\s*"(?:[^"\\]|\\.)*"/;
var NO_CHANGE = [
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]{0,13}/,
  /(?<![\w:.])\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,9})?/,
  /(?<![\w.])(?:\d{1,4} ?[hm] ?){0,2}\d[\d.,]{0,15} ?(?:[nuµm]?s|secs?|seconds?|mins?|minutes?|hours?|毫秒|秒|分钟)(?![A-Za-z])/,
  /\b(?:[Dd]uration|[Ee]lapsed|[Tt]ook|[Tt]ime)(?:_ms|Ms|stamp)?["':= ]{1,4}\d[\d.]{0,20}/,
  // The host keeps each long output in a file of its own.
  /(?:full output|result stored at): \S+/
];
var NOISE = new RegExp(NO_CHANGE.map(({ source }) => source).join("|"), "g");
var argsOf = ({ name, args }) => SHELLS.includes(name) ? args.replace(DESCRIPTION, "") : args;
function isSame(a, b) {
  if (a.name !== b.name || a.args !== b.args && argsOf(a) !== argsOf(b)) return false;
  return a.result === b.result || a.result.replace(NOISE, "") === b.result.replace(NOISE, "");
}
var passes = (matches, place) => Math.floor(matches / (place + 1)) + 1;
function cycleOf({ finished, runs } = NO_CALLS) {
  const all = runs.map(({ length }, place) => passes(length, place));
  const repeats = Math.max(0, ...all);
  const size = all.indexOf(repeats) + 1;
  const since = runs[size - 1]?.since;
  return since === void 0 || repeats < 2 ? void 0 : { calls: finished.slice(0, size).reverse(), repeats, since };
}
var repeatsOf = ({ runs } = NO_CALLS) => Math.max(0, ...runs.map(({ quick }, place) => passes(quick, place)));
function afterCall(calls, { callId: id, name, allArgs: args, isNested }) {
  if (isNested) return calls;
  return args === void 0 ? NO_CALLS : { ...calls, open: [...calls.open, { id, name, args }] };
}
function afterCallsResult(calls, { callId, text: result, time: at }) {
  const call = calls.open.find(({ id }) => id === callId);
  if (!call) return calls;
  const done = { ...call, result, at };
  const runs = calls.finished.map((earlier, place) => {
    const { length = 0, quick = 0, since = at } = calls.runs[place] ?? {};
    const isQuick = at - earlier.at <= POLL_MS;
    if (!isSame(done, earlier)) return { length: 0, quick: 0, since: at };
    return {
      length: length + 1,
      quick: isQuick ? quick + 1 : Math.max(quick - 1, 0),
      since: length > 0 ? since : earlier.at
    };
  });
  const next = {
    open: calls.open.filter((other) => other !== call),
    finished: [done, ...calls.finished].slice(0, LONGEST_CYCLE),
    runs
  };
  return calls.isTold && (cycleOf(next)?.repeats ?? 0) >= TELL_AT_REPEATS ? { ...next, isTold: true } : next;
}

// src/core/progress/circles.ts
var IDLE_ROUNDS = 8;
var GAPS_AFTER_IDLE_MS = [MINUTE, 5 * MINUTE, 25 * MINUTE];
var MOST_BRAKED_SUBAGENTS = 3;
var isBrakeOn = ({ loopBrake, enabled, liveWatch, dryRun }) => loopBrake && enabled && liveWatch && !dryRun;
function repeatedCalls({ calls }) {
  const cycle = cycleOf(calls);
  return cycle && { what: "calls", count: cycle.repeats, tools: cycle.calls.map(({ name }) => plainName(name)) };
}
var gapAfterIdleMs = ({ idleRounds = 0 }, settings) => isBrakeOn(settings) && idleRounds >= IDLE_ROUNDS ? GAPS_AFTER_IDLE_MS[idleRounds - IDLE_ROUNDS] ?? Infinity : 0;
function circleOf(counts, settings) {
  const { calls, idleRounds = 0, brakedSubagents = 0 } = counts;
  if (!isBrakeOn(settings)) return void 0;
  if (calls?.isTold && repeatsOf(calls) >= END_AT_REPEATS) return repeatedCalls(counts);
  if (gapAfterIdleMs(counts, settings) === Infinity) return { what: "rounds", count: idleRounds };
  return brakedSubagents >= MOST_BRAKED_SUBAGENTS ? { what: "subagents", count: brakedSubagents } : void 0;
}
var describeRepeated = ({ what, count, tools = [] }) => ({
  calls: `${tools.join(", ")} gave the same result ${count} times`,
  rounds: `${count} rounds in a row did nothing`,
  subagents: `${count} subagents were stopped`
})[what];

// src/core/job/job.ts
var PROGRESS = ["output", "step", "completion"];
var NO_COUNTS = {
  continues: [],
  sentBefore: { output: 0, step: 0, completion: 0 },
  restarts: [],
  tokens: 0,
  mends: {},
  compactions: 0,
  routes: []
};
var NO_RESCUES = { continues: 0, compactions: 0, moves: 0 };
var NO_JOB = {
  startedAt: 0,
  actedAt: 0,
  tokens: 0,
  hasGoal: false,
  leadTurn: 0,
  background: [],
  lost: [],
  counts: NO_COUNTS,
  rescues: NO_RESCUES
};
var wasRescued = ({ rescues }) => rescues.continues + rescues.compactions + (rescues.holds ?? 0) + (rescues.brakes ?? 0) > 0;
var withRescue = (job, kind) => ({
  ...job,
  rescues: { ...job.rescues, [kind]: (job.rescues[kind] ?? 0) + 1 }
});

// src/core/job/counts.ts
var continuesSince = ({ continues, sentBefore }, progress) => continues.slice(sentBefore[progress]);
var mendsOf = ({ mends }, shortfall) => mends[shortfall] ?? 0;
var firstContinueAt = ({ continues }) => continues[0]?.at;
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
var countFinishedCall = (counts) => ({
  ...counts,
  mends: { ...counts.mends, truncated: 0, "no-answer": 0, repeating: 0, "announced-idly": 0 }
});
var countTokens = (counts, tokens) => counts.continues.length > 0 ? { ...counts, tokens: counts.tokens + tokens } : counts;
function countCompaction(counts) {
  const failedTurns = continuesSince(counts, "output").filter(({ failed, compacts }) => failed && !compacts);
  return {
    ...countProgress(counts, "step"),
    compactions: counts.compactions + 1,
    failedBeforeSummary: (counts.failedBeforeSummary ?? 0) + failedTurns.length
  };
}
var countCompletion = (counts, { answered }) => ({
  ...countProgress(counts, "completion"),
  mends: answered ? { ...counts.mends, truncated: 0 } : counts.mends
});

// src/core/job/guards.ts
var TOTAL_PER_STEPLESS = 10;
var SPENDABLE_SHARE = 0.8;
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
  count(counts, _settings, stop) {
    const ofSubagents = stop?.note.subagentTokens;
    return counts.tokens + (ofSubagents && ofSubagents.since === firstContinueAt(counts) ? ofSubagents.tokens : 0);
  },
  limit: (settings) => settings.maxTokensPerPrompt
};
var CIRCLES = {
  name: "in-circles",
  counted: "signs that the job goes in circles",
  count: (counts, settings) => Number(!!circleOf(counts, settings)),
  limit: () => 1
};
var BUDGETS = [BUDGET, TOTAL_BUDGET, TOKEN_BUDGET, CIRCLES];
var firstTripped = (guards, counts, settings, stop) => guards.find((guard) => guard.count(counts, settings, stop) >= guard.limit(settings));
var isBudgetSpent = (counts, settings, stop) => !!firstTripped(BUDGETS, counts, settings, stop);
var isNearlySpent = (counts, settings) => BUDGET.count(counts, settings) >= Math.floor(BUDGET.limit(settings) * SPENDABLE_SHARE);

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
var isRunning = (turn) => !!turn && !turn.ending && !turn.reloaded;
var isCutOff = ({ ending }) => ending === void 0 || ending.kind === "interrupted";
var isStopped = ({ ending }) => ending?.kind === "aborted" && ending.by === "user";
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
      return turn.output && event.time < turn.activeAt + MINUTE ? void 0 : { output: true, claimed: [] };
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
      return {
        ...called,
        waits: [...turn.waits, { kind, id: event.callId, subject: event.question, stepAt: turn.stepAt }]
      };
    }
    case "tool-result":
      return afterResult(turn, event);
    case "approval-asked": {
      const args = turn.calls?.find(({ id: id2 }) => id2 === event.callId)?.args;
      const { id, toolName: subject, reason } = event;
      return { waits: [...turn.waits, { kind: "approval", id, subject, args, reason, stepAt: turn.stepAt }] };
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
var isRepetition = (ending) => ending?.kind === "other" && ending.name === "repeating";
var wasAskedFor = ({ person }, turn) => !turn.goalId && (turn.ours || !!turn.wasOurs || person?.turn === turn.number);
function leadsOn(history) {
  const { turn } = history;
  if (turn?.ending?.kind !== "completed" || turn.wish === "cancel" || turn.shape === "question") return false;
  return wasAskedFor(history, turn) || !!turn.followsOn && !turn.goalId;
}
var owesLastWord = ({ goal, job }, turn) => goal?.closedInTurn === turn.number || !!turn.hasReport && !turn.goalId && (!!turn.followsOn || !!job.roundOf);
function undoneBy(history, turn) {
  const { todos, planMode, job } = history;
  const { shape } = turn;
  const asked = wasAskedFor(history, turn);
  const gaveAnswer = turn.answered || turn.signedOff && !todos;
  const mayGoOn2 = (asked || turn.followsOn && !turn.goalId) && shape !== "question" && !planMode;
  return {
    noAnswer: (asked || owesLastWord(history, turn)) && !gaveAnswer && isNoAnswer(shape) ? shape : void 0,
    todos: mayGoOn2 ? todos : void 0,
    announcesStep: mayGoOn2 && turn.announcesStep && job.counts.hasCalled && job.background.length === 0 || void 0
  };
}
function shortfallsOf(history) {
  const { turn } = history;
  if (!turn) return [];
  const { ending, failure } = turn;
  if (isTruncation(ending)) return ["truncated"];
  if (isRepetition(ending)) return ["repeating"];
  if (failure?.cause) return [failure.cause];
  if (ending?.kind === "error") return ending.failure.code === "STALLED" ? ["stalled"] : [];
  if (ending?.kind !== "completed" && !(isCutOff(turn) && turn.answer === "whole")) return [];
  const { noAnswer: noAnswer2, todos, announcesStep: announcesStep2 } = undoneBy(history, turn);
  const found = [
    noAnswer2 ? ["no-answer"] : [],
    todos ? ["open-todos"] : [],
    announcesStep2 ? ["announced-step", "announced-idly"] : []
  ];
  return found.flat();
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
  const { inbox, job } = history;
  const known = {
    at: turn.activeAt,
    turn: turn.number,
    note,
    unstarted: !!job.counts.undelivered,
    inGoal: !!job.roundOf,
    brakedBy: turn.brakedBy
  };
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
    return { ...known, ending: { kind: "completed" }, ...undoneBy(history, turn) };
  }
  const silent = turn.ours && !turn.output && !exit && note.outputTurn !== turn.number;
  return { ...known, ending: { kind: "interrupted" }, silent };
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
  return { ...inbox, discarded: [], lost: [...latest.values()], blocksRounds: void 0 };
}

// src/core/remedies/no-answer.ts
var TEXTS = {
  reasoning: "Your last step held only reasoning: no answer and no tool call. Go on with the task, or give your answer.",
  "printed-call": "Your last step wrote a tool call out as text, so it did not run. If you meant it, make it as a real tool call."
};
var hasNothingNext = ({ history, note }) => !note.dropped && queuedIn(history.inbox).every(({ from }) => from !== "person");
var noAnswer = {
  name: "no-answer",
  matches: (stop) => !!stop.noAnswer,
  applies: (stoppage) => wasOnAtStop("no-answer", stoppage) && hasNothingNext(stoppage),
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

// src/core/remedies/announced-step.ts
var announcedStep = {
  name: "announced-step",
  matches: (stop) => !!stop.announcesStep,
  applies: (stoppage) => wasOnAtStop("announced-step", stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.announcedStep,
  guards: [
    {
      name: "keeps-announcing",
      counted: "continues for an announced step, where one that no tool call has followed counts as all three",
      count: (counts) => mendsOf(counts, "announced-idly") > 0 ? 3 : mendsOf(counts, "announced-step"),
      limit: () => 3
    }
  ],
  due: ({ stop, settings }) => ({ kind: "at", code: "announced-step", dueAt: stop.at + settings.retryDelayMs }),
  text: () => "You announced a step, and your turn ended before you took it. Take it now. If the work is done, or you need the user, say so."
};

// src/core/remedies/remedy.ts
var atOnce = (code) => ({ stop }) => ({ kind: "at", code, dueAt: stop.at });

// src/core/remedies/restart.ts
var RESTART_LIMIT = 3;
var FIRST_TRIAL_MS = 30 * SECOND;
var LATER_TRIAL_MS = 5 * MINUTE;
var recent = (times, at, settings) => times.filter((time) => at - time < settings.restartLoopDecayMs).length;
function isAsked({ restarts }, stop, turn = 0, sent) {
  return !!stop?.note.restartedAtTurns?.includes(turn) && restarts.find(({ after }) => after.turn === turn) === sent;
}
function tally(counts, settings, stop) {
  let times = [];
  let reprieved = false;
  for (const { at, after, silent } of counts.restarts.filter((sent) => !isAsked(counts, stop, sent.after.turn, sent))) {
    const looping = recent(times, after.at, settings) >= RESTART_LIMIT;
    const isReprieve = (looping || silent) && at - after.at >= settings.restartLoopDecayMs;
    reprieved ||= isReprieve && (stop?.at ?? at) - at < DAY;
    times = isReprieve && looping ? Array(RESTART_LIMIT).fill(at) : [...times, at].slice(-RESTART_LIMIT);
  }
  return { times, reprieved };
}
var stayedUpAt = ({ host, settings }, since = 0) => Math.max(host.readyAt, since) + settings.restartLoopDecayMs;
function reprieve(stoppage) {
  const { history, settings, stop } = stoppage;
  return tally(history.job.counts, settings, stop).reprieved ? void 0 : stayedUpAt(stoppage, stop.at);
}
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
  return silentContinues(history.job.counts) > 1 ? LATER_TRIAL_MS : FIRST_TRIAL_MS;
}
var SILENT_KILL = {
  name: "silent-kill",
  counted: "continues killed before any output",
  count: (counts, settings, stop) => Number(!!stop?.silent && !isExcused(counts, settings, stop)),
  limit: () => 1,
  reprieve
};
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
  applies: (stoppage) => isDone(stoppage) && stoppage.note.restart?.turn === stoppage.turn.number,
  guards: [RESTART_LOOP],
  due: atOnce("restart-done")
};
var newsOfRestart = (situation) => isDone(situation) ? "DSH has restarted, as you asked. Do not ask again for the same purpose." : void 0;

// src/core/remedies/braked.ts
var braked = {
  name: "braked",
  matches: (stop) => !!stop.brakedBy,
  guards: "counted",
  due: ({ stop }) => ({ kind: "never", code: stop.brakedBy ?? "in-circles" }),
  text: ({ brakedBy }) => brakedBy === "in-circles" ? "Your last turn was ended because it repeated itself and got nowhere. Try another way." : "Your last turn was ended between two steps, at a cap on tokens. The work so far stands."
};

// src/core/job/acts.ts
var withJob = (history, changes) => ({
  ...history,
  job: { ...history.job, ...changes }
});
var withCounts = (history, counts) => withJob(history, { counts });
var withTokens = (history, tokens) => withJob(history, { tokens: history.job.tokens + tokens, counts: countTokens(history.job.counts, tokens) });
var nextTurnNumber = ({ turn }) => (turn?.number ?? 0) + 1;
var comingTurn = (history) => nextTurnNumber(history) - Number(isRunning(history.turn));
var ledBy = (history, leadTurn) => withJob(history, { leadTurn, formerLead: void 0, halt: void 0, question: void 0 });
var hasLiveGoal = ({ goal }) => goal?.phase === "active" && goal.hold !== "ended";
var withNewJob = (history, startedAt) => withJob(history, {
  startedAt,
  actedAt: startedAt,
  tokens: 0,
  answer: void 0,
  hasGoal: false,
  roundOf: void 0,
  background: [],
  lost: [],
  rescues: NO_RESCUES,
  rescuedSince: void 0
});
function afterPersonsAct(history) {
  const { turn } = history;
  return {
    ...withCounts(history, NO_COUNTS),
    turn: turn && { ...turn, ours: false, wasOurs: turn.ours || turn.wasOurs, wish: void 0 },
    restartCalls: 0
  };
}
function afterPersonGoesOn(history, at) {
  const { job, goal } = history;
  const next = withNewJob(ledBy(afterPersonsAct(history), comingTurn(history)), at);
  return withJob(
    { ...next, acts: next.acts + 1 },
    {
      startedAt: job.startedAt,
      answer: job.answer,
      background: job.background,
      lost: job.lost,
      hasGoal: hasLiveGoal(history) || job.hasGoal && goal?.phase === "blocked",
      roundOf: goal?.phase === "paused" ? void 0 : job.roundOf
    }
  );
}
var metRestart = ({ summary, reloaded, ending }) => summary ? summary.outcome === "cut-off" : reloaded || ending?.kind === "interrupted";
function withContinue(history, at, compacts) {
  const { turn, todos, job } = history;
  const { counts } = job;
  const shortfalls = shortfallsOf(history);
  const after = {
    at: turn?.summary?.at ?? turn?.activeAt ?? at,
    turn: turn?.number ?? 0,
    failure: turn?.summary?.failure ?? turn?.failure,
    fellShort: shortfalls.length > 0
  };
  const silent = !!turn?.ours && !turn.output && turn.ending?.kind !== "error";
  const isAsked2 = turn?.wish === "now" && at - (turn.wishAt ?? 0) < MINUTE;
  const next = withJob(history, {
    ...compacts || isAsked2 ? job : withRescue(job, "continues"),
    rescuedSince: job.rescuedSince ?? at,
    counts: {
      ...counts,
      continues: [...counts.continues, { at, after, compacts }],
      restarts: turn && metRestart(turn) ? [...counts.restarts, { at, after, silent }] : counts.restarts,
      mends: { ...counts.mends, ...Object.fromEntries(shortfalls.map((kind) => [kind, mendsOf(counts, kind) + 1])) },
      nudgedList: shortfalls.includes("open-todos") ? todos?.list : counts.nudgedList
    }
  });
  return ledBy(next, nextTurnNumber(history));
}
var haltAt = (turn) => isStopped(turn) || isCutOff(turn) && turn.answer === "interrupted" || isRunning(turn) ? "stopped" : void 0;
function beforeNextTurn(history) {
  const { turn, job } = history;
  if (!turn) return history;
  const holds = turn.number >= job.leadTurn;
  return withJob(history, {
    halt: job.halt ?? (turn.wish === "cancel" ? "cancelled" : holds ? haltAt(turn) : void 0),
    question: job.question ?? (holds && mayBeShutdown(turn.ending) ? turn.waits[0] : void 0)
  });
}
var SETTLING_MS = MINUTE;
var mayGoOn = ({ ending, failure, requesting }) => mayBeShutdown(ending) && !(requesting && failure?.class === "permanent" && !failure.cause);
function isOver(history, at, settings) {
  const { job, goal, hidden: last } = history;
  const isPutAside = !!job.roundOf && goal?.phase === "paused" && !goal.exitMayHavePaused;
  if (job.halt || isPutAside && !job.question) return true;
  const restedMs = at - (last?.activeAt ?? -Infinity);
  if (job.question || hasLiveGoal(history) || restedMs < SETTLING_MS) return false;
  if (!last || restedMs > horizonMs(settings)) return true;
  return job.background.length + job.lost.length === 0 && (!mayGoOn(last) || isBudgetSpent(job.counts, settings));
}
function atFirstStep(history, { claimed, number, startedAt }, settings) {
  const isFromOutside = claimed.length > 0 && claimed.every(({ from }) => from === "other");
  if (!isFromOutside || !isOver(history, startedAt, settings)) return history;
  const { counts, halt, leadTurn, formerLead = leadTurn } = history.job;
  const next = withJob(withNewJob(ledBy(history, number), startedAt), { formerLead: halt ? void 0 : formerLead });
  return { ...withCounts(next, { ...NO_COUNTS, restarts: counts.restarts }), todos: void 0 };
}

// src/core/history/goal.ts
var GOAL_TOOLS = ["create_goal", "update_goal"];
function mayBeOurRearm({ turn, goal, job }, settings) {
  if (!turn?.ending || !goal || goal.hold === "ended" || isBudgetSpent(job.counts, settings)) return false;
  if (goal.phase !== "paused") return goal.phase === "active";
  return goal.exitMayHavePaused || turn.ending.kind !== "completed";
}
function mayBeExitsPause({ turn, goal }, operation) {
  if (operation === "pause") return !!turn?.ending && mayBeShutdown(turn.ending);
  return operation === "edit" && !!goal?.exitMayHavePaused;
}
var isModelsChange = ({ turn }) => !!turn && !turn.ending && !!turn.calls?.some(({ id, name }) => GOAL_TOOLS.includes(name) && turn.openCalls.includes(id));
function afterArming(history, { operation, time }, settings) {
  if (isModelsChange(history)) return history;
  if (operation === "create") return withNewJob(afterPersonGoesOn(history, time), time);
  if (!mayBeOurRearm(history, settings)) return afterPersonGoesOn(history, time);
  const next = withContinue(history, time);
  const { counts } = next.job;
  const expired = time - (counts.troubleSince?.at ?? time) > settings.maxWaitMs;
  return withCounts(next, { ...counts, rearmed: true, troubleSince: expired ? void 0 : counts.troubleSince });
}
function foldGoal(history, event, settings) {
  const { operation, time } = event;
  const arms = operation === "create" || operation === "resume";
  const closes = operation === "complete" || operation === "block";
  const before = arms ? void 0 : history.goal;
  const carried = {
    hold: before?.hold,
    armedAt: before?.armedAt ?? time,
    wasResumed: before?.wasResumed ?? (operation === "resume" && !isModelsChange(history))
  };
  const exitMayHavePaused = mayBeExitsPause(history, operation);
  const goal = event.goal && {
    ...event.goal,
    changedAt: time,
    loadedAt: history.loadedAt,
    ...carried,
    exitMayHavePaused,
    closedInTurn: closes && isModelsChange(history) ? history.turn?.number : void 0
  };
  const next = arms ? afterArming(history, event, settings) : history;
  const isTidied = !goal && history.goal?.phase === "complete";
  return { ...arms || closes || isTidied ? withJob(next, { hasGoal: !isTidied }) : next, goal };
}
function holdAfter({ hidden, person, job }, goal, turn, settings) {
  if (turn.goalId === goal.id) return void 0;
  if (goal.hold === "ended") return "ended";
  const wasHeld = goal.hold === "question";
  if (person?.turn === turn.number && (wasHeld || hidden?.waits.length)) return void 0;
  if (wasHeld || job.question) return "question";
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt);
  return !turn.ours && !hidden?.failure && idleMs > settings.scanWindowMs ? "ended" : void 0;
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
var currentPhaseOf = ({ goal, job }) => job.hasGoal || goal?.phase === "active" ? goal?.phase : void 0;

// src/core/remedies/goal.ts
function revivableGoal({ history: { goal }, note }) {
  if (goal?.phase !== "paused") return goal?.phase === "active" ? goal : void 0;
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : void 0;
}
function isGoalOwed(situation) {
  const { history, settings, note, host, session } = situation;
  const { turn, job } = history;
  const goal = revivableGoal(situation);
  if (!goal || holdOf(history, settings) === "ended") return false;
  const isContinue2 = !!turn?.ours && (!!session.loaded || turn.ending?.kind !== "completed");
  if (turn && job.roundOf === goal.id && (turn.goalId ? wasCutOff(turn, note) : isContinue2)) return true;
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true);
}
function isOwedNow(stoppage) {
  const { history, settings, host } = stoppage;
  return isGoalOwed(stoppage) && holdOf(history, settings) !== "question" && (!host.headless || !!history.job.roundOf);
}
function due({ history: { goal, job }, stop, settings }) {
  const gapMs = gapAfterIdleMs(job.counts, settings);
  const since = Math.max(stop.at + gapMs, goal?.armedAt ?? 0);
  return { kind: "at", code: gapMs > 0 ? "idle-rounds" : "goal-owed", dueAt: stop.at + gapMs, since };
}
var goalAfterRestart = {
  name: "goal-after-restart",
  matches: (stop) => isFinished(stop) && (!!stop.note.goal || stop.inGoal === true),
  applies: isOwedNow,
  guards: [RESTART_LOOP],
  due
};
var goalAfterFailure = {
  ...goalAfterRestart,
  name: "goal-after-failure",
  applies: (stoppage) => stoppage.note.goal?.armedBy === stoppage.host.process && isOwedNow(stoppage),
  guards: []
};
var newsOfIdleRounds = ({ history: { job }, settings }) => gapAfterIdleMs(job.counts, settings) > 0 ? `Your last ${job.counts.idleRounds} rounds made no tool call and added nothing, so the rounds now come further apart, and will soon stop. Do the next piece of work. If the goal is reached, or you cannot go on, mark it complete or blocked.` : void 0;

// src/core/history/told.ts
var OPENING = "A restart cut off these subagents, and they are no longer running: ";
var CLOSING = ". Decide for each whether to message it, start it again or do without it.";
var END_OPENING = "A restart lost the notice of subagent ";
var LISTS = new RegExp(`^(?:${OPENING}|${END_OPENING})(.*?)(?:\\. Decide|, which)`);
var QUOTED = /"(?:[^"\\]|\\.)*" /g;
var quoted = (text) => JSON.stringify(text.replace(/[\u2028\u2029]/g, "\n"));
var named = (id, name) => name ? `${quoted(name)} (${id})` : id;
var tellOf = (children) => OPENING + children.map(({ id, description }) => named(id, description)).join(", ") + CLOSING;
var tellOfEnd = (id, name, finished) => `${END_OPENING}${named(id, name)}, which ${finished ? "has finished" : "did not finish"}.`;
function idsIn(line) {
  const [, list = ""] = LISTS.exec(line.replace(QUOTED, "")) ?? [];
  return list.match(/[^\s,()]+/g) ?? [];
}
var toldOf = (text = "") => text.split("\n").flatMap(idsIn);

// src/core/left-alone.ts
function isDrivenElsewhere({ history: { person }, note: { ran }, host }) {
  if (!ran || person?.headless && person.turn > ran.turn) return person?.headless === true;
  return ran.profile !== host.profile;
}
var OFF_LIMITS = [
  ["subagent", ({ history }) => history.header.subagent],
  ["archived", ({ access }) => access.archived === true],
  ["loaded-elsewhere", ({ access }) => access.elsewhere === "loaded"]
];
var NOT_SERVED = [
  ...OFF_LIMITS,
  ["not-target", ({ history, settings }) => (settings.targetSessionId ?? history.header.id) !== history.header.id],
  ["other-profile", isDrivenElsewhere],
  ["written-elsewhere", ({ access }) => access.elsewhere === "written"],
  ["not-watching", ({ access }) => access.unwatched === true],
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
  const {
    settings,
    access: { movedOnTo }
  } = situation;
  if (isTurnedOff(situation)) return { code: settings.enabled ? "off" : "disabled" };
  return whyNotServed(situation) ?? (movedOnTo ? { code: "moved-on", detail: movedOnTo } : void 0);
}

// src/core/job/halt.ts
var stillHolds = ({ job, turn }, noted = -1) => noted >= job.leadTurn && noted < (turn?.number ?? 0);
function earlierHalt(history, { aborted, cancelledTurn }) {
  if (aborted?.by === "user" && stillHolds(history, aborted.turn)) return "stopped";
  if (history.job.halt === "cancelled" && queuedIn(history.inbox).some(({ liftsCancel }) => liftsCancel))
    return void 0;
  return history.job.halt ?? (stillHolds(history, cancelledTurn) ? "cancelled" : void 0);
}
var haltOf = (history, note) => history.turn && isCancelled(history.turn, note) ? "cancelled" : earlierHalt(history, note);
var isUnanswered = ({ leadTurn, formerLead = leadTurn }, { exit }) => !!exit?.wait && exit.turn >= formerLead;
function questionOf(history, note) {
  const { turn, job } = history;
  const ofTurn = turn && waitOf(turn, note);
  if (ofTurn || !turn || isStopped(turn) || earlierHalt(history, note) === "stopped") return ofTurn;
  const isEarlier = !!note.exit && note.exit.turn < turn.number;
  return job.question ?? (isEarlier && isUnanswered(job, note) ? note.exit?.wait : void 0);
}

// src/core/message-id.ts
var NOTE_SUFFIX = "-note";
function stableHash(text) {
  let hash = 2166136261;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return hash >>> 0;
}
function continueId(sessionId, afterTurn2) {
  return `autoresume-${stableHash(sessionId).toString(36)}-${afterTurn2}`;
}
var noteId = (sessionId, afterTurn2) => continueId(sessionId, afterTurn2) + NOTE_SUFFIX;
var refusalId = (sessionId, turn) => `${continueId(sessionId, turn)}-stop${NOTE_SUFFIX}`;
var moveId = (sessionId, turn) => `${continueId(sessionId, turn)}-move${NOTE_SUFFIX}`;
var BRAKE_NOTES = ["cycle", "subagent", "in-circles", "token-budget"];
var brakeNoteId = (sessionId, place, note) => `${continueId(sessionId, 0)}-${place}-${note}${NOTE_SUFFIX}`;
var brakeNoteOf = (id) => isNoteId(id) ? BRAKE_NOTES.find((note) => id.endsWith(`-${note}${NOTE_SUFFIX}`)) : void 0;
var isNoteId = (id) => id.startsWith("autoresume-") && id.endsWith(NOTE_SUFFIX);
var isContinue = (message) => message.from === "us" && !isNoteId(message.id);

// src/core/job/lost.ts
function untoldChildren({ history, session: { cutChildren = [] } }) {
  if (queuedIn(history.inbox).some(({ id, from }) => from === "us" && isNoteId(id))) return [];
  return cutChildren.filter(({ id, at, restarted }) => {
    const toldAt = history.told[id];
    return toldAt === void 0 || restarted && at > toldAt;
  });
}
function lostWork({ history: { job }, note, session }) {
  if (!note.background) return [];
  const putBack = note.dropped?.messages.map(({ message }) => toMessageRef(message).ended) ?? [];
  return [...job.lost, ...session.loaded ? [] : job.background].filter(({ id }) => !putBack.includes(id));
}
function lostSubagents(known) {
  const lost = lostWork(known).flatMap(({ id, name, isSubagent }) => isSubagent ? { id, description: name } : []);
  const byId = new Map([...lost, ...untoldChildren(known)].map(({ id, description }) => [id, description]));
  return [...byId.values()].filter((description) => description !== void 0);
}

// src/core/excerpt.ts
var MOST_LINES = 3;
var LINE_LENGTH = 120;
var READ_LENGTH = 2e3;
var excerptOf = (text) => text.slice(0, READ_LENGTH).split("\n").filter((line) => line.trim() !== "").slice(0, MOST_LINES).map((line) => oneLine(line, LINE_LENGTH)).join("\n");

// src/core/job/held.ts
function heldOf({ history: { job, acts }, note: { held } }) {
  if (held?.job !== job.startedAt) return void 0;
  return held.acts === acts ? held : { ...held, acts, waits: [] };
}
var heldSince = (known, route) => heldOf(known)?.waits.find((wait) => isSameRoute(wait, route))?.since;
function withWait(known, { provider: provider2, model }, since) {
  const { job, acts } = known.history;
  const held = heldOf(known) ?? { job: job.startedAt, since: since ?? 0, tries: 0, acts, waits: [] };
  const others = held.waits.filter((wait) => !isSameRoute(wait, { provider: provider2, model }));
  return { ...held, waits: since === void 0 ? others : [...others, { provider: provider2, model, since }] };
}
function rescuesOf(known) {
  const { rescues, rescuedSince } = known.history.job;
  const held = heldOf(known);
  if (!held?.tries) return { rescues, rescuedSince };
  return { rescues: { ...rescues, holds: held.tries }, rescuedSince: rescuedSince ?? held.since };
}

// src/core/job/summary.ts
var durationOf = ({ job: { actedAt }, turn }) => actedAt && Math.max((turn?.activeAt ?? 0) - actedAt, 0);
function summaryOf({ history, note: { jobTokens } }) {
  const { actedAt, tokens, answer } = history.job;
  return {
    startedAt: actedAt,
    durationMs: durationOf(history),
    tokens: tokens + (jobTokens?.since === actedAt ? jobTokens.tokens : 0),
    answer: answer && excerptOf(answer)
  };
}
var isReported = (situation) => wasRescued(rescuesOf(situation)) || situation.history.job.hasGoal || durationOf(situation.history) >= situation.settings.notify.longJobMs;

// src/core/job/ending.ts
var BACKGROUND_MS = 30 * MINUTE;
function whyGoalEnded({ history: { job, goal } }) {
  if (!job.hasGoal || goal?.phase === "complete") return void 0;
  if (!goal) return { code: "goal-inactive" };
  const isSpent = goal.rounds >= goal.maxRounds && goal.closedInTurn === void 0;
  if (goal.phase === "paused" && !(isSpent && goal.exitMayHavePaused)) return { code: "goal-inactive" };
  if (isSpent) return { code: "out-of-rounds", detail: `${goal.maxRounds} allowed` };
  return { code: goal.phase === "active" ? "goal-owed" : "goal-blocked" };
}
function whyRoundEnded({ history: { turn } }) {
  const isRefused = turn?.ending?.kind === "other" && turn.ending.name === "blocked" && !turn.brakedBy;
  return isRefused && turn.goalId ? { code: "goal-blocked", detail: "its round was refused" } : void 0;
}
var hasUnheardEnd = ({ history: { job, inbox }, host }) => !host.headless && queuedIn(inbox).some(({ ended }) => job.background.some(({ id }) => id === ended));
function whyNotFinished(situation) {
  const { history, note, session, now } = situation;
  const { turn } = history;
  const halt = earlierHalt(history, note);
  const ofGoal = whyGoalEnded(situation);
  if (halt || ofGoal) return halt ? { code: halt } : ofGoal;
  if (session.background) return { code: "in-background" };
  if (hasUnheardEnd(situation)) return { code: "unheard" };
  const isUnwatched = isReported(situation) || lostWork(situation).length > 0;
  return turn?.shape === "question" && isUnwatched && now < turn.activeAt + DAY ? { code: "ends-in-question" } : void 0;
}
var isHalted = ({ history, note }) => !!history.turn && (isStopped(stopOf(history, history.turn, note)) || !!haltOf(history, note));
function isNotOurs(situation, code) {
  const { access, note } = situation;
  const isOthers = !!whyNotServed({ ...situation, access: { ...access, unwatched: false } });
  const isFromBefore = code === "too-old" && !note.ran && !wasRescued(situation.history.job);
  return isOthers || isFromBefore || !!access.movedOnTo || isTurnedOff(situation) && REASONS[code].need !== "answer";
}
function inBackground({ history: { turn }, session, now }) {
  const quietMs = session.background === "subagent" ? 0 : now - (turn?.activeAt ?? 0);
  return { standing: quietMs < BACKGROUND_MS ? "running" : quietMs < DAY ? "waiting" : "left-alone" };
}
function atRest(situation, code) {
  const { job, turn, todos } = situation.history;
  const { standing, ending, need } = REASONS[code];
  if (code === "in-background") return inBackground(situation);
  if (ending !== "finished") return { standing, ending, need };
  if (todos && job.rescues.continues > 0) return { standing: "needs-you", ending: "given-up", need: "unfinished" };
  return { standing, ending: turn?.shape === "question" ? "asked" : ending };
}
function outcomeOf(situation, planned) {
  const { code, action, need } = planned;
  const whilePlanned = {
    standing: need ? "needs-you" : situation.settings.dryRun ? "left-alone" : "waiting",
    need
  };
  const outcome = action === "none" && !need ? atRest(situation, code) : whilePlanned;
  const mayBeOpen = code === "in-background" || situation.access.elsewhere === "loaded";
  if (situation.session.running || !(outcome.need || mayBeOpen)) return outcome;
  if (isHalted(situation)) return { standing: "left-alone", ending: "stopped" };
  return isNotOurs(situation, code) ? { standing: "left-alone" } : outcome;
}

// src/core/remedies/lost-work.ts
var mayWaitForIt = (stoppage) => lostWork(stoppage).length > 0 && stoppage.turn.shape !== "question" && !whyGoalEnded(stoppage);
var lostToRestart = {
  name: "lost-work",
  matches: (stop) => isFinished(stop) && (!!stop.cutChildren?.length || !!stop.note.background),
  applies: (stoppage) => !!stoppage.stop.cutChildren?.length || mayWaitForIt(stoppage),
  guards: [RESTART_LOOP],
  due: (stoppage) => atOnce(stoppage.stop.cutChildren?.length ? "children-cut-off" : "background-lost")(stoppage)
};
var newsOfCommands = (commands) => `DSH restarted while these background jobs were running: ${commands.map(({ id, name }) => named(id, name)).join(", ")}. Their results are lost, and no notice will come. Each may have finished, been ended, or still be running, so check before you start one again. If the work is done, nothing is needed.`;
function newsOfReport({ session }, { id, name }) {
  const { finished = false, description = name, report, answer } = session.lastWords?.[id] ?? {};
  return [
    tellOfEnd(id, description, finished),
    report && `Its last report: ${quoted(report)}`,
    answer ? `Its closing message: ${quoted(answer)}` : "No closing message was found."
  ].filter(Boolean).join("\n");
}
function newsOfLostWork(situation) {
  const cut = untoldChildren(situation);
  const known = [...queuedIn(situation.history.inbox).map(({ ended }) => ended), ...cut.map(({ id }) => id)];
  const lost = lostWork(situation).filter(({ id }) => !known.includes(id));
  const commands = lost.filter(({ isSubagent }) => !isSubagent);
  return [
    ...cut.length > 0 ? [tellOf(cut)] : [],
    ...commands.length > 0 ? [newsOfCommands(commands)] : [],
    ...lost.filter(({ isSubagent }) => isSubagent).map((subagent) => newsOfReport(situation, subagent))
  ];
}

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
  count: (counts, _settings, stop) => Number(!!stop?.todos && stop.todos.list === counts.nudgedList),
  limit: () => 1
};
var openTodos = {
  name: "open-todos",
  matches: (stop) => !!stop.todos,
  applies: (stoppage) => wasOnAtStop("open-todos", stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.openTodos,
  guards: [UNCHANGED, NUDGES],
  due: ({ stop, settings, session }) => ({
    kind: "at",
    code: "open-todos",
    dueAt: stop.at + Math.max(settings.retryDelayMs, session.background ? BACKGROUND_WAIT_MS : 0)
  }),
  text: () => "Your todo list still has open items. Go on with them, and mark those that are done. If one needs the user, say what you need and stop."
};

// src/core/history/route.ts
var requestedRoute = ({ turn, route }) => turn?.pickedFrom ?? route;
function withRoute(history, route, picked = false) {
  const { turn } = history;
  const pickedFrom = picked ? requestedRoute(history) : void 0;
  return { ...history, route, turn: turn && { ...turn, pickedFrom } };
}
var hasNewRoute = ({ turn, route }) => !!turn?.pickedFrom && !isSameRoute(turn.pickedFrom, route);
var triesOn = ({ job }, route) => job.counts.routes.find((tries) => isSameRoute(route, tries.route)) ?? { route, arrivals: 0 };
function withTries(history, tries) {
  const { job } = history;
  const others = job.counts.routes.filter(({ route }) => !isSameRoute(route, tries.route));
  return { ...history, job: { ...job, counts: { ...job.counts, routes: [...others, tries] } } };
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
  const job = history.job.rescuedSince === void 0 ? history.job : withRescue(history.job, "moves");
  return withTries(
    { ...next, job, stint: { route, at: time, ...previous, picked, tokens: 0 } },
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

// src/core/route/wait.ts
var AFTER_RESET_MS = 5 * SECOND;
var BACKOFF_FACTOR = 5;
var JITTER = 0.1;
var UNSTATED_RATE_LIMIT_MS = MINUTE;
var LONG_WAIT_MS = 10 * MINUTE;
var SLOW_WAITS_MS = [LONG_WAIT_MS, HOUR];
var SLOWEST_WAIT_MS = 3 * HOUR;
function statedTime({ failure, at }) {
  const afterDelay = failure?.retryAfterMs === void 0 ? void 0 : at + failure.retryAfterMs;
  if (failure?.class !== "quota-window") return afterDelay ?? failure?.resetAt;
  const stated = failure.resetAt ?? afterDelay;
  return stated === void 0 ? void 0 : stated + AFTER_RESET_MS;
}
var detailOf = ({ ending }) => ending.kind === "error" ? describeFailure(ending.failure) : void 0;
var reasonOf = (stop) => ({ code: stop.failure?.class ?? "permanent", detail: detailOf(stop) });
function waitStart(stoppage) {
  const { history, stop } = stoppage;
  const sinceHeld = heldSince(stoppage, requestedRoute(history));
  return Math.min(history.job.counts.troubleSince?.at ?? stop.at, sinceHeld ?? stop.at, stop.at);
}
function waitEnd(stoppage) {
  const { settings, host } = stoppage;
  return waitStart(stoppage) + (host.headless ? settings.headless : settings).maxWaitMs;
}
function quickWaitMs({ history, turn, stop, settings: { retryDelayMs } }) {
  const kind = stop.failure?.class;
  const isStated = statedTime(stop) !== void 0;
  if (kind !== "transient" && kind !== "rate-limit") return kind === "quota-window" && isStated ? 0 : retryDelayMs;
  const failures = continuesSince(history.job.counts, "step").filter(({ failed }) => failed).length;
  const spread = 1 + JITTER * (stableHash(`${turn.number}:${history.header.id}`) % 2001 / 1e3 - 1);
  const longest = Math.max(retryDelayMs, LONG_WAIT_MS);
  const plain = Math.min(retryDelayMs * BACKOFF_FACTOR ** Math.min(failures, 64), longest);
  const least = kind === "rate-limit" && !isStated ? UNSTATED_RATE_LIMIT_MS : 0;
  return Math.max(Math.round(Math.min(plain * spread, longest)), least);
}
var slowTries = ({ history }, since = 0) => continuesSince(history.job.counts, "step").reduce(
  (tries, { at, after }) => tries + Number(after.at > since && at - after.at >= slowWaitMs(tries)),
  0
);
var slowWaitMs = (tries) => SLOW_WAITS_MS[tries] ?? SLOWEST_WAIT_MS;

// src/core/route/next-try.ts
var MOST_EARLY_FAILURES = 2;
var MOST_AFTER_LIMITS = 3;
var MOST_SLOW_IF_UNRECOGNISED = 3;
var CROWDED_PROBE_MS = MINUTE;
function needsFunds(failure) {
  const { class: kind, resetAt, retryAfterMs } = failure ?? {};
  return kind === "balance" || kind === "quota-window" && resetAt === void 0 && retryAfterMs === void 0;
}
var FUNDS = {
  name: "funds",
  counted: "continues for an empty balance or quota",
  count: (counts) => continuesSince(counts, "completion").filter(({ after }) => needsFunds(after.failure)).length,
  limit: () => 1,
  slows: ({ failure }) => needsFunds(failure)
};
var ATTEMPTS = {
  name: "attempts",
  counted: "continues in a row that failed with no output",
  count: (counts) => (counts.failedBeforeSummary ?? 0) + continuesSince(counts, "output").filter(({ failed }) => failed).length,
  limit: (settings) => settings.maxResumeAttempts,
  slows: isPassing
};
var QUICK_TRIES = [FUNDS, ATTEMPTS];
function forBadKey(stoppage) {
  const { stop, host, history, settings } = stoppage;
  const health = healthOf(stoppage, history.route);
  if (!isProbed(settings, history.route)) return { code: "permanent", lastly: "permanent" };
  const mayBeNew = stop.at < host.readyAt && hasAnswered(health, host.readyAt);
  const alsoAt = mayBeNew && mendsOf(history.job.counts, "credential") === 0 ? "answeredAt" : void 0;
  return { code: "credential", newsFrom: stop.at, alsoAt, lastly: "permanent", need: "key" };
}
function forUnrecognised(stoppage) {
  const { stop, history, settings } = stoppage;
  if (settings.probeIntervalMs === 0) return { code: "permanent", lastly: "permanent" };
  const waits = { code: "unrecognised", newsFrom: stop.at, alsoAt: "changedAt", lastly: "permanent" };
  const seemsUp = !isProbed(settings, history.route) || hasAnswered(healthOf(stoppage, history.route), stop.at);
  const isFirst = continuesSince(history.job.counts, "step").every(
    ({ after }) => after.failure?.cause !== "unrecognised"
  );
  if (seemsUp && isFirst) return { ...waits, tryAt: stop.at + settings.retryDelayMs };
  const tries = slowTries(stoppage);
  const tryAt = tries < MOST_SLOW_IF_UNRECOGNISED ? stop.at + slowWaitMs(tries) : void 0;
  return { ...waits, tryAt, need: seemsUp ? "doubt" : void 0 };
}
function mayEndEarly({ history: { job }, settings, history }) {
  const early = continuesSince(job.counts, "step").filter(
    ({ at, after, failed }) => failed && at < (statedTime(after) ?? 0)
  );
  const moves = job.counts.routes.reduce((sum, { arrivals }) => sum + arrivals, 0);
  return isProbed(settings, history.route) && early.length - moves < MOST_EARLY_FAILURES;
}
function hasTryAfterLimit({ history }) {
  const afterLimits = continuesSince(history.job.counts, "output").filter(
    ({ after }) => after.failure?.class === "rate-limit"
  );
  return afterLimits.length < MOST_AFTER_LIMITS;
}
function forPassing(stoppage) {
  const { stop, history, settings } = stoppage;
  const code = stop.failure?.class ?? "transient";
  const need = code === "balance" ? "payment" : void 0;
  const allowedAt = Math.max(stop.at, statedTime(stop) ?? 0);
  const guards = QUICK_TRIES.filter((guard) => guard.slows?.(stop));
  const spent = firstTripped(guards, history.job.counts, settings, stop)?.name;
  if (spent && settings.probeIntervalMs === 0) return { code: spent, lastly: spent };
  const quickAt = Math.max(allowedAt, stop.at + quickWaitMs(stoppage));
  if (allowedAt > Math.min(stop.at + LONG_WAIT_MS, waitEnd(stoppage))) {
    const newsFrom = mayEndEarly(stoppage) ? stop.at : spent && allowedAt;
    return { code, tryAt: quickAt, newsFrom, lastly: "too-far", need };
  }
  if (!spent) return { code, tryAt: quickAt, lastly: "too-far", need };
  const health = healthOf(stoppage, history.route);
  const tryAt = Math.max(allowedAt, stop.at + slowWaitMs(slowTries(stoppage, health.recoveredAt)));
  const waits = { code: spent, tryAt, newsFrom: allowedAt, need };
  const { crowdedOut } = stoppage.routing;
  const hasSatOut = code === "rate-limit" && allowedAt > stop.at && hasAnswered(health, allowedAt);
  if ((crowdedOut || hasSatOut) && hasTryAfterLimit(stoppage)) {
    const probesFrom = crowdedOut ? stop.at + CROWDED_PROBE_MS : allowedAt;
    return { ...waits, code, alsoAt: "answeredAt", probesFrom, lastly: "waited-out" };
  }
  if (!hasAnswered(health, allowedAt)) return { ...waits, alsoAt: "changedAt", lastly: "waited-out" };
  return need ? { ...waits, code: "top-up", lastly: "top-up" } : { ...waits, code: "slow-retry", lastly: "work-refused" };
}
function scheduleOf(stoppage) {
  const { stop } = stoppage;
  if (isPassing(stop)) return forPassing(stoppage);
  if (stop.failure?.cause === "credential") return forBadKey(stoppage);
  return stop.failure?.cause === "unrecognised" ? forUnrecognised(stoppage) : { code: "permanent", lastly: "permanent" };
}
function newsAt(stoppage, { alsoAt }) {
  const { down, ...times } = healthOf(stoppage, stoppage.history.route);
  const ofHealth = down ? [alsoAt === "changedAt" && times.changedAt] : [times.recoveredAt, alsoAt && times[alsoAt]];
  return ofHealth.filter((time) => typeof time === "number").find((time) => time > stoppage.stop.at && time <= waitEnd(stoppage));
}
function tryTime(stoppage, { tryAt = Infinity, lastly }, isHopeless) {
  const isKept = isHopeless && lastly !== "too-far" && isNearlySpent(stoppage.history.job.counts, stoppage.settings);
  return isKept ? Math.max(tryAt, waitEnd(stoppage)) : tryAt;
}
function nextTry(stoppage) {
  const { stop, history, settings, session, now } = stoppage;
  const { route, job } = history;
  const [schedule, health, until] = [scheduleOf(stoppage), healthOf(stoppage, route), waitEnd(stoppage)];
  const { code, newsFrom, lastly, need } = schedule;
  if (stop.at >= until && isPassing(stop) && heldSince(stoppage, route) !== void 0)
    return { kind: "never", code: "waited-out", detail: detailOf(stop) };
  const probes = newsFrom !== void 0 && isProbed(settings, route) && !hasAnswered(health, newsFrom);
  const probesFrom = Math.max(newsFrom ?? Infinity, schedule.probesFrom ?? 0);
  const isBlind = continuesSince(job.counts, "step").some(({ failed }) => failed);
  const tryAt = tryTime(stoppage, schedule, probes && isBlind && (health.downAt ?? 0) <= until);
  const cause = stop.failure?.cause ?? stop.failure?.class;
  const pace = probes && now >= probesFrom ? { since: waitStart(stoppage), cause } : void 0;
  const recheckAt = Math.min(...[probesFrom, tryAt, until].filter((time) => time > now));
  const watch = route && newsFrom !== void 0 && now < until ? { routes: [{ route, pace }], recheckAt } : void 0;
  const backAt = newsFrom === void 0 ? void 0 : newsAt(stoppage, schedule);
  if (backAt !== void 0) return { kind: "at", code: "provider-back", dueAt: Math.max(newsFrom ?? 0, backAt), watch };
  const [mayTry, isStated] = [tryAt <= until, lastly === "too-far"];
  const detail = isStated && !mayTry ? tooFar(stoppage, tryAt) : detailOf(stop);
  if (mayTry && (!probes || isStated || now >= tryAt)) {
    const failure = code === "attempts" || code === "funds" ? stop.failure?.class : void 0;
    const since = tryAt - (tryAt === statedTime(stop) && stop.failure?.resetAt ? session.setBackMs ?? 0 : 0);
    return { kind: "at", code: failure ?? code, detail, dueAt: tryAt, since, isBlind, need, watch };
  }
  if (probes && probesFrom < until && now < until)
    return { kind: "probe", code, detail, dueAt: probesFrom, until, tryAt: mayTry ? tryAt : void 0, need, watch };
  const wasDownThroughout = probes || newsFrom !== void 0 && hasRecovered(health, until);
  return { kind: "never", code: wasDownThroughout && !isStated ? "waited-out" : lastly, detail, watch };
}
function tooFar({ stop }, dueAt) {
  const { resetAt } = stop.failure ?? {};
  return `${resetAt === void 0 ? `due ${localTime(dueAt)}` : `resets ${localTime(resetAt)}`}; ${detailOf(stop)}`;
}

// src/core/remedies/overflow.ts
var COMPACTIONS = {
  name: "keeps-overflowing",
  counted: "compactions after overflows",
  // The compaction that has just finished has yet to get its continue.
  count: (counts, _settings, stop) => Math.max(counts.compactions - Number(stop?.shrank === true), 0),
  limit: () => 2
};
function due2(stoppage) {
  const { turn, stop, note, session } = stoppage;
  const { outcome, error: message, failure } = turn.summary ?? {};
  if (outcome === "shrank") return atOnce("compacted")(stoppage);
  if (outcome === "under-way" && session.loaded) return { kind: "never", code: "compacting" };
  if (note.uncompactableTurn === turn.number) return { kind: "never", code: "cannot-compact", detail: detailOf(stop) };
  if (!failure) return { ...atOnce("overflow")(stoppage), detail: detailOf(stop) };
  if (failure.class === "permanent" && failure.cause !== "credential") {
    return { kind: "never", code: "cannot-compact", detail: describeFailure({ message }) };
  }
  return nextTry({ ...stoppage, stop: { ...stop, ending: { kind: "error", failure: { message } }, failure } });
}
var overflow = {
  name: "overflow",
  matches: ({ failure }) => failure?.cause === "context",
  guards: [COMPACTIONS, RESTART_LOOP],
  due: due2,
  compactsFirst: (stop) => !stop.shrank
};

// src/core/remedies/provider.ts
var provider = {
  name: "provider",
  // What a fallback refuses, the session's own model may well take.
  matches: (stop) => isPassing(stop) || !!stop.failure?.cause || !!stop.failure && !stop.failure.refused && !!stop.note.fallback,
  guards: QUICK_TRIES,
  due: nextTry
};

// src/core/remedies/repeating.ts
var repeating = {
  name: "repeating",
  matches: ({ ending }) => isRepetition(ending),
  isOn: isBrakeOn,
  guards: [
    {
      name: "keeps-repeating",
      counted: "continues after an answer that repeated itself, with no tool call finished since",
      count: (counts) => mendsOf(counts, "repeating"),
      limit: () => 1
    }
  ],
  due: atOnce("repeating"),
  text: () => "Your last answer, or its reasoning, repeated the same sentences a hundred times, so it was ended and dropped. Go on with the task, and act rather than deliberate. If the repetition was wanted, put it in a code block or a file."
};

// src/core/remedies/truncated.ts
var mayHaveAnswered = ({ wentOn, answer, shape }) => !!wentOn && answer === "whole" && (shape === "text" || shape === "question");
var truncated = {
  name: "truncated",
  matches: ({ ending }) => isTruncation(ending),
  applies: ({ turn }) => !!turn.goalId || !!turn.hasReport || !mayHaveAnswered(turn),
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
  guards: "counted",
  due: ({ history, now }) => ({
    kind: "at",
    code: "undelivered",
    dueAt: Math.min(history.job.counts.undelivered?.at ?? now, now)
  })
};

// src/core/remedies/table.ts
var REMEDIES = [
  undelivered,
  // The turn did not finish.
  braked,
  repeating,
  overflow,
  provider,
  truncated,
  restart,
  // The turn finished, and the job did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  lostToRestart,
  noAnswer,
  announcedStep,
  openTodos
];
var remediesFor = (stop, settings) => REMEDIES.filter((remedy) => remedy.matches(stop) && (!settings || (remedy.isOn?.(settings) ?? true)));
var isMendable = (stop, settings) => remediesFor(stop, settings).length > 0;
var remedyFor = (stoppage) => remediesFor(stoppage.stop, stoppage.settings).find((remedy) => remedy.applies?.(stoppage) ?? true);
var guardsOf = (remedies) => [
  ...new Set(remedies.flatMap(({ guards }) => guards === "counted" ? [] : [...BUDGETS, ...guards]))
];
var guardsFor = (stop) => guardsOf(remediesFor(stop)).filter((guard) => guard.slows?.(stop) ?? true);

// src/core/state.ts
function finalReason(ending) {
  if (ending.kind === "error") return { code: "permanent", detail: describeFailure(ending.failure) };
  if (ending.kind !== "aborted") return { code: "ended", detail: oneLine("name" in ending ? ending.name : ending.kind) };
  return ending.by === "user" ? { code: "stopped" } : { code: "aborted", detail: `by ${oneLine(ending.by)}` };
}
function stateOfTurn(history, settings, note = {}) {
  const { turn } = history;
  if (!turn) return { state: "settled", code: "no-turn" };
  const wait = waitOf(turn, note);
  if (wait) return { state: "pending-input", code: wait.kind, wait };
  const stop = stopOf(history, turn, note);
  if (isFinished(stop)) return { state: "completed", code: wasCutOff(turn, note) ? "answered" : "completed", stop };
  if (stop.brakedBy) return { state: "settled", code: stop.brakedBy, stop };
  if (!isBroken(stop)) return { state: "settled", ...finalReason(stop.ending), stop };
  if (isCancelled(turn, note)) return { state: "settled", code: "cancelled" };
  const broken = isInterrupted(stop) ? { state: "interrupted", code: "cut-off", stop } : { state: "network-stopped", ...reasonOf(stop), stop };
  const tripped = firstTripped(guardsFor(stop), history.job.counts, settings, stop)?.name;
  return tripped ? { ...broken, state: "settled", code: tripped, tripped } : broken;
}
function withQueue(history, ofTurn) {
  if (ofTurn.wait || !queuedIn(history.inbox).some(isFromPerson)) return ofTurn;
  return { state: "pending-input", code: "queued" };
}
var stateOf = (history, settings, note) => withQueue(history, stateOfTurn(history, settings, note));

// src/core/progress/announced.ts
var END_LENGTH = 1500;
var SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])|\n+/;
var LIST_ITEM = /^\s*(?:[-*•]\s|[>|#]|\d{1,2}[.)、])/;
var MARKUP = /[*_]|`[^`]*`/g;
var LEAD = String.raw`(?:^|[,;:—–-] ?)(?:(?:now|next|first|then|so|and|but|ok|okay|alright|finally|meanwhile),? )*`;
var INTENT = String.raw`I(?:'ll| will)|(?:I'm|I am) (?:now )?(?:going|about) to|let me|let's|I (?:now |also |still )?need to`;
var DOING = "(?:runn|writ|add|updat|fix|creat|check|read|implement|apply|mov|start|remov|edit|commit+|verify|do)ing";
var ENGLISH = [
  new RegExp(`${LEAD}(?:${INTENT}) \\w`, "i"),
  new RegExp(`${LEAD}(?:I'm|I am) (?:now \\w+ing|\\w+ing\\b.*\\b(?:now|next)\\W*$)`, "i"),
  new RegExp(
    `^(?:(?:now|next),? (?:(?:I'm|I am) \\w+ing|${DOING}) |(?:proceeding|continuing|moving on) |${DOING}\\b(?!.*\\b(?:is|are|works?)\\b).*\\b(?:now|next)\\W*$)`,
    "i"
  )
];
var CHINESE = [
  /(?:^|[，；：—])(?:好的?|那么?|现在|接下来|下面|然后|接着|最后|首先|下一步)*，?(?:让我|我们?(?:现在|这就|马上|接下来|先|再)*(?:来|去|将|会|要|需要|正在|继续|开始|先|这就|马上|现在))/,
  /^(?:现在|接下来|下面|马上|继续|正在|先)(?!.*(?:是|了|都|应该|支持)).{2,40}[：…]$|^(?:现在|接下来|下面|马上)(?:来|开始|去|继续)/
];
var NOT_NOW = new RegExp(
  [
    String.raw`\b(?:(?<!(?:see|check) )if|once|when|whenever|after|until|unless|as soon as|should|would|could|you|your|know|confirm\w*ion)\b`,
    String.raw`\b(?:wait\w*|stop\w*|leav\w+|keep\w*|hold\w*|paus\w+|stand by|remember|report back|be|not|never|later|tomorrow|future)\b`,
    String.raw`\b(?:from now on|going forward|next time)\b|n't\b`,
    "\u5982\u679C|\u5982\u9700|\u5982\u6709|\u82E5|\u7684\u8BDD|[\u4F60\u60A8]|\u8BF7(?!\u6C42)|\u53EF\u4EE5|\u5EFA\u8BAE|\u7B49|[\u5B8C\u6210\u675F\u8BA4]\u540E|\u4E4B\u540E|\u4EE5\u540E|\u4ECA\u540E|\u7A0D\u540E|\u968F\u65F6|\u4E00\u65E6|\u4E0D\u4F1A|\u4E0D\u518D|\u8BB0\u4F4F|\u4FDD\u6301|\u505C"
  ].join("|"),
  "i"
);
var PLAN = /\bplan\b|\bpropos|计划|方案/i;
function announcesStep(answer) {
  const end = answer.slice(-END_LENGTH).replaceAll("\u2019", "'");
  const lines = end.split("\n");
  const lastLine = lines.at(-1) ?? "";
  const isPlan = PLAN.test(answer) && lines.filter((line) => LIST_ITEM.test(line)).length >= 2;
  if (isPlan || LIST_ITEM.test(lastLine) || /[?？]/.test(lastLine)) return false;
  const sentence = lastLine.replace(MARKUP, "").trim().split(SENTENCE_END).findLast(Boolean) ?? "";
  return !NOT_NOW.test(sentence) && [...ENGLISH, ...CHINESE].some((pattern) => pattern.test(sentence));
}

// src/core/progress/fold.ts
var SHORT_ANSWER = 200;
var COMPARED = 2e3;
var FEW_DIGITS = 24;
var isShort = (text) => text.length < SHORT_ANSWER && new TextEncoder().encode(text).length < SHORT_ANSWER;
function afterLastWords(counts, text) {
  if (isShort(text)) return counts;
  const compared = text.slice(0, COMPARED) + text.slice(-COMPARED);
  const words = compared.replace(/\d+/g, "");
  const lastAnswer = stableHash(compared.length - words.length > FEW_DIGITS ? compared : words);
  return lastAnswer === counts.lastAnswer ? counts : { ...counts, lastAnswer, calls: void 0, idleRounds: 0, hasWorked: true };
}
function followProgress(counts, event) {
  const { calls = NO_CALLS } = counts;
  if (event.type === "step-start" && calls.open.length > 0) return { ...counts, calls: { ...calls, open: [] } };
  if (event.type === "tool-call")
    return { ...counts, calls: afterCall(calls, event), idleRounds: 0, hasWorked: true, hasCalled: true };
  if (event.type === "tool-result" && finishesCall(event)) return { ...counts, calls: afterCallsResult(calls, event) };
  return event.type === "answer" && event.callIds.length === 0 ? afterLastWords(counts, event.text) : counts;
}
function afterTurn(counts, { goalId, ending }) {
  const isIdle = !!goalId && ending?.kind === "completed" && !counts.hasWorked;
  return { ...counts, hasWorked: false, idleRounds: (counts.idleRounds ?? 0) + Number(isIdle) };
}
var withNewTask = (history) => history.header.subagent && history.turn?.brakedBy ? withCounts(history, { ...history.job.counts, calls: void 0 }) : history;
function afterMessage(history, { id, from }, at) {
  const { job } = history;
  const { counts } = job;
  if (from === "report") return withCounts(history, { ...counts, calls: void 0, idleRounds: 0 });
  const note = from === "us" ? brakeNoteOf(id) : void 0;
  if (note === "cycle" && counts.calls)
    return withCounts(history, { ...counts, calls: { ...counts.calls, isTold: true } });
  if (note !== "subagent") return history;
  const braked2 = { ...counts, brakedSubagents: (counts.brakedSubagents ?? 0) + 1 };
  return withJob(history, { ...withRescue(job, "brakes"), rescuedSince: job.rescuedSince ?? at, counts: braked2 });
}
function foldBrake(history, inserted) {
  const brakedBy = inserted.map(({ id }) => brakeNoteOf(id)).find((note) => note === "in-circles" || note === "token-budget");
  return brakedBy && history.turn ? { ...history, turn: { ...history.turn, brakedBy } } : history;
}

// src/core/job/background.ts
var ASKING_TOOLS = ["job_output", "job_kill"];
var NAME_LENGTH = 200;
var without = (list, id) => list.filter((work) => work.id !== id);
function nameIn(args = "") {
  try {
    const { command, description } = JSON.parse(args);
    const name = command ?? description;
    return typeof name === "string" ? oneLine(name, NAME_LENGTH) : void 0;
  } catch {
    return oneLine(args, NAME_LENGTH) || void 0;
  }
}
function afterResult2(history, { callId, started, tellsOfEnd }) {
  if (!started && !tellsOfEnd) return history;
  const { background, lost } = history.job;
  const { name = "", args } = history.turn?.calls?.find(({ id: id2 }) => id2 === callId) ?? {};
  if (!started) {
    const isOver2 = ({ id: id2 }) => ASKING_TOOLS.includes(name) && !!args?.includes(`"${id2}"`);
    return withJob(history, { background: background.filter((work) => !isOver2(work)) });
  }
  const { isSubagent, ifKnown } = started;
  const known = isSubagent && history.agents?.find((agent) => agent.name === started.id);
  if (ifKnown && !known) return history;
  const id = known ? known.id : started.id;
  return withJob(history, {
    background: [...without(background, id), { id, isSubagent, name: nameIn(args) }],
    lost: isSubagent ? without(lost, id) : lost
  });
}
function afterHearing(history, { id: messageId, from, ended }) {
  const { background, lost } = history.job;
  if (from === "us" && lost.length > 0 && !brakeNoteOf(messageId)) return withJob(history, { lost: [] });
  if (background.some(({ id }) => id === ended)) return withJob(history, { background: without(background, ended) });
  return lost.some(({ id }) => id === ended) ? withJob(history, { lost: without(lost, ended) }) : history;
}
function afterRestart(history) {
  const { background, lost } = history.job;
  return withJob(history, { background: [], lost: [...lost, ...background] });
}

// src/core/job/done.ts
function hasNothingLeft(history) {
  const { turn, job, goal, todos, inbox, isFork } = history;
  const outstanding = job.background.length + job.lost.length + queuedIn(inbox).length;
  if (outstanding > 0 || todos || job.halt || job.question) return false;
  if (goal?.phase === "active" || whyGoalEnded({ history })) return false;
  if (!turn) return !isFork;
  const stop = stopOf(history, turn, {});
  return !isRunning(turn) && isFinished(stop) && !isMendable(stop);
}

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
  const { turn, job } = history;
  if (!turn || turn.ending && turn.failure?.cause !== "context") return history;
  const summary = summaryAfter(event, diagnose);
  const failed = summary.outcome === "failed";
  if (!turn.ending) return { ...history, turn: { ...turn, summary: failed ? summary : void 0 } };
  if (event.byPerson) return { ...history, turn: afterPersons(turn, summary) };
  const next = { ...history, turn: { ...turn, summary } };
  if (event.phase === "start") return { ...next, job: withContinue(history, event.time, true).job };
  if (failed) return withCounts(next, countFailure(job.counts, { ...turn, ours: true }));
  return withCounts({ ...next, job: withRescue(job, "compactions") }, countCompaction(job.counts));
}

// src/core/history/language.ts
function withLanguage(history, { isChinese, message }) {
  const counts = message ? message.from === "person" : history.isChinese === void 0;
  return counts && isChinese !== void 0 && isChinese !== history.isChinese ? { ...history, isChinese } : history;
}

// src/core/history/messages.ts
function enqueue(history, message, at) {
  const { job, turn, inbox } = history;
  const counted = { ...message, counted: true };
  if (isContinue(message)) {
    const next = job.counts.undelivered?.id === message.id ? history : withContinue(history, at);
    const undelivered2 = { id: message.id, at, loadedAt: history.loadedAt };
    return [withCounts(next, { ...next.job.counts, undelivered: undelivered2 }), counted];
  }
  if (message.goal && job.counts.rearmed) return [withCounts(history, { ...job.counts, rearmed: false }), counted];
  if (!isFromPerson(message)) return [history, message];
  const unadmitted = turn?.ending ? turn.claimed.filter(isFromPerson) : [];
  const place = unadmitted.findIndex(({ id }) => id === message.id);
  if (place === 0) return [withContinue(history, at), counted];
  if (place > 0) return [history, counted];
  const lost = inbox.lost.find(({ id }) => id === message.id);
  if (lost) return [history, { ...lost, counted: void 0, carried: lost.carried || !!turn && !turn.ending }];
  const moved = [...queuedIn(inbox), ...inbox.discarded].findLast(({ id }) => id === message.id);
  const typedAfter = moved ? moved.typedAfter : turn?.reloaded ? turn.number : void 0;
  const joins = !!moved || isRunning(turn) && !job.halt;
  const answered = moved ? history : ledBy({ ...history, acts: history.acts + 1 }, comingTurn(history));
  const acted = afterPersonsAct(joins ? answered : withNewJob(answered, at));
  if (turn?.wish !== "cancel") return [acted, { ...message, typedAfter, liftsCancel: moved?.liftsCancel }];
  return [
    { ...acted, turn },
    { ...message, typedAfter, liftsCancel: !moved || moved.liftsCancel }
  ];
}
function withLead(history, messages, at) {
  const { turn, job } = history;
  const roundOf = messages.find(({ goal }) => goal)?.goal?.id;
  if (!turn || !(roundOf || messages.some(isFromPerson))) return history;
  const next = ledBy(job.halt && !roundOf ? withNewJob(history, at) : history, turn.number);
  return roundOf ? withJob(next, { roundOf, hasGoal: true }) : next;
}
function claim(history, messages, at) {
  const { turn, job } = history;
  if (!turn || turn.ending) return history;
  const isDelivered = messages.some(({ id }) => id === job.counts.undelivered?.id);
  return {
    ...withLead(isDelivered ? withCounts(history, { ...job.counts, undelivered: void 0 }) : history, messages, at),
    turn: {
      ...turn,
      claimed: [...turn.claimed, ...messages],
      ours: turn.ours || messages.some((message) => message.counted),
      goalId: turn.goalId ?? messages.find((message) => message.goal)?.goal?.id
    }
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
  const blocks = splice.list === "next-turn" && !isRunning(history.turn) && inserted.some(({ goal }) => !goal);
  const blocksRounds = !isRunning(history.turn) && history.inbox.blocksRounds || blocks || void 0;
  const inbox = {
    ...history.inbox,
    blocksRounds,
    [splice.list]: before.toSpliced(splice.start, splice.removed, ...inserted)
  };
  if (!splice.canceled) return claim({ ...history, inbox }, removed, splice.time);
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
    hasReport: history.turn.hasReport || message.from === "report",
    // A hook may admit a person's message under another id, and a step admits all of its messages at once.
    claimed: isFromPerson(message) && !queued ? [] : history.turn.claimed.filter((other) => other !== queued)
  };
  const next = { ...queued ? history : withLead(history, [message], time), turn };
  if (message.from === "us") {
    const told = { ...history.told, ...Object.fromEntries(toldOf(message.text).map((id) => [id, time])) };
    if (queued || !isContinue(message)) return { ...next, told };
    const { job } = withContinue({ ...history, turn: history.hidden }, time);
    return { ...next, turn: { ...turn, ours: true }, job, told };
  }
  if (message.goal && history.goal?.id === message.goal.id) {
    return { ...next, goal: { ...history.goal, rounds: message.goal.round } };
  }
  if (!isFromPerson(message)) return next;
  const person = { id: message.id, at: time, turn: turn.number, headless: message.headless === true };
  const heard = { ...next, person, todos: void 0, turn: { ...turn, answered: false, signedOff: false } };
  const acted = queued?.counted ? heard : afterPersonsAct(queued ? heard : withNewJob(heard, time));
  const { goal } = history;
  const isPutAside = (!goal || goal.phase === "paused" && !goal.exitMayHavePaused) && !turn.goalId;
  return withJob(acted, { roundOf: turn.goalId, hasGoal: acted.job.hasGoal && !isPutAside });
}

// src/core/route/probes.ts
var CLOSE_GAP_MS = 55 * SECOND;
var WIDE_GAP_MS = 5 * MINUTE;
var GAP_UNDER_LIMIT_MS = 30 * MINUTE;
var LIMITS = ["rate-limit", "quota-window"];
function probeGapMs({ since, cause }, health, probedAt, settings) {
  const { probeIntervalMs } = settings;
  const isLimit = LIMITS.includes(cause) || LIMITS.includes(health.refusals?.at(-1));
  const longest = isLimit ? GAP_UNDER_LIMIT_MS : probedAt - since < HOUR ? CLOSE_GAP_MS : WIDE_GAP_MS;
  const doubled = probedAt - Math.max(since, health.downAt ?? probedAt) + probeIntervalMs;
  return Math.max(probeIntervalMs, cause === "credential" ? WIDE_GAP_MS : 0, Math.min(doubled, longest));
}
function watchAll(...all) {
  const watches = all.filter((watch) => watch !== void 0);
  return {
    routes: watches.flatMap(({ routes }) => routes),
    recheckAt: Math.min(...watches.map(({ recheckAt = Infinity }) => recheckAt))
  };
}
var recheck = (recheckAt) => ({ routes: [], recheckAt });

// src/core/fallback/away.ts
var MOST_RETURNS = 3;
var BOOT_PROBE_MS = 3 * SECOND;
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
var isToldToStay = ({ history, routing }) => !!history.stays && !routing.keptBySource;
function whyKeptAway(situation, away) {
  if (isToldToStay(situation)) return "/autoresume fallback off keeps it here";
  if (triesOn(situation.history, away.home).arrivals >= MOST_RETURNS - 1)
    return "it has gone back twice for this prompt";
  const misfit = misfitOf(situation, away.home);
  return misfit && `its own model ${misfit}`;
}
var unlessAhead = (time, now) => time > now ? 0 : time;
var leftAt = ({ now }, { stoppedAt }) => unlessAhead(stoppedAt, now);
var isHomeBack = (situation, away) => hasRecovered(healthOf(situation, away.home), leftAt(situation, away));
var probesEnd = ({ settings }, { stoppedAt }) => stoppedAt + settings.maxWaitMs;
var waitsInFull = ({ now }, { stoppedAt, resetAt = 0 }) => now < resetAt && resetAt - stoppedAt <= LONG_WAIT_MS;
var isWatched = (situation, away) => away.cause !== "overflow" && situation.settings.enabled && isFallbackOn(situation.settings) && isProbed(situation.settings, away.home) && situation.now < probesEnd(situation, away) && !whyNotServed(situation);
var isHomeDown = (situation, away) => isWatched(situation, away) && healthOf(situation, away.home).down;
function whyMustLeave({ history, settings }, away) {
  if (away.back) return away.back;
  const isKeptFromIt = history.stays && !isSameRoute(away.to, history.sentTo);
  if (isKeptFromIt || isSameRoute(away.to, history.recalled)) return "asked";
  return isListed(settings, away.to) ? void 0 : "unlisted";
}
function whyGoBack(situation, away, personWrites = false) {
  const { now } = situation;
  const must = whyMustLeave(situation, away);
  if (must) return must;
  if (whyKeptAway(situation, away) || isHomeDown(situation, away)) return void 0;
  if (away.cause !== "overflow" && isHomeBack(situation, away) && !waitsInFull(situation, away)) return "answers";
  if (away.resetAt !== void 0 && away.resetAt <= now) return "reset";
  return personWrites && (away.resetAt === void 0 || now >= probesEnd(situation, away)) ? "message" : void 0;
}
function watchOfHome(situation) {
  const { routing, now } = situation;
  const { away } = routing;
  if (!away || away.back || isToldToStay(situation)) return void 0;
  const { resetAt = 0, cause } = away;
  if (!isWatched(situation, away)) return recheck(resetAt > now ? resetAt : void 0);
  const probes = !waitsInFull(situation, away) && !hasAnswered(healthOf(situation, away.home), leftAt(situation, away));
  return {
    routes: [{ route: bareRoute(away.home), pace: probes ? { since: leftAt(situation, away), cause } : void 0 }],
    recheckAt: Math.min(...[resetAt, probesEnd(situation, away)].filter((time) => time > now))
  };
}
function waitsForHomeUntil(situation) {
  const { host, now } = situation;
  const [home] = watchOfHome(situation)?.routes ?? [];
  const isUnheard = home?.pace && now >= host.readyAt && !refusesNow(healthOf(situation, home.route));
  return isUnheard ? host.readyAt + BOOT_PROBE_MS : 0;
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
var RETURN_CAUSES = {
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
var describeMove = ({ from, to, stop }) => `from ${routeName(from)} to ${routeName(to)}: ${CAUSES[stop.cause]}`;
var markOf = ({ history }) => ({
  turn: history.turn?.number ?? 0,
  stintAt: history.stint?.at
});
function noteOfReturn(situation, away, back) {
  const { stint } = situation.history;
  const noted = { ...away, ...markOf(situation), back };
  const hasLeft = isOverruled(situation, away) && !isSameRoute(away.to, stint?.route);
  return hasLeft ? { ...noted, stintAt: stint?.previousAt } : noted;
}
function noteOfMove(situation, { from, to, stop }, own) {
  const {
    routing: { away },
    host,
    now
  } = situation;
  if (away && isSameRoute(to, away.home)) return noteOfReturn(situation, away, away.back ?? "none-left");
  const left = away && !isSameRoute(from, away.home) ? away : { profile: host.profile, home: away?.home ?? own(), ...stop };
  return { ...left, ...markOf(situation), to, since: now, back: void 0, subagentTokens: void 0 };
}

// src/core/history/moved.ts
var MOVED_AWAY = /^This session has moved from .+? to (.+?): (.+)\. The work so far stands\. Its own model is (.+)\.$/m;
var tellOfMove = (move, own) => `This session has moved ${describeMove(move)}. The work so far stands.${own ? ` Its own model is ${routeName(own)}.` : ""}`;
function foldMoves(history, inserted, at) {
  const [, to, why, own] = inserted.map(({ text = "" }) => MOVED_AWAY.exec(text)).findLast(Boolean) ?? [];
  if (!to || !own) return history;
  const cause = Object.keys(CAUSES).find((name) => CAUSES[name] === why) ?? "transient";
  return { ...history, moved: { to: routeOf(to), home: routeOf(own), cause, at } };
}

// src/core/history/reminders.ts
var latestTime = ({ dueAt, everyMs }, time) => everyMs && time > dueAt ? time - (time - dueAt) % everyMs : dueAt;
function foldReminder(history, event) {
  const { id, dueAt, everyMs, sentAt } = event;
  const all = history.reminders ?? [];
  const known = all.find((reminder) => reminder.id === id);
  const reminders = all.filter((reminder) => reminder !== known);
  if (dueAt !== void 0) reminders.push({ id, dueAt, everyMs });
  else if (known?.everyMs && sentAt) reminders.push({ ...known, dueAt: latestTime(known, sentAt) + known.everyMs });
  return { ...history, reminders: reminders.length > 0 ? reminders : void 0 };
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
var AGENTS_KEPT = 64;
function startHistory(header) {
  return { header, inbox: EMPTY_INBOX, job: NO_JOB, told: {}, loadedAt: 0, acts: 0, restartCalls: 0, off: false };
}
function disinherit({ header, route, sentTo, moved, planMode, stays, description, inbox }) {
  const kept = { route, sentTo, moved, recalled: moved?.to, planMode, stays: stays || void 0, description };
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
  let counts = {
    ...settings.unclassified ? history.job.counts : afterTurn(history.job.counts, turn),
    undelivered: void 0,
    rearmed: false
  };
  if (ending.kind === "completed") counts = countCompletion(counts, turn);
  if (ending.kind === "error") counts = countFailure(counts, turn);
  const goal = goalAfter(
    history,
    turn,
    settings,
    isMendable({ ending, at, failure, brakedBy: turn.brakedBy, note: {} }, settings)
  );
  return withRouteFailure({ ...withCounts(history, counts), turn, hidden: void 0, goal });
}
function foldProgress(history, event, settings) {
  const before = history.turn;
  if (!before || before.ending) return history;
  let turn = foldTurn(before, event);
  if (turn === before) return history;
  if (event.type === "answer" && settings.nudge.announcedStep)
    turn = { ...turn, announcesStep: event.callIds.length === 0 && announcesStep(event.text) };
  if (turn.stepped && !before.stepped) history = atFirstStep(history, before, settings);
  if (event.type === "tool-result") history = afterResult2(history, event);
  let { counts } = history.job;
  if (turn.output && !before.output) counts = countProgress(counts, "output");
  if (turn.finishedSteps > before.finishedSteps) counts = countFinishedStep(counts, turn);
  if (finishesCall(event)) counts = countFinishedCall(counts);
  if (!settings.unclassified) counts = followProgress(counts, event);
  const restartCalls = history.restartCalls + Number(event.type === "tool-call" && event.name === RESTART_TOOL);
  const next = { ...withCounts(history, counts), turn, restartCalls };
  if (event.type !== "answer") return next;
  const spoken = event.text && !settings.unclassified ? withJob(next, { answer: event.text }) : next;
  return withUsage(afterAnswer2(withTokens(spoken, event.tokens)), event.tokens, true);
}
var isAboutMoving = (word) => word === "fallback off" || word === "fallback on";
function foldCommand(history, word, time) {
  if (isAboutMoving(word)) return { ...history, stays: word === "fallback off" };
  if (word === "back") return { ...history, recalled: history.route };
  if (word === "now" && hasNothingLeft(history)) return history;
  if (word === "now")
    return withTurn(afterPersonGoesOn(history, time), {
      wish: isRunning(history.turn) ? void 0 : word,
      wishAt: time
    });
  if (word === "cancel") return withTurn(history, { wish: word });
  return word === "off" || word === "on" ? { ...history, off: word === "off" } : history;
}
function foldDescription(history, description, id, name) {
  if (id === void 0) return { ...history, description: description || void 0 };
  return { ...history, agents: [...history.agents ?? [], { id, description, name }].slice(-AGENTS_KEPT) };
}
function foldLoad(history, time) {
  const before = history.turn?.summary;
  const summary = before?.outcome === "under-way" ? { ...before, outcome: "cut-off" } : before;
  const reloaded = withTurn(afterRestart(history), { reloaded: true, summary });
  return { ...reloaded, inbox: afterLoad(history.inbox), loadedAt: time };
}
function foldOwnEvent(history, event, settings) {
  switch (event.type) {
    case "other":
      return history;
    case "turn-start": {
      const turn = { ...startTurn(event.turn, event.time), followsOn: leadsOn(history) };
      return { ...beforeNextTurn(withNewTask(history)), turn, hidden: history.turn };
    }
    case "turn-end":
      return foldEnding(history, event, settings);
    case "inbox": {
      const { inserted, time } = event;
      return foldBrake(foldRefusal(foldMoves(foldSplice(history, event), inserted, time), inserted), inserted);
    }
    case "message": {
      const admitted = foldAdmission(withLanguage(history, event), event);
      return afterMessage(afterHearing(admitted, event.message), event.message, event.time);
    }
    case "goal":
      return foldGoal(withLanguage(history, event), event, settings);
    case "route":
      return foldRoute(history, event);
    case "compaction":
      return foldCompaction(
        history,
        event,
        (message) => settings.unclassified ? void 0 : failureOf({ kind: "error", failure: { message } }, event.time, settings)
      );
    case "usage":
      return withUsage(withTokens(history, event.tokens), event.tokens, false);
    case "todos":
      return { ...history, todos: event.open > 0 ? { open: event.open, list: stableHash(event.list) } : void 0 };
    case "title":
      return { ...history, title: oneLine(event.title, TITLE_LENGTH) };
    case "description":
      return foldDescription(history, oneLine(event.description, TITLE_LENGTH), event.childId, event.name);
    case "reminder":
      return foldReminder(history, event);
    case "plan-mode":
      return { ...history, planMode: event.active };
    case "command":
      return foldCommand(history, event.word, event.time);
    case "retry":
      return afterPersonGoesOn(history, event.time);
    case "load":
      return foldLoad(history, event.time);
    case "fork-cut":
      return disinherit(history);
    default:
      return foldProgress(history, event, settings);
  }
}
function foldInherited(history, event, settings) {
  if (event.type === "route") return disinherit(foldInheritedRoute(history, event));
  if (event.type === "inbox") return disinherit(foldMoves(history, event.inserted, event.time));
  if (event.type === "answer") return disinherit(afterAnswer2(history));
  const isKept = ["plan-mode", "description"].includes(event.type) || event.type === "command" && isAboutMoving(event.word);
  return isKept ? disinherit(foldOwnEvent(history, event, settings)) : history;
}
var foldEvent = (history, event, settings) => (event.seq >= history.header.seedLength ? foldOwnEvent : foldInherited)(history, event, settings);
function foldEvents(history, events, settings) {
  for (const event of events) history = foldEvent(history, event, settings);
  return history;
}

export {
  excerptOf,
  NO_RESCUES,
  wasRescued,
  requestedRoute,
  withRoute,
  hasNewRoute,
  triesOn,
  isDrivenElsewhere,
  whyOffLimits,
  whyNotServed,
  isTurnedOff,
  whyLeftAlone,
  probeGapMs,
  watchAll,
  recheck,
  describeFailure,
  firstContinueAt,
  heldOf,
  heldSince,
  withWait,
  rescuesOf,
  stableHash,
  continueId,
  noteId,
  refusalId,
  moveId,
  brakeNoteId,
  isContinue,
  LONG_WAIT_MS,
  statedTime,
  detailOf,
  reasonOf,
  waitStart,
  waitEnd,
  MOST_RETURNS,
  isOverruled,
  awayOf,
  isToldToStay,
  whyKeptAway,
  unlessAhead,
  leftAt,
  isHomeBack,
  probesEnd,
  isHomeDown,
  whyMustLeave,
  whyGoBack,
  watchOfHome,
  waitsForHomeUntil,
  TELL_AT_REPEATS,
  END_AT_REPEATS,
  cycleOf,
  repeatsOf,
  isBrakeOn,
  repeatedCalls,
  gapAfterIdleMs,
  circleOf,
  describeRepeated,
  TOKEN_BUDGET,
  CIRCLES,
  BUDGETS,
  firstTripped,
  isBudgetSpent,
  isNearlySpent,
  failureOf,
  isCutOff,
  isStopped,
  mayBeShutdown,
  isNoAnswer,
  isTruncation,
  isInterrupted,
  isFinished,
  isPassing,
  isBroken,
  wasCutOff,
  isStoppedSince,
  isCancelled,
  waitOf,
  stopOf,
  CAUSES,
  RETURN_CAUSES,
  isStall,
  causeOf,
  describeMove,
  noteOfReturn,
  noteOfMove,
  queuedIn,
  isFromPerson,
  earlierHalt,
  haltOf,
  isUnanswered,
  questionOf,
  untoldChildren,
  lostSubagents,
  summaryOf,
  isReported,
  BACKGROUND_MS,
  whyGoalEnded,
  whyRoundEnded,
  whyNotFinished,
  outcomeOf,
  withCounts,
  afterPersonGoesOn,
  currentPhaseOf,
  stayedUpAt,
  trialMsOf,
  revivableGoal,
  isGoalOwed,
  newsOfIdleRounds,
  latestTime,
  newsOfRestart,
  named,
  newsOfLostWork,
  provider,
  repeating,
  REMEDIES,
  remediesFor,
  isMendable,
  remedyFor,
  guardsOf,
  guardsFor,
  finalReason,
  stateOfTurn,
  withQueue,
  stateOf,
  hasNothingLeft,
  tellOfMove,
  announcesStep,
  withAbort,
  abortOfIdle,
  RESTART_TOOL,
  startHistory,
  foldEvent,
  foldEvents
};
