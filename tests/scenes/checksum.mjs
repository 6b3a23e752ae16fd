// Prints the checksum of a scene in WebAssembly: node checksum.mjs MODULE BANK [LABEL]

import { readFileSync } from "node:fs";

const [module, bank, label = ""] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;

function lend(bytes) {
  const address = exports.allocate(bytes.length);
  new Uint8Array(exports.memory.buffer).set(bytes, address);
  return [address, bytes.length];
}

console.log(String(exports.checksum(...lend(readFileSync(bank)), ...lend(Buffer.from(label))) >>> 0));
