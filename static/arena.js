// Touch and arrow keys on the arena's plan. They only fill in and press the page's forms.
"use strict";

const WAYS = { ArrowLeft: "west", ArrowUp: "north", ArrowDown: "south", ArrowRight: "east" };
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLUMNS = ["", "A", "B"].flatMap((first) => [...LETTERS].map((second) => first + second));
const fields = () => document.querySelector("[name=square]")?.form.elements;

function drawGhost() {
  const ghost = document.querySelector(".ghost");
  const [, column, row] = fields()?.square.value.toUpperCase().match(/^([A-Z]+) ?(\d+)$/) ?? [];
  if (!ghost || !row) return;
  const box = { x: COLUMNS.indexOf(column), y: row - 1, width: fields().across?.value ?? 1, height: fields().down?.value ?? 1 };
  for (const [name, figure] of Object.entries(box)) ghost.setAttribute(name, Number(figure) || 0);
}
document.addEventListener("input", drawGhost);
document.addEventListener("redrawn", drawGhost);

document.addEventListener("click", (event) => {
  const ground = event.target.closest("[data-editing]");
  if (!ground) return;
  const other = document.getElementById(`edit-${event.target.closest(".obstacle:not(.selected)")?.dataset.number}`);
  if (other || !fields()) return other?.click();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(ground.getScreenCTM().inverse());
  const { square, across, down, number } = fields();
  const [x, y] = [point.x - (across?.value || 1) / 2, point.y - (down?.value || 1) / 2].map(Math.round);
  if (!(x >= 0 && y >= 0)) return;
  square.value = `${COLUMNS[x]}${y + 1}`;
  square.dispatchEvent(new Event("input", { bubbles: true }));
  if (number?.value) square.form.requestSubmit();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "id_kind") return;
  const { across, down } = fields();
  if (target.value === "wall" && across.value > 1 && down.value > 1) down.value = 1;
  drawGhost();
});

document.addEventListener("keydown", (event) => {
  const nudge = document.getElementById(`nudge-${WAYS[event.key]}`);
  if (!nudge || event.altKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  nudge.click();
});
