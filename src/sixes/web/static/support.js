// Written for any browser, so that one that is too old for the table is told so.
if (!window.HTMLDialogElement || !window.CSS || !CSS.supports("selector(:has(a))")) {
  document.getElementById("too-old").removeAttribute("hidden");
}
