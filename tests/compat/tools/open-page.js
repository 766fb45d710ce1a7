// Opens the page in Chromium at each address on standard input, and prints what it made of it.
// It watches the page's requests and text, not its elements, so the page is free to be redrawn.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** A line is the part of an address from its #, then ` thinks` if an engine is to move there. */
async function describe(page, base, line) {
  const [hash, thinks] = line.split(" ");
  // Moves are never answered, so the game stays where the address put it.
  await page.route("**/api/move", () => {});
  const [view, move] = await Promise.all([
    page.waitForResponse("**/api/view"),
    thinks && page.waitForRequest("**/api/move"),
    page.goto(base + hash),
  ]);
  const given = new URLSearchParams(hash.slice(1));
  for (const name of [given.get("name1"), given.get("name2")].filter(Boolean)) {
    await page.getByText(name).first().waitFor({ state: "attached" });
  }
  const kept = new URLSearchParams((await page.evaluate(() => location.hash)).slice(1));
  const { engine, skill } = move ? move.postDataJSON() : {};
  const { game } = await view.json();
  return { game, engine, skill, lost: [...given].filter(([key, value]) => kept.get(key) !== value) };
}

const server = spawn("bouton-web", ["--no-browser", ...process.argv.slice(2)], {
  stdio: ["ignore", "pipe", "inherit"],
});
const exit = once(server, "exit");
let browser;
try {
  const [base] = await Promise.race([once(createInterface({ input: server.stdout }), "line"), exit]);
  if (typeof base !== "string") throw new Error("bouton-web printed no address");
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    chromiumSandbox: false, // It cannot run as root, and the only page is ours.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await browser.newPage();
  for (const line of readFileSync(0, "utf8").trim().split("\n")) {
    await page.goto("about:blank");
    console.log(JSON.stringify(await describe(page, base, line)));
  }
} finally {
  await browser?.close();
  server.kill();
  process.exitCode = (await exit)[0] ?? 1;
}
