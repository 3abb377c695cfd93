// A plain file server for the static site. It sends no special header, and serves under a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const BASE = "/some/place/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** The path and the contents of every file that was sent. */
  sent = new Map();
  #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.startsWith(BASE) ? pathname.slice(BASE.length) || "index.html" : "none";
    const contents = await readFile(join(this.folder, path)).catch(() => null);
    contents && this.sent.set(path, contents);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(contents ? 200 : 404, { "content-type": type }).end(contents);
  });

  constructor(folder) {
    this.folder = folder;
  }

  /** Gives the site's link. */
  async listen(port = 0) {
    await once(this.#server.listen(port, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.#server.address().port}${BASE}`;
  }

  close() {
    this.#server.close().closeAllConnections();
  }
}
