window.__ModuleLoader__.load({id:"dsh-autoresume",factory:(require)=>{var module={exports:{}},exports=module.exports;
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/client/index.ts
var client_exports = {};
__export(client_exports, {
  apply: () => apply
});
module.exports = __toCommonJS(client_exports);

// src/client/hooks.ts
var import_react2 = require("react");

// src/client/host.ts
var import_react = require("react");
var NAME = "autoresume";
var COMMANDS = [NAME, "restart", "cancel-restart"];
var CALL_TIMEOUT_MS = 5e3;
function guarded(work) {
  try {
    return work();
  } catch (error) {
    console.error("[dsh-autoresume] a control could not be added to the page", error);
    return void 0;
  }
}
function whenComposerExists(ctx, use) {
  guarded(() => ctx.inject(["slots", "locale", "remote", "remote.commands"], (child) => guarded(() => use(child))));
}
async function call(ctx, method, args) {
  const rpc = ctx.get("connection")?.rpc;
  if (!rpc) return "no-remote";
  try {
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS);
    return await rpc.call("/api", `${NAME}/${method}`, { args }, signal);
  } catch (error) {
    if (/\bHTTP 404\b/.test(String(error))) return "no-remote";
    throw error;
  }
}
async function ask(ctx, method, args) {
  const answer = await call(ctx, method, args);
  return answer === "no-remote" ? answer : answer.ok && answer.value || null;
}
function focusComposer() {
  const composer = document.querySelector("[data-composer-seat] :is(textarea, [contenteditable=true])");
  composer?.focus({ preventScroll: true });
}
function connectSessions(ctx) {
  return {
    titleOf: (id) => ctx.get("sessions")?.list?.getSnapshot().byId[id]?.title,
    current: () => ctx.get("sessions")?.list?.getSnapshot().current,
    open(id) {
      const [workspace, sessions] = [ctx.get("uiWorkspace"), ctx.get("sessions")];
      try {
        if (workspace?.openSession) workspace.openSession(id);
        else if (sessions?.open) sessions.open(id);
        else return false;
        return true;
      } catch {
        return false;
      }
    }
  };
}
function connectQueueDock(ctx) {
  return {
    async refill(sessionId) {
      const session = ctx.get("sessions")?.binding?.(sessionId)?.session;
      if (!session?.handleMuxEnvelope) return true;
      const { queue } = session.getSnapshot();
      const items = await ask(ctx, "queue", { sessionId });
      if (!Array.isArray(items) || session.getSnapshot().queue !== queue) return false;
      session.handleMuxEnvelope(NAME, { type: "session/queue", sessionId, items });
      return items.length === 0;
    }
  };
}
function onReply(ctx, listener) {
  ctx.on("command/executed", (sessionId, name, { kind, text }) => {
    if (text && COMMANDS.includes(name)) listener(sessionId, { text, isError: kind !== "success" });
  });
}
function onReconnect(ctx, listener) {
  ctx.on("connection/reset", listener);
}
function connectServer(ctx) {
  return {
    status: (sessionId) => ask(ctx, "status", { sessionId }),
    overview: (language) => ask(ctx, "overview", { language }),
    async dismiss(sessionId) {
      const answer = await call(ctx, "dismiss", { sessionId });
      if (answer !== "no-remote" && !answer.ok) throw new Error(answer.error.message);
      if (answer === "no-remote" || !answer.value) throw new Error("HTTP 404");
      return answer.value;
    },
    async command(sessionId, word) {
      const answer = await ctx.remote.commands.execute(sessionId, `/${NAME} ${word}`, []);
      if (!answer.ok) throw new Error(answer.error.message);
      if (!answer.value) throw new Error(`the host has no /${NAME} command`);
      const { kind, text = "" } = answer.value.result;
      return kind === "success" ? void 0 : text;
    }
  };
}
function mountControls(ctx, controls) {
  const { words, button, strip, overview, pointer, ...shared } = controls;
  const { watchOf, guard, feed } = shared;
  const queueDock = connectQueueDock(ctx);
  function fill(name, order, entry) {
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order, locale: NAME }, entry)));
  }
  function mount(name, order, control) {
    function Entry({ sessionId, t, useSession, useInput, useProjection }) {
      const running = useSession((session) => session.running);
      const subagent = useSession((session) => !!session.subagent);
      const blank = useSession(({ composerPhase, blank: blank2 }) => composerPhase ? composerPhase === "blank" : !!blank2);
      const queueEmpty = useSession(({ queue }) => queue?.length === 0);
      const composerEmpty = useInput(
        ({ draft, attachmentIds, imageIds }) => draft.trim() === "" && !(attachmentIds ?? imageIds)?.length
      );
      const view = useProjection(NAME);
      const hostOffersContinue = typeof useProjection("conversationContinuation") === "number";
      return (0, import_react.createElement)(control, {
        // What is held in place in one session must not show in the next.
        key: sessionId,
        ...{ t, sessionId, pointer, guard, feed, queueDock, composerEmpty, running, blank, hostOffersContinue },
        watch: watchOf(sessionId),
        view: running || subagent ? void 0 : view,
        queueHidden: !!view?.queued && queueEmpty && !subagent
      });
    }
    fill(name, order, Entry);
  }
  ctx.effect(() => ctx.locale.register(NAME, words));
  mount("conversation.input.right", 10, button);
  mount("conversation.input.dock", 15, strip);
  fill(
    "sidebar.footer.action",
    10,
    ({ t, wide = true }) => (0, import_react.createElement)(overview, { ...shared, t, wide })
  );
}

// src/client/hooks.ts
var LINGER_MS = 1500;
function useWatch(watch, view) {
  const { revision, ask: ask2, switched } = view ?? {};
  (0, import_react2.useEffect)(
    () => revision && ask2 ? watch.follow({ revision, ask: ask2, switched }) : void 0,
    [watch, revision, ask2, switched]
  );
  const snapshot = (0, import_react2.useSyncExternalStore)(watch.subscribe, watch.snapshot);
  if (view && snapshot.revision === revision) return snapshot;
  const { refusal, reply, busy } = snapshot;
  return { reply, busy, refusal: refusal?.kind === "refused" ? void 0 : refusal };
}
function useHeld(value, pointer, lingerMs = 0) {
  const [, redraw] = (0, import_react2.useReducer)((count) => count + 1, 0);
  const last = (0, import_react2.useRef)(value);
  const pointedAt = (0, import_react2.useSyncExternalStore)(pointer.subscribe, pointer.isOnOurs);
  const present = value !== void 0;
  (0, import_react2.useEffect)(() => {
    if (present) last.current = value;
  });
  (0, import_react2.useEffect)(() => {
    if (present || pointedAt || last.current === void 0) return void 0;
    const timer = setTimeout(() => {
      last.current = void 0;
      redraw();
    }, lingerMs);
    return () => clearTimeout(timer);
  }, [present, pointedAt, lingerMs]);
  return value ?? last.current;
}
function useCountdown(dueAt) {
  const [, redraw] = (0, import_react2.useReducer)((count) => count + 1, 0);
  const now = Date.now();
  (0, import_react2.useEffect)(() => {
    if (dueAt === void 0 || dueAt <= now) return void 0;
    const timer = setTimeout(redraw, (dueAt - now) % 1e3 || 1e3);
    return () => clearTimeout(timer);
  });
  return now;
}
function useNow() {
  const [, redraw] = (0, import_react2.useReducer)((count) => count + 1, 0);
  (0, import_react2.useEffect)(() => {
    const timer = setInterval(redraw, 1e3);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
var isTouch = ({ nativeEvent }) => "pointerType" in nativeEvent && nativeEvent.pointerType === "touch";
function pressable(press, disabled = false) {
  return {
    type: "button",
    "aria-disabled": disabled,
    onClick(event) {
      if (event.detail <= 1 && !disabled) press(event);
    }
  };
}
function composerButton(guard, press, disabled = false) {
  return pressable((event) => {
    press();
    if (!isTouch(event)) guard.passFocus(focusComposer);
  }, disabled);
}
var commandButton = ({ watch, guard }, word, disabled = false) => composerButton(guard, () => void watch.run(word), disabled);

// src/client/icons.tsx
var import_jsx_runtime = require("react/jsx-runtime");
var RING = "M8 1.4a6.6 6.6 0 1 0 0 13.2A6.6 6.6 0 0 0 8 1.4Z";
var PATHS = {
  play: "M4.5 2.9v10.2a.5.5 0 0 0 .76.43l8.2-5.1a.5.5 0 0 0 0-.86l-8.2-5.1a.5.5 0 0 0-.76.43Z",
  detour: "M1.8 11.5h3.4l4.3-7h4.7M11.9 2.2l2.3 2.3-2.3 2.3M10 11.5h.1M13.5 11.5h.1",
  clock: `${RING}M8 4.6V8l2.3 1.5`,
  list: "M1.8 3.6l1.3 1.3 2.3-2.5M8 3.8h6.2M8 8h6.2M8 12.2h6.2M2.6 8h1.8M2.6 12.2h1.8",
  close: "M3 3l10 10M13 3 3 13",
  info: `${RING}M8 7.5v3.7M8 4.8v.1`,
  alert: `${RING}M8 4.8v3.7M8 11.1v.1`,
  question: `${RING}M6.2 6.3a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.4v.1`
};
function Icon({ name }) {
  return /* @__PURE__ */ (0, import_jsx_runtime.jsx)("svg", { className: "autoresume-icon", viewBox: "0 0 16 16", "aria-hidden": true, children: /* @__PURE__ */ (0, import_jsx_runtime.jsx)("path", { d: PATHS[name] }) });
}

// src/client/outlook.ts
var OVER = { offer: false, strip: false, final: true };
var THE_PERSONS = { offer: true, strip: false, final: true };
var WAITING = { offer: false, strip: true, final: false };
var PASSING = { strip: false, final: false };
var CUT_OFF = { offer: true, strip: true, final: false };
var OUTLOOKS = {
  "no-turn": OVER,
  completed: OVER,
  answered: OVER,
  aborted: OVER,
  // The log tells a truncated answer, which can be continued, from a turn that a hook ended.
  ended: { strip: false, final: true },
  stopped: THE_PERSONS,
  cancelled: THE_PERSONS,
  question: WAITING,
  "plan-review": WAITING,
  approval: WAITING,
  running: PASSING,
  "goal-armed": PASSING,
  queued: { strip: true, final: false },
  compacting: { offer: false, strip: true, final: false },
  "log-gone": { ...WAITING, untouchable: true }
};
var outlookOf = (code) => OUTLOOKS[code] ?? CUT_OFF;
function offersContinue(view, answer) {
  if (!view || view.ask !== "never" && answer === void 0) return false;
  return (answer ? outlookOf(answer.code).offer : void 0) ?? view.offer;
}
var WHY_LEFT_ALONE = [
  ...["archived", "subagent", "off", "too-old", "before-upgrade", "goal-inactive", "loaded-elsewhere"],
  ...["written-elsewhere", "other-profile", "moved-on", "not-target", "not-watching", "grace-over"],
  ...["dry-run", "log-gone"]
];
var isDismissed = ({ standing, action, code, waitingFor }) => standing === "left-alone" && action === "none" && waitingFor === void 0 && !WHY_LEFT_ALONE.includes(code);
function stripAnswer(view, answer) {
  if (view?.ask !== "repeatedly" || !answer) return void 0;
  return outlookOf(answer.code).strip && answer.state !== "running" && !isDismissed(answer) ? answer : void 0;
}
var isPlanned = ({ action, standing }) => action !== "none" || standing === "waiting";
var hasActions = ({ code, waitingFor }) => waitingFor === void 0 && !outlookOf(code).untouchable;

// src/client/continue-button.tsx
var import_jsx_runtime2 = require("react/jsx-runtime");
function ContinueButton(props) {
  const { t, watch, view, composerEmpty, hostOffersContinue, pointer, guard } = props;
  const { answer, busy } = useWatch(watch, view);
  const offered = offersContinue(view, answer) && !hostOffersContinue;
  const usable = offered && composerEmpty;
  const shown = useHeld(usable || void 0, pointer);
  if (!offered && !shown) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(
    "button",
    {
      ...commandButton(props, "now", busy || !usable),
      ref: guard.protect,
      className: "autoresume-continue",
      "data-autoresume": "continue",
      hidden: !shown,
      "aria-label": t("continue.name"),
      title: t("continue.name"),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Icon, { name: "play" }),
        /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { children: t("continue") })
      ]
    }
  );
}

// src/client/dock.tsx
var import_react4 = require("react");

// src/words/times.ts
var formats = /* @__PURE__ */ new Map();
function timeOfDay(t, at, { now, locale = t("language") }) {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  const day = today ? {} : { month: "short", day: "numeric" };
  const key = [locale, today, new Date(at).getTimezoneOffset()].join();
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...day, hour: "numeric", minute: "2-digit" });
  formats.set(key, format);
  return Number.isNaN(new Date(at).getTime()) ? "?" : format.format(at);
}
function duration(t, ms, withSeconds = ms < 12 * 6e4) {
  const seconds = Math.ceil(ms / 1e3);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 60) return t("seconds", { seconds });
  if (withSeconds) return t("minutes", { minutes, seconds: seconds % 60 });
  return minutes < 60 ? t("whole-minutes", { minutes }) : t("hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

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
  background: "Waiting for its background work.",
  "goal-blocked": "The goal is blocked.",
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
  "ends.fallback-wait": "The work goes on when one answers.",
  "ends.queue-grace": "Press Continue to go on now.",
  "ends.compacting": "The work goes on after that.",
  "ends.restart-pending": "It goes on after the restart, or after /cancel-restart.",
  "ends.provider-late": "The work goes on when it has.",
  "did.continues.one": "Continued once.",
  "did.continues.many": "Continued {count} times.",
  "did.compactions.one": "Compacted once.",
  "did.compactions.many": "Compacted {count} times.",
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
  "cause.cut-off": "The last turn was cut off.",
  "cause.transient": "The provider failed.",
  "cause.rate-limit": "Rate limited.",
  "cause.quota-window": "Quota used up.",
  "cause.balance": "The balance is empty.",
  "cause.undelivered": "The last continue never started.",
  "cause.goal-owed": "The goal was cut off.",
  "cause.children-cut-off": "Subagents were cut off.",
  "cause.restart-done": "The restart is done.",
  "cause.provider-back": "The provider is back.",
  "cause.slow-retry": "The provider is up but refused this work.",
  "cause.truncated": "The answer hit the output limit.",
  "cause.no-answer": "The model ended its turn with no answer.",
  "cause.printed-call": "The model wrote a tool call as text.",
  "cause.open-todos": "The turn ended with todos open.",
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
  "cause.token-budget": "Stopped: this work has used its tokens (maxTokensPerPrompt).",
  "advice.token-budget": "Press Continue to allow as many again.",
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
  "cause.out-of-rounds": "Not resuming: the goal is out of rounds.",
  "advice.out-of-rounds": "Press Continue to give it one more.",
  "cause.provider-late": "Waiting for the provider to load.",
  "cause.no-adapter": "Not resuming: the provider is not set up.",
  "advice.no-adapter": "Set it up again, and the work goes on by itself.",
  "cause.no-project": "The project folder is missing.",
  "advice.no-project": "The work goes on by itself once the folder is back.",
  "cause.too-large": "Not resuming: the session is too large to load safely.",
  "advice.too-large": "Open it, and the work goes on.",
  "cause.own-state": "The plugin cannot read or save its own files.",
  "advice.own-state": "Check the disk space and permissions of the DSH home.",
  "cause.send-failed": "Stopped trying: the continue could not be sent.",
  "advice.send-failed": "Fix the cause, then press Continue.",
  "cause.archived": "This session is archived.",
  "cause.subagent": "This is a subagent, so its parent decides.",
  "cause.off": "Resuming is off in this session.",
  "advice.off": "/autoresume on turns it on.",
  "cause.too-old": "Not resuming: this stopped too long ago.",
  "cause.before-upgrade": "Not resuming: this stopped before the plugin was upgraded.",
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

// src/words/sentences.ts
var SECOND_TO_THE_FAILURE = ["attempts", "funds"];
var NO_ADVICE = [
  ...["no-turn", "running", "goal-armed", "just-sent", "archived"],
  ...["subagent", "loaded-elsewhere", "dry-run"]
];
var SOON_MS = 2 * 6e4;
var LONG_WAIT_MS = 12 * 6e4;
var isKey = (key) => Object.hasOwn(en, key);
var wordsFor = (t, key, values) => isKey(key) ? t(key, values) : void 0;
var joined = (t, ...sentences) => sentences.filter(Boolean).join(t("gap"));
var counted = (t, key, count = 0) => count > 0 ? t(`${key}.${count === 1 ? "one" : "many"}`, { count }) : void 0;
var isFinished = ({ code }) => code === "completed" || code === "answered";
var causeOfCode = (t, code) => wordsFor(t, `cause.${code}`) ?? t("cause.unknown", { code });
function causeOf(t, told, { now }) {
  const { code, action, failureClass, behind, quietSince, openTodos, goalPhase } = told;
  const shown = action !== "none" && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code;
  if (isFinished(told) && told.standing === "running") return t("background");
  const cause = isFinished(told) && goalPhase === "blocked" ? t("goal-blocked") : causeOfCode(t, shown);
  const quiet = quietSince !== void 0 && t("quiet", { left: duration(t, now - quietSince, false) });
  return joined(t, behind && causeOfCode(t, behind), cause, isFinished(told) && counted(t, "todos", openTodos), quiet);
}
function adviceOf(t, told) {
  const { code, action, standing, failureClass } = told;
  if (isFinished(told)) return standing === "needs-you" ? t("advice.completed") : void 0;
  if (action !== "none") {
    if (failureClass === "balance") return standing === "waiting" ? void 0 : t("ends.balance");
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
  const values = { left: duration(t, leftMs), time: timeOfDay(t, at, reader) };
  if (!reader.ticking) return t(leftMs < SOON_MS && !reader.lasting ? `${verb}.in` : `${verb}.at`, values);
  return t(stated || leftMs >= LONG_WAIT_MS ? `${verb}.in-at` : `${verb}.in`, values);
}
var nextCheckAt = ({ action, checkAt, dueAt }) => action === "probe" || checkAt === void 0 ? checkAt ?? dueAt : Math.min(checkAt, dueAt ?? checkAt);
function nextOf(t, told, reader) {
  const { code, action, dueAt = reader.now, checkAt, resetAt = 0 } = told;
  const advice = adviceOf(t, told);
  const resets = resetAt > reader.now && t("resets", { time: timeOfDay(t, resetAt, reader) });
  if (action === "none") return joined(t, code === "too-far" && resets, advice ?? wordsFor(t, `ends.${code}`));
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
  const { model, ownModel, since, cause, tokens, back, resetAt = reader.now } = fallback;
  return {
    cause: t("fallback.on", { model, time: timeOfDay(t, since, reader) }),
    next: joined(
      t,
      wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
      t("fallback.tokens", { tokens: tokens.toLocaleString(t("language")) }),
      wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, reader) })
    )
  };
}
var describeRescues = (t, { continues, compactions, moves }) => joined(
  t,
  counted(t, "did.continues", continues),
  counted(t, "did.compactions", compactions),
  counted(t, "did.moves", moves)
);
var titleOf = (t, id, title) => title || t("untitled", { id: id.slice(-6) });

// src/client/detail.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
function Detail({ t, text }) {
  if (!text) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("span", { className: "autoresume-detail", "data-autoresume": "detail", role: "note", "aria-label": t("detail.name"), tabIndex: 0, children: text });
}

// src/client/sentences.ts
function localeFor(t) {
  const { locale } = new Intl.DateTimeFormat().resolvedOptions();
  const language = locale.replace(/-.*/, "");
  return (language === "en" || language === "zh") && !t("language").startsWith(language) ? void 0 : locale;
}
function readerOf(t, now, manner = "ticking") {
  return { now, locale: localeFor(t), ticking: manner === "ticking", lasting: manner === "lasting" };
}
var inOneLine = (t, { cause, next }) => joined(t, cause, next);
function describeInSession(t, status, reader) {
  const { code } = status;
  const sentences = describeStatus(t, status, reader);
  const isWait = code === "question" || code === "plan-review" || code === "approval";
  return isWait ? { ...sentences, next: t(`here.${code}`) } : sentences;
}
var detailOf = ({ state, detail, skipped = [] }) => [state !== "completed" && detail, ...skipped].filter(Boolean).join("; ");
function describeRefusal(t, refusal, running = false) {
  switch (refusal.kind) {
    case "failed":
      return t("failed", { text: refusal.text });
    case "refused":
      return refusal.text;
    case "unchecked":
      return t("unchecked");
    case "barred":
      return t("barred", { cause: causeOfCode(t, refusal.code) });
    case "too-late":
      return t(running ? "too-late.running" : "too-late.over");
  }
}

// src/client/fallback-strip.tsx
var import_jsx_runtime4 = require("react/jsx-runtime");
function FallbackStrip(props) {
  const { t, pointer, guard, snapshot } = props;
  const { answer, busy } = snapshot;
  const current = answer && !outlookOf(answer.code).untouchable ? answer.fallback : void 0;
  const fallback = useHeld(current, pointer, LINGER_MS);
  if (!fallback) return null;
  const { cause, next } = describeFallback(t, fallback, readerOf(t, Date.now()));
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "autoresume-bar", "data-autoresume": "fallback", role: "group", "aria-label": t("fallback.name"), children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Icon, { name: "detour" }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "autoresume-words", children: [
      /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("span", { children: [
        /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("b", { children: cause }),
        t("gap") + next
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Detail, { t, text: fallback.detail })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "autoresume-actions", children: /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(
      "button",
      {
        ...commandButton(props, "back", busy || !current || current.back === "next-request"),
        ref: guard.protect,
        "data-autoresume": "back",
        title: t("back.name", { ownModel: fallback.ownModel }),
        children: t("back")
      }
    ) })
  ] });
}

// src/client/hidden-queue.ts
var import_react3 = require("react");
var FIRST_PAUSE_MS = 250;
var LONGEST_PAUSE_MS = 1e4;
function useQueueShown(dock, sessionId, hidden) {
  (0, import_react3.useEffect)(() => {
    if (!hidden) return void 0;
    let stopped = false;
    let timer;
    async function refill(pauseMs) {
      const done = await dock.refill(sessionId).catch(() => false);
      if (!done && !stopped) refillAfter(Math.min(pauseMs * 2, LONGEST_PAUSE_MS));
    }
    function refillAfter(pauseMs) {
      timer = setTimeout(() => void refill(pauseMs), pauseMs);
    }
    refillAfter(FIRST_PAUSE_MS);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [dock, sessionId, hidden]);
}

// src/client/message-bar.tsx
var import_jsx_runtime5 = require("react/jsx-runtime");
function MessageBar({ t, pointer, guard, message }) {
  const shown = useHeld(message, pointer);
  if (!shown) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: `autoresume-bar ${message ? "" : "autoresume-vacant"}`, "data-autoresume": "refusal", children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Icon, { name: shown.isError ? "alert" : "info" }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
      "div",
      {
        className: `autoresume-words autoresume-reply ${shown.isError ? "autoresume-error" : ""}`,
        role: "alert",
        tabIndex: 0,
        children: shown.text
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "autoresume-actions", children: /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("button", { ...composerButton(guard, shown.dismiss), ref: guard.protect, "data-autoresume": "dismiss", children: t("close") }) })
  ] });
}

// src/client/status-strip.tsx
var import_jsx_runtime6 = require("react/jsx-runtime");
function iconOf({ action, waitingFor }) {
  if (waitingFor !== void 0) return "question";
  return action === "none" ? "alert" : "clock";
}
function outcomeOf({ view, running, snapshot: { answer } }) {
  if (running || answer?.state === "running" || answer?.code === "goal-armed") return "cause.running";
  return view && (view.ask !== "repeatedly" || answer) ? "nothing-planned" : void 0;
}
var nextStepAt = ({ action, checkAt, dueAt }) => action === "probe" ? checkAt ?? dueAt : dueAt;
function StatusStrip(props) {
  const { t, view, pointer, guard, snapshot } = props;
  const current = stripAnswer(view, snapshot.answer);
  const held = useHeld(current && hasActions(current) ? current : void 0, pointer, LINGER_MS);
  const now = useCountdown(current && nextStepAt(current));
  const answer = current ?? held;
  if (!answer) return null;
  const outcome = current ? void 0 : outcomeOf(props);
  const { cause, next } = describeInSession(t, answer, readerOf(t, now));
  const { waitingFor, waitingCall } = answer;
  const unreachable = current && snapshot.unreachable;
  const isOverdue = unreachable && (nextStepAt(answer) ?? Infinity) <= now;
  const planned = isPlanned(answer);
  const resume = planned && !adviceOf(t, answer) ? "now" : "continue";
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "autoresume-bar", "data-autoresume": "strip", role: "group", "aria-label": t("strip.name"), children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Icon, { name: iconOf(answer) }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "autoresume-words", children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("span", { children: [
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("b", { children: outcome ? t(outcome) : cause }),
        current && next && !isOverdue && t("gap") + next
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Detail, { t, text: detailOf(answer) }),
      unreachable && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "autoresume-error", children: t("unreachable") })
    ] }),
    hasActions(answer) && /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "autoresume-actions", children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("button", { ...commandButton(props, "now", snapshot.busy || !current), ref: guard.protect, "data-autoresume": "now", children: t(resume) }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(
        "button",
        {
          ...commandButton(props, "cancel", snapshot.busy || outcome === "nothing-planned"),
          ref: guard.protect,
          "data-autoresume": "cancel",
          "aria-label": planned ? t("cancel.name") : void 0,
          children: t(planned ? "cancel" : "dismiss")
        }
      )
    ] }),
    waitingFor !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "autoresume-question", role: "region", "aria-label": cause, tabIndex: 0, children: [
      waitingFor,
      waitingCall && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("code", { children: waitingCall })
    ] })
  ] });
}

// src/client/dock.tsx
var import_jsx_runtime7 = require("react/jsx-runtime");
function answerMessage(props, { answer, refusal, reply }) {
  const { t, watch, view, running, blank } = props;
  const dismiss = () => watch.dismiss();
  if (!refusal) return blank && reply ? { ...reply, dismiss } : void 0;
  const saidByStrip = refusal.kind === "barred" && stripAnswer(view, answer);
  return saidByStrip ? void 0 : { text: describeRefusal(t, refusal, running), isError: true, dismiss };
}
function restartMessage({ t, feed, sessionId, blank }, { restarted }) {
  if (!restarted?.isNews || restarted.sessionId !== sessionId && !blank) return void 0;
  const time = timeOfDay(t, restarted.at, readerOf(t, Date.now()));
  return { text: t("restarted", { time }), isError: false, dismiss: () => feed.dismissRestart() };
}
function Dock(props) {
  const { t, watch, feed, view, running } = props;
  const snapshot = useWatch(watch, view);
  const overview = (0, import_react4.useSyncExternalStore)(feed.subscribe, feed.snapshot);
  const answer = stripAnswer(view, snapshot.answer);
  const standing = snapshot.answer?.standing;
  (0, import_react4.useEffect)(() => running ? () => watch.turnEnded() : void 0, [watch, running]);
  (0, import_react4.useEffect)(() => feed.speak(t));
  (0, import_react4.useEffect)(() => () => feed.refresh(), [feed, running, standing]);
  useQueueShown(props.queueDock, props.sessionId, props.queueHidden);
  const spoken = answer && inOneLine(t, describeInSession(t, answer, readerOf(t, Date.now(), "lasting")));
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(import_jsx_runtime7.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "autoresume-spoken", "data-autoresume": "spoken", role: "status", children: answer && snapshot.unreachable ? t("unreachable") : spoken }),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(MessageBar, { ...props, message: answerMessage(props, snapshot) ?? restartMessage(props, overview) }),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(FallbackStrip, { ...props, snapshot }),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(StatusStrip, { ...props, snapshot })
  ] });
}

// src/client/remembered.ts
function recall(name) {
  try {
    return localStorage.getItem(`dsh-autoresume.${name}`) ?? "";
  } catch {
    return "";
  }
}
function remember(name, value) {
  try {
    localStorage.setItem(`dsh-autoresume.${name}`, value);
    return true;
  } catch {
    return false;
  }
}

// src/client/store.ts
var Store = class {
  #listeners = /* @__PURE__ */ new Set();
  #state;
  constructor(state) {
    this.#state = state;
  }
  snapshot = () => this.#state;
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
  update(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#listeners.forEach((listener) => listener());
  }
};

// src/client/clock.ts
var SAME_SKEW_MS = 1e3;
function skewOf(serverNow, known) {
  const skew = Date.now() - serverNow;
  if (Math.abs(skew) < SAME_SKEW_MS) return 0;
  return Math.abs(skew - known) < SAME_SKEW_MS ? known : skew;
}
function onPageClock(status, skew) {
  const moved = (at) => at === void 0 ? void 0 : at + skew;
  const { dueAt, checkAt, resetAt, quietSince, fallback } = status;
  return {
    ...status,
    dueAt: moved(dueAt),
    checkAt: moved(checkAt),
    resetAt: moved(resetAt),
    quietSince: moved(quietSince),
    fallback: fallback && { ...fallback, since: fallback.since + skew, resetAt: moved(fallback.resetAt) }
  };
}

// src/client/panel/feed.ts
var CLOSE_WATCH_MS = 2e3;
var POLL_MS = 1e4;
var SLOWEST_POLL_MS = 6e4;
var SOON_MS2 = 250;
var RESTART_IS_NEWS_MS = 60 * 6e4;
var needingYou = (groups) => groups?.find(({ standing }) => standing === "needs-you");
var Feed = class extends Store {
  /** The page's words, once a control has been drawn. Nothing is asked before that. */
  t;
  #ask;
  #demands = /* @__PURE__ */ new Set();
  #language;
  #isLanguageTold = false;
  #isStopped = false;
  #timer;
  /** Only the answer to the latest request counts. */
  #round = 0;
  #misses = 0;
  #skew = 0;
  #restartId = "";
  constructor(ask2) {
    super({});
    this.#ask = ask2;
  }
  /** Returns the way to stop. */
  start() {
    const stopped = new AbortController();
    const { signal } = stopped;
    window.addEventListener("focus", () => this.#tellLanguage(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), { signal });
    return () => {
      stopped.abort();
      this.#isStopped = true;
      clearTimeout(this.#timer);
    };
  }
  speak(t) {
    const language = t("language").startsWith("zh") ? "zh" : "en";
    this.t = t;
    if (language === this.#language) return;
    this.#language = language;
    this.#tellLanguage();
  }
  /** An open panel is kept fresher, and alerts keep a hidden tab asking. Returns the way to let go. */
  demand(by) {
    this.#demands.add(by);
    this.refresh(0);
    return () => this.#demands.delete(by);
  }
  refresh(inMs = SOON_MS2) {
    clearTimeout(this.#timer);
    const round = ++this.#round;
    if (this.#language && !this.#isStopped) this.#timer = setTimeout(() => void this.#look(round), inMs);
  }
  dismissRestart() {
    const { restarted } = this.snapshot();
    remember("restart-seen", this.#restartId);
    this.update({ restarted: restarted && { ...restarted, isNews: false } });
  }
  #tellLanguage() {
    this.#isLanguageTold = false;
    this.refresh(0);
  }
  async #look(round) {
    if (document.hidden && !this.#demands.has("alerts")) return;
    const language = this.#isLanguageTold || document.hidden ? void 0 : this.#language;
    const answer = await this.#ask(language ?? null).catch(() => "unreachable");
    if (round !== this.#round) return;
    if (typeof answer === "string") {
      this.update({ unreachable: true });
      return this.refresh(Math.min(CLOSE_WATCH_MS * ++this.#misses, this.#longestPauseMs()));
    }
    this.#misses = 0;
    this.#isLanguageTold ||= !!language;
    this.update({ served: true, unreachable: false, ...answer && this.#read(answer) });
    this.refresh(!answer || this.#demands.has("panel") && !document.hidden ? CLOSE_WATCH_MS : POLL_MS);
  }
  /** A host that has never answered probably has no such Remote. */
  #longestPauseMs() {
    return this.snapshot().served ? POLL_MS : SLOWEST_POLL_MS;
  }
  #read({ now, groups, restarted }) {
    const skew = this.#skew = skewOf(now, this.#skew);
    const id = String(restarted?.at);
    const isSeen = id === recall("restart-seen") || id === this.#restartId && !this.snapshot().restarted?.isNews;
    this.#restartId = id;
    return {
      groups: groups.map((group) => ({
        ...group,
        rows: group.rows.map((row) => ({ ...row, at: row.at + skew, status: onPageClock(row.status, skew) }))
      })),
      restarted: restarted && {
        sessionId: restarted.sessionId,
        at: restarted.at + skew,
        isNews: !isSeen && now - restarted.at < RESTART_IS_NEWS_MS
      }
    };
  }
};

// src/client/panel/rows.ts
var NOT_TO_CONTINUE = [
  ...["question", "plan-review", "approval"],
  ...["completed", "answered", "compacting", "unreadable"]
];
var idOf = ({ status }) => status.sessionId;
var titleOfRow = (t, row, sessions) => titleOf(t, idOf(row), row.title || sessions.titleOf(idOf(row)));
function buttonsOf(status) {
  const { standing, state, code } = status;
  if (state === "running" || standing !== "needs-you" && standing !== "waiting") return { resume: false };
  return { resume: !NOT_TO_CONTINUE.includes(code), end: isPlanned(status) ? "cancel" : "dismiss" };
}
var sectionsOf = (groups) => groups.filter(({ rows }) => rows.length > 0).map(({ standing, count, rows }) => ({
  standing,
  places: rows.map((row) => ({ row, buttons: buttonsOf(row.status) })),
  more: count - rows.length
}));
function keepPlaces(shown, groups) {
  const unplaced = new Map(groups.flatMap(({ rows }) => rows.map((row) => [idOf(row), row])));
  const kept = shown.map((section) => ({
    ...section,
    places: section.places.map((place) => {
      const row = unplaced.get(idOf(place.row));
      unplaced.delete(idOf(place.row));
      return { ...place, row: row ?? place.row, isGone: !row };
    })
  }));
  const added = groups.map((group) => {
    const rows = group.rows.filter((row) => unplaced.has(idOf(row)));
    return { ...group, rows, count: rows.length };
  });
  return [...kept, ...sectionsOf(added)];
}

// src/client/panel/alerts.ts
var MOST_REMEMBERED = 500;
var MOST_AT_ONCE = 3;
var nameOf = ({ status, stop }) => `${status.sessionId}/${stop}`;
function currentMode() {
  if (typeof Notification === "undefined" || !("locks" in navigator)) return "unavailable";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && recall("alerts") ? "on" : "off";
}
function markSeen(rows) {
  const seen = recall("alerted").split("\n");
  const fresh = rows.filter((row) => !seen.includes(nameOf(row)));
  if (fresh.length === 0) return [];
  const present = rows.map(nameOf);
  const names = [...seen.filter((name) => !present.includes(name)), ...present];
  return remember("alerted", names.slice(-MOST_REMEMBERED).join("\n")) ? fresh : [];
}
var Alerts = class extends Store {
  #feed;
  #sessions;
  #resign;
  #isOnDuty = false;
  constructor(feed, sessions) {
    super({ mode: "off" });
    this.#feed = feed;
    this.#sessions = sessions;
  }
  /** Returns the way to stop. */
  start() {
    const stopped = new AbortController();
    window.addEventListener("storage", () => this.#follow(), { signal: stopped.signal });
    const unsubscribe = this.#feed.subscribe(() => this.#announce());
    this.#follow();
    return () => {
      stopped.abort();
      unsubscribe();
      this.#resign?.abort();
    };
  }
  /** Only ever from a press, since it may ask for permission. */
  async toggle() {
    const wanted = this.snapshot().mode !== "on" && await Notification.requestPermission() === "granted";
    if (wanted) markSeen(this.#stops());
    remember("alerts", wanted ? "on" : "");
    this.#follow();
  }
  #stops() {
    return needingYou(this.#feed.snapshot().groups)?.rows ?? [];
  }
  #follow() {
    const mode = currentMode();
    if (mode === this.snapshot().mode) return;
    this.update({ mode });
    this.#resign?.abort();
    this.#resign = mode === "on" ? this.#applyForDuty() : void 0;
  }
  /** One tab at a time announces, and it alone polls while hidden. The lock passes on when that tab closes. */
  #applyForDuty() {
    const resign = new AbortController();
    const { signal } = resign;
    const serve = async () => {
      if (signal.aborted) return;
      this.#isOnDuty = true;
      const letGo = this.#feed.demand("alerts");
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      this.#isOnDuty = false;
      letGo();
    };
    navigator.locks.request("dsh-autoresume.alerts", { signal }, serve).catch(() => void 0);
    return resign;
  }
  #announce() {
    this.#follow();
    const { t } = this.#feed;
    if (!t || this.snapshot().mode !== "on") return;
    const watched = !document.hidden && document.hasFocus() ? this.#sessions.current() : void 0;
    markSeen(this.#stops().filter(({ status }) => status.sessionId === watched));
    if (!this.#isOnDuty) return;
    const fresh = markSeen(this.#stops());
    if (fresh.length <= MOST_AT_ONCE) return fresh.forEach((row) => this.#raiseFor(t, row));
    const titles = fresh.map((row) => titleOfRow(t, row, this.#sessions));
    this.#raise(t("alert.many", { count: fresh.length }), { body: titles.join("\n") });
  }
  #raiseFor(t, row) {
    const body = inOneLine(t, describeStatus(t, row.status, readerOf(t, Date.now(), "lasting")));
    const title = t("alert.one", { title: titleOfRow(t, row, this.#sessions) });
    this.#raise(title, { body, tag: nameOf(row) }, row.status.sessionId);
  }
  #raise(title, options, sessionId) {
    try {
      const notification = new Notification(title, options);
      notification.addEventListener("click", () => {
        window.focus();
        if (sessionId) this.#sessions.open(sessionId);
        notification.close();
      });
    } catch (error) {
      console.warn("[dsh-autoresume] a notification could not be shown", error);
    }
  }
};

// src/client/panel/overview-button.tsx
var import_react9 = require("react");

// src/client/panel/panel.tsx
var import_react8 = require("react");

// src/client/panel/alerts-switch.tsx
var import_react5 = require("react");
var import_jsx_runtime8 = require("react/jsx-runtime");
function AlertsSwitch({ t, alerts }) {
  const { mode } = (0, import_react5.useSyncExternalStore)(alerts.subscribe, alerts.snapshot);
  if (mode === "blocked" || mode === "unavailable") return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("p", { children: t(`alerts.${mode}`) });
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(
    "button",
    {
      type: "button",
      className: "autoresume-switch",
      role: "switch",
      "aria-checked": mode === "on",
      onClick: () => void alerts.toggle(),
      children: t("alerts.name")
    }
  );
}

// src/client/panel/session-list.tsx
var import_react7 = require("react");

// src/client/panel/session-row.tsx
var import_react6 = require("react");
var import_jsx_runtime9 = require("react/jsx-runtime");
function SessionRow(props) {
  const { t, feed, sessions, watchOf, place, reader, isHeld, onOpen, onOutcome } = props;
  const { row, buttons, isGone } = place;
  const { status } = row;
  const [busy, setBusy] = (0, import_react6.useState)(false);
  const item = (0, import_react6.useRef)(null);
  const { innerWidth } = window;
  (0, import_react6.useLayoutEffect)(() => {
    const element = item.current;
    if (!element || !isHeld) return void 0;
    element.style.height = `${element.getBoundingClientRect().height}px`;
    return () => void element.style.removeProperty("height");
  }, [isHeld, innerWidth]);
  const title = titleOfRow(t, row, sessions);
  async function act(deed) {
    setBusy(true);
    onOutcome(title, await deed());
    setBusy(false);
    feed.refresh();
  }
  const usable = isGone || busy ? void 0 : buttonsOf(status);
  const { cause, next } = isGone ? { cause: t("row.gone") } : describeStatus(t, status, reader);
  const quoted = !isGone && (status.waitingCall ?? status.waitingFor ?? detailOf(status));
  const fallback = status.fallback && describeFallback(t, status.fallback, reader).cause;
  const done = !isGone && joined(t, describeRescues(t, row.rescues), fallback);
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("li", { ref: item, className: "autoresume-row", "data-autoresume": "row", "data-session": idOf(row), "data-gone": isGone, children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("button", { type: "button", className: "autoresume-title", onClick: () => onOpen(idOf(row)), children: title }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "autoresume-why", children: [
      /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("p", { children: [
        /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("b", { children: cause }),
        next && t("gap") + next,
        done && t("gap") + done
      ] }),
      quoted && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("p", { className: "autoresume-quoted", children: quoted })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "autoresume-foot", children: [
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("span", { className: "autoresume-project", children: row.project }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("span", { children: timeOfDay(t, row.at, reader) }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "autoresume-actions", children: [
        buttons.resume && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
          "button",
          {
            ...pressable(() => void act(() => watchOf(idOf(row)).run("now")), !usable?.resume),
            className: "autoresume-main",
            "aria-label": t("row.action", { action: t("continue"), title }),
            children: t("continue")
          }
        ),
        buttons.end && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
          "button",
          {
            ...pressable(() => void act(() => watchOf(idOf(row)).takeOffList()), !usable?.end),
            "aria-label": t("row.action", { action: t(buttons.end), title }),
            children: t(buttons.end)
          }
        )
      ] })
    ] })
  ] });
}

// src/client/panel/session-list.tsx
var import_jsx_runtime10 = require("react/jsx-runtime");
function useSections(groups, isHeld) {
  const shown = (0, import_react7.useRef)([]);
  const sections = (0, import_react7.useMemo)(
    () => isHeld && shown.current.length > 0 ? keepPlaces(shown.current, groups) : sectionsOf(groups),
    [groups, isHeld]
  );
  (0, import_react7.useEffect)(() => {
    shown.current = sections;
  });
  return sections;
}
function SessionList({ groups, byTouch, ...props }) {
  const { t } = props;
  const [pointedAt, setPointedAt] = (0, import_react7.useState)(byTouch);
  const [keyedInto, setKeyedInto] = (0, import_react7.useState)(false);
  const isHeld = pointedAt || keyedInto;
  const sections = useSections(groups, isHeld);
  const reader = readerOf(t, useNow(), "time-of-day");
  const countOf = (standing) => groups.find((group) => group.standing === standing)?.count;
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)(
    "div",
    {
      className: "autoresume-list",
      onPointerMove: () => setPointedAt(true),
      onPointerDown: () => setPointedAt(true),
      onPointerLeave: ({ pointerType }) => setPointedAt(pointerType === "touch"),
      onFocus: ({ target }) => setKeyedInto(target.matches(":focus-visible")),
      onBlur: ({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setKeyedInto(false),
      children: [
        sections[0]?.standing !== "needs-you" && /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("p", { className: "autoresume-note", "data-autoresume": "calm", children: t(sections.length > 0 ? "panel.calm" : "panel.empty") }),
        sections.map(({ standing, places, more }, at) => /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)(
          "section",
          {
            "aria-label": t(`standing.${standing}`),
            "data-standing": standing,
            children: [
              /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("h3", { children: [
                t(`standing.${standing}`),
                " ",
                /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("span", { children: countOf(standing) })
              ] }),
              /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("ul", { children: places.map((place) => /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(SessionRow, { ...props, ...{ place, reader, isHeld } }, idOf(place.row))) }),
              more > 0 && /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("p", { className: "autoresume-note", children: t("panel.more", { count: more }) })
            ]
          },
          `${standing}${sections.slice(0, at).filter((earlier) => earlier.standing === standing).length}`
        ))
      ]
    }
  );
}

// src/client/panel/panel.tsx
var import_jsx_runtime11 = require("react/jsx-runtime");
function Panel({ opening, onClosed, ...props }) {
  const { t, feed, sessions, guard } = props;
  const { groups, restarted, unreachable } = (0, import_react8.useSyncExternalStore)(feed.subscribe, feed.snapshot);
  const [problem, setProblem] = (0, import_react8.useState)();
  const [isOpen, setOpen] = (0, import_react8.useState)(false);
  const dialog = (0, import_react8.useRef)(null);
  const close = () => dialog.current?.close();
  (0, import_react8.useEffect)(() => {
    dialog.current?.showModal();
    setOpen(true);
    return feed.demand("panel");
  }, [feed]);
  function open(sessionId) {
    if (!sessions.open(sessionId)) return setProblem(t("panel.cannot-open"));
    close();
    if (!opening.byTouch) guard.passFocus(focusComposer);
  }
  const report = (title, refusal) => setProblem(refusal && t("row.problem", { title, problem: describeRefusal(t, refusal) }));
  return /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)(
    "dialog",
    {
      ref: dialog,
      className: "autoresume-panel",
      "data-autoresume": "panel",
      "aria-label": t("panel.name"),
      style: { "--beside": `${opening.beside}px` },
      onClose: onClosed,
      onClick: ({ target, detail: clicks }) => target === dialog.current && clicks <= 1 && close(),
      onKeyDown: (event) => event.stopPropagation(),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("header", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("h2", { children: t("panel.name") }),
          /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("button", { type: "button", "aria-label": t("panel.close"), onClick: close, children: /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Icon, { name: "close" }) })
        ] }),
        groups && isOpen ? /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(SessionList, { ...props, groups, byTouch: opening.byTouch, onOpen: open, onOutcome: report }) : /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("div", { className: "autoresume-list", children: !groups && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { className: "autoresume-note", children: t("panel.scanning") }) }),
        /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("footer", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("div", { className: "autoresume-error", role: "alert", children: [
            unreachable && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { children: t("panel.unreachable") }),
            problem && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { children: problem })
          ] }),
          restarted && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { children: t("restarted", { time: timeOfDay(t, restarted.at, readerOf(t, Date.now())) }) }),
          /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(AlertsSwitch, { ...props })
        ] })
      ]
    }
  );
}

// src/client/panel/overview-button.tsx
var import_jsx_runtime12 = require("react/jsx-runtime");
var MOST_IN_BADGE = 99;
function OverviewButton(props) {
  const { t, feed, wide } = props;
  const { served, groups } = (0, import_react9.useSyncExternalStore)(feed.subscribe, feed.snapshot);
  const [opening, setOpening] = (0, import_react9.useState)();
  (0, import_react9.useEffect)(() => feed.speak(t));
  if (!served) return null;
  const count = needingYou(groups)?.count ?? 0;
  const name = count > 0 ? t(count === 1 ? "panel.name.one" : "panel.name.many", { count }) : t("panel.name");
  return /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)(import_jsx_runtime12.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)(
      "button",
      {
        type: "button",
        className: `autoresume-overview ${wide ? "" : "autoresume-rail"}`,
        "data-autoresume": "overview",
        "aria-label": name,
        "aria-haspopup": "dialog",
        "aria-expanded": !!opening,
        title: name,
        onClick: (event) => setOpening({ beside: event.currentTarget.getBoundingClientRect().right, byTouch: isTouch(event) }),
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Icon, { name: "list" }),
          wide && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("span", { children: t("panel.name") }),
          count > 0 && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("b", { "data-autoresume": "count", children: count > MOST_IN_BADGE ? `${MOST_IN_BADGE}+` : count })
        ]
      }
    ),
    opening && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Panel, { ...props, opening, onClosed: () => setOpening(void 0) })
  ] });
}

// src/client/pointer.ts
var OURS = ".autoresume-bar, .autoresume-continue";
var Pointer = class {
  #listeners = /* @__PURE__ */ new Set();
  #onOurs = false;
  isOnOurs = () => this.#onOurs;
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
  /** Returns the way to stop. */
  track() {
    const stopped = new AbortController();
    const options = { capture: true, passive: true, signal: stopped.signal };
    const arrive = ({ target, pointerType }) => this.#set(pointerType !== "touch" && target instanceof Element && !!target.closest(OURS));
    document.addEventListener("pointerover", arrive, options);
    document.addEventListener("pointerout", ({ relatedTarget }) => relatedTarget ?? this.#set(false), options);
    return () => stopped.abort();
  }
  #set(onOurs) {
    if (onOurs === this.#onOurs) return;
    this.#onOurs = onOurs;
    this.#listeners.forEach((listener) => listener());
  }
};

// src/client/press-guard.ts
var GUARD_MS = 1e3;
var MEASURE_EVERY_MS = 200;
var REST_OF_A_PRESS = ["mousedown", "pointerup", "mouseup", "click", "dblclick"];
var covers = ({ box }, { clientX: x, clientY: y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
var isSame = (one, other) => one.button === other.button && ["x", "y", "width", "height"].every((key) => one.box[key] === other.box[key]);
var PressGuard = class {
  #buttons = /* @__PURE__ */ new Set();
  #places = [];
  #timer;
  #dropping = false;
  #focusPassedAt = -Infinity;
  /** A `ref` for each of our buttons. */
  protect = (button) => {
    if (!button) return;
    this.#buttons.add(button);
    this.#timer ??= setTimeout(() => this.#measure());
  };
  /** An Enter that is repeated or held down would otherwise follow the focus, and send the person's draft. */
  passFocus(move) {
    this.#focusPassedAt = Date.now();
    move();
  }
  /** Returns the way to stop. */
  start() {
    const stopped = new AbortController();
    const options = { capture: true, signal: stopped.signal };
    document.addEventListener(
      "pointerdown",
      (event) => {
        this.#dropping = false;
        this.#judge(event);
      },
      options
    );
    document.addEventListener("input", () => this.#focusPassedAt = -Infinity, options);
    document.addEventListener("keydown", (event) => this.#judgeKey(event), options);
    for (const type of REST_OF_A_PRESS) {
      document.addEventListener(type, (event) => (type !== "click" || event.detail > 0) && this.#judge(event), options);
    }
    return () => {
      stopped.abort();
      clearTimeout(this.#timer);
    };
  }
  #judgeKey(event) {
    const isEcho = event.key === "Enter" && Math.abs(Date.now() - this.#focusPassedAt) < GUARD_MS;
    this.#focusPassedAt = isEcho ? Date.now() : -Infinity;
    if (!isEcho) return;
    event.preventDefault();
    event.stopPropagation();
  }
  #judge(event) {
    this.#measure();
    const here = this.#places.filter((place) => covers(place, event));
    const present = here.filter(({ leftAt }) => leftAt === void 0).map(({ button }) => button);
    const vacated = here.filter(({ button }) => !present.includes(button));
    for (const place of vacated) place.leftAt = Date.now();
    this.#dropping ||= vacated.length > 0 && (event.type === "pointerdown" || event.type === "click");
    if (!this.#dropping) return;
    event.preventDefault();
    event.stopPropagation();
  }
  /** Repeats itself for as long as there is a button, or a place to guard. */
  #measure() {
    const now = Date.now();
    for (const button of this.#buttons) if (!button.isConnected) this.#buttons.delete(button);
    const taken = [...this.#buttons].map((button) => ({ button: button.dataset.autoresume ?? "", box: button.getBoundingClientRect() })).filter(({ box }) => box.width > 0);
    const left = this.#places.filter((place) => !taken.some((other) => isSame(place, other))).map((place) => ({ ...place, leftAt: place.leftAt ?? now })).filter(({ leftAt }) => Math.abs(now - leftAt) < GUARD_MS);
    this.#places = [...taken, ...left];
    clearTimeout(this.#timer);
    const needed = this.#buttons.size + left.length > 0;
    this.#timer = needed ? setTimeout(() => this.#measure(), MEASURE_EVERY_MS) : void 0;
  }
};

// src/client/panel/styles.ts
var PANEL_CSS = `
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
.autoresume-rail { justify-content: center; width: 36px; height: 36px; margin: 4px 0 0; padding: 0; border-radius: 50%; }
.autoresume-rail .autoresume-icon { width: 18px; height: 18px; }
.autoresume-rail b { position: absolute; top: -2px; right: -4px; min-width: 16px; padding: 0 4px; font-size: 11px; line-height: 16px; }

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

.autoresume-list { flex: 1; min-height: 0; padding: 0 12px 12px; overflow-y: auto; overscroll-behavior: contain; }
.autoresume-list h3 { padding: 10px 4px 6px; font-size: 12px; font-weight: 500; line-height: 18px; }
.autoresume-list h3 span { margin-left: 2px; font-weight: 400; }
.autoresume-list ul { display: flex; flex-direction: column; gap: 6px; list-style: none; }
.autoresume-list .autoresume-note { padding: 8px 4px; }
.autoresume-list > .autoresume-note:only-child { display: grid; place-items: center; height: 80%; padding: 0 32px; text-align: center; text-wrap: balance; }

.autoresume-row {
  position: relative; box-sizing: border-box; display: flex; flex-direction: column; padding: 9px 6px 5px 12px;
  border: 1px solid var(--dsw-alias-border-l2, #8883); border-radius: 12px; font-variant-numeric: tabular-nums;
}
.autoresume-row:hover { border-color: var(--dsw-alias-border-l4, #8886); }
.autoresume-row[data-gone=true] { border-style: dashed; }
.autoresume-row[data-gone=true] :is(b, .autoresume-title) { color: inherit; }
.autoresume-title { flex: none; overflow: hidden; text-align: start; text-overflow: ellipsis; white-space: nowrap; }
.autoresume-title::after { content: ''; position: absolute; inset: -1px; border-radius: 12px; }
.autoresume-panel .autoresume-title:focus-visible { outline: 0; }
.autoresume-title:focus-visible::after { outline: 2px solid var(--dsw-alias-state-business-primary, Highlight); outline-offset: -2px; }
.autoresume-why { flex: 1 1 auto; min-height: 0; margin: 2px 6px 0 0; overflow: hidden; overflow-wrap: anywhere; }
.autoresume-why b { color: var(--dsw-alias-label-primary, inherit); font-weight: 400; }
.autoresume-why .autoresume-quoted {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
  margin: 4px 0; padding-left: 8px; border-left: 2px solid var(--dsw-alias-border-l3, #8884); font-size: 12px; line-height: 18px;
}
.autoresume-foot { display: flex; flex: none; align-items: center; gap: 6px; min-height: 24px; font-size: 12px; white-space: nowrap; }
.autoresume-project { overflow: hidden; text-overflow: ellipsis; }
.autoresume-project + ::before { content: '\xB7'; margin-right: 6px; }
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
`;

// src/client/styles.ts
var CSS = `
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
`;
function addStyles() {
  const style = Object.assign(document.createElement("style"), { textContent: CSS + PANEL_CSS });
  style.dataset.plugin = "dsh-autoresume";
  document.head.append(style);
  return () => style.remove();
}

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
  background: "\u6B63\u5728\u7B49\u5F85\u5B83\u7684\u540E\u53F0\u4EFB\u52A1\u3002",
  "goal-blocked": "\u76EE\u6807\u53D7\u963B\u3002",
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
  "ends.fallback-wait": "\u6709\u6A21\u578B\u53EF\u7528\u65F6\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.queue-grace": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u7ACB\u5373\u63A5\u7740\u505A\u3002",
  "ends.compacting": "\u5B8C\u6210\u540E\u4EFB\u52A1\u4F1A\u7EE7\u7EED\u3002",
  "ends.restart-pending": "\u91CD\u542F\u540E\u6216\u6267\u884C /cancel-restart \u540E\u4F1A\u7EE7\u7EED\u3002",
  "ends.provider-late": "\u52A0\u8F7D\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "did.continues.one": "\u5DF2\u81EA\u52A8\u7EE7\u7EED 1 \u6B21\u3002",
  "did.continues.many": "\u5DF2\u81EA\u52A8\u7EE7\u7EED {count} \u6B21\u3002",
  "did.compactions.one": "\u5DF2\u538B\u7F29 1 \u6B21\u3002",
  "did.compactions.many": "\u5DF2\u538B\u7F29 {count} \u6B21\u3002",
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
  "cause.cut-off": "\u4E0A\u4E00\u8F6E\u88AB\u4E2D\u65AD\u3002",
  "cause.transient": "\u63D0\u4F9B\u65B9\u51FA\u9519\u3002",
  "cause.rate-limit": "\u8BF7\u6C42\u88AB\u9650\u6D41\u3002",
  "cause.quota-window": "\u914D\u989D\u5DF2\u7528\u5B8C\u3002",
  "cause.balance": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "cause.undelivered": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u672A\u80FD\u5F00\u59CB\u3002",
  "cause.goal-owed": "\u76EE\u6807\u88AB\u4E2D\u65AD\u3002",
  "cause.children-cut-off": "\u5B50\u4EE3\u7406\u88AB\u4E2D\u65AD\u3002",
  "cause.restart-done": "\u91CD\u542F\u5DF2\u5B8C\u6210\u3002",
  "cause.provider-back": "\u63D0\u4F9B\u65B9\u5DF2\u6062\u590D\u3002",
  "cause.slow-retry": "\u63D0\u4F9B\u65B9\u53EF\u7528\uFF0C\u4F46\u62D2\u7EDD\u4E86\u6B64\u4EFB\u52A1\u3002",
  "cause.truncated": "\u56DE\u7B54\u8FBE\u5230\u4E86\u8F93\u51FA\u4E0A\u9650\u3002",
  "cause.no-answer": "\u6A21\u578B\u6CA1\u6709\u56DE\u7B54\u5C31\u7ED3\u675F\u4E86\u672C\u8F6E\u3002",
  "cause.printed-call": "\u6A21\u578B\u628A\u5DE5\u5177\u8C03\u7528\u5199\u6210\u4E86\u6587\u672C\u3002",
  "cause.open-todos": "\u672C\u8F6E\u7ED3\u675F\u65F6\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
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
  "cause.token-budget": "\u5DF2\u505C\u6B62\uFF1A\u6B64\u4EFB\u52A1\u7528\u5B8C\u4E86 token \u9650\u989D\uFF08maxTokensPerPrompt\uFF09\u3002",
  "advice.token-budget": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7528\u540C\u6837\u591A\u3002",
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
  "cause.out-of-rounds": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u7684\u8F6E\u6570\u5DF2\u7528\u5B8C\u3002",
  "advice.out-of-rounds": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7ED9\u5B83\u4E00\u8F6E\u3002",
  "cause.provider-late": "\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u52A0\u8F7D\u3002",
  "cause.no-adapter": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u63D0\u4F9B\u65B9\u672A\u914D\u7F6E\u3002",
  "advice.no-adapter": "\u91CD\u65B0\u914D\u7F6E\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.no-project": "\u9879\u76EE\u6587\u4EF6\u5939\u4E0D\u5B58\u5728\u3002",
  "advice.no-project": "\u6587\u4EF6\u5939\u6062\u590D\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.too-large": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F1A\u8BDD\u8FC7\u5927\uFF0C\u65E0\u6CD5\u5B89\u5168\u52A0\u8F7D\u3002",
  "advice.too-large": "\u6253\u5F00\u5B83\uFF0C\u4EFB\u52A1\u5C31\u4F1A\u7EE7\u7EED\u3002",
  "cause.own-state": "\u63D2\u4EF6\u65E0\u6CD5\u8BFB\u53D6\u6216\u4FDD\u5B58\u81EA\u5DF1\u7684\u6587\u4EF6\u3002",
  "advice.own-state": "\u8BF7\u68C0\u67E5 DSH \u4E3B\u76EE\u5F55\u7684\u78C1\u76D8\u7A7A\u95F4\u548C\u6743\u9650\u3002",
  "cause.send-failed": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u7EE7\u7EED\u6D88\u606F\u65E0\u6CD5\u53D1\u9001\u3002",
  "advice.send-failed": "\u8BF7\u89E3\u51B3\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.archived": "\u6B64\u4F1A\u8BDD\u5DF2\u5F52\u6863\u3002",
  "cause.subagent": "\u8FD9\u662F\u5B50\u4EE3\u7406\uFF0C\u662F\u5426\u7EE7\u7EED\u7531\u7236\u4F1A\u8BDD\u51B3\u5B9A\u3002",
  "cause.off": "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.off": "\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.too-old": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E2D\u65AD\u65F6\u95F4\u8FC7\u4E45\u3002",
  "cause.before-upgrade": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u6B64\u4EFB\u52A1\u5728\u63D2\u4EF6\u5347\u7EA7\u524D\u5DF2\u505C\u6B62\u3002",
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

// src/client/watch.ts
var FIRST_POLL_MS = 200;
var POLL_MS2 = 2e3;
var SLOW_POLL_MS = 1e4;
var MISSES_TO_MENTION = 3;
var TOO_LATE_WORDS = [en, zh].map((words) => words["too-late"]);
var failure = (error) => ({
  kind: "failed",
  text: error instanceof Error ? error.message : String(error)
});
var unlessLost = (refusal) => refusal?.kind === "unchecked" || refusal?.kind === "failed" ? void 0 : refusal;
function pauseAfter(status, misses) {
  if (!status) return Math.min(POLL_MS2 * misses, SLOW_POLL_MS);
  const { strip, final } = outlookOf(status.code);
  return status.action === "none" && (strip || final) ? SLOW_POLL_MS : POLL_MS2;
}
var Watch = class extends Store {
  #server;
  #sessionId;
  #skew = 0;
  #followers = 0;
  #remoteSeen = false;
  #stopPolling;
  #lookAgain;
  constructor(server, sessionId) {
    super({});
    this.#server = server;
    this.#sessionId = sessionId;
  }
  /** Keeps the answer fresh for this view, until the last follower lets go. */
  follow({ revision, ask: ask2, switched }) {
    if (this.#followers++ === 0 || revision !== this.snapshot().revision) {
      const { refusal } = this.snapshot();
      const kept = refusal?.kind === "too-late" ? refusal : void 0;
      this.update({ revision, answer: void 0, unreachable: void 0, refusal: kept });
      this.#lookAgain = () => {
        this.#stopPolling?.();
        this.#stopPolling = ask2 === "never" ? void 0 : this.#poll(ask2, switched);
      };
      this.#lookAgain();
    }
    return () => {
      if (--this.#followers > 0) return;
      this.#stopPolling?.();
      this.#lookAgain = void 0;
      this.update({ revision: void 0 });
    };
  }
  async run(word) {
    if (this.snapshot().busy) return void 0;
    this.update({ busy: true, refusal: void 0 });
    const refusal = await this.#whyNotRun() ?? await this.#command(word);
    this.update({ busy: false, refusal });
    if (word === "back" && !refusal) this.#lookAgain?.();
    return refusal;
  }
  /** Cancels or dismisses from outside the session. It writes nothing to the log, so it needs no check. */
  async takeOffList() {
    try {
      const { state, standing, code } = await this.#server.dismiss(this.#sessionId);
      this.#lookAgain?.();
      if (state === "running" || standing === "running") return { kind: "too-late" };
      return standing === "needs-you" ? { kind: "barred", code } : void 0;
    } catch (error) {
      return failure(error);
    }
  }
  /** What was said of the host that has gone is no longer so. */
  reconnected() {
    this.update({ reply: void 0, refusal: unlessLost(this.snapshot().refusal) });
    if (this.snapshot().unreachable) this.#lookAgain?.();
  }
  showReply(reply) {
    this.update({ reply });
  }
  dismiss() {
    this.update({ refusal: void 0, reply: void 0 });
  }
  turnEnded() {
    if (this.snapshot().refusal?.kind === "too-late") this.update({ refusal: void 0 });
  }
  /** The host logs a command before the plugin sees it, so only the page can keep it from a log that is gone. */
  async #whyNotRun() {
    const status = await this.#status();
    if (status === "no-remote") return void 0;
    if (!status || status === "unreachable") return { kind: "unchecked" };
    if (!outlookOf(status.code).untouchable) return void 0;
    this.update({ answer: this.#toAnswer(status) });
    return { kind: "barred", code: status.code };
  }
  async #command(word) {
    try {
      const text = await this.#server.command(this.#sessionId, word);
      if (text === void 0) return void 0;
      return TOO_LATE_WORDS.some((words) => text.startsWith(words)) ? { kind: "too-late" } : { kind: "refused", text };
    } catch (error) {
      return failure(error);
    }
  }
  /** A Remote that has answered before is only away, as during a config reload. */
  async #status() {
    try {
      const status = await this.#server.status(this.#sessionId);
      if (status === "no-remote") return this.#remoteSeen ? null : status;
      this.#remoteSeen = true;
      return status;
    } catch {
      return "unreachable";
    }
  }
  #toAnswer(status) {
    this.#skew = skewOf(status.now, this.#skew);
    return onPageClock(status, this.#skew);
  }
  /** A miss leaves the last answer standing, since the plan has not changed for all that we know. */
  #take(status, unreachable) {
    const { answer = null, refusal, unreachable: wasAway } = this.snapshot();
    if (!status) return this.update({ answer, unreachable: unreachable || wasAway });
    this.update({
      answer: this.#toAnswer(status),
      unreachable: false,
      refusal: wasAway ? unlessLost(refusal) : refusal
    });
  }
  /** One short request at a time, and none from a hidden tab. Returns the way to stop. */
  #poll(ask2, switched = false) {
    const stopped = new AbortController();
    let timer;
    let misses = 0;
    const look = async () => {
      if (document.hidden) {
        return document.addEventListener("visibilitychange", () => void look(), { once: true, signal: stopped.signal });
      }
      const given = await this.#status();
      if (stopped.signal.aborted) return;
      const status = typeof given === "string" ? null : given;
      misses = status ? 0 : misses + 1;
      this.#take(status, given === "unreachable" || misses >= MISSES_TO_MENTION);
      const turnMayChange = ask2 === "repeatedly" && !(status && outlookOf(status.code).final);
      const mayBeAway = switched && (status ? !!status.fallback : given !== "no-remote");
      if (turnMayChange || mayBeAway) timer = setTimeout(() => void look(), pauseAfter(status, misses));
    };
    timer = setTimeout(() => void look(), FIRST_POLL_MS);
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }
};
var Watches = class {
  #watches = /* @__PURE__ */ new Map();
  #server;
  constructor(server) {
    this.#server = server;
  }
  of = (sessionId) => {
    const watch = this.#watches.get(sessionId) ?? new Watch(this.#server, sessionId);
    this.#watches.set(sessionId, watch);
    return watch;
  };
  reconnected() {
    this.#watches.forEach((watch) => watch.reconnected());
  }
};

// src/client/words/en.ts
var en2 = {
  ...en,
  continue: "Continue",
  "continue.name": "Continue the last turn",
  "strip.name": "Automatic resume",
  "detail.name": "Details",
  now: "Continue now",
  cancel: "Cancel",
  "cancel.name": "Cancel the automatic resume",
  dismiss: "Dismiss",
  close: "Dismiss",
  unreachable: "DSH cannot be reached. Trying again\u2026",
  "here.question": "Type your answer below.",
  "here.plan-review": "Type your reply below.",
  "here.approval": "Say below whether it may run.",
  failed: "The request did not go through: {text}",
  unchecked: "Nothing was done: DSH could not check this session just now. Try again.",
  barred: "Nothing was done. {cause}",
  "too-late.running": "Too late to cancel: the work is already running. Press Stop to end it.",
  "too-late.over": "Too late to cancel: the work had already gone on.",
  "nothing-planned": "No resume is planned.",
  back: "Switch back",
  "back.name": "Use {ownModel} again from the next request",
  "fallback.name": "Fallback model",
  "panel.name": "Overview",
  "panel.name.one": "Overview: {count} session needs you",
  "panel.name.many": "Overview: {count} sessions need you",
  "panel.close": "Close",
  "panel.scanning": "Looking through the sessions\u2026",
  "panel.calm": "Nothing needs you.",
  "panel.empty": "Nothing needs you. Work that is waiting, running or lately finished is listed here.",
  "panel.more": "\u2026and {count} more.",
  "panel.unreachable": "DSH cannot be reached, so this list may be out of date.",
  "panel.cannot-open": "This session could not be opened from here. Look for it in the sidebar.",
  "row.gone": "No longer on the list.",
  "row.action": "{action}: {title}",
  "row.problem": "{title}: {problem}",
  "alerts.name": "Notify me in this browser",
  "alerts.blocked": "Notifications are blocked. Allow them in the browser's settings for this site.",
  "alerts.unavailable": "This browser offers no notifications here. They need HTTPS or localhost.",
  "alert.one": "{title} needs you",
  "alert.many": "{count} sessions need you"
};

// src/client/words/zh.ts
var zh2 = {
  ...zh,
  continue: "\u7EE7\u7EED",
  "continue.name": "\u7EE7\u7EED\u4E0A\u4E00\u8F6E",
  "strip.name": "\u81EA\u52A8\u7EE7\u7EED",
  "detail.name": "\u8BE6\u60C5",
  now: "\u7ACB\u5373\u7EE7\u7EED",
  cancel: "\u53D6\u6D88",
  "cancel.name": "\u53D6\u6D88\u81EA\u52A8\u7EE7\u7EED",
  dismiss: "\u5FFD\u7565",
  close: "\u5173\u95ED",
  unreachable: "\u65E0\u6CD5\u8FDE\u63A5 DSH\uFF0C\u6B63\u5728\u91CD\u8BD5\u2026",
  "here.question": "\u8BF7\u5728\u4E0B\u65B9\u8F93\u5165\u56DE\u7B54\u3002",
  "here.plan-review": "\u8BF7\u5728\u4E0B\u65B9\u8F93\u5165\u56DE\u590D\u3002",
  "here.approval": "\u8BF7\u5728\u4E0B\u65B9\u8BF4\u660E\u662F\u5426\u5141\u8BB8\u3002",
  failed: "\u8BF7\u6C42\u672A\u6210\u529F\uFF1A{text}",
  unchecked: "\u672A\u6267\u884C\u4EFB\u4F55\u64CD\u4F5C\uFF1ADSH \u6682\u65F6\u65E0\u6CD5\u68C0\u67E5\u6B64\u4F1A\u8BDD\u3002\u8BF7\u91CD\u8BD5\u3002",
  barred: "\u672A\u6267\u884C\u4EFB\u4F55\u64CD\u4F5C\u3002{cause}",
  "too-late.running": "\u6765\u4E0D\u53CA\u53D6\u6D88\uFF1A\u4EFB\u52A1\u5DF2\u5728\u8FD0\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "too-late.over": "\u6765\u4E0D\u53CA\u53D6\u6D88\uFF1A\u4EFB\u52A1\u6B64\u524D\u5DF2\u7ECF\u7EE7\u7EED\u3002",
  "nothing-planned": "\u5F53\u524D\u6CA1\u6709\u81EA\u52A8\u7EE7\u7EED\u7684\u8BA1\u5212\u3002",
  back: "\u5207\u56DE",
  "back.name": "\u4ECE\u4E0B\u4E00\u6B21\u8BF7\u6C42\u8D77\u91CD\u65B0\u4F7F\u7528 {ownModel}",
  "fallback.name": "\u5907\u7528\u6A21\u578B",
  "panel.name": "\u6982\u89C8",
  "panel.name.one": "\u6982\u89C8\uFF1A{count} \u4E2A\u4F1A\u8BDD\u9700\u8981\u4F60\u5904\u7406",
  "panel.name.many": "\u6982\u89C8\uFF1A{count} \u4E2A\u4F1A\u8BDD\u9700\u8981\u4F60\u5904\u7406",
  "panel.close": "\u5173\u95ED",
  "panel.scanning": "\u6B63\u5728\u68C0\u67E5\u5404\u4E2A\u4F1A\u8BDD\u2026",
  "panel.calm": "\u6CA1\u6709\u9700\u8981\u4F60\u5904\u7406\u7684\u4F1A\u8BDD\u3002",
  "panel.empty": "\u6CA1\u6709\u9700\u8981\u4F60\u5904\u7406\u7684\u4F1A\u8BDD\u3002\u7B49\u5F85\u4E2D\u3001\u8FD0\u884C\u4E2D\u548C\u6700\u8FD1\u5B8C\u6210\u7684\u4EFB\u52A1\u4F1A\u5217\u5728\u8FD9\u91CC\u3002",
  "panel.more": "\u2026\u53E6\u6709 {count} \u4E2A\u3002",
  "panel.unreachable": "\u65E0\u6CD5\u8FDE\u63A5 DSH\uFF0C\u6B64\u5217\u8868\u53EF\u80FD\u5DF2\u8FC7\u65F6\u3002",
  "panel.cannot-open": "\u65E0\u6CD5\u4ECE\u8FD9\u91CC\u6253\u5F00\u6B64\u4F1A\u8BDD\u3002\u8BF7\u5728\u4FA7\u8FB9\u680F\u4E2D\u67E5\u627E\u3002",
  "row.gone": "\u5DF2\u4E0D\u5728\u5217\u8868\u4E2D\u3002",
  "row.action": "{action}\uFF1A{title}",
  "row.problem": "{title}\uFF1A{problem}",
  "alerts.name": "\u6709\u4F1A\u8BDD\u9700\u8981\u6211\u5904\u7406\u65F6\uFF0C\u5728\u6B64\u6D4F\u89C8\u5668\u4E2D\u901A\u77E5\u6211",
  "alerts.blocked": "\u901A\u77E5\u5DF2\u88AB\u5C4F\u853D\u3002\u8BF7\u5728\u6D4F\u89C8\u5668\u7684\u7F51\u7AD9\u8BBE\u7F6E\u4E2D\u5141\u8BB8\u901A\u77E5\u3002",
  "alerts.unavailable": "\u6B64\u6D4F\u89C8\u5668\u5728\u8FD9\u91CC\u4E0D\u63D0\u4F9B\u901A\u77E5\u3002\u901A\u77E5\u9700\u8981 HTTPS \u6216 localhost\u3002",
  "alert.one": "{title} \u9700\u8981\u4F60\u5904\u7406",
  "alert.many": "{count} \u4E2A\u4F1A\u8BDD\u9700\u8981\u4F60\u5904\u7406"
};

// src/client/index.ts
function apply(ctx) {
  whenComposerExists(ctx, (child) => {
    const server = connectServer(child);
    const sessions = connectSessions(child);
    const pointer = new Pointer();
    const guard = new PressGuard();
    const watches = new Watches(server);
    const feed = new Feed(server.overview);
    const alerts = new Alerts(feed, sessions);
    child.effect(addStyles);
    child.effect(() => pointer.track());
    child.effect(() => guard.start());
    child.effect(() => feed.start());
    mountControls(child, {
      ...{ words: { en: en2, zh: zh2 }, watchOf: watches.of, pointer, guard, feed, alerts, sessions },
      ...{ button: ContinueButton, strip: Dock, overview: OverviewButton }
    });
    onReply(child, (sessionId, reply) => watches.of(sessionId).showReply(reply));
    onReconnect(child, () => {
      watches.reconnected();
      feed.refresh();
    });
    child.effect(() => alerts.start());
  });
}
return module.exports}});
