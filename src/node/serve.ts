// The viewer's server. Everything that it can send is in one table, made before it listens: no request reaches the disk.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { namedAlgorithm } from "../algorithms/registry.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { MAX_THREADS, MIN_MEMORY } from "../base/limits.js";
import { formatSize } from "../base/print-numbers.js";
import { ruleFilesOf } from "../rules/decoration.js";
import { chosenRule, storeOptions } from "../universe/options.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import type { Start } from "../viewer/shared/protocol.js";
import { inDist } from "./dist.js";
import { readBytes } from "./files.js";

export interface ServeOptions {
  /** 0 is any free port. Default: 8023, or any free one if that is taken. */
  readonly port?: number;
  /** The budget of the page's engine, in bytes. Default: 1G. */
  readonly memory?: number;
  /** The most threads that the page may use. Default: the cores of the machine that shows it, up to 8. */
  readonly threads?: number;
  /** The page's algorithm, as for `Universe.parse`. Default: `auto`. */
  readonly algorithm?: string;
}

export interface ViewerServer {
  readonly url: string;
  close(): Promise<void>;
}

interface Resource {
  readonly type: string;
  readonly body: Uint8Array;
}

const ADDRESS = "127.0.0.1";
const DEFAULT_PORT = 8023;
const MAX_PORT = 65535;
const PAGE = [
  ["/", "index.html", "text/html"],
  ["/style.css", "style.css", "text/css"],
  ["/page.js", "page.js", "text/javascript"],
  ["/worker.js", "worker.js", "text/javascript"],
  ["/helper.js", "helper.js", "text/javascript"],
] as const;
const HEADERS = {
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  // A browser gives shared memory, and so threads, only to a page that has these two.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Content-Security-Policy": "frame-ancestors 'none'",
};

/** The options that are for the page's engine, checked here so that the page cannot fail on them. */
function engineOptions(universe: Universe | undefined, options: ServeOptions): Omit<ServeOptions, "port"> {
  checkOptions(options, { algorithm: "string" });
  const { memory, threads, algorithm } = storeOptions(options);
  if (memory !== undefined && !(memory >= MIN_MEMORY)) {
    throw wrongArgument("the option memory", options.memory, `at least ${formatSize(MIN_MEMORY)}`);
  }
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)) {
    throw wrongArgument("the option threads", options.threads, `a whole number from 1 to ${MAX_THREADS}`);
  }
  namedAlgorithm(algorithm ?? "auto", universe?.world.store.rule ?? chosenRule({}));
  return { memory, threads, algorithm };
}

function resources(universe: Universe | undefined, options: ServeOptions): Map<string, Resource> {
  const folder = inDist("viewer", "the viewer's files");
  const start: Start = {
    ...engineOptions(universe, options),
    pattern: universe?.write("mc"),
    rules: universe && ruleFilesOf(universe.world.store.rule),
  };
  return new Map<string, Resource>([
    ...PAGE.map(([path, file, type]) => [path, { type, body: readBytes(join(folder, file)) }] as const),
    ["/start.json", { type: "application/json", body: Buffer.from(JSON.stringify(start)) }],
  ]);
}

function respond(table: ReadonlyMap<string, Resource>, request: IncomingMessage, response: ServerResponse): void {
  const send = (status: number, { type, body }: Resource): void => {
    response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8`, "Content-Length": body.length });
    response.end(body);
  };
  const refuse = (status: number, why: string): void => send(status, { type: "text/plain", body: Buffer.from(why) });
  const resource = table.get(request.url?.split("?")[0] ?? "");
  // Another name is a web page that has pointed its own domain here. The port is free to differ, as in an SSH tunnel.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? "")) refuse(403, `Ask for ${ADDRESS}.\n`);
  else if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("Allow", "GET, HEAD");
    refuse(405, "Only GET and HEAD are served.\n");
  } else if (resource) send(200, resource);
  else refuse(404, "Not found.\n");
}

/** Starts the server on a port, and gives the error that prevents it, if there is one. */
function listen(server: Server, port: number): Promise<NodeJS.ErrnoException | undefined> {
  return new Promise((resolve) => {
    server.once("error", resolve);
    server.listen(port, ADDRESS, () => {
      server.off("error", resolve);
      resolve(undefined);
    });
  });
}

/** Serves the viewer on 127.0.0.1, showing the universe as it is now. */
export async function serveViewer(universe?: Universe, options: ServeOptions = {}): Promise<ViewerServer> {
  if (universe) checkUniverse(universe);
  checkOptions(options, { port: "number" });
  const port = options.port === undefined ? undefined : Number(options.port);
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= MAX_PORT)) {
    throw wrongArgument("the option port", options.port, `a whole number from 0 to ${MAX_PORT}`);
  }
  const table = resources(universe, options);
  const server = createServer((request, response) => respond(table, request, response));
  let error = await listen(server, port ?? DEFAULT_PORT);
  if (error && port === undefined) error = await listen(server, 0);
  if (error) {
    const cause = { EADDRINUSE: "it is in use", EACCES: "permission denied" }[error.code ?? ""] ?? error.message;
    throw badInput(`cannot listen on port ${port ?? DEFAULT_PORT}: ${cause}`);
  }
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
