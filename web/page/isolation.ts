// Gets the page the cross-origin isolation that threads need, on a host that sets no headers.

/**
 * Only the playground installs it, never an embed. Browsers look for a new version at the address of the one that they
 * have, so the name must stay.
 */
export const SERVICE_WORKER = "coi-serviceworker.js";

const PATIENCE_MS = 5000;
const RELOADED = "reloaded for isolation";

/** Reloads the page under the service worker, and then never resolves. It resolves where that is of no use. */
export async function isolate(): Promise<void> {
  // Developer tools can bypass a service worker, and the page must not then reload for ever.
  if (history.state === RELOADED) return history.replaceState(null, "");
  if (crossOriginIsolated) return void update();
  const impatience = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  if (!(await Promise.race([install(), impatience]))) return;
  history.replaceState(RELOADED, "");
  location.reload();
  await new Promise(() => {});
}

/** The worker learns from its own address which page is the playground, if that is not the folder's index. */
function workerAddress(): string {
  const address = new URL(SERVICE_WORKER, location.href);
  const page = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
  if (page !== "" && page !== "index.html") address.searchParams.set("page", page);
  return address.href;
}

function isOurs(worker: ServiceWorker): boolean {
  return new URL(worker.scriptURL).pathname === new URL(SERVICE_WORKER, location.href).pathname;
}

/** A browser may wait a day before it looks for a new version by itself. */
async function update(): Promise<void> {
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    if (registration?.active && isOurs(registration.active)) await registration.update();
  } catch {
    // The next visit tries again.
  }
}

/** False where service workers are missing or forbidden, or where ours has already done what it can. */
async function install(): Promise<boolean> {
  try {
    if (navigator.serviceWorker.controller?.scriptURL === workerAddress()) return false;
    // A folder has one worker, and ours must not displace the site's own.
    const present = await navigator.serviceWorker.getRegistration();
    const presentWorker = present?.installing ?? present?.waiting ?? present?.active;
    if (present?.scope === new URL(".", location.href).href && presentWorker && !isOurs(presentWorker)) return false;

    const registration = await navigator.serviceWorker.register(workerAddress());
    const worker = registration.installing ?? registration.waiting;
    while (worker && registration.active !== worker) {
      if (worker.state === "redundant") return false;
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return true;
  } catch {
    return false;
  }
}
