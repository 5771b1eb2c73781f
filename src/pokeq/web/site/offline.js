/**
 * @file The service worker, which keeps one release for use offline.
 *
 * Each release has a folder of its own, and its page names no other, so two never mix. A new one
 * is used as soon as the host has it. The old files stay until the last tab that uses them closes.
 */

/** The site's builder fills this in. @type {{folder: string, files: string[], pages: string[]}} */
const RELEASE = { folder: "", files: [], pages: [] };
// A host that takes longer than this to give the page counts as out of reach.
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Caches belong to the whole host, which may have other sites.
const prefix = `${scope} `;
const cacheName = prefix + RELEASE.folder;

async function keepRelease() {
  const cache = await caches.open(cacheName);
  await cache.addAll(RELEASE.files.map((file) => `${RELEASE.folder}/${file}`));
}

async function dropOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

async function newestPage() {
  const options = { cache: /** @type {const} */ ("no-cache") };
  const fresh = await fetch(scope, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    Response.error,
  );
  const page = fresh.ok ? fresh : ((await caches.match(`${RELEASE.folder}/page.txt`)) ?? fresh);
  if (!page.ok) return page;
  // Built afresh, since a browser won't take a redirected response as a page.
  return new Response(await page.text(), { headers: { "Content-Type": "text/html" } });
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).slice(scope.length);
  const page = path.replace(/\/?(index\.html)?$/, "");
  if (request.mode !== "navigate" || !RELEASE.pages.includes(page)) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (path.includes("/")) {
    // The page's addresses are relative to the site's own folder.
    event.respondWith(Response.redirect(scope + page + url.search));
  } else {
    event.respondWith(newestPage());
  }
});
