// What the user sent: a remark as it is, a log folded down to its error lines.

import { button, count, fill, h, icon } from "./dom.js";

const ESCAPES = /\x1b\[[0-9;?]{0,30}[A-Za-z]/g;
const LONGEST_LINE = 2000;
const LONGEST_REMARK = 400;
const NEVER_FOLDED = 4;
const MOST_AT_ONCE = 1000;

export function userTurn(text, errorLines, fileName) {
  const lines = text.trimEnd().split("\n");
  if (!fileName && !errorLines.length && lines.length <= 2 && text.length <= LONGEST_REMARK) {
    return h("p.said", h("span.unseen", "You: "), text.trim());
  }
  const errors = new Set(errorLines.map((number) => number - 1).filter((index) => index < lines.length));
  const last = [...lines.keys()].slice(-NEVER_FOLDED);
  const kept = errors.size && lines.length > NEVER_FOLDED ? [...errors].sort((a, b) => a - b) : last;
  const foldable = kept.length < lines.length || text.length > LONGEST_REMARK;

  function row(index) {
    const line = lines[index].slice(0, LONGEST_LINE).replace(ESCAPES, "");
    const shown = lines[index].length > LONGEST_LINE ? `${line} …` : line;
    const content = h("code", errors.has(index) && h("span.unseen", "Error: "), shown);
    return h(errors.has(index) ? "div.line.error" : "div.line", h("span.number", index + 1), content);
  }

  const rows = (from, to) => Array.from({ length: to - from }, (_, offset) => row(from + offset));

  /** A long stretch opens at both ends, so that a huge log never stalls the page. */
  function opened(from, to) {
    const half = MOST_AT_ONCE / 2;
    if (to - from <= MOST_AT_ONCE) return rows(from, to);
    return [...rows(from, from + half), gap(from + half, to - half), ...rows(to - half, to)];
  }

  function gap(from, to) {
    if (to <= from) return null;
    const open = () => {
      body.focus({ preventScroll: true });
      body.classList.remove("folded");
      node.replaceWith(...opened(from, to));
    };
    const node = button(".gap", open, icon("unfold"), count(to - from, "more line"));
    return node;
  }

  function draw(between) {
    const starts = [0, ...kept.map((index) => index + 1)];
    fill(body, starts.map((from, n) => [between(from, kept[n] ?? lines.length), n < kept.length && row(kept[n])]));
  }

  const body = h(foldable ? "div.lines.folded" : "div.lines", { tabindex: 0, role: "group", "aria-label": "Your log" });
  const flip = () => {
    const unfold = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = String(unfold);
    toggle.textContent = unfold ? "Show less" : "Show all";
    body.classList.toggle("folded", !unfold);
    draw(unfold ? opened : gap);
  };
  const toggle = h("button.quiet", { type: "button", "aria-expanded": "false", onclick: flip }, "Show all");
  draw(gap);
  const size = [count(lines.length, "line"), errors.size && count(errors.size, "error")].filter(Boolean);
  const title = [icon("file"), h("b", fileName || "Your paste"), h("span", size.join(" · "))];
  return h("div.log.card", h("div.bar", title, foldable && toggle), body);
}
