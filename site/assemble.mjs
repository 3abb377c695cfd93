// Puts the static site together: node assemble.mjs FOLDER
//
// All but the three files that must keep their names go in a folder named after their content.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { instantiate } from "../web/site/module.js";

const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
  "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";
const VERSION_FOLDER = /^v-[0-9a-f]{12}$/;

/** @type {(path: string) => string} */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
/** @type {(path: string) => Buffer} */
const read = (path) => readFileSync(inProject(path));

/**
 * The home screen of a visitor without a history.
 * @param {Buffer} wasm
 * @returns {Promise<string>}
 */
async function firstLobby(wasm) {
  let lobby = "";
  const core = await instantiate(await WebAssembly.compile(wasm), (output) => {
    lobby = JSON.stringify(output.answer);
  });
  core.call({ call: "request", body: { ask: "lobby" } });
  return lobby;
}

/**
 * The files of one version, by path.
 * @returns {Promise<Map<string, Buffer | string>>}
 */
async function versionedFiles() {
  const games = read("site/target/games.wasm");
  const paths = readdirSync(inProject("web"), { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\.(js|css|svg)$/.test(path) && !/(^socket|service-worker)\.js$/.test(path));
  return new Map([
    ...paths.sort().map((path) => [path, read(`web/${path}`)]),
    ["api.js", 'export * from "./site/api.js";\n'],
    ["icon.png", read("site/icon.png")],
    ["site/games.wasm", games],
    ["site/maps.wasm", read("site/target/maps.wasm")],
    ["site/lobby.json", await firstLobby(games)],
    ["site/book.bin", read("crates/solver/data/book.bin")],
    ["site/network.bin", read("crates/solver/data/network.bin")],
  ]);
}

/**
 * Replaces a file in one step.
 * @param {string} path
 * @param {Buffer | string} contents
 */
function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, contents);
  renameSync(`${path}.new`, path);
}

const [folder] = process.argv.slice(2);
const files = await versionedFiles();
const [page, worker] = ["web/index.html", "web/site/service-worker.js"].map(
  (path) => `${read(path)}`,
);
const hash = createHash("sha256");
for (const part of [page, worker, read("site/assemble.mjs"), ...[...files].flat()]) {
  hash.update(part);
}
const version = `v-${hash.digest("hex").slice(0, 12)}`;

const manifest = {
  name: "Gridwright",
  start_url: ".",
  display: "standalone",
  background_color: "#f5f3ee",
  icons: [{ src: `${version}/icon.png`, sizes: "512x512", type: "image/png" }],
};
const head = `<meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="${version}/icon.png">`;
const offline = [...files.keys()].filter((path) => !path.endsWith(".bin"));
const release = { version, files: offline.map((path) => `${version}/${path}`) };

for (const [path, contents] of files) {
  write(join(folder, version, path), contents);
}
write(join(folder, "manifest.json"), JSON.stringify(manifest));
write(
  join(folder, "index.html"),
  page.replace(/ (href|src)="(?!#)/g, `$&${version}/`).replace('<meta charset="utf-8">', head),
);
write(
  join(folder, "service-worker.js"),
  worker.replace(/^const RELEASE = .*/m, `const RELEASE = ${JSON.stringify(release)};`),
);
for (const name of readdirSync(folder)) {
  if (VERSION_FOLDER.test(name) && name !== version) {
    rmSync(join(folder, name), { recursive: true });
  }
}
