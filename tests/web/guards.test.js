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
  for (const route of ["setup", "view", "deal", "move", "stop", "open", "save", "analyse", "file"]) {
    assert.equal((await send(`/api/${route}`, "{}", {})).status, 403);
    assert.equal((await send(`/api/${route}`, "{}", { "X-Bouton-Token": "0".repeat(32) })).status, 403);
  }
  assert.deepEqual(server.engines(), []);
});

test("a hard analysis holds up no other request, and the tab's next one cancels it", async () => {
  const ask = async (route, body) => JSON.parse((await send(`/api/${route}`, JSON.stringify({ ...body, tab: "t" }))).text);
  const hopeless = { rules: "grundy", position: "4000000000" };
  let abandoned;
  ask("analyse", hopeless).then((reply) => (abandoned = reply));
  assert.equal((await ask("view", hopeless)).settled, false);
  assert.equal(abandoned, undefined);
  const { outcome, settled } = await ask("analyse", { position: "3/4/5" });
  assert.deepEqual([outcome, settled], ["win", true]);
  await until(() => abandoned);
  assert.deepEqual(abandoned, {});
});

test("a result that PGN does not have is not saved", async () => {
  assert.match((await send("/api/save", '{"result": "a1 1-0"}')).text, /result must be/);
});

test("the size of a request is capped", async () => {
  assert.equal((await send("/api/open", " ".repeat(16 << 20))).status, 200);
  assert.equal((await send("/api/open", " ".repeat((16 << 20) + 1))).status, 413);
  assert.equal((await send("/api/open", "x", { ...token, "Transfer-Encoding": "chunked" })).status, 411);
});

test("the heaps, moves and games of a page are capped", async () => {
  const view = (heaps, moves) => send("/api/view", JSON.stringify({ position: "9999999 ".repeat(heaps), moves: "a1 ".repeat(moves) }));
  assert.equal((await view(200, 10000)).status, 200);
  assert.match((await view(2e5, 0)).text, /at most 200 heaps/);
  assert.match((await view(1, 6e5)).text, /at most 10000 moves/);
  assert.match((await view(1, 3e6)).text, /at most 2 MiB/);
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

test("a body that is not strict JSON is refused, and never read as something else", async () => {
  const cases = [
    ['{"a":["\\ud800"x",' + "[".repeat(200000), /invalid Unicode/],
    ['{"a":"\\udc00"}', /invalid Unicode/],
    ['{"a":"\\ud800\\u0041"}', /invalid Unicode/],
    ['{"a":' + "[".repeat(200000), /depth/],
    ['{"position":"3","position":"4"}', /duplicate/],
    ['{"position":"3/4\\u0000/5"}', /NUL/],
    ['{"position\\u0000x":"3"}', /NUL/],
    ['{"position":"3/4\0/5"}', /NUL/],
    ['{"maxTake":2\0}', /at byte 13, there is a NUL/],
    [Buffer.from('{"a":"\xff"}', "latin1"), /byte 0xff/],
    ['{"position":"\\063"}', /invalid escape/],
    ['{"position":"\\u33"}', /invalid escape/],
    ['{"position":"3', /end of input/],
    ['{"maxTake":-18446744073709551614}', /too big/],
    ['{"maxTake":18446744073709551618}', /too big/],
    ['{"maxTake":9007199254740993}', /must be from 0 to/],
    ['{"maxTake":2.0}', /whole number/],
    ['{"maxTake":010}', /at byte 12, invalid token/],
    ...['{"maxTake":0x10}', '{"maxTake":- 2}', '{"maxTake":2,}', '{"maxTake" 2}', "{\"position\":'3'}", "{}{}", "[]", "3"]
      .map((body) => [body, /not one JSON object/]),
  ];
  for (const [body, cause] of cases) {
    const { status, text } = await send("/api/view", body);
    assert.equal(status, 400, body.slice(0, 40));
    assert.match(JSON.parse(text).error, cause);
  }
});

test("every form of strict JSON is accepted", async () => {
  const values = ['"\\ud83d\\ude00 é \\"\\\\\\/\\b\\f\\n\\r\\t"', "[ ]", '{"":{}}', "[true,false,null]", "-0", "-1.5e+3", "1E2", "9223372036854775807", `[${"0,".repeat(197)}0]`];
  for (const value of values) {
    const { status, text } = await send("/api/view", ` {\r\n\t"other" : ${value} , "position":"\\u0033\\/4"}\n`);
    assert.equal(status, 200, `${value}: ${text}`);
    assert.match(JSON.parse(text).game.position, /^3\/4\b/);
  }
});

test("a Range header is ignored", async () => {
  const whole = await send("/", "", {}, "GET");
  for (const range of ["0-65535", "0-9", "-5", "999999-", "0-1,5-9"]) {
    const { status, text } = await send("/", "", { Range: `bytes=${range}` }, "GET");
    assert.deepEqual([status, text], [200, whole.text]);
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

test("an engine that answers only to uci gets a hint", async (t) => {
  const own = await startServer("--engine", "sh -c 'read -r line; [ $line = uci ] && echo uciok'");
  t.after(() => own.stop());
  const address = new URL(own.address);
  const headers = { "X-Bouton-Token": address.searchParams.get("token") };
  const reply = await fetch(new URL("/api/move", address), { method: "POST", headers, body: "{}" });
  assert.match((await reply.json()).fault, /it answers to uci, so try --uci-engine/);
});
