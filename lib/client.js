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
var import_react = require("react");
var LINGER_MS = 1500;
function useWatch(watch, view) {
  const { revision, ask: ask2, switched } = view ?? {};
  (0, import_react.useEffect)(
    () => revision && ask2 ? watch.follow({ revision, ask: ask2, switched }) : void 0,
    [watch, revision, ask2, switched]
  );
  const snapshot = (0, import_react.useSyncExternalStore)(watch.subscribe, watch.snapshot);
  if (view && snapshot.revision === revision) return snapshot;
  const { refusal, reply, busy } = snapshot;
  return { reply, busy, refusal: refusal?.kind === "refused" ? void 0 : refusal };
}
function useHeld(value, pointer, lingerMs = 0) {
  const [, redraw] = (0, import_react.useReducer)((count) => count + 1, 0);
  const last = (0, import_react.useRef)(value);
  const pointedAt = (0, import_react.useSyncExternalStore)(pointer.subscribe, pointer.isOnOurs);
  const present = value !== void 0;
  (0, import_react.useEffect)(() => {
    if (present) last.current = value;
  });
  (0, import_react.useEffect)(() => {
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
  const [, redraw] = (0, import_react.useReducer)((count) => count + 1, 0);
  const now = Date.now();
  (0, import_react.useEffect)(() => {
    if (dueAt === void 0 || dueAt <= now) return void 0;
    const timer = setTimeout(redraw, (dueAt - now) % 1e3 || 1e3);
    return () => clearTimeout(timer);
  });
  return now;
}
function commandButton(watch, word, disabled = false) {
  return {
    type: "button",
    "aria-disabled": disabled,
    onClick({ detail: clicks }) {
      if (clicks <= 1 && !disabled) void watch.run(word);
    }
  };
}

// src/client/icons.tsx
var import_jsx_runtime = require("react/jsx-runtime");
var RING = "M8 1.4a6.6 6.6 0 1 0 0 13.2A6.6 6.6 0 0 0 8 1.4Z";
var PATHS = {
  play: "M4.5 2.9v10.2a.5.5 0 0 0 .76.43l8.2-5.1a.5.5 0 0 0 0-.86l-8.2-5.1a.5.5 0 0 0-.76.43Z",
  detour: "M1.8 11.5h3.4l4.3-7h4.7M11.9 2.2l2.3 2.3-2.3 2.3M10 11.5h.1M13.5 11.5h.1",
  clock: `${RING}M8 4.6V8l2.3 1.5`,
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
function stripAnswer(view, answer) {
  return view?.ask === "repeatedly" && answer && outlookOf(answer.code).strip ? answer : void 0;
}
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
      ...commandButton(watch, "now", busy || !usable),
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
var import_react3 = require("react");

// src/client/words/en.ts
var en = {
  language: "en",
  gap: " ",
  continue: "Continue",
  "continue.name": "Continue the last turn",
  "strip.name": "Automatic resume",
  now: "Now",
  "now.name": "Continue now",
  cancel: "Cancel",
  "cancel.name": "Cancel the automatic resume",
  dismiss: "Dismiss",
  refused: "Not continued. {cause}",
  failed: "The request did not go through: {text}",
  unchecked: "Nothing was done: DSH could not check this session just now. Try again.",
  barred: "Nothing was done. {cause}",
  "too-late.running": "Too late to cancel: the work is already running. Press Stop to end it.",
  "too-late.over": "Too late to cancel: the work had already gone on.",
  "nothing-planned": "No resume is planned.",
  back: "Switch back",
  "back.name": "Use {ownModel} again from the next request",
  "fallback.name": "Fallback model",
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
  seconds: "{seconds} s",
  minutes: "{minutes} min {seconds} s",
  "continue.due": "Continuing\u2026",
  "continue.in": "Continuing in {left}",
  "continue.at": "Continuing at {time}",
  "probe.due": "Waiting for the provider\u2026",
  "probe.in": "Checking the provider in {left}",
  "probe.at": "Checking the provider at {time}",
  "cause.unknown": "The work has stopped ({code}).",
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
  "cause.credential": "The API key is missing or was refused. Save a good one, and the work goes on.",
  "cause.unrecognised": "The provider failed in an unknown way.",
  "cause.overflow": "The conversation is too long, so it will be compacted.",
  "cause.compacting": "Compacting the conversation.",
  "advice.compacting": "The work goes on after that.",
  "cause.compacted": "The conversation has been compacted.",
  "cause.model-picked": "You picked another model.",
  "cause.fallback": "Moving to a fallback model.",
  "cause.fallback-wait": "Looking for another model.",
  "cause.own-model": "Moving back to your own model.",
  "cause.queue-grace": "The work stopped, and your queued message will run after it.",
  "cause.restart-pending": "The goal waits for the restart.",
  "advice.restart-pending": "It goes on after the restart, or after /cancel-restart.",
  "cause.running": "A turn is running.",
  "cause.just-sent": "A continue has just been sent.",
  "cause.queued": "Not resuming: your message is queued.",
  "cause.question": "A question is still waiting.",
  "advice.question": "Answer it below.",
  "cause.plan-review": "A plan is still waiting for review.",
  "advice.plan-review": "Reply below.",
  "cause.approval": "A tool call was waiting for approval.",
  "advice.approval": "Say below how to go on.",
  "cause.permanent": "Not retrying: waiting will not fix this.",
  "cause.attempts": "Stopped trying: every continue failed.",
  "cause.funds": "Stopped trying: the balance or quota is still used up.",
  "cause.silent-kill": "DSH stopped before the last continue got a reply.",
  "advice.silent-kill": "Not trying again.",
  "cause.restart-loop": "DSH keeps stopping during this work.",
  "advice.restart-loop": "Not trying again.",
  "cause.budget": "Stopped trying: too many continues made no progress.",
  "cause.total-budget": "Stopped trying: too many continues since you last wrote.",
  "cause.token-budget": "Stopped: this work has used its tokens (maxTokensPerPrompt).",
  "advice.token-budget": "Press Continue to allow as many again.",
  "cause.keeps-truncating": "Stopped trying: answers keep hitting the output limit.",
  "advice.keeps-truncating": "Ask for smaller pieces, or raise the limit.",
  "cause.never-answers": "Stopped trying: the model gave no answer again.",
  "cause.todos-unchanged": "Stopped trying: todos are open, and the last continue changed none.",
  "cause.todo-nudges": "Stopped trying: todos are still open after three continues.",
  "cause.keeps-overflowing": "Stopped trying: the conversation is too long after two compactions.",
  "advice.keeps-overflowing": "Pick a model with a larger window, or start a new session.",
  "cause.cannot-compact": "The conversation is too long, and cannot be compacted.",
  "advice.cannot-compact": "Pick a model with a larger window, or start a new session.",
  "cause.too-far": "Not waiting: the next try is too far off.",
  "cause.waited-out": "Stopped waiting: the provider did not come back.",
  "cause.work-refused": "Stopped trying: the provider keeps refusing this work.",
  "cause.top-up": "The balance is too low.",
  "advice.top-up": "Top up, then press Continue.",
  "cause.out-of-rounds": "Not resuming: the goal is out of rounds.",
  "advice.out-of-rounds": "Press Continue to give it one more.",
  "cause.provider-late": "Waiting for the provider to load.",
  "cause.no-adapter": "Not resuming: the provider is not set up.",
  "cause.send-failed": "Stopped trying: the continue could not be sent.",
  "cause.archived": "This session is archived.",
  "cause.subagent": "This is a subagent, so its parent decides.",
  "cause.off": "Resuming is off in this session.",
  "advice.off": "/autoresume on turns it on.",
  "cause.too-old": "Not resuming: this stopped too long ago.",
  "cause.before-upgrade": "Not resuming: this stopped before the plugin was upgraded.",
  "cause.goal-inactive": "Not resuming: the goal is no longer active.",
  "cause.loaded-elsewhere": "Another DSH process has this session open.",
  "cause.written-elsewhere": "Not resuming: another process has written to this session.",
  "cause.other-profile": "Not resuming: this last ran outside this profile.",
  "cause.moved-on": "Not resuming: you moved on to another session.",
  "cause.not-target": "Not resuming: targetSessionId names another session.",
  "cause.not-watching": "Not resuming: liveWatch or scanMode is off.",
  "cause.grace-over": "Not resuming: bootGraceMs has passed.",
  "cause.dry-run": "dryRun is on, so nothing is sent.",
  "cause.unreadable": "Not resuming: the session log cannot be read.",
  "cause.log-gone": "The session log was deleted, moved or replaced.",
  "advice.log-gone": "Start a new session. Writing in this one can stop DSH from starting.",
  "cause.no-project": "The project folder is missing.",
  "advice.no-project": "The work goes on by itself once the folder is back.",
  "cause.too-large": "Not resuming: the session is too large to load safely.",
  "advice.too-large": "Continue it yourself, or start a new session.",
  "cause.own-state": "The plugin cannot read or save its own files.",
  "advice.own-state": "It will try again. If this lasts, check the disk space and permissions of the DSH home."
};

// src/client/sentences.ts
var LONG_WAIT_MS = 12 * 6e4;
var SECOND_TO_THE_FAILURE = ["attempts", "funds"];
var REFUSALS = {
  running: "a turn is running",
  "just-sent": "a continue has just been sent",
  question: "a question is waiting for an answer",
  "plan-review": "a plan is waiting for review",
  approval: "a tool call is waiting for approval",
  archived: "the session is archived",
  subagent: "the session is a subagent's, so its parent decides",
  "loaded-elsewhere": "another DSH process has the session loaded",
  "dry-run": "dryRun is on",
  "log-gone": "the log was deleted, moved or replaced",
  "no-project": "the project folder is missing",
  "too-large": "the session is too large to load safely",
  "own-state": "own state cannot be read or saved"
};
var isKey = (key) => Object.hasOwn(en, key);
function wordsFor(t, key, values) {
  return isKey(key) ? t(key, values) : void 0;
}
function causeOf(t, { code, action, failureClass }) {
  const shown = action !== "none" && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code;
  return wordsFor(t, `cause.${shown}`) ?? t("cause.unknown", { code });
}
function timeOfDay(t, at, now) {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  const day = today ? {} : { month: "short", day: "numeric" };
  return new Date(at).toLocaleString(t("language"), { ...day, hour: "numeric", minute: "2-digit" });
}
function timeLeft(t, ms) {
  const seconds = Math.ceil(ms / 1e3);
  return seconds < 60 ? t("seconds", { seconds }) : t("minutes", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}
function nextOf(t, answer, now, countBelowMs) {
  const { code, action, dueAt = now } = answer;
  if (action === "none") return wordsFor(t, `advice.${code}`);
  const verb = action === "probe" ? "probe" : "continue";
  if (dueAt <= now) return t(`${verb}.due`);
  if (dueAt - now < countBelowMs) return t(`${verb}.in`, { left: timeLeft(t, dueAt - now) });
  return t(`${verb}.at`, { time: timeOfDay(t, dueAt, now) });
}
function describeAnswer(t, answer, now) {
  const cause = causeOf(t, answer);
  const spoken = [cause, nextOf(t, answer, now, 0)].filter(Boolean).join(t("gap"));
  return { cause, next: nextOf(t, answer, now, LONG_WAIT_MS), spoken };
}
function describeFallback(t, fallback, now) {
  const { model, ownModel, since, cause, tokens, back, resetAt = now } = fallback;
  const next = [
    wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
    t("fallback.tokens", { tokens: tokens.toLocaleString(t("language")) }),
    wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, now) })
  ];
  return {
    cause: t("fallback.on", { model, time: timeOfDay(t, since, now) }),
    next: next.filter(Boolean).join(t("gap"))
  };
}
function describeRefused(t, text) {
  const [code] = Object.entries(REFUSALS).find(([, words]) => text.includes(words)) ?? [];
  const cause = wordsFor(t, `cause.${code}`);
  return cause ? t("refused", { cause }) : text;
}
function describeRefusal(t, refusal, running = false) {
  switch (refusal.kind) {
    case "failed":
      return t("failed", { text: refusal.text });
    case "refused":
      return describeRefused(t, refusal.text);
    case "unchecked":
      return t("unchecked");
    case "barred":
      return t("barred", { cause: causeOf(t, { code: refusal.code, action: "none" }) });
    case "too-late":
      return t(running ? "too-late.running" : "too-late.over");
  }
}

// src/client/fallback-strip.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
function FallbackStrip({
  t,
  watch,
  pointer,
  guard,
  snapshot
}) {
  const { answer, busy } = snapshot;
  const current = answer && !outlookOf(answer.code).untouchable ? answer.fallback : void 0;
  const fallback = useHeld(current, pointer, LINGER_MS);
  if (!fallback) return null;
  const { cause, next } = describeFallback(t, fallback, Date.now());
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { className: "autoresume-bar", "data-autoresume": "fallback", role: "group", "aria-label": t("fallback.name"), children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Icon, { name: "detour" }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "autoresume-words", children: /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("span", { title: fallback.detail, children: [
      /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("b", { children: cause }),
      t("gap") + next
    ] }) }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "autoresume-actions", children: /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
      "button",
      {
        ...commandButton(watch, "back", busy || !current || current.back === "next-request"),
        ref: guard.protect,
        "data-autoresume": "back",
        title: t("back.name", { ownModel: fallback.ownModel }),
        children: t("back")
      }
    ) })
  ] });
}

// src/client/hidden-queue.ts
var import_react2 = require("react");
var FIRST_PAUSE_MS = 250;
var LONGEST_PAUSE_MS = 1e4;
function useQueueShown(dock, sessionId, hidden) {
  (0, import_react2.useEffect)(() => {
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
var import_jsx_runtime4 = require("react/jsx-runtime");
function MessageBar({ t, watch, pointer, guard, message }) {
  const shown = useHeld(message, pointer);
  if (!shown) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: `autoresume-bar ${message ? "" : "autoresume-vacant"}`, "data-autoresume": "refusal", children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Icon, { name: shown.isError ? "alert" : "clock" }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: `autoresume-words autoresume-reply ${shown.isError ? "autoresume-error" : ""}`, role: "alert", children: shown.text }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "autoresume-actions", children: /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("button", { type: "button", ref: guard.protect, "data-autoresume": "dismiss", onClick: () => watch.dismiss(), children: t("dismiss") }) })
  ] });
}

// src/client/status-strip.tsx
var import_jsx_runtime5 = require("react/jsx-runtime");
function iconOf({ action, waitingFor }) {
  if (waitingFor !== void 0) return "question";
  return action === "none" ? "alert" : "clock";
}
function outcomeOf({ view, running, snapshot: { answer } }) {
  if (running || answer?.code === "running" || answer?.code === "goal-armed") return "cause.running";
  return view && (view.ask !== "repeatedly" || answer) ? "nothing-planned" : void 0;
}
function StatusStrip(props) {
  const { t, watch, view, pointer, guard, snapshot } = props;
  const current = stripAnswer(view, snapshot.answer);
  const held = useHeld(current && hasActions(current) ? current : void 0, pointer, LINGER_MS);
  const now = useCountdown(current?.dueAt);
  const answer = current ?? held;
  if (!answer) return null;
  const outcome = current ? void 0 : outcomeOf(props);
  const { cause, next } = describeAnswer(t, answer, now);
  const { waitingFor, skipped = [] } = answer;
  const detail = [answer.detail, ...skipped].filter(Boolean).join("; ");
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "autoresume-bar", "data-autoresume": "strip", role: "group", "aria-label": t("strip.name"), children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Icon, { name: iconOf(answer) }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "autoresume-words", children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("span", { children: [
        /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("b", { children: outcome ? t(outcome) : cause }),
        current && next && t("gap") + next
      ] }),
      detail && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "autoresume-detail", title: detail, children: detail })
    ] }),
    hasActions(answer) && /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "autoresume-actions", children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
        "button",
        {
          ...commandButton(watch, "now", snapshot.busy || !current),
          ref: guard.protect,
          "data-autoresume": "now",
          "aria-label": t("now.name"),
          children: t("now")
        }
      ),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
        "button",
        {
          ...commandButton(watch, "cancel", snapshot.busy || outcome === "nothing-planned"),
          ref: guard.protect,
          "data-autoresume": "cancel",
          "aria-label": t("cancel.name"),
          children: t("cancel")
        }
      )
    ] }),
    waitingFor !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "autoresume-question", role: "region", "aria-label": cause, tabIndex: 0, children: waitingFor })
  ] });
}

// src/client/dock.tsx
var import_jsx_runtime6 = require("react/jsx-runtime");
function messageOf({ t, view, running, blank }, { answer, refusal, reply }) {
  if (!refusal) return blank ? reply : void 0;
  const saidByStrip = refusal.kind === "barred" && stripAnswer(view, answer);
  return saidByStrip ? void 0 : { text: describeRefusal(t, refusal, running), isError: true };
}
function Dock(props) {
  const { t, watch, view, running } = props;
  const snapshot = useWatch(watch, view);
  const answer = stripAnswer(view, snapshot.answer);
  (0, import_react3.useEffect)(() => running ? () => watch.turnEnded() : void 0, [watch, running]);
  useQueueShown(props.queueDock, props.sessionId, props.queueHidden);
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)(import_jsx_runtime6.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "autoresume-spoken", "data-autoresume": "spoken", role: "status", children: answer && describeAnswer(t, answer, Date.now()).spoken }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(MessageBar, { ...props, message: messageOf(props, snapshot) }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(FallbackStrip, { ...props, snapshot }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(StatusStrip, { ...props, snapshot })
  ] });
}

// src/client/host.ts
var import_react4 = require("react");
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
async function ask(ctx, method, sessionId) {
  const rpc = ctx.get("connection")?.rpc;
  if (!rpc) return "no-remote";
  try {
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS);
    const answer = await rpc.call("/api", `${NAME}/${method}`, { args: { sessionId } }, signal);
    return answer.ok && answer.value || null;
  } catch (error) {
    if (/\bHTTP 404\b/.test(String(error))) return "no-remote";
    throw error;
  }
}
function connectQueueDock(ctx) {
  return {
    async refill(sessionId) {
      const session = ctx.get("sessions")?.binding?.(sessionId)?.session;
      if (!session?.handleMuxEnvelope) return true;
      const { queue } = session.getSnapshot();
      const items = await ask(ctx, "queue", sessionId);
      if (!Array.isArray(items) || session.getSnapshot().queue !== queue) return false;
      session.handleMuxEnvelope(NAME, { type: "session/queue", sessionId, items });
      return items.length === 0;
    }
  };
}
function onReply(ctx, listener) {
  const answered = /* @__PURE__ */ new Set();
  ctx.on("command/executed", (sessionId, name, { kind, text }) => {
    if (!text || !COMMANDS.includes(name)) return;
    answered.add(sessionId);
    listener(sessionId, { text, isError: kind !== "success" });
  });
  ctx.on("connection/reset", () => answered.forEach((sessionId) => listener(sessionId, void 0)));
}
function connectServer(ctx) {
  return {
    status: (sessionId) => ask(ctx, "status", sessionId),
    async command(sessionId, word) {
      const answer = await ctx.remote.commands.execute(sessionId, `/${NAME} ${word}`, []);
      if (!answer.ok) throw new Error(answer.error.message);
      if (!answer.value) throw new Error(`the host has no /${NAME} command`);
      const { kind, text = "" } = answer.value.result;
      return kind === "success" ? void 0 : text;
    }
  };
}
function mountControls(ctx, { words, watchOf, button, strip, pointer, guard }) {
  const queueDock = connectQueueDock(ctx);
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
      return (0, import_react4.createElement)(control, {
        // What is held in place in one session must not show in the next.
        key: sessionId,
        ...{ t, sessionId, pointer, guard, queueDock, composerEmpty, running, blank, hostOffersContinue },
        watch: watchOf(sessionId),
        view: running || subagent ? void 0 : view,
        queueHidden: !!view?.queued && queueEmpty && !subagent
      });
    }
    ctx.slots.inject(name, () => guarded(() => ctx.slots.register({ name, id: NAME, order, locale: NAME }, Entry)));
  }
  ctx.effect(() => ctx.locale.register(NAME, words));
  mount("conversation.input.right", 10, button);
  mount("conversation.input.dock", 15, strip);
}

// src/client/pointer.ts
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
    const arrive = ({ target, pointerType }) => this.#set(pointerType !== "touch" && target instanceof Element && !!target.closest("[data-autoresume]"));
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
  /** A `ref` for each of our buttons. */
  protect = (button) => {
    if (!button) return;
    this.#buttons.add(button);
    this.#timer ??= setTimeout(() => this.#measure());
  };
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
    for (const type of REST_OF_A_PRESS) {
      document.addEventListener(type, (event) => (type !== "click" || event.detail > 0) && this.#judge(event), options);
    }
    return () => {
      stopped.abort();
      clearTimeout(this.#timer);
    };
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
.autoresume-continue:focus-visible, .autoresume-bar :focus-visible {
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
  display: flex; flex-wrap: wrap; column-gap: 10px; padding: 4px 7px 4px 0;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
.autoresume-words b { font-weight: 500; color: var(--dsw-alias-label-primary, inherit); }
.autoresume-detail {
  flex: 1 1 12em; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
  color: var(--dsw-alias-label-tertiary, inherit);
}
.autoresume-error { color: var(--dsw-alias-state-error-primary, inherit); }
/* The dock grows upwards, so at the bottom a button stays put when the words change. */
.autoresume-actions { display: flex; justify-content: end; align-self: end; }
.autoresume-bar.autoresume-vacant { background: none; border-color: transparent; }
.autoresume-vacant > * { visibility: hidden; }
.autoresume-reply { white-space: pre-line; }
.autoresume-question {
  grid-column: 2 / -1; max-height: min(30vh, 200px); margin-bottom: 5px; overflow-y: auto;
  white-space: pre-wrap; overflow-wrap: anywhere;
}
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
  const style = Object.assign(document.createElement("style"), { textContent: CSS });
  style.dataset.plugin = "dsh-autoresume";
  document.head.append(style);
  return () => style.remove();
}

// src/client/watch.ts
var FIRST_POLL_MS = 200;
var POLL_MS = 2e3;
var SLOW_POLL_MS = 1e4;
var SAME_DEADLINE_MS = 1e3;
var TOO_LATE_WORDS = "Too late to cancel";
function toAnswer({ inMs, ...status }, known) {
  if (inMs === void 0) return status;
  const dueAt = Date.now() + inMs;
  return { ...status, dueAt: known !== void 0 && Math.abs(dueAt - known) < SAME_DEADLINE_MS ? known : dueAt };
}
function pauseAfter(status, misses) {
  if (!status) return Math.min(POLL_MS * misses, SLOW_POLL_MS);
  const { strip, final } = outlookOf(status.code);
  return status.action === "none" && (strip || final) ? SLOW_POLL_MS : POLL_MS;
}
var Watch = class {
  #listeners = /* @__PURE__ */ new Set();
  #server;
  #sessionId;
  #snapshot = {};
  #followers = 0;
  #remoteSeen = false;
  #stopPolling;
  #lookAgain;
  constructor(server, sessionId) {
    this.#server = server;
    this.#sessionId = sessionId;
  }
  snapshot = () => this.#snapshot;
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
  /** Keeps the answer fresh for this view, until the last follower lets go. */
  follow({ revision, ask: ask2, switched }) {
    if (this.#followers++ === 0 || revision !== this.#snapshot.revision) {
      const { refusal } = this.#snapshot;
      this.#update({ revision, answer: void 0, refusal: refusal?.kind === "too-late" ? refusal : void 0 });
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
      this.#update({ revision: void 0 });
    };
  }
  async run(word) {
    if (this.#snapshot.busy) return;
    this.#update({ busy: true, refusal: void 0 });
    const refusal = await this.#whyNotRun() ?? await this.#command(word);
    this.#update({ busy: false, refusal });
    if (word === "back" && !refusal) this.#lookAgain?.();
  }
  showReply(reply) {
    this.#update({ reply });
  }
  dismiss() {
    this.#update({ refusal: void 0, reply: void 0 });
  }
  turnEnded() {
    if (this.#snapshot.refusal?.kind === "too-late") this.#update({ refusal: void 0 });
  }
  /** The host logs a command before the plugin sees it, so only the page can keep it from a log that is gone. */
  async #whyNotRun() {
    const status = await this.#status();
    if (status === "no-remote") return void 0;
    if (!status) return { kind: "unchecked" };
    if (!outlookOf(status.code).untouchable) return void 0;
    this.#update({ answer: toAnswer(status, void 0) });
    return { kind: "barred", code: status.code };
  }
  async #command(word) {
    try {
      const text = await this.#server.command(this.#sessionId, word);
      if (text === void 0) return void 0;
      return text.startsWith(TOO_LATE_WORDS) ? { kind: "too-late" } : { kind: "refused", text };
    } catch (error) {
      return { kind: "failed", text: error instanceof Error ? error.message : String(error) };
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
      return null;
    }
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
      const status = given === "no-remote" ? null : given;
      this.#update({ answer: status ? toAnswer(status, this.#snapshot.answer?.dueAt) : null });
      misses = status ? 0 : misses + 1;
      const turnMayChange = ask2 === "repeatedly" && !(status && outlookOf(status.code).final);
      const mayBeAway = switched && (given === null || !!status?.fallback);
      if (turnMayChange || mayBeAway) timer = setTimeout(() => void look(), pauseAfter(status, misses));
    };
    timer = setTimeout(() => void look(), FIRST_POLL_MS);
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }
  #update(changes) {
    this.#snapshot = { ...this.#snapshot, ...changes };
    this.#listeners.forEach((listener) => listener());
  }
};
function sharedWatches(server) {
  const watches = /* @__PURE__ */ new Map();
  return (sessionId) => {
    const watch = watches.get(sessionId) ?? new Watch(server, sessionId);
    watches.set(sessionId, watch);
    return watch;
  };
}

// src/client/words/zh.ts
var zh = {
  language: "zh-CN",
  gap: "",
  continue: "\u7EE7\u7EED",
  "continue.name": "\u7EE7\u7EED\u4E0A\u4E00\u8F6E",
  "strip.name": "\u81EA\u52A8\u7EE7\u7EED",
  now: "\u7ACB\u5373\u7EE7\u7EED",
  "now.name": "\u7ACB\u5373\u7EE7\u7EED",
  cancel: "\u53D6\u6D88",
  "cancel.name": "\u53D6\u6D88\u81EA\u52A8\u7EE7\u7EED",
  dismiss: "\u5173\u95ED",
  refused: "\u672A\u80FD\u7EE7\u7EED\u3002{cause}",
  failed: "\u8BF7\u6C42\u672A\u6210\u529F\uFF1A{text}",
  unchecked: "\u672A\u6267\u884C\u4EFB\u4F55\u64CD\u4F5C\uFF1ADSH \u6682\u65F6\u65E0\u6CD5\u68C0\u67E5\u6B64\u4F1A\u8BDD\u3002\u8BF7\u91CD\u8BD5\u3002",
  barred: "\u672A\u6267\u884C\u4EFB\u4F55\u64CD\u4F5C\u3002{cause}",
  "too-late.running": "\u6765\u4E0D\u53CA\u53D6\u6D88\uFF1A\u4EFB\u52A1\u5DF2\u5728\u8FD0\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "too-late.over": "\u6765\u4E0D\u53CA\u53D6\u6D88\uFF1A\u4EFB\u52A1\u6B64\u524D\u5DF2\u7ECF\u7EE7\u7EED\u3002",
  "nothing-planned": "\u5F53\u524D\u6CA1\u6709\u81EA\u52A8\u7EE7\u7EED\u7684\u8BA1\u5212\u3002",
  back: "\u5207\u56DE",
  "back.name": "\u4ECE\u4E0B\u4E00\u6B21\u8BF7\u6C42\u8D77\u91CD\u65B0\u4F7F\u7528 {ownModel}",
  "fallback.name": "\u5907\u7528\u6A21\u578B",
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
  seconds: "{seconds} \u79D2",
  minutes: "{minutes} \u5206 {seconds} \u79D2",
  "continue.due": "\u6B63\u5728\u7EE7\u7EED\u2026",
  "continue.in": "{left}\u540E\u7EE7\u7EED",
  "continue.at": "\u5C06\u4E8E {time} \u7EE7\u7EED",
  "probe.due": "\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u6062\u590D\u2026",
  "probe.in": "{left}\u540E\u68C0\u67E5\u63D0\u4F9B\u65B9",
  "probe.at": "\u5C06\u4E8E {time} \u68C0\u67E5\u63D0\u4F9B\u65B9",
  "cause.unknown": "\u4EFB\u52A1\u5DF2\u505C\u6B62\uFF08{code}\uFF09\u3002",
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
  "cause.credential": "API \u5BC6\u94A5\u7F3A\u5931\u6216\u88AB\u62D2\u7EDD\u3002\u4FDD\u5B58\u53EF\u7528\u7684\u5BC6\u94A5\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.unrecognised": "\u63D0\u4F9B\u65B9\u51FA\u73B0\u4E86\u672A\u77E5\u6545\u969C\u3002",
  "cause.overflow": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u5C06\u5148\u538B\u7F29\u3002",
  "cause.compacting": "\u6B63\u5728\u538B\u7F29\u5BF9\u8BDD\u3002",
  "advice.compacting": "\u5B8C\u6210\u540E\u4EFB\u52A1\u4F1A\u7EE7\u7EED\u3002",
  "cause.compacted": "\u5BF9\u8BDD\u5DF2\u538B\u7F29\u3002",
  "cause.model-picked": "\u4F60\u9009\u62E9\u4E86\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.fallback": "\u6B63\u5728\u6539\u7528\u5907\u7528\u6A21\u578B\u3002",
  "cause.fallback-wait": "\u6B63\u5728\u5BFB\u627E\u5176\u4ED6\u53EF\u7528\u7684\u6A21\u578B\u3002",
  "cause.own-model": "\u6B63\u5728\u5207\u56DE\u4F60\u539F\u6765\u7684\u6A21\u578B\u3002",
  "cause.queue-grace": "\u4EFB\u52A1\u5DF2\u4E2D\u65AD\uFF0C\u4F60\u6392\u961F\u7684\u6D88\u606F\u5C06\u5728\u5B83\u5B8C\u6210\u540E\u8FD0\u884C\u3002",
  "cause.restart-pending": "\u76EE\u6807\u6B63\u5728\u7B49\u5F85\u91CD\u542F\u3002",
  "advice.restart-pending": "\u91CD\u542F\u540E\u6216\u6267\u884C /cancel-restart \u540E\u4F1A\u7EE7\u7EED\u3002",
  "cause.running": "\u5F53\u524D\u4E00\u8F6E\u4ECD\u5728\u8FD0\u884C\u3002",
  "cause.just-sent": "\u521A\u521A\u5DF2\u53D1\u9001\u8FC7\u7EE7\u7EED\u3002",
  "cause.queued": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F60\u6709\u6D88\u606F\u5728\u6392\u961F\u3002",
  "cause.question": "\u6709\u95EE\u9898\u7B49\u5F85\u56DE\u7B54\u3002",
  "advice.question": "\u8BF7\u5728\u4E0B\u65B9\u4F5C\u7B54\u3002",
  "cause.plan-review": "\u6709\u8BA1\u5212\u7B49\u5F85\u5BA1\u9605\u3002",
  "advice.plan-review": "\u8BF7\u5728\u4E0B\u65B9\u56DE\u590D\u3002",
  "cause.approval": "\u6709\u5DE5\u5177\u8C03\u7528\u5C1A\u672A\u83B7\u5F97\u6279\u51C6\u3002",
  "advice.approval": "\u8BF7\u5728\u4E0B\u65B9\u8BF4\u660E\u5982\u4F55\u7EE7\u7EED\u3002",
  "cause.permanent": "\u4E0D\u518D\u91CD\u8BD5\uFF1A\u6B64\u9519\u8BEF\u65E0\u6CD5\u9760\u7B49\u5F85\u89E3\u51B3\u3002",
  "cause.attempts": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u6BCF\u6B21\u7EE7\u7EED\u90FD\u5931\u8D25\u4E86\u3002",
  "cause.funds": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u4F59\u989D\u6216\u914D\u989D\u4ECD\u7136\u4E0D\u8DB3\u3002",
  "cause.silent-kill": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u5C1A\u65E0\u56DE\u590D\uFF0CDSH \u5C31\u9000\u51FA\u4E86\u3002",
  "advice.silent-kill": "\u4E0D\u518D\u91CD\u8BD5\u3002",
  "cause.restart-loop": "DSH \u5728\u6B64\u4EFB\u52A1\u4E2D\u53CD\u590D\u9000\u51FA\u3002",
  "advice.restart-loop": "\u4E0D\u518D\u91CD\u8BD5\u3002",
  "cause.budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u591A\u6B21\u7EE7\u7EED\u5747\u65E0\u8FDB\u5C55\u3002",
  "cause.total-budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u81EA\u4F60\u4E0A\u6B21\u53D1\u8A00\u4EE5\u6765\u7EE7\u7EED\u6B21\u6570\u8FC7\u591A\u3002",
  "cause.token-budget": "\u5DF2\u505C\u6B62\uFF1A\u6B64\u4EFB\u52A1\u7528\u5B8C\u4E86 token \u9650\u989D\uFF08maxTokensPerPrompt\uFF09\u3002",
  "advice.token-budget": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7528\u540C\u6837\u591A\u3002",
  "cause.keeps-truncating": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u56DE\u7B54\u603B\u662F\u8FBE\u5230\u8F93\u51FA\u4E0A\u9650\u3002",
  "advice.keeps-truncating": "\u8BF7\u8BA9\u6A21\u578B\u5206\u5C0F\u6BB5\u8F93\u51FA\uFF0C\u6216\u8C03\u9AD8\u4E0A\u9650\u3002",
  "cause.never-answers": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u6A21\u578B\u518D\u6B21\u6CA1\u6709\u56DE\u7B54\u3002",
  "cause.todos-unchanged": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u4ECD\u6709\u5F85\u529E\uFF0C\u4E0A\u6B21\u7EE7\u7EED\u540E\u4E5F\u6CA1\u6709\u53D8\u5316\u3002",
  "cause.todo-nudges": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u7EE7\u7EED\u4E09\u6B21\u540E\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "cause.keeps-overflowing": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u538B\u7F29\u4E24\u6B21\u540E\u5BF9\u8BDD\u4ECD\u7136\u592A\u957F\u3002",
  "advice.keeps-overflowing": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.cannot-compact": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u4E14\u65E0\u6CD5\u538B\u7F29\u3002",
  "advice.cannot-compact": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.too-far": "\u4E0D\u518D\u7B49\u5F85\uFF1A\u8DDD\u4E0B\u6B21\u53EF\u91CD\u8BD5\u7684\u65F6\u95F4\u592A\u4E45\u3002",
  "cause.waited-out": "\u5DF2\u505C\u6B62\u7B49\u5F85\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u672A\u6062\u590D\u3002",
  "cause.work-refused": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u62D2\u7EDD\u6B64\u4EFB\u52A1\u3002",
  "cause.top-up": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "advice.top-up": "\u8BF7\u5145\u503C\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.out-of-rounds": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u7684\u8F6E\u6570\u5DF2\u7528\u5B8C\u3002",
  "advice.out-of-rounds": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7ED9\u5B83\u4E00\u8F6E\u3002",
  "cause.provider-late": "\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u52A0\u8F7D\u3002",
  "cause.no-adapter": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u63D0\u4F9B\u65B9\u672A\u914D\u7F6E\u3002",
  "cause.send-failed": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u7EE7\u7EED\u6D88\u606F\u65E0\u6CD5\u53D1\u9001\u3002",
  "cause.archived": "\u6B64\u4F1A\u8BDD\u5DF2\u5F52\u6863\u3002",
  "cause.subagent": "\u8FD9\u662F\u5B50\u4EE3\u7406\uFF0C\u662F\u5426\u7EE7\u7EED\u7531\u7236\u4F1A\u8BDD\u51B3\u5B9A\u3002",
  "cause.off": "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.off": "\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.too-old": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E2D\u65AD\u65F6\u95F4\u8FC7\u4E45\u3002",
  "cause.before-upgrade": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u6B64\u4EFB\u52A1\u5728\u63D2\u4EF6\u5347\u7EA7\u524D\u5DF2\u505C\u6B62\u3002",
  "cause.goal-inactive": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u5DF2\u4E0D\u5728\u8FDB\u884C\u4E2D\u3002",
  "cause.loaded-elsewhere": "\u53E6\u4E00\u4E2A DSH \u8FDB\u7A0B\u5DF2\u6253\u5F00\u6B64\u4F1A\u8BDD\u3002",
  "cause.written-elsewhere": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u53E6\u4E00\u4E2A\u8FDB\u7A0B\u5199\u5165\u8FC7\u6B64\u4F1A\u8BDD\u3002",
  "cause.other-profile": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E0A\u6B21\u4E0D\u662F\u5728\u5F53\u524D profile \u4E2D\u8FD0\u884C\u7684\u3002",
  "cause.moved-on": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F60\u5DF2\u8F6C\u5230\u53E6\u4E00\u4E2A\u4F1A\u8BDD\u3002",
  "cause.not-target": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AtargetSessionId \u6307\u5B9A\u4E86\u5176\u4ED6\u4F1A\u8BDD\u3002",
  "cause.not-watching": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AliveWatch \u6216 scanMode \u5DF2\u5173\u95ED\u3002",
  "cause.grace-over": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u5DF2\u8D85\u8FC7 bootGraceMs\u3002",
  "cause.dry-run": "dryRun \u5DF2\u5F00\u542F\uFF0C\u4E0D\u4F1A\u53D1\u9001\u4EFB\u4F55\u6D88\u606F\u3002",
  "cause.unreadable": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u65E0\u6CD5\u8BFB\u53D6\u4F1A\u8BDD\u65E5\u5FD7\u3002",
  "cause.log-gone": "\u4F1A\u8BDD\u65E5\u5FD7\u5DF2\u88AB\u5220\u9664\u3001\u79FB\u52A8\u6216\u66FF\u6362\u3002",
  "advice.log-gone": "\u8BF7\u65B0\u5EFA\u4F1A\u8BDD\u3002\u5728\u6B64\u4F1A\u8BDD\u4E2D\u7EE7\u7EED\u8F93\u5165\u53EF\u80FD\u5BFC\u81F4 DSH \u65E0\u6CD5\u542F\u52A8\u3002",
  "cause.no-project": "\u9879\u76EE\u6587\u4EF6\u5939\u4E0D\u5B58\u5728\u3002",
  "advice.no-project": "\u6587\u4EF6\u5939\u6062\u590D\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.too-large": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F1A\u8BDD\u8FC7\u5927\uFF0C\u65E0\u6CD5\u5B89\u5168\u52A0\u8F7D\u3002",
  "advice.too-large": "\u8BF7\u624B\u52A8\u7EE7\u7EED\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.own-state": "\u63D2\u4EF6\u65E0\u6CD5\u8BFB\u53D6\u6216\u4FDD\u5B58\u81EA\u5DF1\u7684\u6587\u4EF6\u3002",
  "advice.own-state": "\u7A0D\u540E\u4F1A\u81EA\u52A8\u91CD\u8BD5\u3002\u82E5\u6301\u7EED\u5982\u6B64\uFF0C\u8BF7\u68C0\u67E5 DSH \u4E3B\u76EE\u5F55\u7684\u78C1\u76D8\u7A7A\u95F4\u548C\u6743\u9650\u3002"
};

// src/client/index.ts
function apply(ctx) {
  whenComposerExists(ctx, (child) => {
    const pointer = new Pointer();
    const guard = new PressGuard();
    const watchOf = sharedWatches(connectServer(child));
    child.effect(addStyles);
    child.effect(() => pointer.track());
    child.effect(() => guard.start());
    mountControls(child, { words: { en, zh }, watchOf, pointer, guard, button: ContinueButton, strip: Dock });
    onReply(child, (sessionId, reply) => watchOf(sessionId).showReply(reply));
  });
}
return module.exports}});
