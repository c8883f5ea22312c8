// Asks the browser for a push subscription, and sends it with the form.
"use strict";

const subscribeForm = document.getElementById("subscribe");
if (subscribeForm && "PushManager" in window) {
  subscribeForm.hidden = false;
  document.getElementById("cannot-push").hidden = true;
  subscribeForm.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = subscribeForm.querySelector("button");
    button.disabled = true;
    // Safari asks only if this comes straight from the tap.
    if ((await Notification.requestPermission()) === "granted") {
      await subscribe().catch(() => warn("The browser could not reach its push service. Try again, or in another browser."));
    } else {
      warn("This browser blocks notifications from this site. Allow them in its settings, and try again.");
    }
    button.disabled = false;
  });
}

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be another account's, or for a key that the site no longer has.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: subscribeForm.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) subscribeForm.elements[name].value = value;
  subscribeForm.submit();
}
