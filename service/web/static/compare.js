// Yours beside theirs: the matched lines, and the two environments.

import { h, icon } from "./dom.js";

const MOST_TOKENS = 300;
const MOST_PAIRS = 4;
const NAMES = {
  gpu: "GPU", gpu_arch: "GPU architecture", gpu_count: "GPUs", os: "System", cuda: "CUDA", cudnn: "cuDNN",
  nccl: "NCCL", rocm: "ROCm", mpi: "MPI", tao: "TAO", pytorch: "PyTorch", tensorflow: "TensorFlow",
  tensorrt: "TensorRT", vllm: "vLLM", jax: "JAX", gcc: "GCC", cmake: "CMake",
};

export const factName = (key) => (Object.hasOwn(NAMES, key) ? NAMES[key] : key.charAt(0).toUpperCase() + key.slice(1));

function tokens(line) {
  const all = line.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];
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

function marked(words, common) {
  const runs = [];
  words.forEach((word, index) => {
    const differs = !common.has(index);
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += word;
    else runs.push({ differs, text: word });
  });
  return runs.map(({ differs, text }) => (differs && text.trim() ? h("mark", text) : text));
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
  const [ours, others] = [yours, theirs].map((environment) => new Map(Object.entries(environment)));
  const inBoth = (key) => ours.has(key) && others.has(key);
  const keys = [...new Set([...ours.keys(), ...others.keys()])].sort((a, b) => inBoth(b) - inBoth(a));
  const row = (key) => {
    const same = inBoth(key) && ours.get(key).some((one) => others.get(key).some((other) => alike(one, other)));
    const cell = (values) => {
      if (!values) return h("td.absent", "not stated");
      if (same) return h("td", values.join(", "), icon("check"), h("span.unseen", " (same)"));
      return h("td", inBoth(key) ? [h("mark", values.join(", ")), h("span.unseen", " (differs)")] : values.join(", "));
    };
    return h("tr", h("th", { scope: "row" }, factName(key)), cell(ours.get(key)), cell(others.get(key)));
  };
  return table("machines", ["What", "Yours", "Theirs"], keys.map(row));
}
