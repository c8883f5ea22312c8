// Sends the page's forms one at a time, in the order that they were tapped.
//
// A form goes as it stood at the tap, so that it acts on what was shown. A `draft`, such as a team being founded,
// goes as it stands when its turn comes, since each reply adds to it.
"use strict";

const RETRY_MS = 2000;
let queue = Promise.resolve();
// The waiting tap that is on its way.
let sending = null;
// When each form was last sent, by its id.
const lastSent = new Map();
// The form behind each question that is being asked.
const askers = new WeakMap();

// htmx's own queue reads a form too late, and stalls on one that has left the page.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, verb, triggeringEvent: { type, submitter } = {} } = event.detail;
  if (verb !== "post" || !form.matches?.("form")) return;
  event.preventDefault();
  // A date with no time would be sent as a blank, and the server could not tell.
  const halfTyped = type === "submit" && [...form.elements].find((each) => each.validity.badInput && each.offsetParent);
  if (halfTyped) return halfTyped.reportValidity();
  const isDraft = form.matches(".draft");
  const button = submitter?.name && [submitter.name, submitter.value];
  const read = () => {
    const entries = new FormData(form);
    if (button) entries.append(...button);
    const tap = { formId: form.id, at: performance.now(), isDraft, isEchoed: isDraft || form.matches(".echoed") };
    return { ...tap, ...askers.get(form), entries, url: form.getAttribute("hx-post"), isRefresh: type !== "submit" };
  };
  const tap = read();
  const earlier = isDraft ? [] : [...waiting].filter(({ formId }) => formId === tap.formId);
  if (earlier.some((each) => choicesIn(each) === choicesIn(tap))) return;
  // The page has no new key for it until the earlier tap has had its reply.
  if (earlier.length) tap.entries.set("key", newKey());
  if (!tap.isRefresh) notices.replaceChildren();
  form.closest("dialog")?.close();
  waiting.add(tap);
  markWaiting();
  queue = queue.then(() => send(isDraft ? read() : tap)).catch(reportError).then(() => {
    waiting.delete(tap);
    markWaiting();
  });
});

const choicesIn = ({ entries }) => JSON.stringify([...entries].filter(([name]) => !/^(key$|csrf|shown_)/.test(name)), ["name", "size"]);
const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function markWaiting() {
  const formIds = [...waiting].filter(({ isDraft }) => !isDraft).map(({ formId }) => formId);
  for (const form of page.querySelectorAll("form[hx-post]")) form.classList.toggle("htmx-request", formIds.includes(form.id));
}
document.addEventListener("redrawn", markWaiting);

// It is sent until it gets a reply, which is safe because its key is used only once.
async function send(tap) {
  const { formId, entries } = tap;
  if (tap.isRefresh && !enteredIn(formId, lastSent.get(formId))) return;
  lastSent.set(formId, tap.at);
  page.setAttribute("hx-encoding", [...entries.values()].some((each) => each instanceof File) ? "multipart/form-data" : "");
  sending = tap;
  for (;;) {
    // Logging in again in another tab changes the token that this page's forms were drawn with.
    entries.set("csrfmiddlewaretoken", document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? entries.get("csrfmiddlewaretoken"));
    tap.status = 0;
    await htmx.ajax("post", tap.url, { source: page, values: entries }).catch(() => {});
    if (!TRY_AGAIN.includes(tap.status)) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  sending.status = xhr.status;
  if (xhr.getResponseHeader("HX-Redirect")) waiting.clear();
});

// Leaving the page would drop the taps that are waiting, so a link waits for them, and for anything that they bring up.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (!link || !waiting.size || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { href } = link;
  while (waiting.size) await queue;
  if (!document.querySelector("dialog[open], .notice.bad")) location.assign(href);
});
addEventListener("beforeunload", (event) => [...waiting].some(({ isRefresh }) => !isRefresh) && event.preventDefault());

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target !== page) return;
  detail.shouldSwap = false;
  const sent = detail.requestConfig.verb === "post" ? sending : null;
  // A newer refresh is on its way.
  if (sent?.isRefresh && enteredIn(sent.formId, sent.at)) return;

  const reply = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const question = reply.querySelector("dialog.preview");
  const isAccepted = Boolean(sent) && detail.xhr.status === 200 && !question;
  if (question) ask(question, sent);
  if (isAccepted || sent?.isEchoed) forgetEntries(sent);
  redraw(reply.getElementById("page"), sent, isAccepted);
  document.title = reply.title;
  document.getElementById("unread")?.replaceChildren(reply.getElementById("news").dataset.unread);
  [...reply.getElementById("notices").children].forEach(notify);
  if (!sent) document.getElementById("news").textContent = reply.getElementById("poll")?.dataset.news ?? "";
  else if (!question && !sent.isRefresh && ![...entered.values()].some((at) => at > sent.at)) focusOnWhatIsNext();
});

// A question is kept outside the page, where no redraw can take it away unanswered.
function ask(dialog, { formId, at, isDraft, isEchoed }) {
  dialog.open = false;
  document.body.append(dialog);
  askers.set(dialog.querySelector("[method=post]"), { formId, at, isDraft, isEchoed });
  htmx.process(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

// On a quick network the second tap of a double tap would land on whatever has taken the button's place.
const DOUBLE_TAP_MS = 450;
let lastTap = { timeStamp: -Infinity };
document.addEventListener("click", (tap) => {
  const sends = tap.target.closest("form[hx-post] button:not([name=open], [name=way])");
  const near = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < 12;
  if ((sends && tap.detail > 1) || (tap.detail && near && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS)) tap.preventDefault();
  if (sends) lastTap = tap;
}, { capture: true });
