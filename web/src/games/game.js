/**
 * What the page knows of a game. Types only.
 *
 * A game is a folder whose `game.js` exports a `Game`, and one entry in `registry.js`. Every visitor of a
 * room loads each `game.js`, so it holds only what is needed to follow events. The rest is behind `load`.
 */

/** @import { Outcome, RoomEvent, Round, State } from "sadari/protocol" */
/** @import { Scope } from "../ui/scope.js" */
/** @import { RoomContext, Use, View } from "../ui/context.js" */
/** @import { Roster } from "../ui/players.js" */
/** @import { Summarizer } from "../ui/record/summary.js" */
/** @import { DeriveKey, Scheme } from "../verify/derivation.js" */

/**
 * @template [Own=any] The game's kind of round.
 * @typedef {object} Game
 * @property {(state: State, event: RoomEvent) => State} apply The state after an event that the room itself
 *   does not handle. Every game is asked, and returns `state` if the event is not its own.
 * @property {(round: Own) => Terms} terms
 * @property {Loaders<Own>} load
 * @property {Use[]} [defaultFor] The kinds of room in which a host is offered this game first.
 * @property {(context: RoomContext) => boolean} [isLikelyNext] Whether to fetch its code ahead of a round.
 * @property {boolean} [replaysForLatecomers] Whether its view plays an ended round to someone who missed it.
 *   The name field then waits for that.
 * @property {SharedSetup} [sharedSetup] For a game whose set-up the room holds before a round.
 * @property {InstantResult} [instantResult] For a game that can reach a result without a round.
 * @property {(state: State, isPlaying: boolean) => boolean} [takesClicker] Whether a presenter's "next" key moves its
 *   round on now. `isPlaying` is whether the screen has yet to show how it ended.
 * @property {string[]} [recordOnly] Fields that the check needs, and that only the stored record has.
 * @property {(round: Own) => Outcome[]} [outcomes] Those revealed so far, which the record must repeat.
 * @property {(round: Own, at: number) => boolean} [termsMayChange] Whether players can still add to the terms.
 * @property {(round: Own) => Own[]} [earlierTerms] The round as it was before each of those additions.
 */

/**
 * @typedef {object} Terms What a round's fingerprint covers beside its names: see docs/fairness.md.
 * @property {number} size
 * @property {string[]} results
 * @property {string[]} additions What players added after the start. The seed's keys do not depend on it.
 */

/**
 * @template Own
 * @typedef {object} Loaders Each imports one part of the game when it is first needed.
 * @property {() => Promise<SetupView>} setup The host's form, which starts a round.
 * @property {(context: RoomContext) => Promise<RoundView>} round A round from its start to its results.
 *   It must call `proofMark`, or nothing checks the round.
 * @property {(round: Own) => Promise<View>} overlay
 * @property {(record: Own) => Promise<ReplayView<Own>>} replay
 * @property {() => Promise<Summarizer<Own>>} summary An ended round in brief, for its picture and History.
 * @property {(record: { scheme?: unknown }) => Promise<Check<Own>>} check
 * @property {(round: Own) => Promise<RuleNotes> | null} [ruleNotes] Null for a round with no rules.
 * @property {() => Promise<(scope: Scope, verified: () => Round | undefined) => HTMLElement>} [explanation]
 *   A section of the Fairness page.
 * @property {() => Promise<QuickView>} [quick] For the game that the home page offers to a table with one phone.
 */

/**
 * @typedef {(scope: Scope, context: RoomContext) => { nodes: HTMLElement[], proof: HTMLElement }} QuickView
 *   It seats its own players and starts its own rounds. `proof` goes in the page's header.
 */

/**
 * @typedef {(scope: Scope, context: RoundContext) => HTMLElement} RoundView
 * @typedef {RoomContext & { show: Show }} RoundContext Its `state` keeps the view's round until the view is closed.
 */

/**
 * @typedef {object} Show For a view that goes on playing after the hub has ended its round.
 * @property {boolean} isLate Whether the viewer missed the start, and should see it played from there.
 * @property {() => boolean} isOutdated Whether the room has gone on to another round.
 * @property {() => unknown} begin From now until `end`, nothing takes the viewer away that can wait.
 * @property {(readingMs: number) => void} end The result is on screen, and takes so long to read.
 */

/**
 * @typedef {object} InstantResult It takes an ended round's place on every screen.
 * @property {(state: State) => number | undefined} at When the room reached it, if it holds one.
 * @property {() => Promise<RoundView>} loadView
 * @property {() => Promise<View>} loadOverlay
 */

/**
 * @typedef {object} SharedSetup
 * @property {(state: State) => boolean} isMade
 * @property {(event: RoomEvent, before: State, after: State) => boolean} isChangedBy Whether the event is a
 *   host's change to it, which takes viewers from the last ending to the lobby.
 * @property {() => Promise<View>} loadStart The Big screen's button that starts a round with it. It words and
 *   hides itself.
 * @property {(state: State) => readonly string[]} [hadTurn] Those whom it leaves out until all have had a turn.
 * @property {() => Promise<View>} loadPreview What the lobby shows of it.
 */

/**
 * @typedef {(scope: Scope, context: RoomContext, flushNames: () => Promise<boolean>) => HTMLElement} SetupView
 *   `flushNames` adds the names that are still in their box, and answers whether all went in.
 */

/**
 * @template Own
 * @typedef {(scope: Scope, record: Own, options: ReplayOptions) => HTMLElement} ReplayView
 */

/**
 * @typedef {object} ReplayOptions
 * @property {Roster} roster The room's, which masks and renames.
 * @property {boolean} plays Whether the link asked for it to play at once.
 * @property {boolean} isOnHub False for a record from a file, which the hub cannot export.
 */

/**
 * @template Own
 * @typedef {object} Check The game's part of verifying a record.
 * @property {object} shape An example of the game's own fields, for `expectShape`.
 * @property {Scheme<Own>} [scheme] If it is not `sadari/1`.
 * @property {(record: Own, key: DeriveKey) => unknown} checkOutcome Throws a `Finding` at the first difference,
 *   or rejects with it.
 * @property {(record: Own) => void} [checkUndrawn] In its place, for a record that rightly has no seed.
 * @property {(record: Own) => boolean} [endedEarly] Whether its play was so short that it counts as cancelled.
 */

/**
 * @typedef {object} RuleNotes What a round's proof says of its rules.
 * @property {boolean} isWarning Whether they may favour someone.
 * @property {() => string} odds How many apply, and what they do to the odds.
 * @property {() => string} meaning The same at more length.
 * @property {(names: readonly string[]) => string[]} lines One sentence for each.
 */

export {};
