// The time from a click on a match to the end of the frame that shows the move.
import { heapsAre, match, startBrowser, startServer } from "../web/harness.js";

const CLICKS = 50;
const [server, browser] = await Promise.all([startServer(), startBrowser()]);

function awaitAnswer() {
  window.answered = new Promise((resolve) => {
    addEventListener("pointerup", (click) => {
      const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - click.timeStamp)));
      new MutationObserver(afterPaint).observe(document.getElementById("board"), { childList: true, subtree: true });
    }, { once: true, capture: true });
  });
}

async function measure(work, [size, ...others], extra) {
  const page = await browser.newPage();
  await page.goto(`${server.address}#position=${[size, ...others].join("/")}&p2=person${extra}`);
  const times = [];
  while (times.length < CLICKS) {
    await heapsAre(page, [size, ...others]);
    await page.evaluate(awaitAnswer);
    await match(page, 0, size - 1).click();
    times.push(await page.evaluate(() => window.answered));
    await page.locator("#undo").click();
  }
  await page.close();
  times.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) => Math.round(times[Math.floor(share * CLICKS)]));
  console.log(`${high <= 50 ? "met   " : "MISSED"} ${work}: ${median} ms, and ${high} ms at the 95th percentile`);
}

await measure("a click among 12 matches", [3, 4, 5], "");
await measure("a click among 110 matches, with Learn on", [60, 20, 30], "&learn=1");
await browser.close();
await server.stop();
