// The page's state and its address, without a browser or a server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hashOf, readAddress } from "../../gui-adapters/web/page/session/address.js";
import * as page from "../../gui-adapters/web/page/session/state.js";

const SETUP = { engines: [{ name: "Bot" }, { name: "Bouton" }], skill: 20 };
const RECORD = "p2=person&name1=Ann&name2=Bob&moves=a1+b1+c1";

/** Answers requests as the server would, in a game where "end" is the last move and one with a "?" is a mistake. */
function answered(state) {
  while (state.request) {
    const { session: { game }, play } = state.request;
    let moves = game.moves.split(" ").filter(Boolean);
    let ply = Math.min(game.ply, moves.length);
    if (play) moves = [...moves.slice(0, ply++), play];
    const plies = [...moves, ""].map((move, i) => ({ side: i % 2, leader: 0, mistake: move.includes("?") }));
    const view = { game: { ...game, moves: moves.join(" "), ply }, plies, over: moves[ply - 1] === "end", finished: moves.includes("end") };
    state = page.viewArrived(state, state.request, view);
  }
  return state;
}

/** Freezes a state, so that a transition which changed it in place would throw. */
function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const after = (state, transition, ...details) => frozen(answered(transition(state, ...details)));
function at(hash) {
  const session = readAddress(SETUP, `#${hash}`);
  return after(page.initialState(session), page.restore, session);
}
const reloaded = (state) => at(hashOf(state.session).slice(1));
const summary = ({ mode, session: { game } }) => `${mode} at ${game.ply} of ${game.moves}`;
const enginesOf = (state) => state.session.players.map(({ engine }) => engine);

test("a person and an engine take turns", () => {
  const waiting = after(at("p2=0"), page.playMove, "a1");
  assert.equal(summary(waiting), "waiting at 1 of a1");
  assert.equal(page.playMove(waiting, "b1"), waiting);
  assert.equal(summary(after(waiting, page.engineMoved, "b1")), "playing at 2 of a1 b1");
});

test("a second move is ignored until the first is on show", () => {
  const asked = page.playMove(at("p2=person"), "a1");
  assert.equal(page.playMove(asked, "a2"), asked);
});

test("keys do nothing while an engine thinks, but Undo drops its move", () => {
  const waiting = at("moves=a1");
  for (const key of ["ArrowLeft", "Home"]) assert.equal(page.pressKey(waiting, key), waiting);
  const undoing = page.goTo(waiting, page.nearestPersonPly(waiting, -1));
  assert.equal(summary(after(undoing, page.engineMoved, "b1")), "playing at 0 of a1");
});

test("quick steps add up, and the answer to an overtaken request is ignored", () => {
  const first = page.step(at(RECORD), -1);
  const second = page.step(first, -1);
  assert.equal(page.viewArrived(second, first.request, first.view), second);
  assert.equal(page.requestRefused(second, first.request), second);
  assert.equal(summary(answered(second)), "reviewing at 1 of a1 b1 c1");
});

test("a pause lasts over a reload, until the game is resumed", () => {
  const paused = reloaded(after(at("p1=0&moves=a1"), page.pause));
  assert.equal(paused.mode, "reviewing");
  assert.equal(after(paused, page.resume).mode, "waiting");
});

test("a move in a record starts a variation, which lasts over a reload and can be left", () => {
  const exploring = reloaded(after(at(`${RECORD}&ply=1&result=0-1`), page.playMove, "b2"));
  assert.equal(summary(exploring), "exploring at 2 of a1 b2");
  assert.deepEqual(exploring.session.record, at(`${RECORD}&result=0-1`).session.record);
  assert.equal(summary(after(exploring, page.leaveVariation)), "reviewing at 1 of a1 b1 c1");
});

test("the recorded move is no variation", () => {
  assert.equal(summary(after(at(`${RECORD}&ply=1`), page.playMove, "b1")), "reviewing at 2 of a1 b1 c1");
});

test("Retry takes the user's own first mistake, or else the loser's", () => {
  const game = "p2=person&moves=a1?+b1?+end";
  for (const [rest, ply, engines] of [
    ["name1=Ann&name2=Bob&result=1-0", 1, [1, null]],
    ["name1=Ann&name2=Bob&result=0-1", 0, [null, 1]],
    ["name1=You&name2=Bob&result=1-0", 0, [null, 1]],
  ]) {
    const retrying = after(at(`${game}&${rest}`), page.retry, 1);
    assert.deepEqual([retrying.mode, retrying.session.game.ply, enginesOf(retrying)], ["playing", ply, engines]);
  }
  assert.equal(page.retryPly(at("moves=a1+b1?+end")), -1);
});

test("only an unfinished record can be played on", () => {
  const continued = after(at(`${RECORD}&ply=0&result=*`), page.continueRecord, (name) => (name === "Bob" ? 1 : null));
  assert.deepEqual([summary(continued), enginesOf(continued)], ["waiting at 3 of a1 b1 c1", [null, 1]]);
  assert.equal(page.canPlayOn(at(`${RECORD}&result=1-0`)), false);
});

test("nothing steps or moves while a record is unreadable or the server is lost", () => {
  for (const transition of [page.recordUnreadable, page.connectionLost]) {
    const stuck = after(at(`${RECORD}&ply=1`), transition, "why");
    assert.equal(page.pressKey(stuck, "ArrowRight"), stuck);
    assert.equal(page.playMove(stuck, "a1"), stuck);
  }
});

test("an engine's turn goes on after it failed or the server was lost", () => {
  const lost = after(at("moves=a1"), page.connectionLost, "gone");
  assert.equal(lost.mode, "disconnected");
  const failed = after(at("moves=a1"), page.engineFailed, "crashed");
  assert.equal(page.needsEngineMove(failed), false);
  for (const state of [after(lost, page.reconnect), after(failed, page.resume)]) {
    assert.deepEqual([state.mode, state.problem], ["waiting", null]);
  }
});

test("a hard position is analysed only if its verdict is wanted, and only its own analysis is shown", () => {
  const playing = at("p2=person");
  assert.equal(page.needsAnalysis(playing), false);
  for (const transition of [page.askForHint, page.toggleLearn]) assert.equal(page.needsAnalysis(transition(playing)), true);
  const thorough = { ...playing.view, settled: true };
  assert.equal(page.needsAnalysis(page.analysisArrived(page.askForHint(playing), playing.view, thorough)), false);
  const later = after(playing, page.playMove, "a1");
  assert.equal(page.analysisArrived(later, playing.view, thorough), later);
});
