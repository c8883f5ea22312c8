// Small conveniences. Every page works without this file, and without the other scripts.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen();
  if (target.dataset.copies) {
    // The clipboard API needs HTTPS, which a club's own network does not have.
    document.getElementById(target.dataset.copies).select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});

// A long form keeps its entries in the address, so that a reload in mid-fight loses nothing.
function keepInAddress(form) {
  const secrets = ["csrfmiddlewaretoken", "key"];
  const entries = [...new FormData(form)].filter(([name, value]) => value && !secrets.includes(name));
  history.replaceState(null, "", `?${new URLSearchParams(entries)}`);
}
document.addEventListener("change", ({ target: { form } }) => form?.matches(".kept-in-address") && keepInAddress(form));
document.addEventListener("redrawn", () => document.querySelectorAll(".kept-in-address").forEach(keepInAddress));

const zone = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === here)) zone.value = here;

navigator.serviceWorker?.register("/service-worker.js");
