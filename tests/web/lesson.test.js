// The Learn panel's explanations, the lesson and the puzzles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { heapsAre, match, press, seriousViolations, shows } from "./harness.js";
import { sharePage, showGame, typeMove } from "./visit.js";

const { page, visit } = await sharePage();
await visit("");
const text = (id) => page.locator(`#${id}`).innerText();
const sizes = async () => (await page.locator("#board .size").allTextContents()).map(Number);

/** Finds a winning move of Nim by trying every line of play, and so shares nothing with the engine. */
function winningMove(heaps, { misere = false, cap = Infinity }, known = new Map()) {
  const key = heaps.join();
  if (known.has(key)) return known.get(key);
  let found = misere && heaps.every((size) => size === 0) ? "the opponent took the last match" : undefined;
  heaps.forEach((size, heap) => {
    for (let take = 1; take <= Math.min(size, cap) && !found; take++) {
      if (!winningMove(heaps.with(heap, size - take), { misere, cap }, known)) found = `${"abcdefg"[heap]}${take}`;
    }
  });
  known.set(key, found);
  return found;
}

/** Makes winning moves until the exercise on show is solved. */
async function solve() {
  const rules = await text("rules");
  while ((await text("next")) !== "Next") {
    const before = await page.locator("#board").textContent();
    await typeMove(page, winningMove(await sizes(), { misere: /loses/.test(rules), cap: /3/.test(rules) ? 3 : Infinity }));
    await page.waitForFunction((before) => document.getElementById("board").textContent !== before, before);
  }
}

test("in misère 2/2, Learn gives the misère ending as the answer", async () => {
  await showGame(page, "position=2/2&misere=1&learn=1");
  await shows(page, "learn-why", "If it leaves just one, the opponent cuts that to 1 or 0, leaving an odd number of ones");
});

test("a heap's value is told apart from its size", async () => {
  await showGame(page, "rules=kayles&position=4/5&learn=1");
  await shows(page, "learn-why", "its value, which is not its size");
});

test("misère Kayles is explained in words, with the algebra folded away", async () => {
  await showGame(page, "rules=kayles&position=2/3&misere=1&learn=1");
  await shows(page, "learn-why", /One way to win is to take . from heap/);
  assert.doesNotMatch(await text("learn"), /quotient/);
  await page.getByText("How the engine proves it").click();
  assert.match(await text("learn"), /quotient|search/);
});

test("the winning moves stand above the table of a hovered move, and say which position is theirs", async () => {
  await showGame(page, "position=3/4/5&learn=1");
  await match(page, 1, 0).hover();
  await shows(page, "learn-verdict", "After b4");
  assert.match(await text("learn"), /Winning moves on the board ★\s+a2\s+After b4/);
});

test("the legend explains the mark of an unsolved position", async () => {
  await page.route("**/api/analyse", () => {}, { times: 1 }); // The long analysis is left waiting.
  await showGame(page, "rules=treblecross&position=1000000000000/3000000000001&learn=1");
  await shows(page, "strip", "·");
  await shows(page, "legend", "· is not solved");
});

test("with 64-bit heaps, the column that decides the move is in view", async () => {
  await showGame(page, "position=18446744073709551615/18446744073709550591&learn=1");
  const [frame, column] = [await page.locator("#learn-table").boundingBox(), await page.locator("#learn-table .odd").first().boundingBox()];
  assert.ok(column.x > frame.x && column.x + column.width < frame.x + frame.width);
});

test("the lesson refutes a losing move, and leaves the position for another try", async () => {
  await showGame(page, "position=6/7");
  await page.getByRole("link", { name: "Take the lesson" }).click();
  await heapsAre(page, [3, 5]);
  await match(page, 1, 4).click();
  await shows(page, "message", "Not b1: Bouton would take 1 from heap b, leaving 3 (b1), and win.");
  assert.deepEqual(await sizes(), [3, 5]);
});

test("every step of the lesson can be won, and the puzzles follow", async () => {
  const steps = Number((await text("progress")).match(/of (\d+)/)[1]);
  for (let step = 1; step <= steps; step++) {
    await shows(page, "progress", `step ${step} of`);
    await solve();
    await shows(page, "message", /^(You win|Right)/);
    await page.keyboard.press("Enter"); // Next has the focus.
  }
  await shows(page, "status", "Puzzle 1");
});

test("puzzles grow, survive a reload, and give the table as their first hint", async () => {
  const first = await sizes();
  await solve();
  await press(page, "Next");
  await shows(page, "status", "Puzzle 2");
  const second = await sizes();
  assert.ok(Math.max(...second) > Math.max(...first));
  await page.reload();
  await heapsAre(page, second);
  assert.ok(await page.locator("#learn").isHidden());
  await press(page, "Hint");
  await shows(page, "learn-table", "Nim-sum");
  assert.equal(await page.locator(".picked").count(), 0);
  assert.deepEqual(await seriousViolations(page), []);
  await page.getByLabel("Puzzles in").selectOption("misere");
  await shows(page, "rules", "loses");
  await solve();
});

test("on a phone, the table that a step speaks of is in view", async (t) => {
  t.after(() => page.setViewportSize({ width: 1280, height: 800 }));
  await page.setViewportSize({ width: 360, height: 700 });
  await page.evaluate(() => (location.hash = "step=5"));
  await shows(page, "progress", "step 5");
  await shows(page, "learn-table", "Nim-sum");
  await page.evaluate(() => scrollTo(0, 0));
  const [table, actions] = await Promise.all(["#learn-table", "#actions"].map((id) => page.locator(id).boundingBox()));
  assert.ok(table.y + table.height <= actions.y);
});

test("the lesson leads back to the game that was left", async () => {
  await page.getByRole("link", { name: "Play a game" }).click();
  await heapsAre(page, [6, 7]);
});
