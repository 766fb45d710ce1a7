#!/usr/bin/env node
// A complete bot for plain Nim. Put your own ideas into choose().
import { createInterface } from "node:readline";

/**
 * Chooses a move. This example chooses at random.
 * @param {bigint[]} heaps
 * @returns {[number, bigint]} a heap's index and how many to take
 */
function choose(heaps) {
  const nonEmpty = [...heaps.keys()].filter((index) => heaps[index] > 0n);
  const index = nonEmpty[Math.floor(Math.random() * nonEmpty.length)];
  return [index, (BigInt(Math.floor(Math.random() * 2 ** 32)) % heaps[index]) + 1n];
}

/** The name of a heap: index 0 is a, 25 is z, and 26 is aa. @type {(index: number) => string} */
const label = (index) =>
  (index >= 26 ? label(Math.floor(index / 26) - 1) : "") + String.fromCharCode(97 + (index % 26));

/** The heaps after a command such as: position fen 3/4/5 p1 moves a2 c1 @param {string[]} words */
function readPosition(words) {
  const heaps = (words[1] === "fen" ? words[2] : "3/4/5").split("/").map(BigInt);
  const labels = heaps.map((_, index) => label(index));
  for (const move of words.includes("moves") ? words.slice(words.indexOf("moves") + 1) : []) {
    const digits = move.search(/\d/);
    heaps[labels.indexOf(move.slice(0, digits))] -= BigInt(move.slice(digits));
  }
  return heaps;
}

let heaps = [3n, 4n, 5n];
for await (const line of createInterface({ input: process.stdin })) {
  const words = line.trim().split(/\s+/);
  if (words[0] === "ugi")
    console.log("id name JavaScript example\nid author the Bouton developers\nugiok");
  if (words[0] === "isready") console.log("readyok");
  if (words[0] === "position") heaps = readPosition(words);
  if (words[0] === "quit") process.exit();
  if (words[0] === "go") {
    const [index, take] = choose(heaps);
    console.log(`bestmove ${label(index)}${take}`);
  }
}
