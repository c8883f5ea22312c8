// Shows pushes, and without a connection the player's own rosters. /service-worker.js defines SITE, and loads this.
//
// The network is always asked first. Forms, polls and event streams are never answered from here.
"use strict";

const FILES = `files ${SITE.static}`;
const ROSTERS = "rosters ";
const ROSTER_PATH = /^\/t\/\w+\/$/;
const fromCache = (key) => caches.match(key, { ignoreVary: true });

// One change at a time, so that a roster that is still on its way cannot outlast a logout.
let changes = Promise.resolve();
const inTurn = (change) => (changes = changes.then(change).catch(() => {}));

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(FILES).then((cache) => cache.addAll(SITE.files.map((name) => SITE.static + name))));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await dropCaches("files ", FILES);
  // A page is then asked for while the worker is still waking up.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function dropCaches(kind, except) {
  const names = (await caches.keys()).filter((name) => name.startsWith(kind) && name !== except);
  await Promise.all(names.map((name) => caches.delete(name)));
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  // A roster that was kept before an upgrade asks for its files at their old addresses.
  const file = pathname.match(/^\/static\/\w+\/(.+)/)?.[1];
  if (request.mode === "navigate") {
    event.respondWith(openPage(event, pathname));
  } else if (SITE.files.includes(file)) {
    event.respondWith(fetch(request).catch(() => fromCache(SITE.static + file)));
  } else if (ROSTER_PATH.test(pathname)) {
    // A roster that is on screen is polling, and may be about to change.
    event.waitUntil(inTurn(() => updateRoster(pathname)));
  }
});

async function openPage(event, path) {
  let response;
  try {
    response = (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (ROSTER_PATH.test(path) && (await fromCache(path))) || offlinePage();
  }
  // A redirect shows no header, but the page that it leads to comes through here too.
  if (response.headers.has("Login-Tag")) event.waitUntil(inTurn(() => dropCaches(ROSTERS, rostersOf(response))));
  if (ROSTER_PATH.test(path)) event.waitUntil(inTurn(() => keepRoster(path)));
  return response;
}

const rostersOf = (response) => ROSTERS + response.headers.get("Login-Tag");

async function updateRoster(path) {
  const kept = await fromCache(path);
  if (kept) await keepRoster(path, { "Seen-Revision": kept.headers.get("Revision") });
}

// The server gives a copy only to the team's owner, and redirects anybody else.
async function keepRoster(path, headers) {
  const copy = await fetch(`${path}offline/`, { headers, redirect: "manual", signal: AbortSignal.timeout(10000) });
  if (copy.status === 200 && copy.headers.has("Revision")) {
    await dropCaches(ROSTERS, rostersOf(copy));
    await (await caches.open(rostersOf(copy))).put(path, copy);
  } else if (copy.type === "opaqueredirect" || copy.status === 404) {
    await (await rosterCache())?.delete(path, { ignoreVary: true });
  }
}

async function rosterCache() {
  const name = (await caches.keys()).find((each) => each.startsWith(ROSTERS));
  return name && caches.open(name);
}

async function offlinePage() {
  const links = [];
  for (const request of (await (await rosterCache())?.keys()) ?? []) {
    // The server has escaped it.
    const [, title] = (await (await fromCache(request)).text()).match(/<title>([^<]*)/);
    links.unshift(`<a class="card link" href="${request.url}"><b class="grow">${title}</b></a>`);
  }
  const page = SITE.page.replace(/<p class="empty">.*/, (none) => links.join("") || none);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'" };
  return new Response(page, { headers });
}

addEventListener("push", (event) => {
  const { title, body, tag, url, stop_url: stop } = event.data.json();
  const pictures = { icon: `${SITE.static}icons/any-192.png`, badge: `${SITE.static}icons/badge-96.png` };
  const actions = stop ? [{ action: "stop", title: "Stop these" }] : [];
  event.waitUntil(registration.showNotification(title, { body, tag, actions, data: { url, stop }, ...pictures }));
});

addEventListener("notificationclick", (event) => {
  const { url, stop } = event.notification.data;
  event.notification.close();
  // Never in place of an open page, which may hold a half-filled form.
  event.waitUntil(clients.openWindow(event.action === "stop" ? stop : url));
});
