// A new password is typed only once, so it can be read back.
document.getElementById("show-password")?.addEventListener("change", ({ target }) => {
  target.form.password.type = target.checked ? "text" : "password";
});
