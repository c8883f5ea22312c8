// Every page works without this file. It keeps pages live, and says so when the connection or the login is lost.
"use strict";

const page = document.getElementById("page");
const notices = document.getElementById("notices");
const POLL_MS = 3000;

function warn(text, link) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad trouble", textContent: text });
  if (link) notice.append(" ", Object.assign(document.createElement("a"), { ...link, target: "_blank" }));
  if (notices.textContent !== notice.textContent) notices.replaceChildren(notice);
}

function poll() {
  if (!document.hidden) htmx.trigger(document.body, "poll");
}
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

// While a page's stamp is unchanged its forms still apply, so a poll replaces only the read-only regions.
let openPanels = new Map();
let focused = document.body;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target !== page) return;
  openPanels = new Map([...page.querySelectorAll("details[id]")].map((panel) => [panel.id, panel.open]));
  focused = document.activeElement;
  const poller = detail.requestConfig.elt;
  if (poller.id !== "poll") return;
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const news = fresh.getElementById("poll")?.dataset;
  if (news?.news) document.getElementById("news").textContent = news.news;
  if (!poller.dataset.stamp || poller.dataset.stamp !== news?.stamp) return;
  detail.shouldSwap = false;
  for (const region of page.querySelectorAll("[data-live]")) {
    const update = fresh.getElementById(region.id);
    const typedIn = [...region.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);
    if (update && !typedIn) htmx.swap(region, update.outerHTML, { swapStyle: "outerHTML", settleDelay: 0 });
  }
  reopenPanels("details[id]");
  keepFocus();
});

// htmx puts the focus back only on an element with an id. Links and buttons are found again by their words.
function keepFocus() {
  if (focused.isConnected) return;
  const twin = [...page.querySelectorAll(focused.tagName)].find((each) => each.textContent === focused.textContent);
  twin?.focus({ preventScroll: true });
}

function reopenPanels(selector) {
  for (const panel of page.querySelectorAll(selector)) panel.open ||= openPanels.get(panel.id) ?? false;
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== page) return;
  const polled = detail.requestConfig.verb === "get";
  reopenPanels(polled || detail.xhr.status !== 200 ? "details[id]" : "details[id][data-stays-open]");
  keepFocus();
  if (polled) return;
  const next = page.querySelector("[aria-invalid=true]") ?? page.querySelector("[data-focus]");
  next?.scrollIntoView({ block: "nearest" });
  if (next || document.activeElement === document.body) (next ?? page).focus({ preventScroll: true });
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status === 401) {
    warn("You have been logged out. What you typed is still here.", { href: "/accounts/login/", textContent: "Log in, then try again." });
  } else if (xhr.status === 404) {
    warn("That is no longer there. Reload the page.");
  } else if (xhr.status >= 400 && ![403, 422].includes(xhr.status)) {
    warn("The server could not do that. It is safe to try again.");
  } else if (xhr.status) {
    notices.querySelector(".trouble")?.remove();
  }
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => warn("No connection. It is safe to try again: nothing is ever done twice."));
}

// Logging in again in another tab changes the token that this page's forms were drawn with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/\bcsrftoken=(\w+)/);
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
});

document.addEventListener("click", (event) => {
  // On a quick network the second tap of a double tap would land on the next step's button.
  if (event.detail > 1 && event.target.closest("form[hx-post] button:not([name=edit], [name=open])")) event.preventDefault();
  if (!event.target.closest("a")) event.target.closest(".notice")?.remove();
}, { capture: true });

// Whoever takes a fighter out has nearly always wounded him. The tick can be taken off again.
document.addEventListener("change", ({ target }) => {
  if (!target.name?.startsWith("out-")) return;
  const wounded = target.closest(".foe")?.querySelector("[name^=wounds-]");
  if (wounded?.type === "checkbox") wounded.checked = true;
  else if (wounded && !wounded.value) wounded.selectedIndex = 1;
});

const zone = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === here)) zone.value = here;
