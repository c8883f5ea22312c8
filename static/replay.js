// Draws a stored fight as it stands at any second, from the cues that the server has made of it.
"use strict";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
// How far through its time each kind of cue takes effect.
const LANDS = { strike: 0.25, throw: 0.55, cast: 0.35, special: 0.35, fall: 0.3 };
const clamp = (value, low = 0, high = 1) => Math.max(low, Math.min(high, value));
const mix = (from, to, share) => from.map((each, axis) => each + (to[axis] - each) * share);

function replayIn(root) {
  const { cues, size, elapsed } = JSON.parse(root.querySelector("script").textContent);
  const parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each]));
  const tokens = [];
  for (const node of root.querySelectorAll("[data-place]")) tokens[node.dataset.place] = { node };
  const set = (node, values) => Object.entries(values).forEach(([name, to]) => node.getAttribute(name) !== `${to}` && node.setAttribute(name, to));
  let applied = Infinity, camera, aim;

  const squaresOf = (stances) => tokens.filter(({ state }) => state[0] && stances.test(state[1])).map(({ state }) => state[0]);
  const scatter = (layer, href, squares) => layer.replaceChildren(...squares.map(([x, y]) => {
    const mark = document.createElementNS(layer.namespaceURI, "use");
    set(mark, { href, x, y });
    return mark;
  }));

  function applyUpTo(last) {
    if (last === applied) return;
    if (last < applied) {
      applied = -1;
      parts.lines.replaceChildren();
    }
    while (applied < last) {
      const { changes, words, kind, effect = "" } = cues[++applied];
      for (const place in changes) tokens[place].state = changes[place];
      if (last - applied > 12) continue;
      const line = document.createElement("li");
      line.textContent = words;
      set(line, { "data-kind": kind, "data-effect": effect });
      parts.lines.prepend(line);
    }
    const { lines } = parts;
    while (lines.children[1] && lines.scrollHeight > lines.clientHeight) lines.lastChild.remove();
    const { side, turn, weapons } = cues[last];
    for (const { node, state: [, stance, wounds, inPit] } of tokens) {
      set(node, { "data-stance": stance, "data-in-pit": inPit });
      node.querySelector(".replay-wounds text")?.replaceChildren(wounds);
    }
    root.querySelectorAll(".replay-sides li").forEach((each, place) => {
      each.ariaCurrent = place === side;
      each.querySelector("b").textContent = root.querySelectorAll(`[data-side="${place}"][data-stance=standing]`).length;
    });
    parts.turn.textContent = turn ? `Turn ${turn}` : "";
    scatter(parts.weapons, "#thrown", weapons);
    scatter(parts.stains, "#stain", squaresOf(/^out/));
  }

  // It shows everyone if they would be large enough, and otherwise the action. It stays put while that is well in view.
  function follow(action, isOpening, ease) {
    const screen = [parts.view.clientWidth || 1, parts.view.clientHeight || 1];
    const short = Math.min(...screen);
    const fit = (squares) => {
      const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...squares.map((each) => each[axis]))));
      const scale = Math.min(short / (short > 600 ? 13 : 10), ...spans.map(([low, high], axis) => screen[axis] / (high - low + 4)));
      const middle = spans.map(([low, high], axis) => {
        const half = Math.min(screen[axis] / scale / 2 - 2, size[axis] / 2);
        return clamp((low + high + 1) / 2, half, size[axis] - half);
      });
      return [...middle, scale];
    };
    const everyone = squaresOf(/standing|knocked|stunned/);
    const wide = fit(isOpening || !everyone.length ? [[0, 0], size.map((each) => each - 1)] : everyone);
    const isInView = (square) => square.every((each, axis) => Math.abs(each + 0.5 - aim[axis]) < (0.35 * screen[axis]) / aim[2]);
    const wanted = isOpening || wide[2] >= Math.max(28, short / 17) ? wide : action.length ? fit(action) : aim ?? wide;
    if (!aim || isOpening || !action.every(isInView) || wanted[2] > aim[2] * 1.25) aim = wanted;
    camera = camera && !calm.matches ? mix(camera, aim, ease) : aim;
    const [across, down] = screen.map((each) => each / camera[2]);
    const box = [camera[0] - across / 2, camera[1] - down / 2, across, down];
    set(parts.view, { viewBox: box.map((each) => each.toFixed(2)).join(" ") });
    return box;
  }

  // `passed` is the seconds since it was last drawn, which is how far the camera may move.
  function draw(seconds, passed) {
    const place = cues.findLastIndex(({ starts }) => starts <= seconds);
    const cue = cues[place], { kind, effect = "", paths } = cue, lands = LANDS[kind] ?? 0;
    const share = calm.matches ? 0.8 : clamp((seconds - cue.starts) / cue.seconds);
    applyUpTo(share < lands ? place - 1 : place);
    const before = lands ? clamp(share / lands) : 1, after = clamp((share - lands) / (1 - lands));
    const squares = tokens.map(({ state }) => state[0]);
    const from = squares[cue.who], to = cue.square ?? squares[cue.target] ?? from;
    const action = [from, to, ...Object.values(paths).flat()].filter(Boolean);

    let tracks = "";
    for (const [mover, path] of Object.entries(paths)) {
      const way = clamp(share / (lands || 0.75));
      const gone = (kind === "charge" ? way * way : way * way * (3 - 2 * way)) * (path.length - 1), whole = Math.floor(gone);
      squares[mover] = mix(path[whole], path[whole + 1] ?? path[whole], gone - whole);
      tracks += `M${[...path.slice(0, whole + 1), squares[mover]].join("L")}`;
    }
    if (kind === "strike" && from) squares[cue.who] = mix(from, to, 0.5 * before ** 3 * clamp(1 - after * 4));
    if (effect === "wound" && squares[cue.target]) squares[cue.target] = [to[0] + Math.sin(after * 50) * 0.14 * clamp(1 - after * 3), to[1]];
    tokens.forEach(({ node }, each) => squares[each] && set(node, { transform: `translate(${squares[each]})` }));
    set(parts.tracks, { d: tracks, "data-effect": effect });

    const [left, top, across, down] = follow(action, !place, 1 - Math.exp(-7 * passed));
    set(parts.effects, { "data-effect": effect, display: from ? "inline" : "none" });
    if (!from) return cue;
    const tip = mix(from, to, before), heading = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
    set(parts.ring, { transform: `translate(${squares[cue.who]})`, opacity: 1 });
    set(parts.ray, { d: `M${from}L${tip}`, opacity: /throw|spell|special/.test(effect) ? 1 - after : 0 });
    set(parts.missile, { transform: `translate(${tip}) rotate(${heading + 45}) scale(1.4)`, opacity: +(effect === "throw" && before < 1) });
    const isBursting = after > 0 && /wound|parry|spell|special|net/.test(effect);
    set(parts.burst, { transform: `translate(${to}) scale(${0.8 + after})`, opacity: isBursting ? clamp(1.4 - after * 2) : 0 });
    const shout = after > 0 ? cue.shout : "", letters = Math.min(across, down) / 15;
    if (parts.shout.textContent !== shout) parts.shout.textContent = shout;
    const [x, y] = /charge|fizzle/.test(effect) ? squares[cue.who] : to, half = shout.length * letters * 0.3 + 0.5;
    const spot = [clamp(x, left + half, left + across - half), clamp(y + (from[1] < y ? 1 : -1) * (1.1 + after * 0.3), top + letters, top + down - letters)];
    set(parts.shout, { transform: `translate(${spot}) scale(${letters / 20})` });
    return cue;
  }

  const loadedAt = Date.now(), last = cues.at(-1);
  // `live` is how far the showing has got.
  return { cues, draw, length: last.starts + last.seconds, live: () => elapsed + (Date.now() - loadedAt) / 1000 };
}
