/**
 * The data that summary.c and replay.c write. A number from 2^53 up comes as a string. An entrant or
 * a game is referred to by its index in the Results, and a side is 0 or 1.
 *
 * @typedef {{text: string, words: string}} Move
 * @typedef {Partial<import("../../../web/page/common/layout.js").DrawnHeap> & {heap: number, size: string}} Change
 * @typedef {{changes: Change[], limit?: number | string, side: number, leader: number?, mistake: boolean,
 *   played?: Move, winning?: Move}} Step
 *   `changes` has each new heap whole, and the state of each that differs from the step before. `leader`
 *   can force a win, and is null where that is not proven.
 * @typedef {{rules: string, description: string, steps: Step[]}} Replay
 * @typedef {{power: number, graded: number, kept: number}} Band
 *   It counts the moves in won positions of 2^power objects or more, but fewer than twice that.
 * @typedef {{name: string, rank: number, wins: number, losses: number, draws: number, graded: number,
 *   kept: number, withheld?: string, elo: number?, eloError: number?, eloAtLeast: number?, eloAtMost: number?,
 *   unrated?: string, skipped?: string,
 *   forfeits: Record<string, number>, bands: Band[], mistake?: {game: number, ply: number, replay: Replay?}}} Entrant
 * @typedef {{players: number[], wins: number[], draws: number}} Pairing
 * @typedef {{number: number, players: number[], winner?: number, forfeit?: string, reason?: string,
 *   moves: number, mistakes: number[]}} Game
 * @typedef {{players: number[], model: string, verdict: "H0" | "H1" | "undecided", elo0: number,
 *   elo1: number, lower: number, upper: number, curve: number[][]}} Sprt
 *   A point of the curve is [games, LLR].
 * @typedef {{event?: string, description?: string, gameCount: number, running: boolean, scheduled: number,
 *   sampledGames: number, sampledLosses: number, gamesPerFile: number, sprt?: Sprt, entrants: Entrant[],
 *   pairings: Pairing[], games: Game[], replayFiles: string[]}} Results
 * @typedef {{title: string, content: Node[], goTo?: (ply: number) => void, update?: (results: Results) => void}} Page
 *   A page with `update` takes newer results in place. Any other is made anew.
 */
export {};
