import assert from "node:assert/strict";
import { request } from "node:http";
import { after, test } from "node:test";
import { FAKE, startServer, until } from "./harness.js";

const server = await startServer("--engine", `${FAKE} hang`);
after(() => server.stop());
const { hostname, port, searchParams } = new URL(server.address);
const token = { "X-Bouton-Token": searchParams.get("token") };

function send(path, body = "{}", headers = token, method = "POST") {
  return new Promise((resolve, reject) => {
    const outgoing = request({ hostname, port, path, method, headers, agent: false }, async (reply) => {
      resolve({ status: reply.statusCode, headers: reply.headers, text: (await reply.toArray()).join("") });
    });
    outgoing.on("error", reject).end(method === "POST" ? body : undefined);
  });
}

test("it listens on loopback, and serves the page under a strict policy", async () => {
  assert.equal(hostname, "127.0.0.1");
  const { status, headers } = await send("/", "", {}, "GET");
  assert.equal(status, 200);
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
  assert.equal((await send("/api/setup", "", token, "GET")).status, 404);
  assert.equal((await send("/", "", token, "DELETE")).status, 404);
});

test("a foreign Host or Origin gets 403", async () => {
  for (const foreign of [{ Host: `example.test:${port}` }, { Origin: "http://example.test" }, { Origin: "null" }]) {
    assert.equal((await send("/api/view", "{}", { ...token, ...foreign })).status, 403);
    assert.equal((await send("/", "", foreign, "GET")).status, 403);
  }
  assert.equal((await send("/api/view", "{}", { ...token, Origin: `http://127.0.0.1:${port}` })).status, 200);
});

test("every route needs the token", async () => {
  for (const route of ["setup", "view", "deal", "move", "stop", "open", "save"]) {
    assert.equal((await send(`/api/${route}`, "{}", {})).status, 403);
    assert.equal((await send(`/api/${route}`, "{}", { "X-Bouton-Token": "0".repeat(32) })).status, 403);
  }
  assert.deepEqual(server.engines(), []);
});

test("the size of a request is capped", async () => {
  assert.equal((await send("/api/open", " ".repeat(16 << 20))).status, 200);
  assert.equal((await send("/api/open", " ".repeat((16 << 20) + 1))).status, 413);
  assert.equal((await send("/api/open", "x", { ...token, "Transfer-Encoding": "chunked" })).status, 411);
});

test("the heaps, moves and games of a page are capped", async () => {
  const view = (heaps, moves) => send("/api/view", JSON.stringify({ position: "9999999 ".repeat(heaps), moves: "a1 ".repeat(moves) }));
  assert.equal((await view(200, 10000)).status, 200);
  assert.match((await view(1e6, 0)).text, /at most 200 heaps/);
  assert.match((await view(1, 3e6)).text, /at most 10000 moves/);
  assert.deepEqual(JSON.parse((await send("/api/open", "Notes\n* one\n* two")).text).games, []);
  for (const count of [10000, 1e6]) {
    const { games, more } = JSON.parse((await send("/api/open", "1. a1 *\n".repeat(count))).text);
    assert.deepEqual([games.length, more], [10000, count > 10000]);
  }
});

test("a bad body is refused with the cause, and no body can name a command to run", async () => {
  const cases = [
    ["", /JSON object/],
    ["[".repeat(1e6), /JSON object/],
    ['{"engine": "sh"}', /engine must be a whole number/],
    ['{"engine": 2}', /engine must be from 0 to 1/],
    ['{"position": "1\\nquit"}', /a heap must be/],
    ['{"position": "0"}', /game is over/],
  ];
  for (const [body, cause] of cases) {
    const { status, text } = await send("/api/move", body);
    assert.equal(status, 400);
    assert.match(JSON.parse(text).error, cause);
  }
});

test("the example in the manual gets its answer", async () => {
  const { text } = await send("/api/move", '{"position": "3/4/5", "engine": 1, "tab": "manual"}');
  assert.equal(JSON.parse(text).move, "a2");
});

test("connections that clients leave are not kept open", async () => {
  const before = server.descriptors();
  for (let i = 0; i < 20; i++) await send("/", "", { Connection: "keep-alive" }, "GET");
  await until(() => server.descriptors() <= before);
});

test("a client that leaves while its engine thinks leaves nothing behind", async () => {
  await send("/api/stop", '{"tab": "manual", "closing": true}');
  await until(() => server.engines().length === 0);
  const before = server.descriptors();
  const outgoing = request({ hostname, port, path: "/api/move", method: "POST", headers: token, agent: false });
  outgoing.on("error", () => {}).end('{"tab": "gone"}');
  await until(() => server.engines().length === 1);
  outgoing.destroy();
  assert.equal((await send("/api/stop", '{"tab": "gone", "closing": true}')).status, 200);
  await until(() => server.engines().length === 0 && server.descriptors() <= before);
});

test("the number of engines is capped", async () => {
  const moves = Array.from({ length: 20 }, (_, tab) => send("/api/move", JSON.stringify({ tab: String(tab) })));
  assert.equal((await Promise.race(moves)).status, 503);
  await until(() => server.engines().length === 16);
  const statuses = (await Promise.all(moves)).map(({ status }) => status);
  assert.equal(statuses.filter((status) => status === 503).length, 4);
});
