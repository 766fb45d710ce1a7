import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";
import { BUILD, FAKE, heapsAre, match, press, seriousViolations, shows, startBrowser, startServer, until } from "./harness.js";

const BOT = fileURLToPath(new URL("../../gui-adapters/examples/bot.py", import.meta.url));
const browser = await startBrowser();
after(() => browser.close());

/** Opens the page on a new server. A script error or a Content-Security-Policy violation fails the test. */
async function visit(t, hash, { flags = [], ...device } = {}) {
  const server = await startServer(...flags);
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(20000);
  const page = await context.newPage();
  const pageErrors = [];
  page.on("pageerror", (error) => pageErrors.push(error.message));
  page.on("dialog", () => pageErrors.push("a script ran"));
  page.on("console", (message) => /Content Security/.test(message.text()) && pageErrors.push(message.text()));
  t.after(async () => {
    await context.close();
    await server.stop();
    assert.deepEqual(pageErrors, []);
  });
  await page.goto(`${server.address}#pace=0&${hash}`);
  await page.locator(".heap").first().waitFor();
  return { page, server, context };
}

async function type(page, move) {
  await page.getByLabel("Move", { exact: true }).fill(move);
  await page.keyboard.press("Enter");
}

test("a whole game by mouse, with a preview, a mistake and a retry", async (t) => {
  const { page } = await visit(t, "position=2/3");
  await match(page, 1, 1).hover();
  assert.equal(await page.locator(".picked").count(), 2);
  assert.ok(await page.locator("#learn").isHidden());
  await match(page, 1, 1).click();
  await heapsAre(page, [1, 1]);
  await match(page, 0, 0).click();
  await shows(page, "status", "You lose");
  assert.match(await page.locator("#strip .mistake").innerText(), /^b2\?\?/);
  await press(page, "Retry from the first mistake");
  await heapsAre(page, [2, 3]);
  await match(page, 1, 2).click();
  await heapsAre(page, [1, 2]);
  await match(page, 1, 1).click();
  await heapsAre(page, [0, 1]);
  await match(page, 1, 0).click();
  await shows(page, "status", "You win");
});

test("a whole misere game by keyboard, from the dialog on", async (t) => {
  const { page } = await visit(t, "");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await keys("Tab", "Enter");
  await keys("Tab", "Tab", "Tab", "Space", "Tab");
  await page.keyboard.type("1, 1, 3");
  await keys("Enter");
  await shows(page, "rules", "last move loses");
  await keys("Tab", "Tab", "Tab", "Tab", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "Enter");
  await heapsAre(page, [0, 1, 1]);
  await keys("ArrowLeft", "Enter");
  await shows(page, "status", "You win");
  await keys("Home", "ArrowRight");
  await heapsAre(page, [1, 1, 1]);
});

test("touch selects and then confirms, within 360 pixels", async (t) => {
  const { page } = await visit(t, "position=3/25&p2=person", { hasTouch: true, viewport: { width: 360, height: 700 } });
  await match(page, 0, 1).tap();
  assert.equal(await page.locator(".picked").count(), 2);
  await heapsAre(page, [3, 25]);
  await page.locator("#confirm").tap();
  await heapsAre(page, [1, 25]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("undo while the engine thinks drops its move", async (t) => {
  const { page } = await visit(t, "position=3/4/5", { flags: ["--engine", `${FAKE} slow`] });
  await type(page, "a2");
  await heapsAre(page, [0, 4, 5]);
  await type(page, "b4");
  await shows(page, "status", "thinking");
  await page.locator("#undo").dispatchEvent("click");
  await heapsAre(page, [0, 4, 5]);
  await type(page, "c4");
  await heapsAre(page, [0, 1, 1]);
  await press(page, "Undo");
  await press(page, "Redo");
  await heapsAre(page, [0, 1, 1]);
});

test("a reload loses nothing, and 64-bit heaps are exact", async (t) => {
  const { page } = await visit(t, "position=18446744073709551615/9007199254740993&p2=person&misere=1");
  await page.getByLabel("Take from heap a").fill("2");
  await page.keyboard.press("Enter");
  await shows(page, "status", "Player 2 to move");
  await page.waitForURL(/moves=a2/);
  await page.reload();
  await heapsAre(page, ["18446744073709551613", "9007199254740993"]);
  await shows(page, "rules", "last move loses");
});

test("the Learn panel marks the winning moves and follows the hovered one", async (t) => {
  const { page } = await visit(t, "position=3/4/5&max=3");
  await press(page, "Learn");
  await shows(page, "learn-table", /Nim-sum2010$/);
  assert.equal(await page.locator(".match.winning").count(), 3);
  await match(page, 1, 2).hover();
  await shows(page, "learn-verdict", "After b2, you can force a win");
  await shows(page, "learn-table", /Nim-sum0000$/);
  await match(page, 2, 0).click();
  await shows(page, "message", "at most 3");
  await press(page, "Hint");
  await shows(page, "message", "take 2 from heap a");
});

test("a PGN from bouton-match opens, shows its mistakes and saves again", async (t) => {
  const { page } = await visit(t, "");
  const args = ["-engine", `cmd=${BOT}`, "name=<b>Bot</b>", "-engine", "cmd=bouton", "-rounds", "1", "-openings", "file=-"];
  const script = `echo 2 3 | "$@" -pgnout /dev/fd/3 3>&1 >/dev/null | cat`;
  const buffer = execFileSync("sh", ["-c", script, "sh", `${BUILD}/bouton-match`, ...args]);
  await page.locator("#file").setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
  await shows(page, "status", "<b>Bot</b> to move");
  assert.match(await page.locator("#strip .mistake").innerText(), /^b3\?\?/);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save PGN")]);
  assert.match(readFileSync(await download.path(), "utf8"), /\[White "<b>Bot<\/b>"\][^]*1\. b3 \$4 1\.\.\. a2 0-1/);
  await press(page, "Game 2");
  await shows(page, "status", "bouton to move");
  await page.keyboard.press("ArrowRight");
  await heapsAre(page, [2, 2]);
  await page.locator("#file").setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await shows(page, "message", "no PGN games");
});

test("a split is made inside a row, and a move on two heaps by picking and confirming", async (t) => {
  const { page, server } = await visit(t, "rules=kayles&position=9&p2=person");
  await shows(page, "rules", "Kayles: take 1 or 2");
  for (const index of [4, 5]) await match(page, 0, index).click();
  await press(page, "Play");
  await heapsAre(page, [4, 3]);
  await page.goto(`${server.address}#rules=grundy&position=8&p2=person`);
  await heapsAre(page, [8]);
  await match(page, 0, 5).click();
  await heapsAre(page, [5, 3]);
  await page.goto(`${server.address}#rules=grundy&position=1000&p2=person`);
  await page.getByLabel("Split off heap a").fill("5");
  await press(page, "Split");
  await shows(page, "board", "995");
  await page.goto(`${server.address}#rules=wythoff&position=4/6&pace=0`);
  await heapsAre(page, [4, 6]);
  await match(page, 0, 3).click();
  await match(page, 1, 5).click();
  await press(page, "Play");
  await heapsAre(page, [2, 5]);
});

test("the example bot plays Bouton, and the log shows it", async (t) => {
  const { page } = await visit(t, "p1=0&p2=1", { flags: ["--engine", BOT] });
  await shows(page, "status", /^Bouton .* wins$/);
  await page.getByText("Protocol log").click();
  await shows(page, "log", "p1 < id name Python example");
});

test("a killed engine is restarted with the game intact, and its name stays text", async (t) => {
  const { page, server } = await visit(t, "position=3/4/5", { flags: ["--engine", FAKE] });
  await type(page, "a2");
  await heapsAre(page, [0, 4, 5]);
  await shows(page, "legend", "<img src=x onerror=alert(1)>Fake");
  process.kill(server.engines()[0], "SIGKILL");
  await type(page, "b1");
  await shows(page, "alert", "killed by signal 9");
  await press(page, "Restart the engine");
  await heapsAre(page, [0, 3, 3]);
  assert.equal(await page.locator("main img").count(), 0);
});

test("a cheating or silent engine gives a message", async (t) => {
  const { page, server } = await visit(t, "p1=0", { flags: ["--engine", `${FAKE} cheat`, "--engine", `${FAKE} hang`] });
  await shows(page, "alert", "illegal move");
  await page.goto(`${server.address}#p1=1`);
  await shows(page, "alert", "did not answer in time");
  await heapsAre(page, [3, 4, 5]);
});

test("tabs do not disturb each other, and a closed one frees its engines", async (t) => {
  const { page, server, context } = await visit(t, "position=5/5&p1=0&p2=person");
  const other = await context.newPage();
  await other.goto(`${server.address}#position=7/7&p1=0&p2=person&pace=0`);
  await heapsAre(other, [6, 7]);
  await heapsAre(page, [4, 5]);
  assert.equal(server.engines().length, 2);
  await other.close({ runBeforeUnload: true });
  await until(() => server.engines().length === 1);
});

test("a bad address and a lost server each give a message", async (t) => {
  const { page, server } = await visit(t, "position=<script>alert(1)</script>");
  await shows(page, "message", "The address held no valid game");
  await server.stop();
  await shows(page, "alert", "The server is not answering");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing serious in the ${colorScheme} scheme`, async (t) => {
    const { page } = await visit(t, "position=3/4/500&moves=a1+b1&learn=1", { colorScheme });
    for (const step of [() => page.getByText("Protocol log").click(), () => press(page, "New game")]) {
      await step();
      assert.deepEqual(await seriousViolations(page), []);
    }
  });
}
