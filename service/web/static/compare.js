// Yours beside theirs: the matched lines, and the two environments.

import { h, icon } from "./dom.js";

const MOST_TOKENS = 300;
const MOST_PAIRS = 3;
const KEPT_ENDS = 60;
const NAMES = {
  gpu: "GPU", gpu_arch: "GPU architecture", gpu_count: "GPUs", os: "System", cuda: "CUDA", cudnn: "cuDNN",
  nccl: "NCCL", rocm: "ROCm", mpi: "MPI", tao: "TAO", pytorch: "PyTorch", tensorflow: "TensorFlow",
  tensorrt: "TensorRT", vllm: "vLLM", jax: "JAX", gcc: "GCC", cmake: "CMake",
};

export const factName = (key) => (Object.hasOwn(NAMES, key) ? NAMES[key] : key.charAt(0).toUpperCase() + key.slice(1));

/** Each fact as one short label, such as `CUDA 12.1`. */
export function factTags(facts) {
  const label = (key, value) => {
    if (key === "gpu_count") return value === "1" ? "1 GPU" : `${value} GPUs`;
    return /^\d/.test(value) ? `${factName(key)} ${value}` : value;
  };
  return facts.map(([key, values]) => h("span.tag", label(key, values.join(", "))));
}

function tokens(line) {
  const all = line.replaceAll("…", "...").match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];
  return all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS), "…"] : all;
}

/** For each list, the positions that belong to a longest common subsequence. */
function shared(ours, theirs) {
  const longest = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      // Words outweigh punctuation, or spaces would line up at their expense.
      const kept = ours[i] === theirs[j] ? longest[i + 1][j + 1] + Math.min(ours[i].length, 20) : 0;
      longest[i][j] = Math.max(kept, longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const positions = [new Set(), new Set()];
  for (let i = 0, j = 0; i < ours.length && j < theirs.length; ) {
    if (ours[i] === theirs[j]) {
      positions[0].add(i++);
      positions[1].add(j++);
    } else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return positions;
}

const elided = (text) => (text.length > 3 * KEPT_ENDS ? `${text.slice(0, 2 * KEPT_ENDS)} … ${text.slice(-KEPT_ENDS / 2)}` : text);

function marked(words, common) {
  const runs = [];
  words.forEach((word, index) => {
    const differs = !common.has(index);
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += word;
    else runs.push({ differs, text: word });
  });
  return runs.map(({ differs, text }) => (differs && text.trim() ? h("mark", text) : elided(text)));
}

function table(kind, headings, rows) {
  const head = h("tr", headings.map((words) => h("th", { scope: "col" }, words)));
  return h("div.card", h(`table.${kind}`, h("thead", head), h("tbody", rows)));
}

export function matchedLines(evidence) {
  const row = ({ paste, known }) => {
    const sides = [tokens(paste), tokens(known)];
    const common = shared(...sides);
    return h("tr", ["Yours", "Theirs"].map((side, n) => h("td", { "data-side": side }, h("code", marked(sides[n], common[n])))));
  };
  return table("pairs", ["Your log", "Their report"], evidence.slice(0, MOST_PAIRS).map(row));
}

/** `12` is the same as `12.1`, and `Ubuntu` as `Ubuntu 22.04`. */
function alike(one, other) {
  const [ours, theirs] = [one, other].map((value) => value.toLowerCase().split(/[ .]/));
  return ours.every((part, index) => index >= theirs.length || part === theirs[index]);
}

export function environments(yours, theirs) {
  const inBoth = (key) => Object.hasOwn(yours, key) && Object.hasOwn(theirs, key);
  const compared = Object.keys(yours).filter(inBoth).map((key) => {
    const same = yours[key].some((one) => theirs[key].some((other) => alike(one, other)));
    const cell = (values) =>
      same
        ? h("td", values.join(", "), icon("check"), h("span.unseen", " (same)"))
        : h("td", h("mark", values.join(", ")), h("span.unseen", " (differs)"));
    return h("tr.both", h("th", { scope: "row" }, factName(key)), cell(yours[key]), cell(theirs[key]));
  });
  const rest = [yours, theirs].map((side) => Object.entries(side).filter(([key]) => !inBoth(key)));
  const cells = rest.map((facts) => h("td", facts.length ? h("div.tags", factTags(facts)) : "Not stated"));
  if (!compared.length) return table("machines", ["Yours", "Theirs"], h("tr", cells));
  const other = rest.flat().length > 0 && h("tr", h("th", { scope: "row" }, "Other"), cells);
  return table("machines.named", ["What", "Yours", "Theirs"], [compared, other]);
}
