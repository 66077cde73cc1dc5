// Gets the page the cross-origin isolation that threads need, on a host that sets no headers.

/** It adds the headers to every response. Only the playground installs it, never an embed. */
export const SERVICE_WORKER = "coi-serviceworker.js";

const PATIENCE_MS = 5000;
const RELOADED = "reloaded for isolation";

/** Reloads the page under the service worker, and then never resolves. It resolves where that is of no use. */
export async function isolate(): Promise<void> {
  // Developer tools can bypass a service worker, and the page must not then reload for ever.
  if (history.state === RELOADED) return history.replaceState(null, "");
  if (crossOriginIsolated) return;
  const impatience = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  if (!(await Promise.race([install(), impatience]))) return;
  history.replaceState(RELOADED, "");
  location.reload();
  await new Promise(() => {});
}

/** False where service workers are missing or forbidden, or where ours has already done what it can. */
async function install(): Promise<boolean> {
  try {
    if (navigator.serviceWorker.controller?.scriptURL === new URL(SERVICE_WORKER, location.href).href) return false;
    const registration = await navigator.serviceWorker.register(SERVICE_WORKER);
    const worker = registration.installing ?? registration.waiting;
    while (worker && !registration.active) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return true;
  } catch {
    return false;
  }
}
