/**
 * The shapes that the server sends, and the state of the page.
 * @typedef {{rules: string, misere: boolean, maxTake: number, position: string, moves: string,
 *   ply: number}} Game
 * @typedef {{label: string, size: string, value: string?, drawn: boolean, takes: number[]}} Heap
 * @typedef {{side: number, leader: number?, mistake: boolean}} Ply
 * @typedef {{game: Game, description: string, style: string, cuts: boolean, over: boolean,
 *   finished: boolean, heaps: Heap[],
 *   outcome: string, best: string, bestInWords: string, winning: string, why: string,
 *   plies: Ply[]}} View
 * @typedef {{engines: {name: string, hasSkill: boolean}[], game: Game, skill: number,
 *   rules: string[]}} Setup
 * @typedef {{engine: number?, skill: number, name: string}} Player For a person, `engine` is null.
 * @typedef {{game: Game, players: Player[], pace: number, learn: boolean}} State
 */
export {};
