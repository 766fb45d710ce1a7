// The time from a click on a match to the frame that shows the move.
import { heapsAre, match, startBrowser, startServer } from "../web/harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const page = await browser.newPage();
await page.goto(`${server.address}#position=60/20/30&p2=person&learn=1`);
const times = [];
for (let size = 60; size > 10; size--) {
  await heapsAre(page, [size, 20, 30]);
  await page.evaluate(() => {
    window.answered = new Promise((resolve) => {
      addEventListener("pointerup", (click) => {
        const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - click.timeStamp)));
        new MutationObserver(afterPaint).observe(document.getElementById("board"), { childList: true, subtree: true });
      }, { once: true });
    });
  });
  await match(page, 0, size - 1).click();
  times.push(await page.evaluate(() => window.answered));
}
times.sort((a, b) => a - b);
const [median, high] = [times[25], times[47]];
console.log(`${high <= 50 ? "met   " : "MISSED"} a click answered: ${median.toFixed(0)} ms, and ${high.toFixed(0)} ms at the 95th percentile`);
await browser.close();
await server.stop();
