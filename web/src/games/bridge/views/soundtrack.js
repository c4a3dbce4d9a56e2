/** What a race sounds like: the count, a beat that builds, the glass and the finish. */

/** @import { BridgeRound, RoomEvent } from "sadari/protocol" */
/** @import { Shot } from "./director.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { play, soundOn } from "../../../ui/sound.js";
import { laneOf } from "../state.js";
import { beatOf, finishLeft, tensionOf } from "./tension.js";

/** In a larger race, only the viewer's own steps and the winner are heard. */
const SMALL_RACE = 6;
const COUNTED = { start: 3, finish: 5 };

/**
 * Plays a beat until `scope` closes. It rests while the clock stands, as in a paused replay.
 * @param {Scope} scope
 * @param {() => number | null} tension From 0 to 1, or null for silence.
 * @param {() => number} now
 */
function playPulse(scope, tension, now) {
  let [count, playedAt, timer] = [0, now(), 0];
  function beat() {
    const level = soundOn() && now() !== playedAt ? tension() : null;
    const { notes, volume, ms } = beatOf(level ?? 0, count++);
    if (level !== null) for (const { sound, pitch } of notes) play(sound, { pitch, volume });
    playedAt = now();
    timer = setTimeout(beat, ms);
  }
  beat();
  scope.onClose(() => clearTimeout(timer));
}

/** @param {Shot["kind"]} kind */
export function playShot(kind) {
  if (kind === "long_fall") play("plunge");
  else if (kind === "last_step" || kind === "close_finish") play("rise");
}

/**
 * Plays a round's sound, and returns the function that is to be told of its events.
 * @param {Scope} scope Updated several times a second.
 * @param {() => BridgeRound} round
 * @param {() => number} now
 * @param {number} own The viewer's lane, or -1.
 */
export function raceSound(scope, round, now, own) {
  playPulse(scope, () => tensionOf(round(), now()), now);
  scope.bind(
    () => Math.max(0, Math.ceil((round().starts_at - now()) / 1000)),
    (left, before) => {
      if (left === 0 && before === 1) play("go");
      else if (left > 0 && left <= COUNTED.start) play("tick");
    },
  );
  scope.bind(
    () => Math.ceil((finishLeft(round(), now()) ?? 0) / 1000),
    (left) => left > 0 && left <= COUNTED.finish && play("tick", { pitch: 1.5, volume: 1.5 }),
  );

  /** @param {RoomEvent} event */
  return (event) => {
    if (event.type !== "moved") return;
    const { relay, racers, length } = round();
    const isNear = laneOf(round(), event.player) === own || relay || (own < 0 && racers.length <= SMALL_RACE);
    if (event.status === "crossed" && (isNear || event.rank === 1)) play("win");
    else if (isNear && event.safe) play("safe", { pitch: 0.6 + (0.6 * event.step) / length });
    else if (isNear) play("shatter");
  };
}
