// A UCI client that knows nothing of Nim plays a whole game against the engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "node-uci";

test("node-uci reads the options and plays a whole game", async (t) => {
  const engine = new Engine(`${process.env.BUILD}/bouton`);
  await engine.init();
  t.after(() => engine.quit());
  assert.match(engine.id.name, /^Bouton /);
  assert.deepEqual(engine.options.get("Skill Level"), { type: "spin", default: 20, min: 0, max: 20 });
  assert.equal(engine.options.get("Rules").default, "nim");
  await engine.setoption("Misere", "true");
  await engine.ucinewgame();

  const heaps = [3, 4, 5];
  const moves = [];
  while (heaps.some((size) => size > 0)) {
    await engine.position("3/4/5", moves);
    const { bestmove, info } = await engine.go({ wtime: 1000, btime: 1000 });
    assert.equal(info.at(-1).score.value > 0, moves.length % 2 === 0);
    const heap = bestmove.charCodeAt(0) - "a".charCodeAt(0);
    heaps[heap] -= Number(bestmove.slice(1));
    assert.ok(heaps[heap] >= 0);
    moves.push(bestmove);
  }
  assert.equal(moves.length % 2, 0, "the second player has to take the last object");
});
