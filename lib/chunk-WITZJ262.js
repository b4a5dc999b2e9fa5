import {
  BufferedRecords,
  fileNameOf,
  whole
} from "./chunk-VLW3ZVRN.js";
import {
  orIfUnknown
} from "./chunk-OP4AJZ4C.js";
import {
  LANGUAGES,
  labelOf
} from "./chunk-J7EPWI3D.js";

// src/own-state/notifier-health.ts
import { z } from "zod";
var failureSchema = z.object({ why: z.record(z.enum(LANGUAGES), z.string()) });
var keyOfTarget = ({ url, urlEnv, command, format = "json" }) => fileNameOf(JSON.stringify([url, urlEnv, command, format]));
var alarmKeyOf = (target) => `${keyOfTarget(target)}.down`;
var NotifierHealth = class {
  #failures;
  constructor(open, later) {
    this.#failures = new BufferedRecords(open("notifiers", failureSchema), whole(failureSchema), later);
  }
  /** With no `why`, the send worked. */
  sent(target, why) {
    this.#failures.update(keyOfTarget(target), { why });
  }
  /** The same for its `down` alarm, which can fail while its messages get through. */
  setAlarm(target, why) {
    this.#failures.update(alarmKeyOf(target), { why });
  }
  /** One line for each of `targets` whose last send failed: what happened, and what to do. */
  lines(say, targets) {
    const language = LANGUAGES.find((known) => say("language").startsWith(known)) ?? "en";
    const whyAt = (key) => orIfUnknown(() => this.#failures.read(key), void 0)?.why[language];
    return targets.flatMap((each, place) => {
      const target = `#${place + 1} ${labelOf(each)}`;
      const [ofSend, ofAlarm] = [whyAt(keyOfTarget(each)), each.events.includes("down") && whyAt(alarmKeyOf(each))];
      return [
        ...ofSend ? [say("notify.failing", { target, why: ofSend })] : [],
        ...ofAlarm ? [say("notify.no-alarm", { target, why: ofAlarm })] : []
      ];
    });
  }
};

export {
  keyOfTarget,
  NotifierHealth
};
