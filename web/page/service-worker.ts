// The service worker that gives the playground's page the headers of cross-origin isolation.
//
// Its scope is a whole folder, which may hold other people's pages, so it answers for that one page and nothing else.
// The page's scripts are of its own origin, and its workers inherit its isolation, so those need no headers.

/** The part of a service worker's scope that is used here. Its own types cannot be loaded beside the DOM's. */
interface Scope {
  skipWaiting(): Promise<void>;
  addEventListener(type: "install", listener: () => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
}

interface FetchEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as Scope;
const folder = new URL(".", location.href).pathname;
const renamed = new URLSearchParams(location.search).get("page");
const playground = (renamed === null ? ["", "index.html"] : [renamed]).map((file) => folder + file);

// It takes over at once from an earlier version, even one that has pages open.
scope.addEventListener("install", () => void scope.skipWaiting());

scope.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode === "navigate" && playground.includes(new URL(url).pathname)) event.respondWith(isolated(event.request));
});

async function isolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}
