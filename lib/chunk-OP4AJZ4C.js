import {
  codeOf,
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  DEFAULT_SETTINGS,
  FORMAT_NAMES,
  MINUTE,
  TAKES_NO_SECRET,
  formatOf,
  sendingEn,
  sendingZh,
  settingsSchema,
  targetSchema,
  translator
} from "./chunk-J7EPWI3D.js";
import {
  MOST_ENTRIES,
  duration,
  flag,
  identifier,
  isRecord,
  readNumber,
  tokens,
  words,
  writeDuration,
  writeLimit
} from "./chunk-EH7HFL5E.js";

// src/words/en.ts
var en = {
  language: "en",
  gap: " ",
  refused: "Not continued. {cause}",
  seconds: "{seconds} s",
  minutes: "{minutes} min {seconds} s",
  hours: "{hours} h {minutes} min",
  "whole-minutes": "{minutes} min",
  "too-late": "Too late to cancel",
  untitled: "Untitled ({id})",
  quiet: "No output for {left}.",
  "todos.one": "1 todo is still open.",
  "todos.many": "{count} todos are still open.",
  subagents: "Subagents: {names}.",
  "subagents.more": "Subagents: {names}, and {count} more.",
  "repeated.calls": "The same call of {tools} gave the same result {count} times.",
  "repeated.rounds": "{count} rounds in a row made no tool call and added nothing.",
  "repeated.subagents": "{count} of its subagents had to be stopped.",
  "may-need-payment": "The provider may want a payment.",
  "full-access": "It asks for full access: {why}",
  restarted: "DSH restarted at {time}.",
  "standing.needs-you": "Needs you",
  "standing.waiting": "Waiting",
  "standing.running": "Running",
  "standing.finished": "Finished lately",
  "continue.due": "Continuing\u2026",
  "continue.in": "Continuing in {left}.",
  "continue.at": "Continuing at {time}.",
  "continue.in-at": "Continuing in {left}, at {time}.",
  "continue.sooner": "Sooner if the provider is back.",
  "check.due": "Checking now\u2026",
  "check.in": "Next check in {left}.",
  "check.at": "Next check at {time}.",
  "check.in-at": "Next check in {left}, at {time}.",
  resets: "It resets at {time}.",
  "ends.provider": "The work goes on when it is back.",
  "ends.balance": "Top up, and the work goes on by itself.",
  "ends.credential": "Save a good key, and the work goes on by itself.",
  "ends.unrecognised": "Check the error: waiting may not fix it.",
  "ends.fallback-wait": "The work goes on when one answers.",
  "ends.queue-grace": "Press Continue to go on now.",
  "ends.compacting": "The work goes on after that.",
  "ends.restart-pending": "It goes on after the restart, or after /cancel-restart.",
  "ends.subagents-held": "They go on when it is back.",
  "ends.provider-late": "The work goes on when it has.",
  "did.continues.one": "Continued once.",
  "did.continues.many": "Continued {count} times.",
  "did.compactions.one": "Compacted once.",
  "did.compactions.many": "Compacted {count} times.",
  "did.holds.one": "Retried a subagent once.",
  "did.holds.many": "Retried subagents {count} times.",
  "did.brakes.one": "Stopped a subagent that went in circles.",
  "did.brakes.many": "Stopped {count} subagents that went in circles.",
  "did.moves.one": "Changed model once.",
  "did.moves.many": "Changed model {count} times.",
  "fallback.on": "On {model} since {time}.",
  "fallback.tokens": "Tokens used here: {tokens}.",
  "fallback.cause.transient": "{ownModel} failed.",
  "fallback.cause.rate-limit": "{ownModel} was rate limited.",
  "fallback.cause.quota-window": "{ownModel} used up its quota.",
  "fallback.cause.balance": "The balance for {ownModel} ran out.",
  "fallback.cause.credential": "The key for {ownModel} was missing or refused.",
  "fallback.cause.stalled": "{ownModel} kept stalling.",
  "fallback.cause.overflow": "The conversation was too long for {ownModel}.",
  "fallback.back.next-request": "Going back with the next request.",
  "fallback.back.answer": "Going back when it answers again.",
  "fallback.back.reset": "Going back by {time}.",
  "fallback.back.message": "Going back with your next message.",
  "fallback.back.on-request": "Staying until you switch back.",
  "cause.unknown": "The work has stopped ({code}).",
  "advice.go-on": "Press Continue to go on.",
  "advice.headless": "This was a headless run, so run its task again.",
  "cause.cut-off": "The last turn was cut off.",
  "cause.transient": "The provider failed.",
  "cause.rate-limit": "Rate limited.",
  "cause.quota-window": "Quota used up.",
  "cause.balance": "The balance is empty.",
  "cause.undelivered": "The last continue never started.",
  "cause.goal-owed": "The goal was cut off.",
  "cause.children-cut-off": "Subagents were cut off.",
  "cause.background-lost": "A restart lost the result of background work.",
  "cause.subagents-held": "Subagents are waiting for the provider.",
  "cause.restart-done": "The restart is done.",
  "cause.provider-back": "The provider is back.",
  "cause.slow-retry": "The provider is up but refused this work.",
  "cause.truncated": "The answer hit the output limit.",
  "cause.no-answer": "The model ended its turn with no answer.",
  "cause.printed-call": "The model wrote a tool call as text.",
  "cause.open-todos": "The turn ended with todos open.",
  "cause.announced-step": "The model announced a step and did not take it.",
  "cause.repeating": "The answer kept repeating itself, so it was ended.",
  "cause.idle-rounds": "The last rounds of the goal did nothing.",
  "cause.no-progress": "The work is running, but has shown nothing new for an hour.",
  "advice.no-progress": "If it is stuck, stop it or its subagent.",
  "cause.in-circles": "Stopped: the work goes in circles.",
  "advice.in-circles": "Tell the model what to try, or press Continue.",
  "cause.keeps-repeating": "Stopped trying: the answer repeated itself again.",
  "advice.keeps-repeating": "Press Continue, or pick another model.",
  "cause.keeps-announcing": "Stopped trying: the model keeps announcing steps that it does not take.",
  "advice.keeps-announcing": "Read the last answer, and say how to go on.",
  "cause.credential": "The API key is missing or was refused.",
  "cause.unrecognised": "The provider failed in an unknown way.",
  "cause.overflow": "The conversation is too long, so it will be compacted.",
  "cause.compacting": "Compacting the conversation.",
  "cause.compacted": "The conversation has been compacted.",
  "cause.model-picked": "You picked another model.",
  "cause.fallback": "Moving to a fallback model.",
  "cause.fallback-wait": "Looking for another model.",
  "cause.own-model": "Moving back to your own model.",
  "cause.queue-grace": "Your queued message runs after this work.",
  "cause.restart-pending": "The goal waits for the restart.",
  "cause.asked": "A continue was asked for.",
  "cause.running": "A turn is running.",
  "cause.completed": "Finished.",
  "advice.completed": "Read the last answer, and say how to go on.",
  "cause.answered": "Finished.",
  "cause.in-background": "The model has answered. Its background work still runs.",
  "cause.ends-in-question": "The model has asked you something.",
  "advice.ends-in-question": "Answer it in the session.",
  "cause.goal-blocked": "The goal is blocked.",
  "advice.goal-blocked": "Read the last answer, then type /goal resume.",
  "cause.no-turn": "Nothing has run here yet.",
  "cause.goal-armed": "The goal is going on.",
  "cause.queued": "Your message is queued.",
  "advice.queued": "Press Continue to run it.",
  "cause.question": "A question is waiting for you.",
  "advice.live.question": "Answer it in the session.",
  "advice.live.plan-review": "Open the session to review it.",
  "advice.live.approval": "Open the session to allow or refuse it.",
  "advice.question": "Answer it in the session.",
  "cause.plan-review": "A plan is waiting for your review.",
  "advice.plan-review": "Reply in the session.",
  "cause.approval": "A tool call needs your approval.",
  "advice.approval": "Say in the session whether it may run.",
  "cause.subagent-asks": "A subagent has a question for you.",
  "advice.subagent-asks": "Open the subagent in this session, and answer there.",
  "advice.live.subagent-asks": "Open the subagent in this session, and answer there.",
  "cause.unheard": "Background work has ended, and the model has not heard of it.",
  "cause.stopped": "You stopped the last turn.",
  "cause.aborted": "The last turn was ended, and not by you.",
  "cause.ended": "The last turn ended early.",
  "cause.permanent": "It failed, and waiting will not fix that.",
  "advice.permanent": "Fix the cause, then press Continue.",
  "cause.cancelled": "You cancelled the resume.",
  "cause.attempts": "Stopped trying: every continue failed.",
  "advice.attempts": "Check the provider, then press Continue.",
  "cause.funds": "Stopped trying: the balance or quota is still used up.",
  "advice.funds": "Top up, then press Continue.",
  "cause.silent-kill": "DSH stopped before the last continue got a reply.",
  "advice.silent-kill": "Find out why, then press Continue.",
  "cause.restart-loop": "DSH keeps stopping during this work.",
  "advice.restart-loop": "Find out why, then press Continue.",
  "cause.budget": "Stopped trying: too many continues made no progress.",
  "advice.budget": "Check the provider, then press Continue.",
  "cause.total-budget": "Stopped trying: too many continues since you last wrote.",
  "cause.token-budget": "Stopped: this work has reached its token cap.",
  "advice.token-budget": "Press Continue to allow as many again, or raise \u201CToken cap\u201D in Settings, under Plugins.",
  "cause.keeps-truncating": "Stopped trying: answers keep hitting the output limit.",
  "advice.keeps-truncating": "Ask for smaller pieces, or raise the limit.",
  "cause.never-answers": "Stopped trying: the model gave no answer again.",
  "advice.never-answers": "Press Continue, or pick another model.",
  "cause.todos-unchanged": "Stopped trying: todos are open, and the last continue changed none.",
  "advice.todos-unchanged": "Read the last answer: the model may need you.",
  "cause.todo-nudges": "Stopped trying: todos are still open after three continues.",
  "cause.keeps-overflowing": "Stopped trying: the conversation is too long after two compactions.",
  "advice.keeps-overflowing": "Pick a model with a larger window, or start a new session.",
  "cause.cannot-compact": "The conversation is too long, and cannot be compacted.",
  "advice.cannot-compact": "Pick a model with a larger window, or start a new session.",
  "cause.too-far": "Not waiting: the next try is too far off.",
  "advice.too-far": "Press Continue then, or pick another model.",
  "cause.waited-out": "Stopped waiting: the provider did not come back.",
  "advice.waited-out": "Press Continue once it is back.",
  "cause.work-refused": "Stopped trying: the provider keeps refusing this work.",
  "advice.work-refused": "Use /compact, or pick another model.",
  "cause.top-up": "The balance is too low.",
  "advice.top-up": "Top up, then press Continue.",
  "cause.out-of-rounds": "The goal is out of rounds.",
  "advice.out-of-rounds": "Press Continue to give it one more.",
  "cause.provider-late": "Waiting for the provider to load.",
  "cause.no-adapter": "Not resuming: the provider is not set up.",
  "advice.no-adapter": "Set it up again, and the work goes on by itself.",
  "cause.no-project": "The project folder is missing.",
  "advice.no-project": "The work goes on by itself once the folder is back.",
  "cause.too-large": "Not resuming: the session is too large to load safely.",
  "advice.too-large": "Open it, and the work goes on.",
  "cause.maybe-elsewhere": "Not resuming: another DSH may be running this.",
  "advice.maybe-elsewhere": "If none is, press Continue.",
  "cause.own-state": "The plugin cannot read or save its own files.",
  "advice.own-state": "Check the disk space and permissions of the DSH home.",
  "cause.send-failed": "Stopped trying: the continue could not be sent.",
  "advice.send-failed": "Fix the cause, then press Continue.",
  "cause.archived": "This session is archived.",
  "cause.subagent": "This is a subagent, so its parent decides.",
  "cause.disabled": "Resuming is off in every session.",
  "advice.disabled": "Turn it on in Settings, under Plugins.",
  "cause.off": "Resuming is off in this session.",
  "advice.off": "/autoresume on turns it on.",
  "cause.too-old": "Not resuming: this stopped too long ago.",
  "cause.goal-inactive": "Not resuming: the goal is no longer active.",
  "advice.goal-inactive": "/goal resume starts it again.",
  "cause.loaded-elsewhere": "Another DSH process has this session open.",
  "cause.written-elsewhere": "Not resuming: another process has written to this session.",
  "cause.other-profile": "Not resuming: this last ran outside this profile.",
  "cause.moved-on": "Not resuming: you moved on to another session.",
  "cause.not-target": "Not resuming: targetSessionId names another session.",
  "cause.not-watching": "Not resuming: liveWatch or scanMode is off.",
  "cause.grace-over": "Not resuming: bootGraceMs has passed.",
  "cause.dry-run": "dryRun is on, so nothing is sent.",
  "cause.just-sent": "A continue has just been sent.",
  "cause.unreadable": "Not resuming: the session log cannot be read.",
  "advice.unreadable": "Run dsh-autoresume explain for the cause.",
  "cause.log-gone": "The session log was deleted, moved or replaced.",
  "advice.log-gone": "Start a new session. Writing in this one can stop DSH from starting."
};

// src/words/times.ts
var formats = /* @__PURE__ */ new Map();
function timeOfDay(t, at, reader) {
  const { now, locale = t("language"), inOwnZone } = reader;
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  const day = today ? {} : { month: "short", day: "numeric" };
  const zone = inOwnZone ? {} : { timeZoneName: "short" };
  const key = [locale, today, inOwnZone, new Date(at).getTimezoneOffset()].join();
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...day, ...zone, hour: "numeric", minute: "2-digit" });
  formats.set(key, format);
  return Number.isNaN(new Date(at).getTime()) ? "?" : format.format(at);
}
function duration2(t, ms, withSeconds = ms < 12 * 6e4) {
  const seconds = Math.ceil(ms / 1e3);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 60) return t("seconds", { seconds });
  if (withSeconds) return t("minutes", { minutes, seconds: seconds % 60 });
  return minutes < 60 ? t("whole-minutes", { minutes }) : t("hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

// src/words/job.ts
var jobEn = {
  "ending.finished": "Finished",
  "ending.asked": "Asked",
  "ending.blocked": "Blocked",
  "ending.out-of-rounds": "Out of rounds",
  "ending.given-up": "Given up",
  "ending.stopped": "Stopped",
  "job.took": "Ran for {duration}, and used {tokens} tokens."
};
var jobZh = {
  "ending.finished": "\u5DF2\u5B8C\u6210",
  "ending.asked": "\u6709\u63D0\u95EE",
  "ending.blocked": "\u53D7\u963B",
  "ending.out-of-rounds": "\u8F6E\u6B21\u7528\u5C3D",
  "ending.given-up": "\u5DF2\u653E\u5F03",
  "ending.stopped": "\u5DF2\u505C\u6B62",
  "job.took": "\u8FD0\u884C\u4E86 {duration}\uFF0C\u7528\u4E86 {tokens} \u4E2A token\u3002"
};
var endingOf = (t, ending) => t(`ending.${ending}`);
var describeJob = (t, { durationMs, tokens: tokens2 }) => t("job.took", { duration: duration2(t, durationMs), tokens: tokens2.toLocaleString(t("language")) });

// src/words/news.ts
var newsEn = {
  "notify.unset": "No notifier is set. Add one in the settings card, or as notify.to in the config.",
  "notify.dry-run": "Nothing was sent: dryRun is on.",
  "notify.summary": "The test reached {reached} of {all}.",
  "notify.sent": "{target}: sent.",
  "notify.failed": "{target}: failed. {why}",
  "notify.failing": "Notifier {target} failed to send its last message ({why}). Check its settings, then type /autoresume notify.",
  "notify.no-alarm": "Notifier {target} could not set its down alarm ({why}), so a dead machine would not be told.",
  "notify.test": "A test from dsh-autoresume",
  "notify.test.body": "Notifications work.",
  "news.needs-you.one": "{title} needs you",
  "news.needs-you.many": "{count} sessions need you",
  "news.finished.one": "{title} has finished",
  "news.finished.many": "{count} sessions have finished",
  "news.waiting.one": "{title} is waiting",
  "news.waiting.many": "{count} sessions are waiting",
  "news.switched.one": "{title} changed its model",
  "news.switched.many": "{count} sessions changed their model",
  "news.resumed.one": "{title} goes on",
  "news.resumed.many": "{count} sessions go on",
  "news.back": "The fallback has ended.",
  "news.place": "In {project}, on {machine}.",
  "news.machine": "On {machine}."
};
var newsZh = {
  "notify.failing": "{target} \u7684\u4E0A\u4E00\u6761\u901A\u77E5\u53D1\u9001\u5931\u8D25\uFF08{why}\uFF09\u3002\u8BF7\u68C0\u67E5\u5176\u8BBE\u7F6E\uFF0C\u7136\u540E\u8F93\u5165 /autoresume notify\u3002",
  "notify.no-alarm": "{target} \u672A\u80FD\u8BBE\u7F6E\u5B95\u673A\u8B66\u62A5\uFF08{why}\uFF09\uFF0C\u673A\u5668\u5B95\u673A\u65F6\u4E0D\u4F1A\u6709\u901A\u77E5\u3002",
  "notify.unset": "\u8FD8\u6CA1\u6709\u8BBE\u7F6E\u901A\u77E5\u3002\u8BF7\u5728\u8BBE\u7F6E\u5361\u7247\u91CC\u6DFB\u52A0\uFF0C\u6216\u5728\u914D\u7F6E\u4E2D\u586B\u5199 notify.to\u3002",
  "notify.dry-run": "\u672A\u53D1\u9001\uFF1AdryRun \u5DF2\u5F00\u542F\u3002",
  "notify.summary": "\u6D4B\u8BD5\u901A\u77E5\u5DF2\u9001\u8FBE {reached} \u4E2A\uFF0C\u5171 {all} \u4E2A\u3002",
  "notify.sent": "{target}\uFF1A\u5DF2\u53D1\u9001\u3002",
  "notify.failed": "{target}\uFF1A\u5931\u8D25\u3002{why}",
  "notify.test": "\u6765\u81EA dsh-autoresume \u7684\u6D4B\u8BD5\u901A\u77E5",
  "notify.test.body": "\u901A\u77E5\u529F\u80FD\u6B63\u5E38\u3002",
  "news.needs-you.one": "{title} \u9700\u8981\u4F60\u5904\u7406",
  "news.needs-you.many": "{count} \u4E2A\u4F1A\u8BDD\u9700\u8981\u4F60\u5904\u7406",
  "news.finished.one": "{title} \u5DF2\u5B8C\u6210",
  "news.finished.many": "{count} \u4E2A\u4F1A\u8BDD\u5DF2\u5B8C\u6210",
  "news.waiting.one": "{title} \u6B63\u5728\u7B49\u5F85",
  "news.waiting.many": "{count} \u4E2A\u4F1A\u8BDD\u6B63\u5728\u7B49\u5F85",
  "news.switched.one": "{title} \u6362\u4E86\u6A21\u578B",
  "news.switched.many": "{count} \u4E2A\u4F1A\u8BDD\u6362\u4E86\u6A21\u578B",
  "news.resumed.one": "{title} \u5DF2\u7EE7\u7EED",
  "news.resumed.many": "{count} \u4E2A\u4F1A\u8BDD\u5DF2\u7EE7\u7EED",
  "news.back": "\u5DF2\u4E0D\u518D\u4F7F\u7528\u5907\u7528\u6A21\u578B\u3002",
  "news.place": "\u9879\u76EE {project}\uFF0C\u673A\u5668 {machine}\u3002",
  "news.machine": "\u673A\u5668 {machine}\u3002"
};

// src/words/replies-en.ts
var repliesEn = {
  usage: "Usage: {usage}",
  "not-continued": "Not continued: {reason}.",
  continuing: "Continuing.",
  "continuing.goal": "Continuing the goal.",
  "continuing.once": "Continuing for one turn.",
  "goal.goes-on": "The goal goes on after your next message or Continue. /goal pause prevents that.",
  "goal.paused": "The goal stays paused. /goal resume starts it again.",
  "goal.stopped": "The goal stays stopped. /goal resume starts it again.",
  "goal.until-continue": "The goal stays stopped until you press Continue.",
  "late.running": "{tooLate}: a turn is already running. Press Stop to end it.",
  "late.marked": "If it is cut off or fails, it will not be resumed.",
  "late.goal": "{tooLate}: the goal is already going on. Press Stop to end it.",
  "cancel.nothing": "Nothing is planned for this turn.",
  "cancel.dismissed": "Dismissed: this session no longer counts as needing you.",
  "cancel.held": "The subagents no longer wait, so each ends with its failure.",
  "continuing.held": "The subagents are tried again now.",
  "cancel.done": "Cancelled: this turn will not be resumed. /autoresume now continues it.",
  off: "Resuming is off for this session until /autoresume on.",
  on: "Resuming is on for this session.",
  "back.home": "This session is on its own model already.",
  "back.done": "Back on {model} from the next request.",
  "back.again": "If that still fails, the work moves again. /autoresume fallback off prevents that.",
  stays: "This session will not move to another model until /autoresume fallback on.",
  "stays.fork": "This fork stays on its model: the session that it came from has fallback off, or cannot be read. /autoresume fallback on lets it move.",
  "stays.away": "It stays on {model} until /autoresume back.",
  moves: "This session may move to a fallback model.",
  "moves.unset": "That takes \u201CFallback models\u201D in Settings, under Plugins, and probes.",
  skipped: "Skipped: {why}.",
  "all.summary": "Needs you: {needsYou}. Waiting: {waiting}. Running: {running}. Finished lately: {finished}.",
  "all.group": "{name}:",
  "all.row": "- {title}: {words}",
  more: "\u2026and {count} more.",
  "all.none": "No session has been stopped by a failure.",
  "all.continuing.one": "Continuing 1 session.",
  "all.continuing.many": "Continuing {count} sessions, one after another.",
  "all.left": "Not continued",
  "notice.continuing": "Continuing: {reason}",
  "notice.moved": "Moved from {from} to {to}: {why}",
  "restart.soon": "DSH exits now, and comes back only if a supervisor starts it.",
  "restart.later": "DSH exits once work is quiet, and comes back only if a supervisor starts it.",
  "restart.already": "A restart is already on its way.",
  "restart.pending": "A restart has been pending since {time}.",
  "restart.busy": "It waits for: {titles}.",
  "restart.jobs": "Background jobs that it will end: {count}.",
  "restart.options": "/restart force does not wait, and /cancel-restart withdraws it.",
  "restart.code": "The exit code is {code}.",
  "restart.refused": "Not scheduled. {why}",
  "restart.dry-run": "dryRun is on.",
  "restart.desktop": "The desktop app would take the exit for a crash. Quit the app and open it again instead.",
  "restart.embedded": "This host cannot be asked to exit.",
  "restart.unsaved": "The restart record could not be saved. The journal gives the cause.",
  "restart.withdrawn": "The restart is withdrawn.",
  "restart.none": "No restart is pending.",
  "config.summary": "Settings changed from their defaults: {set}. Mistakes: {mistakes}.",
  "config.mistakes": "Mistakes",
  "config.card": "From the settings card",
  "config.patch": "From the patch",
  "config.default": "Defaults",
  "config.unset": "unset",
  "config.in-patch": " (the patch says {value})",
  "config.set": "set",
  "config.unlisted": "(not in DSH's list)",
  "card-fault.damaged": "The settings card's file is damaged: {file}.",
  "card-fault.newer": "A newer release wrote the settings card's file: {file}.",
  "card-fault.unreadable": "The settings card's file cannot be read: {file}.",
  "card-fault.enabled": "To be safe, nothing is resumed.",
  "card-fault.fallback.models": "No fallback model is used.",
  "card-fault.nudge.announcedStep": "An announced step is not continued.",
  "card-fault.nudge.openTodos": "Open todos are not continued.",
  "card-fault.notifier": "If the card had a notifier, it is not used.",
  "card-fault.save": "Open Settings, Plugins, Automatic resume. Check each value, turn on what you want, and press Save. The old file is kept.",
  "card-fault.make-readable": "Make it a file that DSH may read."
};

// src/words/replies-zh.ts
var repliesZh = {
  usage: "\u7528\u6CD5\uFF1A{usage}",
  "not-continued": "\u672A\u80FD\u7EE7\u7EED\u3002{cause}",
  continuing: "\u6B63\u5728\u7EE7\u7EED\u3002",
  "continuing.goal": "\u6B63\u5728\u7EE7\u7EED\u76EE\u6807\u3002",
  "continuing.once": "\u5C06\u7EE7\u7EED\u4E00\u8F6E\u3002",
  "goal.goes-on": "\u4F60\u53D1\u4E0B\u4E00\u6761\u6D88\u606F\u6216\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u540E\uFF0C\u76EE\u6807\u4F1A\u63A5\u7740\u8FDB\u884C\u3002\u8F93\u5165 /goal pause \u53EF\u963B\u6B62\u3002",
  "goal.paused": "\u76EE\u6807\u4FDD\u6301\u6682\u505C\u3002\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "goal.stopped": "\u76EE\u6807\u4FDD\u6301\u505C\u6B62\u3002\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "goal.until-continue": "\u76EE\u6807\u4FDD\u6301\u505C\u6B62\uFF0C\u76F4\u5230\u4F60\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "late.running": "{tooLate}\uFF1A\u5F53\u524D\u4E00\u8F6E\u5DF2\u5728\u8FD0\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "late.marked": "\u5982\u679C\u5B83\u88AB\u4E2D\u65AD\u6216\u5931\u8D25\uFF0C\u4E0D\u4F1A\u518D\u81EA\u52A8\u7EE7\u7EED\u3002",
  "late.goal": "{tooLate}\uFF1A\u76EE\u6807\u5DF2\u5728\u8FDB\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "cancel.nothing": "\u8FD9\u4E00\u8F6E\u6CA1\u6709\u81EA\u52A8\u7EE7\u7EED\u7684\u8BA1\u5212\u3002",
  "cancel.dismissed": "\u5DF2\u5FFD\u7565\uFF1A\u6B64\u4F1A\u8BDD\u4E0D\u518D\u7B97\u4F5C\u9700\u8981\u4F60\u5904\u7406\u3002",
  "cancel.held": "\u5B50\u4EE3\u7406\u4E0D\u518D\u7B49\u5F85\uFF0C\u5C06\u5404\u81EA\u4EE5\u5931\u8D25\u7ED3\u675F\u3002",
  "continuing.held": "\u6B63\u5728\u91CD\u8BD5\u8FD9\u4E9B\u5B50\u4EE3\u7406\u3002",
  "cancel.done": "\u5DF2\u53D6\u6D88\uFF1A\u8FD9\u4E00\u8F6E\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002\u8F93\u5165 /autoresume now \u53EF\u7EE7\u7EED\u3002",
  off: "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\uFF0C\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  on: "\u6B64\u4F1A\u8BDD\u5DF2\u5F00\u542F\u81EA\u52A8\u7EE7\u7EED\u3002",
  "back.home": "\u6B64\u4F1A\u8BDD\u7528\u7684\u5DF2\u7ECF\u662F\u5B83\u81EA\u5DF1\u7684\u6A21\u578B\u3002",
  "back.done": "\u4ECE\u4E0B\u4E00\u6B21\u8BF7\u6C42\u8D77\u5207\u56DE {model}\u3002",
  "back.again": "\u5982\u679C\u5B83\u4ECD\u7136\u5931\u8D25\uFF0C\u4EFB\u52A1\u4F1A\u518D\u6B21\u6539\u7528\u5907\u7528\u6A21\u578B\u3002\u8F93\u5165 /autoresume fallback off \u53EF\u963B\u6B62\u3002",
  stays: "\u6B64\u4F1A\u8BDD\u4E0D\u4F1A\u6539\u7528\u5176\u4ED6\u6A21\u578B\uFF0C\u8F93\u5165 /autoresume fallback on \u53EF\u91CD\u65B0\u5141\u8BB8\u3002",
  "stays.fork": "\u6B64\u5206\u652F\u4F1A\u8BDD\u4E0D\u4F1A\u5207\u6362\u6A21\u578B\uFF1A\u5B83\u7684\u6765\u6E90\u4F1A\u8BDD\u5173\u95ED\u4E86\u5907\u7528\u6A21\u578B\uFF0C\u6216\u65E0\u6CD5\u8BFB\u53D6\u3002\u8F93\u5165 /autoresume fallback on \u53EF\u5141\u8BB8\u5207\u6362\u3002",
  "stays.away": "\u5B83\u4F1A\u7559\u5728 {model}\uFF0C\u8F93\u5165 /autoresume back \u53EF\u5207\u56DE\u3002",
  moves: "\u6B64\u4F1A\u8BDD\u53EF\u4EE5\u6539\u7528\u5907\u7528\u6A21\u578B\u3002",
  "moves.unset": "\u8FD9\u9700\u8981\u5728\u201C\u8BBE\u7F6E\u201D\u7684\u201C\u63D2\u4EF6\u201D\u91CC\u586B\u5199\u201C\u5907\u7528\u6A21\u578B\u201D\uFF0C\u5E76\u5F00\u542F\u63A2\u6D4B\u3002",
  skipped: "\u5DF2\u8DF3\u8FC7\uFF1A{why}\u3002",
  "all.summary": "\u9700\u8981\u4F60\u5904\u7406\uFF1A{needsYou}\u3002\u7B49\u5F85\u4E2D\uFF1A{waiting}\u3002\u8FD0\u884C\u4E2D\uFF1A{running}\u3002\u6700\u8FD1\u5B8C\u6210\uFF1A{finished}\u3002",
  "all.group": "{name}\uFF1A",
  "all.row": "- {title}\uFF1A{words}",
  more: "\u2026\u53E6\u6709 {count} \u4E2A\u3002",
  "all.none": "\u6CA1\u6709\u56E0\u5931\u8D25\u800C\u505C\u4E0B\u7684\u4F1A\u8BDD\u3002",
  "all.continuing.one": "\u6B63\u5728\u7EE7\u7EED 1 \u4E2A\u4F1A\u8BDD\u3002",
  "all.continuing.many": "\u6B63\u5728\u4F9D\u6B21\u7EE7\u7EED {count} \u4E2A\u4F1A\u8BDD\u3002",
  "all.left": "\u672A\u7EE7\u7EED",
  "notice.continuing": "\u7EE7\u7EED\uFF1A{reason}",
  "notice.moved": "\u5DF2\u4ECE {from} \u6539\u7528 {to}\uFF1A{why}",
  "restart.soon": "DSH \u5373\u5C06\u9000\u51FA\uFF0C\u53EA\u6709\u5B88\u62A4\u7A0B\u5E8F\u624D\u80FD\u518D\u542F\u52A8\u5B83\u3002",
  "restart.later": "DSH \u5C06\u5728\u5DE5\u4F5C\u505C\u6B47\u540E\u9000\u51FA\uFF0C\u53EA\u6709\u5B88\u62A4\u7A0B\u5E8F\u624D\u80FD\u518D\u542F\u52A8\u5B83\u3002",
  "restart.already": "\u5DF2\u6709\u4E00\u6B21\u91CD\u542F\u5728\u7B49\u5F85\u3002",
  "restart.pending": "\u81EA {time} \u8D77\u6709\u4E00\u6B21\u91CD\u542F\u5728\u7B49\u5F85\u3002",
  "restart.busy": "\u5B83\u5728\u7B49\u5F85\uFF1A{titles}\u3002",
  "restart.jobs": "\u5B83\u5C06\u7ED3\u675F\u7684\u540E\u53F0\u4EFB\u52A1\uFF1A{count} \u4E2A\u3002",
  "restart.options": "\u8F93\u5165 /restart force \u53EF\u4E0D\u518D\u7B49\u5F85\uFF0C/cancel-restart \u53EF\u64A4\u56DE\u3002",
  "restart.code": "\u9000\u51FA\u7801\u4E3A {code}\u3002",
  "restart.refused": "\u672A\u5B89\u6392\u91CD\u542F\u3002{why}",
  "restart.dry-run": "dryRun \u5DF2\u5F00\u542F\u3002",
  "restart.desktop": "\u684C\u9762\u7248\u4F1A\u628A\u8FD9\u6B21\u9000\u51FA\u5F53\u6210\u5D29\u6E83\u3002\u8BF7\u9000\u51FA\u5E94\u7528\u540E\u91CD\u65B0\u6253\u5F00\u3002",
  "restart.embedded": "\u65E0\u6CD5\u8BA9\u6B64\u5BBF\u4E3B\u9000\u51FA\u3002",
  "restart.unsaved": "\u65E0\u6CD5\u4FDD\u5B58\u91CD\u542F\u8BB0\u5F55\u3002\u539F\u56E0\u89C1\u8FD0\u884C\u65E5\u5FD7\u3002",
  "restart.withdrawn": "\u5DF2\u64A4\u56DE\u91CD\u542F\u3002",
  "restart.none": "\u6CA1\u6709\u7B49\u5F85\u4E2D\u7684\u91CD\u542F\u3002",
  "config.summary": "\u4E0D\u540C\u4E8E\u9ED8\u8BA4\u503C\u7684\u8BBE\u7F6E\uFF1A{set} \u9879\u3002\u9519\u8BEF\uFF1A{mistakes} \u5904\u3002",
  "config.mistakes": "\u9519\u8BEF",
  "config.card": "\u6765\u81EA\u8BBE\u7F6E\u5361\u7247",
  "config.patch": "\u6765\u81EA\u8865\u4E01\u6587\u4EF6",
  "config.default": "\u9ED8\u8BA4\u503C",
  "config.unset": "\u672A\u8BBE\u7F6E",
  "config.in-patch": "\uFF08\u8865\u4E01\u6587\u4EF6\u91CC\u662F {value}\uFF09",
  "config.set": "\u5DF2\u8BBE\u7F6E",
  "config.unlisted": "\uFF08\u4E0D\u5728 DSH \u7684\u5217\u8868\u4E2D\uFF09",
  "card-fault.damaged": "\u8BBE\u7F6E\u5361\u7247\u7684\u6587\u4EF6\u5DF2\u635F\u574F\uFF1A{file}\u3002",
  "card-fault.newer": "\u8BBE\u7F6E\u5361\u7247\u7684\u6587\u4EF6\u7531\u66F4\u65B0\u7684\u7248\u672C\u5199\u5165\uFF1A{file}\u3002",
  "card-fault.unreadable": "\u65E0\u6CD5\u8BFB\u53D6\u8BBE\u7F6E\u5361\u7247\u7684\u6587\u4EF6\uFF1A{file}\u3002",
  "card-fault.enabled": "\u4E3A\u7A33\u59A5\u8D77\u89C1\uFF0C\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\u4EFB\u4F55\u4EFB\u52A1\u3002",
  "card-fault.fallback.models": "\u4E0D\u4F1A\u4F7F\u7528\u5907\u7528\u6A21\u578B\u3002",
  "card-fault.nudge.announcedStep": "\u53EA\u8BF4\u4E0D\u505A\u65F6\u4E0D\u4F1A\u7EE7\u7EED\u3002",
  "card-fault.nudge.openTodos": "\u4ECD\u6709\u5F85\u529E\u65F6\u4E0D\u4F1A\u7EE7\u7EED\u3002",
  "card-fault.notifier": "\u5361\u7247\u4E2D\u5982\u6709\u901A\u77E5\u6E20\u9053\uFF0C\u73B0\u5728\u4E0D\u4F1A\u4F7F\u7528\u3002",
  "card-fault.save": "\u8BF7\u4F9D\u6B21\u6253\u5F00\u201C\u8BBE\u7F6E\u201D\u201C\u63D2\u4EF6\u201D\u201C\u81EA\u52A8\u7EE7\u7EED\u201D\uFF0C\u6838\u5BF9\u5404\u9879\uFF0C\u5F00\u542F\u9700\u8981\u7684\u529F\u80FD\uFF0C\u518D\u70B9\u51FB\u201C\u4FDD\u5B58\u201D\u3002\u539F\u6587\u4EF6\u4F1A\u4FDD\u7559\u3002",
  "card-fault.make-readable": "\u8BF7\u786E\u4FDD\u5B83\u662F DSH \u6709\u6743\u8BFB\u53D6\u7684\u6587\u4EF6\u3002"
};

// src/words/zh.ts
var zh = {
  language: "zh-CN",
  gap: "",
  refused: "\u672A\u80FD\u7EE7\u7EED\u3002{cause}",
  seconds: "{seconds} \u79D2",
  minutes: "{minutes} \u5206 {seconds} \u79D2",
  hours: "{hours} \u5C0F\u65F6 {minutes} \u5206",
  "whole-minutes": "{minutes} \u5206\u949F",
  "too-late": "\u6765\u4E0D\u53CA\u53D6\u6D88",
  untitled: "\u672A\u547D\u540D\uFF08{id}\uFF09",
  quiet: "\u5DF2\u6709 {left}\u6CA1\u6709\u8F93\u51FA\u3002",
  "todos.one": "\u4ECD\u6709 1 \u9879\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "todos.many": "\u4ECD\u6709 {count} \u9879\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  subagents: "\u5B50\u4EE3\u7406\uFF1A{names}\u3002",
  "subagents.more": "\u5B50\u4EE3\u7406\uFF1A{names}\uFF0C\u53E6\u6709 {count} \u4E2A\u3002",
  "repeated.calls": "\u5BF9 {tools} \u7684\u540C\u6837\u8C03\u7528\u5DF2 {count} \u6B21\u5F97\u5230\u540C\u6837\u7684\u7ED3\u679C\u3002",
  "repeated.rounds": "\u8FDE\u7EED {count} \u8F6E\u6CA1\u6709\u8C03\u7528\u5DE5\u5177\uFF0C\u4E5F\u6CA1\u6709\u65B0\u5185\u5BB9\u3002",
  "repeated.subagents": "\u5DF2\u6709 {count} \u4E2A\u5B50\u4EE3\u7406\u88AB\u8FEB\u505C\u6B62\u3002",
  "may-need-payment": "\u63D0\u4F9B\u65B9\u53EF\u80FD\u5728\u8981\u6C42\u4ED8\u8D39\u3002",
  "full-access": "\u5B83\u8BF7\u6C42\u5B8C\u5168\u8BBF\u95EE\u6743\u9650\uFF1A{why}",
  restarted: "DSH \u5DF2\u4E8E {time} \u91CD\u542F\u3002",
  "standing.needs-you": "\u9700\u8981\u4F60\u5904\u7406",
  "standing.waiting": "\u7B49\u5F85\u4E2D",
  "standing.running": "\u8FD0\u884C\u4E2D",
  "standing.finished": "\u6700\u8FD1\u5B8C\u6210",
  "continue.due": "\u6B63\u5728\u7EE7\u7EED\u2026",
  "continue.in": "{left}\u540E\u7EE7\u7EED\u3002",
  "continue.at": "\u5C06\u4E8E {time} \u7EE7\u7EED\u3002",
  "continue.in-at": "{left}\u540E\uFF08{time}\uFF09\u7EE7\u7EED\u3002",
  "continue.sooner": "\u63D0\u4F9B\u65B9\u63D0\u524D\u6062\u590D\u5219\u66F4\u65E9\u3002",
  "check.due": "\u6B63\u5728\u68C0\u67E5\u2026",
  "check.in": "{left}\u540E\u518D\u6B21\u68C0\u67E5\u3002",
  "check.at": "\u5C06\u4E8E {time} \u518D\u6B21\u68C0\u67E5\u3002",
  "check.in-at": "{left}\u540E\uFF08{time}\uFF09\u518D\u6B21\u68C0\u67E5\u3002",
  resets: "\u5C06\u4E8E {time} \u91CD\u7F6E\u3002",
  "ends.provider": "\u6062\u590D\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.balance": "\u5145\u503C\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.credential": "\u4FDD\u5B58\u53EF\u7528\u7684\u5BC6\u94A5\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.unrecognised": "\u8BF7\u67E5\u770B\u9519\u8BEF\uFF1A\u7B49\u5F85\u672A\u5FC5\u80FD\u89E3\u51B3\u3002",
  "ends.fallback-wait": "\u6709\u6A21\u578B\u53EF\u7528\u65F6\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.queue-grace": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u7ACB\u5373\u63A5\u7740\u505A\u3002",
  "ends.compacting": "\u5B8C\u6210\u540E\u4EFB\u52A1\u4F1A\u7EE7\u7EED\u3002",
  "ends.restart-pending": "\u91CD\u542F\u540E\u6216\u6267\u884C /cancel-restart \u540E\u4F1A\u7EE7\u7EED\u3002",
  "ends.subagents-held": "\u6062\u590D\u540E\u5B83\u4EEC\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.provider-late": "\u52A0\u8F7D\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "did.continues.one": "\u5DF2\u81EA\u52A8\u7EE7\u7EED 1 \u6B21\u3002",
  "did.continues.many": "\u5DF2\u81EA\u52A8\u7EE7\u7EED {count} \u6B21\u3002",
  "did.compactions.one": "\u5DF2\u538B\u7F29 1 \u6B21\u3002",
  "did.compactions.many": "\u5DF2\u538B\u7F29 {count} \u6B21\u3002",
  "did.holds.one": "\u5DF2\u91CD\u8BD5\u5B50\u4EE3\u7406 1 \u6B21\u3002",
  "did.holds.many": "\u5DF2\u91CD\u8BD5\u5B50\u4EE3\u7406 {count} \u6B21\u3002",
  "did.brakes.one": "\u5DF2\u505C\u6B62 1 \u4E2A\u539F\u5730\u6253\u8F6C\u7684\u5B50\u4EE3\u7406\u3002",
  "did.brakes.many": "\u5DF2\u505C\u6B62 {count} \u4E2A\u539F\u5730\u6253\u8F6C\u7684\u5B50\u4EE3\u7406\u3002",
  "did.moves.one": "\u5DF2\u6362\u6A21\u578B 1 \u6B21\u3002",
  "did.moves.many": "\u5DF2\u6362\u6A21\u578B {count} \u6B21\u3002",
  "fallback.on": "\u81EA {time} \u8D77\u4F7F\u7528 {model}\u3002",
  "fallback.tokens": "\u5DF2\u5728\u6B64\u6A21\u578B\u4E0A\u4F7F\u7528 {tokens} \u4E2A token\u3002",
  "fallback.cause.transient": "{ownModel} \u51FA\u73B0\u6545\u969C\u3002",
  "fallback.cause.rate-limit": "{ownModel} \u88AB\u9650\u6D41\u3002",
  "fallback.cause.quota-window": "{ownModel} \u7684\u914D\u989D\u5DF2\u7528\u5B8C\u3002",
  "fallback.cause.balance": "{ownModel} \u7684\u4F59\u989D\u5DF2\u7528\u5B8C\u3002",
  "fallback.cause.credential": "{ownModel} \u7684\u5BC6\u94A5\u7F3A\u5931\u6216\u88AB\u62D2\u7EDD\u3002",
  "fallback.cause.stalled": "{ownModel} \u591A\u6B21\u6CA1\u6709\u8F93\u51FA\u3002",
  "fallback.cause.overflow": "\u5BF9\u8BDD\u5BF9 {ownModel} \u6765\u8BF4\u592A\u957F\u3002",
  "fallback.back.next-request": "\u4E0B\u4E00\u6B21\u8BF7\u6C42\u65F6\u5207\u56DE\u3002",
  "fallback.back.answer": "\u5B83\u6062\u590D\u540E\u5373\u5207\u56DE\u3002",
  "fallback.back.reset": "\u6700\u8FDF\u5728 {time} \u5207\u56DE\u3002",
  "fallback.back.message": "\u4F60\u53D1\u4E0B\u4E00\u6761\u6D88\u606F\u65F6\u5207\u56DE\u3002",
  "fallback.back.on-request": "\u5728\u4F60\u5207\u56DE\u4E4B\u524D\u4FDD\u6301\u4E0D\u53D8\u3002",
  "cause.unknown": "\u4EFB\u52A1\u5DF2\u505C\u6B62\uFF08{code}\uFF09\u3002",
  "advice.go-on": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u5373\u53EF\u63A5\u7740\u505A\u3002",
  "advice.headless": "\u8FD9\u662F\u4E00\u6B21 headless \u8FD0\u884C\uFF0C\u8BF7\u91CD\u65B0\u8FD0\u884C\u8BE5\u4EFB\u52A1\u3002",
  "cause.cut-off": "\u4E0A\u4E00\u8F6E\u88AB\u4E2D\u65AD\u3002",
  "cause.transient": "\u63D0\u4F9B\u65B9\u51FA\u9519\u3002",
  "cause.rate-limit": "\u8BF7\u6C42\u88AB\u9650\u6D41\u3002",
  "cause.quota-window": "\u914D\u989D\u5DF2\u7528\u5B8C\u3002",
  "cause.balance": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "cause.undelivered": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u672A\u80FD\u5F00\u59CB\u3002",
  "cause.goal-owed": "\u76EE\u6807\u88AB\u4E2D\u65AD\u3002",
  "cause.children-cut-off": "\u5B50\u4EE3\u7406\u88AB\u4E2D\u65AD\u3002",
  "cause.background-lost": "\u91CD\u542F\u5BFC\u81F4\u540E\u53F0\u4EFB\u52A1\u7684\u7ED3\u679C\u4E22\u5931\u3002",
  "cause.subagents-held": "\u5B50\u4EE3\u7406\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u6062\u590D\u3002",
  "cause.restart-done": "\u91CD\u542F\u5DF2\u5B8C\u6210\u3002",
  "cause.provider-back": "\u63D0\u4F9B\u65B9\u5DF2\u6062\u590D\u3002",
  "cause.slow-retry": "\u63D0\u4F9B\u65B9\u53EF\u7528\uFF0C\u4F46\u62D2\u7EDD\u4E86\u6B64\u4EFB\u52A1\u3002",
  "cause.truncated": "\u56DE\u7B54\u8FBE\u5230\u4E86\u8F93\u51FA\u4E0A\u9650\u3002",
  "cause.no-answer": "\u6A21\u578B\u6CA1\u6709\u56DE\u7B54\u5C31\u7ED3\u675F\u4E86\u672C\u8F6E\u3002",
  "cause.printed-call": "\u6A21\u578B\u628A\u5DE5\u5177\u8C03\u7528\u5199\u6210\u4E86\u6587\u672C\u3002",
  "cause.open-todos": "\u672C\u8F6E\u7ED3\u675F\u65F6\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "cause.announced-step": "\u6A21\u578B\u8BF4\u4E86\u4E0B\u4E00\u6B65\u8981\u505A\u4EC0\u4E48\uFF0C\u5374\u6CA1\u6709\u505A\u3002",
  "cause.repeating": "\u56DE\u7B54\u4E0D\u65AD\u91CD\u590D\uFF0C\u5DF2\u88AB\u4E2D\u6B62\u3002",
  "cause.idle-rounds": "\u76EE\u6807\u7684\u6700\u8FD1\u51E0\u8F6E\u6CA1\u6709\u4EFB\u4F55\u8FDB\u5C55\u3002",
  "cause.no-progress": "\u4EFB\u52A1\u4ECD\u5728\u8FD0\u884C\uFF0C\u4F46\u5DF2\u6709\u4E00\u5C0F\u65F6\u6CA1\u6709\u65B0\u8FDB\u5C55\u3002",
  "advice.no-progress": "\u5982\u679C\u5361\u4F4F\u4E86\uFF0C\u8BF7\u505C\u6B62\u5B83\u6216\u5B83\u7684\u5B50\u4EE3\u7406\u3002",
  "cause.in-circles": "\u5DF2\u505C\u6B62\uFF1A\u4EFB\u52A1\u5728\u539F\u5730\u6253\u8F6C\u3002",
  "advice.in-circles": "\u8BF7\u544A\u8BC9\u6A21\u578B\u6362\u4EC0\u4E48\u529E\u6CD5\uFF0C\u6216\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.keeps-repeating": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u56DE\u7B54\u518D\u6B21\u4E0D\u65AD\u91CD\u590D\u3002",
  "advice.keeps-repeating": "\u8BF7\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\uFF0C\u6216\u6362\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.keeps-announcing": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u6A21\u578B\u603B\u662F\u53EA\u8BF4\u4E0D\u505A\u3002",
  "advice.keeps-announcing": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF0C\u5E76\u8BF4\u660E\u5982\u4F55\u7EE7\u7EED\u3002",
  "cause.credential": "API \u5BC6\u94A5\u7F3A\u5931\u6216\u88AB\u62D2\u7EDD\u3002",
  "cause.unrecognised": "\u63D0\u4F9B\u65B9\u51FA\u73B0\u4E86\u672A\u77E5\u6545\u969C\u3002",
  "cause.overflow": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u5C06\u5148\u538B\u7F29\u3002",
  "cause.compacting": "\u6B63\u5728\u538B\u7F29\u5BF9\u8BDD\u3002",
  "cause.compacted": "\u5BF9\u8BDD\u5DF2\u538B\u7F29\u3002",
  "cause.model-picked": "\u4F60\u9009\u62E9\u4E86\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.fallback": "\u6B63\u5728\u6539\u7528\u5907\u7528\u6A21\u578B\u3002",
  "cause.fallback-wait": "\u6B63\u5728\u5BFB\u627E\u5176\u4ED6\u53EF\u7528\u7684\u6A21\u578B\u3002",
  "cause.own-model": "\u6B63\u5728\u5207\u56DE\u4F60\u539F\u6765\u7684\u6A21\u578B\u3002",
  "cause.queue-grace": "\u4F60\u6392\u961F\u7684\u6D88\u606F\u5C06\u5728\u6B64\u4EFB\u52A1\u5B8C\u6210\u540E\u8FD0\u884C\u3002",
  "cause.restart-pending": "\u76EE\u6807\u6B63\u5728\u7B49\u5F85\u91CD\u542F\u3002",
  "cause.asked": "\u5DF2\u8BF7\u6C42\u7EE7\u7EED\u3002",
  "cause.running": "\u5F53\u524D\u4E00\u8F6E\u4ECD\u5728\u8FD0\u884C\u3002",
  "cause.completed": "\u5DF2\u5B8C\u6210\u3002",
  "advice.completed": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF0C\u5E76\u8BF4\u660E\u5982\u4F55\u7EE7\u7EED\u3002",
  "cause.answered": "\u5DF2\u5B8C\u6210\u3002",
  "cause.in-background": "\u6A21\u578B\u5DF2\u56DE\u7B54\uFF0C\u540E\u53F0\u5DE5\u4F5C\u4ECD\u5728\u8FD0\u884C\u3002",
  "cause.ends-in-question": "\u6A21\u578B\u5411\u4F60\u63D0\u4E86\u4E00\u4E2A\u95EE\u9898\u3002",
  "advice.ends-in-question": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u4F5C\u7B54\u3002",
  "cause.goal-blocked": "\u76EE\u6807\u5DF2\u53D7\u963B\u3002",
  "advice.goal-blocked": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF0C\u518D\u8F93\u5165 /goal resume\u3002",
  "cause.no-turn": "\u8FD9\u91CC\u8FD8\u6CA1\u6709\u8FD0\u884C\u8FC7\u4EFB\u52A1\u3002",
  "cause.goal-armed": "\u76EE\u6807\u6B63\u5728\u8FDB\u884C\u3002",
  "cause.queued": "\u4F60\u6709\u6D88\u606F\u5728\u6392\u961F\u3002",
  "advice.queued": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u5373\u53EF\u8FD0\u884C\u3002",
  "cause.question": "\u6709\u95EE\u9898\u7B49\u5F85\u56DE\u7B54\u3002",
  "advice.live.question": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u4F5C\u7B54\u3002",
  "advice.live.plan-review": "\u8BF7\u6253\u5F00\u4F1A\u8BDD\u5BA1\u9605\u3002",
  "advice.live.approval": "\u8BF7\u6253\u5F00\u4F1A\u8BDD\uFF0C\u5141\u8BB8\u6216\u62D2\u7EDD\u5B83\u3002",
  "advice.question": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u4F5C\u7B54\u3002",
  "cause.plan-review": "\u6709\u8BA1\u5212\u7B49\u5F85\u5BA1\u9605\u3002",
  "advice.plan-review": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u56DE\u590D\u3002",
  "cause.approval": "\u6709\u5DE5\u5177\u8C03\u7528\u9700\u8981\u4F60\u6279\u51C6\u3002",
  "advice.approval": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u8BF4\u660E\u662F\u5426\u5141\u8BB8\u3002",
  "cause.subagent-asks": "\u6709\u5B50\u4EE3\u7406\u5411\u4F60\u63D0\u95EE\u3002",
  "advice.subagent-asks": "\u8BF7\u5728\u6B64\u4F1A\u8BDD\u4E2D\u6253\u5F00\u8BE5\u5B50\u4EE3\u7406\u5E76\u4F5C\u7B54\u3002",
  "advice.live.subagent-asks": "\u8BF7\u5728\u6B64\u4F1A\u8BDD\u4E2D\u6253\u5F00\u8BE5\u5B50\u4EE3\u7406\u5E76\u4F5C\u7B54\u3002",
  "cause.unheard": "\u540E\u53F0\u5DE5\u4F5C\u5DF2\u7ED3\u675F\uFF0C\u4F46\u6A21\u578B\u8FD8\u4E0D\u77E5\u9053\u3002",
  "cause.stopped": "\u4F60\u505C\u6B62\u4E86\u4E0A\u4E00\u8F6E\u3002",
  "cause.aborted": "\u4E0A\u4E00\u8F6E\u88AB\u4E2D\u6B62\uFF0C\u4F46\u4E0D\u662F\u4F60\u505C\u6B62\u7684\u3002",
  "cause.ended": "\u4E0A\u4E00\u8F6E\u63D0\u524D\u7ED3\u675F\u3002",
  "cause.permanent": "\u4EFB\u52A1\u5931\u8D25\uFF0C\u4E14\u65E0\u6CD5\u9760\u7B49\u5F85\u89E3\u51B3\u3002",
  "advice.permanent": "\u8BF7\u89E3\u51B3\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.cancelled": "\u4F60\u53D6\u6D88\u4E86\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.attempts": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u6BCF\u6B21\u7EE7\u7EED\u90FD\u5931\u8D25\u4E86\u3002",
  "advice.attempts": "\u8BF7\u68C0\u67E5\u63D0\u4F9B\u65B9\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.funds": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u4F59\u989D\u6216\u914D\u989D\u4ECD\u7136\u4E0D\u8DB3\u3002",
  "advice.funds": "\u8BF7\u5145\u503C\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.silent-kill": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u5C1A\u65E0\u56DE\u590D\uFF0CDSH \u5C31\u9000\u51FA\u4E86\u3002",
  "advice.silent-kill": "\u8BF7\u67E5\u660E\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.restart-loop": "DSH \u5728\u6B64\u4EFB\u52A1\u4E2D\u53CD\u590D\u9000\u51FA\u3002",
  "advice.restart-loop": "\u8BF7\u67E5\u660E\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u591A\u6B21\u7EE7\u7EED\u5747\u65E0\u8FDB\u5C55\u3002",
  "advice.budget": "\u8BF7\u68C0\u67E5\u63D0\u4F9B\u65B9\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.total-budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u81EA\u4F60\u4E0A\u6B21\u53D1\u8A00\u4EE5\u6765\u7EE7\u7EED\u6B21\u6570\u8FC7\u591A\u3002",
  "cause.token-budget": "\u5DF2\u505C\u6B62\uFF1A\u6B64\u4EFB\u52A1\u8FBE\u5230\u4E86 token \u4E0A\u9650\u3002",
  "advice.token-budget": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7528\u540C\u6837\u591A\uFF0C\u6216\u5728\u201C\u8BBE\u7F6E\u201D\u7684\u201C\u63D2\u4EF6\u201D\u91CC\u8C03\u9AD8\u201CToken \u4E0A\u9650\u201D\u3002",
  "cause.keeps-truncating": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u56DE\u7B54\u603B\u662F\u8FBE\u5230\u8F93\u51FA\u4E0A\u9650\u3002",
  "advice.keeps-truncating": "\u8BF7\u8BA9\u6A21\u578B\u5206\u5C0F\u6BB5\u8F93\u51FA\uFF0C\u6216\u8C03\u9AD8\u4E0A\u9650\u3002",
  "cause.never-answers": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u6A21\u578B\u518D\u6B21\u6CA1\u6709\u56DE\u7B54\u3002",
  "advice.never-answers": "\u8BF7\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.todos-unchanged": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u4ECD\u6709\u5F85\u529E\uFF0C\u4E0A\u6B21\u7EE7\u7EED\u540E\u4E5F\u6CA1\u6709\u53D8\u5316\u3002",
  "advice.todos-unchanged": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF1A\u6A21\u578B\u53EF\u80FD\u9700\u8981\u4F60\u7684\u5E2E\u52A9\u3002",
  "cause.todo-nudges": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u7EE7\u7EED\u4E09\u6B21\u540E\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "cause.keeps-overflowing": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u538B\u7F29\u4E24\u6B21\u540E\u5BF9\u8BDD\u4ECD\u7136\u592A\u957F\u3002",
  "advice.keeps-overflowing": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.cannot-compact": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u4E14\u65E0\u6CD5\u538B\u7F29\u3002",
  "advice.cannot-compact": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.too-far": "\u4E0D\u518D\u7B49\u5F85\uFF1A\u8DDD\u4E0B\u6B21\u53EF\u91CD\u8BD5\u7684\u65F6\u95F4\u592A\u4E45\u3002",
  "advice.too-far": "\u8BF7\u5230\u65F6\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.waited-out": "\u5DF2\u505C\u6B62\u7B49\u5F85\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u672A\u6062\u590D\u3002",
  "advice.waited-out": "\u8BF7\u5728\u5B83\u6062\u590D\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.work-refused": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u62D2\u7EDD\u6B64\u4EFB\u52A1\u3002",
  "advice.work-refused": "\u8BF7\u4F7F\u7528 /compact\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.top-up": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "advice.top-up": "\u8BF7\u5145\u503C\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.out-of-rounds": "\u76EE\u6807\u7684\u8F6E\u6570\u5DF2\u7528\u5B8C\u3002",
  "advice.out-of-rounds": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7ED9\u5B83\u4E00\u8F6E\u3002",
  "cause.provider-late": "\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u52A0\u8F7D\u3002",
  "cause.no-adapter": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u63D0\u4F9B\u65B9\u672A\u914D\u7F6E\u3002",
  "advice.no-adapter": "\u91CD\u65B0\u914D\u7F6E\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.no-project": "\u9879\u76EE\u6587\u4EF6\u5939\u4E0D\u5B58\u5728\u3002",
  "advice.no-project": "\u6587\u4EF6\u5939\u6062\u590D\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.too-large": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F1A\u8BDD\u8FC7\u5927\uFF0C\u65E0\u6CD5\u5B89\u5168\u52A0\u8F7D\u3002",
  "advice.too-large": "\u6253\u5F00\u5B83\uFF0C\u4EFB\u52A1\u5C31\u4F1A\u7EE7\u7EED\u3002",
  "cause.maybe-elsewhere": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u53E6\u4E00\u4E2A DSH \u53EF\u80FD\u6B63\u5728\u8FD0\u884C\u6B64\u4F1A\u8BDD\u3002",
  "advice.maybe-elsewhere": "\u786E\u8BA4\u6CA1\u6709\u540E\uFF0C\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.own-state": "\u63D2\u4EF6\u65E0\u6CD5\u8BFB\u53D6\u6216\u4FDD\u5B58\u81EA\u5DF1\u7684\u6587\u4EF6\u3002",
  "advice.own-state": "\u8BF7\u68C0\u67E5 DSH \u4E3B\u76EE\u5F55\u7684\u78C1\u76D8\u7A7A\u95F4\u548C\u6743\u9650\u3002",
  "cause.send-failed": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u7EE7\u7EED\u6D88\u606F\u65E0\u6CD5\u53D1\u9001\u3002",
  "advice.send-failed": "\u8BF7\u89E3\u51B3\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.archived": "\u6B64\u4F1A\u8BDD\u5DF2\u5F52\u6863\u3002",
  "cause.subagent": "\u8FD9\u662F\u5B50\u4EE3\u7406\uFF0C\u662F\u5426\u7EE7\u7EED\u7531\u7236\u4F1A\u8BDD\u51B3\u5B9A\u3002",
  "cause.disabled": "\u6240\u6709\u4F1A\u8BDD\u90FD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.disabled": "\u53EF\u5728\u201C\u8BBE\u7F6E\u201D\u7684\u201C\u63D2\u4EF6\u201D\u91CC\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.off": "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.off": "\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.too-old": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E2D\u65AD\u65F6\u95F4\u8FC7\u4E45\u3002",
  "cause.goal-inactive": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u5DF2\u4E0D\u5728\u8FDB\u884C\u4E2D\u3002",
  "advice.goal-inactive": "\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "cause.loaded-elsewhere": "\u53E6\u4E00\u4E2A DSH \u8FDB\u7A0B\u5DF2\u6253\u5F00\u6B64\u4F1A\u8BDD\u3002",
  "cause.written-elsewhere": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u53E6\u4E00\u4E2A\u8FDB\u7A0B\u5199\u5165\u8FC7\u6B64\u4F1A\u8BDD\u3002",
  "cause.other-profile": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E0A\u6B21\u4E0D\u662F\u5728\u5F53\u524D profile \u4E2D\u8FD0\u884C\u7684\u3002",
  "cause.moved-on": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F60\u5DF2\u8F6C\u5230\u53E6\u4E00\u4E2A\u4F1A\u8BDD\u3002",
  "cause.not-target": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AtargetSessionId \u6307\u5B9A\u4E86\u5176\u4ED6\u4F1A\u8BDD\u3002",
  "cause.not-watching": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AliveWatch \u6216 scanMode \u5DF2\u5173\u95ED\u3002",
  "cause.grace-over": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u5DF2\u8D85\u8FC7 bootGraceMs\u3002",
  "cause.dry-run": "dryRun \u5DF2\u5F00\u542F\uFF0C\u4E0D\u4F1A\u53D1\u9001\u4EFB\u4F55\u6D88\u606F\u3002",
  "cause.just-sent": "\u521A\u521A\u5DF2\u53D1\u9001\u8FC7\u7EE7\u7EED\u3002",
  "cause.unreadable": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u65E0\u6CD5\u8BFB\u53D6\u4F1A\u8BDD\u65E5\u5FD7\u3002",
  "advice.unreadable": "\u8BF7\u8FD0\u884C dsh-autoresume explain \u67E5\u770B\u539F\u56E0\u3002",
  "cause.log-gone": "\u4F1A\u8BDD\u65E5\u5FD7\u5DF2\u88AB\u5220\u9664\u3001\u79FB\u52A8\u6216\u66FF\u6362\u3002",
  "advice.log-gone": "\u8BF7\u65B0\u5EFA\u4F1A\u8BDD\u3002\u5728\u6B64\u4F1A\u8BDD\u4E2D\u7EE7\u7EED\u8F93\u5165\u53EF\u80FD\u5BFC\u81F4 DSH \u65E0\u6CD5\u542F\u52A8\u3002"
};

// src/words/server.ts
var english = { ...en, ...repliesEn, ...jobEn, ...newsEn, ...sendingEn };
var SAY = {
  en: translator(english),
  zh: translator({ ...zh, ...repliesZh, ...jobZh, ...newsZh, ...sendingZh })
};
var inEachLanguage = (word) => ({
  en: word(SAY.en),
  zh: word(SAY.zh)
});

// src/words/sentences.ts
var SECOND_TO_THE_FAILURE = ["attempts", "funds"];
var NO_ADVICE = [
  ...["no-turn", "running", "goal-armed", "just-sent", "archived"],
  ...["subagent", "loaded-elsewhere", "dry-run", "in-background"]
];
var SOON_MS = 2 * 6e4;
var LONG_WAIT_MS = 12 * 6e4;
var MOST_SUBAGENTS = 4;
var isKey = (key) => Object.hasOwn(en, key);
var wordsFor = (t, key, values) => isKey(key) ? t(key, values) : void 0;
var joined = (t, ...sentences) => sentences.filter(Boolean).join(t("gap"));
var counted = (t, key, count = 0) => count > 0 ? t(`${key}.${count === 1 ? "one" : "many"}`, { count }) : void 0;
var isFinished = ({ code }) => code === "completed" || code === "answered";
var causeOfCode = (t, code) => wordsFor(t, `cause.${code}`) ?? t("cause.unknown", { code });
function subagentsOf(t, { subagents = [] }) {
  const names = subagents.slice(0, MOST_SUBAGENTS).map((name) => `\u201C${name}\u201D`).join(", ");
  const count = subagents.length - MOST_SUBAGENTS;
  return subagents.length > 0 && t(count > 0 ? "subagents.more" : "subagents", { names, count });
}
function causeOf(t, told, { now }) {
  const { code, action, failureClass, behind, quietSince, openTodos, mayNeedPayment } = told;
  const shown = action !== "none" && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code;
  const cause = joined(t, causeOfCode(t, shown), mayNeedPayment && action !== "none" && t("may-need-payment"));
  const quiet = quietSince !== void 0 && code !== "no-progress" && t("quiet", { left: duration2(t, now - quietSince, false) });
  const todos = isFinished(told) && counted(t, "todos", openTodos);
  const { repeated } = told;
  const what = repeated && t(`repeated.${repeated.what}`, { count: repeated.count, tools: repeated.tools?.join(", ") ?? "" });
  return joined(t, behind && causeOfCode(t, behind), cause, what, subagentsOf(t, told), todos, quiet);
}
function adviceOf(t, told) {
  const { code, action, standing, failureClass } = told;
  if (code === "subagents-held") return standing === "needs-you" ? t("ends.balance") : void 0;
  if (code === "no-progress") return t("advice.no-progress");
  if (told.headless && action === "none" && standing === "needs-you") return t("advice.headless");
  if (isFinished(told)) return standing === "needs-you" ? t("advice.completed") : void 0;
  if (action !== "none") {
    if (failureClass === "balance") return standing === "waiting" ? void 0 : t("ends.balance");
    if (code === "unrecognised" && standing === "needs-you") return t("ends.unrecognised");
    return code === "credential" || code === "queue-grace" ? t(`ends.${code}`) : void 0;
  }
  if (told.state === "running") return wordsFor(t, `advice.live.${code}`);
  if (code === "waited-out" && failureClass === "balance") return t("advice.funds");
  if (code === "waited-out" && failureClass === "permanent") return t("advice.permanent");
  if (NO_ADVICE.includes(code) || isKey(`ends.${code}`)) return void 0;
  return wordsFor(t, `advice.${code}`) ?? (isKey(`cause.${code}`) ? t("advice.go-on") : void 0);
}
function when(t, verb, at, reader, stated = false) {
  const leftMs = at - reader.now;
  if (leftMs <= 0) return t(`${verb}.due`);
  const values = { left: duration2(t, leftMs), time: timeOfDay(t, at, reader) };
  if (!reader.ticking) return t(leftMs < SOON_MS && !reader.lasting ? `${verb}.in` : `${verb}.at`, values);
  return t(stated || leftMs >= LONG_WAIT_MS ? `${verb}.in-at` : `${verb}.in`, values);
}
var nextCheckAt = ({ action, checkAt, dueAt }) => action === "probe" || checkAt === void 0 ? checkAt ?? dueAt : Math.min(checkAt, dueAt ?? checkAt);
function nextOf(t, told, reader) {
  const { code, action, dueAt = reader.now, checkAt, resetAt = 0 } = told;
  const advice = adviceOf(t, told);
  const resets = resetAt > reader.now && t("resets", { time: timeOfDay(t, resetAt, reader) });
  if (action === "none")
    return joined(t, (code === "too-far" || code === "subagents-held") && resets, advice ?? wordsFor(t, `ends.${code}`));
  const isUnpaid = told.failureClass === "balance" && advice !== void 0;
  if (action !== "probe" && !isUnpaid) {
    return joined(
      t,
      when(t, "continue", dueAt, reader, !!resets),
      advice ?? (checkAt !== void 0 && t("continue.sooner"))
    );
  }
  const ends = advice ?? wordsFor(t, `ends.${code}`) ?? t("ends.provider");
  return joined(t, resets, ends, !reader.lasting && when(t, "check", nextCheckAt(told) ?? dueAt, reader));
}
var describeStatus = (t, told, reader) => ({
  cause: causeOf(t, told, reader),
  next: nextOf(t, told, reader) || void 0
});
function describeFallback(t, fallback, reader) {
  const { model, ownModel, since, cause, tokens: tokens2, back, resetAt = reader.now } = fallback;
  return {
    cause: t("fallback.on", { model, time: timeOfDay(t, since, reader) }),
    next: joined(
      t,
      wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
      t("fallback.tokens", { tokens: tokens2.toLocaleString(t("language")) }),
      wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, reader) })
    )
  };
}
function describeApproval(t, reason) {
  const [, why] = /^escalate sandbox to danger-full-access: (.*)/s.exec(reason) ?? [];
  return why === void 0 ? reason : t("full-access", { why });
}
var describeRescues = (t, { continues, compactions, holds, brakes, moves }) => joined(
  t,
  counted(t, "did.continues", continues),
  counted(t, "did.compactions", compactions),
  counted(t, "did.holds", holds),
  counted(t, "did.brakes", brakes),
  counted(t, "did.moves", moves)
);
var titleOf = (t, id, title) => title || t("untitled", { id: id.slice(-6) });

// src/config/card.ts
import { z } from "zod";
var textFor = (field) => z.string().refine((text) => field.safeParse(text).success);
var valuesSchema = z.object({
  enabled: flag,
  promptText: words,
  // Any name is taken: one that DSH does not have is told as such, and costs no other.
  "fallback.models": z.array(z.unknown()).max(MOST_ENTRIES).pipe(z.array(identifier("expected a name").regex(/\S/))),
  "nudge.openTodos": flag,
  "nudge.announcedStep": flag,
  loopBrake: flag,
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
  "nudge.announcedStep": settings.nudge.announcedStep,
  loopBrake: settings.loopBrake,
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
    nudge: {
      ...nudge,
      openTodos: card["nudge.openTodos"] ?? nudge.openTodos,
      announcedStep: card["nudge.announcedStep"] ?? nudge.announcedStep
    },
    loopBrake: card.loopBrake ?? patch.loopBrake,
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
  const { notifier } = card;
  return {
    fields: Object.fromEntries(CARD_KEYS.map((key) => [key, field(key)])),
    notifier: notifier ? { format: notifier.format, sentAs: formatOf(asTarget(notifier)), hasSecret: notifier.secret !== void 0 } : null,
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
var LEAST_WAIT_MS = MINUTE;
var LEAST_TOKENS = 1e3;
function slipsIn({ maxWaitMs, maxTokensPerPrompt, notifier }) {
  const [waitMs, cap] = [duration().safeParse(maxWaitMs).data, tokens.safeParse(maxTokensPerPrompt).data];
  const lacksUnit = typeof maxWaitMs === "string" && readNumber(maxWaitMs.trim()) !== void 0;
  const slips = {
    maxWaitMs: !!waitMs && (waitMs < LEAST_WAIT_MS || lacksUnit),
    maxTokensPerPrompt: cap !== void 0 && (cap < LEAST_TOKENS || Math.floor(cap) !== cap),
    "notifier.url": isRecord(notifier) && typeof notifier.url === "string" && /\s/.test(notifier.url.trim())
  };
  return Object.entries(slips).flatMap(([key, isSlip]) => isSlip ? key : []);
}
function changeCard(card, change) {
  if (!isRecord(change) || Object.keys(change).length > MOST_ENTRIES) return { refused: ["change"] };
  const given = Object.entries({ ...card, ...change }).filter(([, value]) => value !== null);
  const next = Object.fromEntries(given);
  if (isRecord(change.notifier)) next.notifier = changedNotifier(card.notifier, change.notifier);
  const faults = Object.entries(next).flatMap(([key, value]) => {
    if (key === "notifier") return faultsOfNotifier(value);
    const known = CARD_KEYS.find((each) => each === key);
    return known && valuesSchema.shape[known].safeParse(value).success ? [] : key;
  });
  const refused = [...faults, ...slipsIn(change)];
  return refused.length > 0 ? { refused: [...new Set(refused)] } : { card: cardSchema.parse(next) };
}

// src/config/card-fault.ts
var OFF = {
  enabled: false,
  "fallback.models": [],
  "nudge.openTodos": false,
  "nudge.announcedStep": false
};
var LIMITS = ["maxWaitMs", "maxTokensPerPrompt"];
var isOn = ({ enabled, fallback, nudge }) => ({
  enabled,
  "fallback.models": fallback.models.length > 0,
  "nudge.openTodos": nudge.openTodos,
  "nudge.announcedStep": nudge.announcedStep
});
function cardInForce(patch, { card, fault }) {
  if (!fault) return { card };
  const { file, cause, unknown, copy } = fault;
  const isLooser = (key) => LIMITS.some((limit) => limit === key && withCard(patch, copy)[limit] > patch[limit]);
  const fromCopy = unknown.filter((key) => key in copy && !isLooser(key)).map((key) => [key, copy[key]]);
  const likely = { ...card, ...Object.fromEntries(fromCopy) };
  const inDoubt = LIMITS.some((limit) => unknown.includes(limit)) ? [...unknown, "enabled"] : unknown;
  const wouldBeOn = isOn(withCard(patch, likely));
  const mayBeOn = isOn(withCard(patch, card));
  const heldOff = Object.keys(OFF).filter(
    (key) => inDoubt.includes(key) && (wouldBeOn[key] || mayBeOn[key])
  );
  return {
    card: { ...likely, ...Object.fromEntries(heldOff.map((key) => [key, OFF[key]])) },
    trouble: { file, cause, heldOff, lacksNotifier: unknown.includes("notifier") && !likely.notifier }
  };
}
function describeTrouble(say, trouble) {
  const { file, cause, heldOff, lacksNotifier } = trouble;
  const what = [
    say(`card-fault.${cause}`, { file }),
    ...heldOff.map((key) => say(`card-fault.${key}`)),
    ...lacksNotifier ? [say("card-fault.notifier")] : []
  ];
  return [joined(say, ...what), say(cause === "unreadable" ? "card-fault.make-readable" : "card-fault.save")];
}
var troubleLine = (say, trouble) => joined(say, ...describeTrouble(say, trouble));
var troubleForPage = (trouble) => trouble && inEachLanguage((say) => troubleLine(say, trouble));

// src/own-state/records.ts
import { randomUUID } from "node:crypto";
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync
} from "node:fs";
import { dirname, join } from "node:path";
import { z as z2 } from "zod";
var STATE_VERSION = 1;
var OwnStateFault = class extends Error {
};
var SUFFIX = ".json";
var versioned = z2.object({ version: z2.int().positive() });
var CONSEQUENCES = {
  read: "The work that depends on it waits until it can be read",
  written: "Until it can be, no stored session is woken, and what only own state holds is lost at an exit"
};
function syncFolder(folder) {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    if (!["EINVAL", "ENOTSUP"].includes(codeOf(error) ?? "")) throw error;
  } finally {
    closeSync(descriptor);
  }
}
function replaceFile(path, content) {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { mode: 384, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
function saveRecord(path, value) {
  mkdirSync(dirname(path), { recursive: true, mode: 448 });
  replaceFile(path, `${JSON.stringify({ version: STATE_VERSION, ...value })}
`);
  syncFolder(dirname(path));
}
var decode = (bytes) => new TextDecoder().decode(bytes);
var RecordFolder = class {
  #newer = /* @__PURE__ */ new Set();
  #folder;
  #schema;
  #complain;
  #readOnly;
  constructor(folder, schema, complain, readOnly) {
    this.#folder = folder;
    this.#schema = schema;
    this.#complain = complain;
    this.#readOnly = readOnly;
  }
  names() {
    return this.#files().flatMap((file) => file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : []);
  }
  read(name) {
    const path = this.#path(name);
    this.#newer.delete(name);
    try {
      const stored = JSON.parse(decode(readFileSync(path)));
      const { version } = versioned.parse(stored);
      if (version === STATE_VERSION) return this.#schema.parse(stored);
      this.#newer.add(name);
      this.#complain(path, `own state ${path} has version ${version}, from a newer release; it is left as it is`);
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z2.ZodError) this.#setAside(path);
      else if (!isMissing(error)) this.#couldNotTell("read", error);
    }
    return void 0;
  }
  write(name, value) {
    return this.#change(name, (path) => saveRecord(path, value));
  }
  remove(name) {
    return this.#change(name, (path, found) => found && rmSync(path, { force: true }));
  }
  olderThan(time) {
    return this.#files().flatMap((file) => {
      const path = join(this.#folder, file);
      try {
        const stats = statSync(path);
        if (!stats.isFile() || stats.mtimeMs >= time) return [];
        if (file.endsWith(SUFFIX)) return file.slice(0, -SUFFIX.length);
        rmSync(path);
      } catch (error) {
        if (!isMissing(error)) this.#report("written", error);
      }
      return [];
    });
  }
  #change(name, apply) {
    try {
      const found = this.read(name) !== void 0;
      if (this.#readOnly || this.#newer.has(name)) return false;
      apply(this.#path(name), found);
      return true;
    } catch (error) {
      if (!(error instanceof OwnStateFault)) this.#report("written", error);
      return false;
    }
  }
  #files() {
    try {
      return readdirSync(this.#folder);
    } catch (error) {
      if (!isMissing(error)) this.#couldNotTell("read", error);
      return [];
    }
  }
  #path(name) {
    return join(this.#folder, name + SUFFIX);
  }
  #setAside(path) {
    if (this.#readOnly) return this.#complain(path, `own state ${path} is damaged, and is ignored`);
    try {
      renameSync(path, `${path}.damaged`);
      this.#complain(path, `own state ${path} is damaged; it was set aside as ${path}.damaged`);
    } catch (error) {
      if (!isMissing(error)) this.#couldNotTell("written", error);
    }
  }
  /** A reader that changes nothing acts on nothing either, so it goes on with a warning. */
  #couldNotTell(verb, error) {
    this.#report(verb, error);
    if (!this.#readOnly) throw new OwnStateFault(`a record cannot be ${verb}: ${codeOf(error)}`, { cause: error });
  }
  #report(verb, error) {
    const cause = error instanceof Error ? error.message : String(error);
    this.#complain(verb, `own state cannot be ${verb} (${cause}). ${CONSEQUENCES[verb]}`);
  }
};
function recordsOnDisk(root, report, { readOnly = false } = {}) {
  const reported = /* @__PURE__ */ new Set();
  function complain(topic, line) {
    if (!reported.has(topic)) report(line);
    reported.add(topic);
  }
  return (folder, schema) => new RecordFolder(join(root, folder), schema, complain, readOnly);
}
function orIfUnknown(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error instanceof OwnStateFault) return otherwise;
    throw error;
  }
}
function readableWhile(open, canTell) {
  return (folder, schema) => {
    const records = open(folder, schema);
    function readable() {
      if (canTell()) return records;
      throw new OwnStateFault("the settings card cannot be read");
    }
    return {
      names: () => readable().names(),
      read: (name) => readable().read(name),
      olderThan: (time) => readable().olderThan(time),
      write: (name, value) => records.write(name, value),
      remove: (name) => records.remove(name)
    };
  };
}

// package.json
var package_default = {
  name: "dsh-autoresume",
  version: "1.8.0",
  description: "Carries on DeepSeek Harness work that a restart or a provider failure cut off",
  keywords: [
    "deepseek-harness",
    "dsh",
    "dsh-plugin",
    "cordis",
    "resume",
    "recovery"
  ],
  license: "MIT",
  type: "module",
  main: "./lib/index.js",
  types: "./lib/index.d.ts",
  bin: {
    "dsh-autoresume": "lib/cli.js"
  },
  exports: {
    ".": {
      types: "./lib/index.d.ts",
      default: "./lib/index.js"
    },
    "./core": {
      types: "./lib/core.d.ts",
      default: "./lib/core.js"
    },
    "./review-guard": {
      types: "./lib/review-guard.d.ts",
      default: "./lib/review-guard.js"
    },
    "./client": "./lib/client.cjs",
    "./package.json": "./package.json"
  },
  files: [
    "lib",
    "cordis.patch.yml",
    "docs",
    "README.zh.md",
    "CHANGELOG.md"
  ],
  dsh: {
    bundle: {
      patch: "./cordis.patch.yml"
    },
    client: {
      platform: "web"
    }
  },
  engines: {
    node: ">=20.17",
    dsh: ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  scripts: {
    build: "tsup",
    "check:lib": "node scripts/with-host.js scripts/check-lib.ts",
    typecheck: "tsc",
    lint: "eslint . && node scripts/with-host.js node_modules/dependency-cruiser/bin/dependency-cruiser.mjs src && prettier --check --log-level warn .",
    format: "prettier --write --log-level warn .",
    test: "node scripts/with-host.js node_modules/vitest/vitest.mjs run",
    "test:quick": "node scripts/with-host.js node_modules/vitest/vitest.mjs run --project quick",
    demo: "node scripts/with-host.js scripts/demo.ts",
    night: "node scripts/with-host.js scripts/night/index.ts",
    simulate: "node scripts/with-host.js scripts/simulate.ts",
    mutate: "node scripts/with-host.js scripts/mutate.ts",
    soak: "node scripts/with-host.js scripts/soak.ts",
    bench: "node scripts/with-host.js bench/index.ts"
  },
  peerDependencies: {
    "@deepseek-ai/cordis": ">=4.0.1",
    "@deepseek-ai/dsh-agent": ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  peerDependenciesMeta: {
    "@deepseek-ai/cordis": {
      optional: true
    },
    "@deepseek-ai/dsh-agent": {
      optional: true
    }
  },
  prettier: {
    semi: false,
    singleQuote: true,
    printWidth: 120
  },
  dependencies: {
    commander: "^14.0.3",
    fzstd: "^0.1.1",
    "js-yaml": "^4.3.3",
    leven: "^4.1.0",
    luxon: "^3.7.2",
    "parse-duration": "^2.1.11",
    semver: "^7.8.6",
    "string-width": "^8.3.0",
    yaml: "^2.9.1",
    zod: "^4.6.7"
  },
  devDependencies: {
    "@deepseek-ai/cordis": "4.0.1",
    "@deepseek-ai/dsh-agent": "0.1.0-rc.8",
    "@deepseek-ai/dsh-invariants": "0.1.0-rc.8",
    "@deepseek-ai/dsh-llm": "0.1.0-rc.8",
    "@deepseek-ai/dsh-scope": "0.1.0-rc.8",
    "@deepseek-ai/dsh-session": "0.1.0-rc.8",
    "@deepseek-ai/dsh-system-prompt": "0.1.0-rc.8",
    "@deepseek-ai/dsh-typert-protocol": "0.1.0-rc.8",
    "@eslint/js": "^10.0.1",
    "@types/js-yaml": "^4.0.9",
    "@types/luxon": "^3.7.6",
    "@types/node": "^24.19.5",
    "@types/react": "^18.3.33",
    "dependency-cruiser": "^18.9.1",
    eslint: "^10.17.0",
    "fast-check": "^4.11.1",
    globals: "^17.15.1",
    "playwright-core": "^1.66.1",
    plist: "^6.0.2",
    pm2: "^7.0.4",
    prettier: "^3.10.3",
    publint: "^0.3.25",
    react: "^18.3.1",
    tsup: "^8.5.1",
    typescript: "5.9",
    "typescript-eslint": "^8.77.0",
    vitest: "^4.1.12",
    "write-file-atomic": "^7.0.1"
  }
};

// src/own-state/card-file.ts
import { createHash } from "node:crypto";
import { readFileSync as readFileSync2, rmSync as rmSync2 } from "node:fs";
import { join as join2 } from "node:path";
import { isDeepStrictEqual } from "node:util";

// src/own-state/card-text.ts
import { createRequire } from "node:module";
var SALVAGED_CHARACTERS = 1e5;
var ADDRESS = /"url"\s*:\s*"[^"]*"/;
function objectIn(text) {
  try {
    const value = JSON.parse(text);
    return isRecord(value) ? value : void 0;
  } catch {
    return void 0;
  }
}
function loadYaml() {
  try {
    return createRequire(import.meta.url)("yaml");
  } catch {
    return void 0;
  }
}
function salvage(text) {
  const yaml = loadYaml();
  if (!yaml) return {};
  const { isMap, isNode, parseDocument } = yaml;
  const { contents } = parseDocument(text.slice(0, SALVAGED_CHARACTERS), { uniqueKeys: false, prettyErrors: false });
  const members = (isMap(contents) ? contents.items : []).flatMap(
    ({ key, value }) => isNode(key) && isNode(value) ? Object.entries(objectIn(`{${text.slice(key.range[0], value.range[1])}}`) ?? {}) : []
  );
  return Object.fromEntries(members);
}
function readCardText(text) {
  const whole = objectIn(text);
  const { version, ...members } = whole ?? salvage(text);
  const readable = STORED_KEYS.filter((key) => key in members && cardSchema.shape[key].safeParse(members[key]).success);
  const card = cardSchema.parse(Object.fromEntries(readable.map((key) => [key, members[key]])));
  const isComplete = !!whole && version === STATE_VERSION && Object.keys(members).every((key) => STORED_KEYS.includes(key));
  const unknown = STORED_KEYS.filter((key) => !readable.includes(key) && (key in members || !isComplete));
  if (isComplete && unknown.length === 0) return { card, unknown };
  return { card, unknown, cause: typeof version === "number" && version > STATE_VERSION ? "newer" : "damaged" };
}
var hasDropped = (text, url) => !text.includes(JSON.stringify(url)) && (!!objectIn(text) || ADDRESS.test(text));

// src/own-state/card-file.ts
function bytesOf(file) {
  try {
    return readFileSync2(file);
  } catch (error) {
    if (isMissing(error)) return void 0;
    throw new OwnStateFault(`the settings card cannot be read: ${codeOf(error)}`, { cause: error });
  }
}
var CardFile = class {
  path;
  /** Where releases up to 1.5 moved a card that they could not read. */
  setAside;
  #copy;
  constructor(ownState, profile) {
    this.path = join2(ownState, "cards", `${encodeURIComponent(profile)}.json`);
    this.setAside = `${this.path}.damaged`;
    this.#copy = `${this.path}.last-good`;
  }
  /** Changes nothing. Throws `OwnStateFault` where the system will not hand the file over. */
  read() {
    const found = this.#find();
    return found ? this.#understand(found) : { card: {} };
  }
  /** For a reader that must go on whatever happens. */
  readOrDoubt() {
    return orIfUnknown(() => this.read(), {
      card: {},
      fault: { file: this.path, cause: "unreadable", unknown: STORED_KEYS, copy: {} }
    });
  }
  /** Takes a card that was read with no fault. A copy that cannot be written is tried again at the next read. */
  keepCopy(card) {
    try {
      if (!isDeepStrictEqual(this.#readCopy(), card)) saveRecord(this.#copy, card);
    } catch {
    }
  }
  /** Throws when the card is not on the disk. A file with a fault is kept, under a name that nothing reads. */
  save(card) {
    const found = this.#find();
    if (found && this.#understand(found).fault) {
      const mark = createHash("sha256").update(found.bytes).digest("hex").slice(0, 8);
      replaceFile(`${this.path}.unread-${mark}`, found.bytes);
    }
    saveRecord(this.path, card);
    this.keepCopy(card);
    if (found?.file === this.setAside) rmSync2(this.setAside, { force: true });
  }
  #find() {
    for (const file of [this.path, this.setAside]) {
      const bytes = bytesOf(file);
      if (bytes) return { file, bytes };
    }
  }
  #understand({ file, bytes }) {
    const text = decode(bytes);
    const { card, unknown, cause = file === this.setAside ? "damaged" : void 0 } = readCardText(text);
    if (!cause) return { card };
    const copy = this.#readCopy();
    if (copy.notifier && hasDropped(text, copy.notifier.url)) delete copy.notifier;
    return { card, fault: { file, cause, unknown, copy } };
  }
  #readCopy() {
    const bytes = orIfUnknown(() => bytesOf(this.#copy), void 0);
    return bytes ? readCardText(decode(bytes)).card : {};
  }
};

export {
  timeOfDay,
  duration2 as duration,
  joined,
  causeOfCode,
  adviceOf,
  describeStatus,
  describeFallback,
  describeApproval,
  describeRescues,
  titleOf,
  endingOf,
  describeJob,
  SAY,
  inEachLanguage,
  CARD_KEYS,
  STORED_KEYS,
  withCard,
  viewOf,
  changeCard,
  cardInForce,
  describeTrouble,
  troubleLine,
  troubleForPage,
  STATE_VERSION,
  OwnStateFault,
  recordsOnDisk,
  orIfUnknown,
  readableWhile,
  package_default,
  CardFile
};
