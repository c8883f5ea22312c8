// A blow that is on its way leaves the board clear for the next. A refusal draws its ticks again.
"use strict";

document.addEventListener("submit", ({ target }) => {
  for (const tick of target.querySelectorAll(":is(.board, .dock) :checked")) entered.delete(Object.assign(tick, { checked: false }));
});
