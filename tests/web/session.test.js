// What must not disturb a game: stray input, a hard position, little room, a reload, Back and a restart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { heapsAre, match, press, shows, startServer } from "./harness.js";
import { addressHas, inAddress, requestsDuring, sharePage, typeMove } from "./visit.js";

const { context, server, page, visit } = await sharePage();
const movesDuring = async (action) => (await requestsDuring(page, "view", action)).map(({ play }) => play).filter(Boolean);

async function pointAt(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
}

async function click(clickCount) {
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

test("the second half of a double click makes no move, and nor does a drag", async () => {
  await visit("position=3/4&p2=person&moves=a3+b4");
  await press(page, "Play again");
  await heapsAre(page, [3, 4]);
  // Where the rows have moved to depends on the layout, so the pointer follows them.
  await pointAt(match(page, 1, 3));
  assert.deepEqual(await movesDuring(() => click(2)), []);
  await click(1);
  await heapsAre(page, [3, 3]);
  await pointAt(match(page, 1, 2));
  assert.deepEqual(await movesDuring(() => click(2)), []);
  await pointAt(page.locator("#rules"));
  await page.mouse.down();
  await pointAt(match(page, 0, 1));
  assert.deepEqual(await movesDuring(() => page.mouse.up()), []);
});

test("an arrow key does nothing while the engine thinks, and the board keeps the focus", async () => {
  await visit("position=3/4/5&pace=0");
  const asked = new Promise((resolve) => page.route("**/api/move", resolve, { times: 1 }));
  await page.locator(".heap").first().focus();
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  const engineRequest = await asked;
  assert.deepEqual(await requestsDuring(page, "view", () => page.keyboard.press("ArrowLeft")), []);
  await engineRequest.continue();
  await addressHas(page, "ply", "2");
  assert.equal(await page.locator("#board :focus").count(), 1);
});

test("a hard position gets one verdict, and its hint waits for the analysis", async () => {
  const asked = new Promise((resolve) => page.route("**/api/analyse", resolve, { times: 1 }));
  const [quick] = await Promise.all([page.waitForResponse("**/api/view"), visit("rules=treblecross&position=20000&learn=1&p2=person")]);
  const { outcome, plies, settled } = await quick.json();
  assert.deepEqual([outcome, plies[0].leader, settled], ["unknown", null, false]);
  await press(page, "Hint");
  await shows(page, "message", "Working out a hint");
  await (await asked).continue();
  await shows(page, "message", "To win");
  await press(page, "Play");
  await shows(page, "status", "Player 2 to move");
  await shows(page, "learn-verdict", "Player 1 can force a win");
});

test("a click on a move that Learn has explained needs no further request", async () => {
  await page.evaluate(() => (location.hash = "position=3/4&p2=person&learn=1"));
  await heapsAre(page, [3, 4]);
  await pointAt(match(page, 1, 3));
  await shows(page, "learn-verdict", "After");
  assert.ok(!(await movesDuring(() => click(1))).includes("b1"));
  await heapsAre(page, [3, 3]);
});

test("two engines that were paused stay paused over a reload", async () => {
  await visit("p1=0&p2=0&pace=10000");
  await press(page, "Pause");
  const asked = await requestsDuring(page, "move", async () => {
    await page.reload();
    await shows(page, "status", "Paused");
  });
  assert.deepEqual(asked, []);
  await press(page, "Play on");
  await shows(page, "status", "thinking");
});

test("Back returns to the game that New game or Open PGN has replaced", async () => {
  await visit("position=7/8&p2=person&moves=a1");
  const buffer = Buffer.from('[FEN "2 p1"]\n\na2 1-0\n');
  for (const leave of [
    () => press(page, "New game").then(() => press(page, "Start")),
    () => page.locator("#file").setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer }),
  ]) {
    await leave();
    await page.waitForFunction(() => !location.hash.includes("moves=a1"));
    await page.goBack();
    await heapsAre(page, [6, 8]);
  }
});

test("a match is in view in a low window, and large text does not overflow", async (t) => {
  const small = await context.newPage();
  t.after(() => small.close());
  await small.goto(`${server.address}#position=3/4/5`);
  const devtools = await context.newCDPSession(small);
  for (const [width, height, standard] of [[640, 300, 16], [1280, 600, 32], [360, 740, 24]]) {
    await small.setViewportSize({ width, height });
    await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    const seen = await match(small, 0, 0).evaluate((match) => {
      const { x, y, width, height } = match.getBoundingClientRect();
      return [match.contains(document.elementFromPoint(x + width / 2, y + height / 2)), document.documentElement.scrollWidth];
    });
    assert.deepEqual(seen, [true, width], `${width} by ${height}`);
  }
});

test("after a restart, the newly printed address returns to the game, in this tab or a new one", async (t) => {
  let running = await startServer();
  t.after(() => running.stop());
  async function restart() {
    await running.stop();
    running = await startServer("--port", new URL(running.address).port);
  }
  await page.goto(`${running.address}#position=7/8&p2=person`);
  await heapsAre(page, [7, 8]);
  await typeMove(page, "a1");
  await addressHas(page, "moves", "a1");
  await restart();
  await page.reload();
  await shows(page, "alert", "The token is wrong");
  await page.goto(running.address);
  await heapsAre(page, [6, 8]);
  const token = new URL(running.address).searchParams.get("token");
  assert.ok(!(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(token));
  await restart();
  const tab = await context.newPage();
  await tab.goto(running.address);
  await heapsAre(tab, [6, 8]);
  assert.equal(await inAddress(tab, "moves"), "a1");
});
