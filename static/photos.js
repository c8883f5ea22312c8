// Sending a photo, which on a slow line takes minutes.
"use strict";

// The server hangs up on a file that is too large, which would look like a lost connection and be tried again.
document.addEventListener("change", ({ target: input }) => {
  if (!(input.files?.[0]?.size > input.dataset.largest)) return;
  input.value = "";
  warn(input.dataset.tooLarge);
});

// The time limit runs from the last byte that was sent, and allows for a wait behind other photos.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const start = performance.now();
  xhr.upload.onprogress = ({ loaded, total }) => {
    xhr.timeout = performance.now() - start + 90000;
    document.querySelector(".htmx-request progress")?.setAttribute("value", loaded / total);
  };
});
