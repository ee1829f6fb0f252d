// The box that takes a paste, typed words or a dropped file.

import { button, fill, h, icon, problem } from "./dom.js";
import { MOST_BYTES, TOO_LARGE, readLog } from "./files.js";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
const PLACEHOLDER = "Paste an error or a whole log, or drop a log file here.\nYou can also describe what goes wrong.";

/** `send(text, fileName)` resolves once the text is answered, and rejects if it was not. */
export function composer(send, { large, tools }) {
  const trouble = h("div");
  const box = h("textarea", {
    "aria-label": large ? "Your error or log" : "Your follow-up",
    placeholder: large ? PLACEHOLDER : "Reply, or paste another log",
    rows: large ? 9 : 1,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    onkeydown(event) {
      const plainEnter = !large && !event.shiftKey;
      if (event.key !== "Enter" || event.isComposing) return;
      if (!(event.ctrlKey || event.metaKey || plainEnter)) return;
      event.preventDefault();
      submit([]);
    },
  });
  const report = (error) => fill(trouble, problem(error));

  async function submit(files) {
    const typed = box.value;
    fill(trouble);
    try {
      const logs = await Promise.all(files.map(readLog));
      const text = [typed, ...logs].filter((part) => part.trim()).join("\n");
      if (!text && !large) return;
      if (!text) throw new Error("Paste an error or a log first.");
      if (text.length > MOST_BYTES) throw new Error(`The log ${TOO_LARGE}`);
      box.value = "";
      await send(text, files.map((file) => file.name).join(", "));
    } catch (error) {
      box.value ||= typed;
      report(error);
      box.focus();
    }
  }

  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => submit([...picker.files]).then(() => (picker.value = "")),
  });
  const label = (words) => h(large ? "span" : "span.unseen", words);
  const open = button(".quiet", () => picker.click(), icon("file"), label("Open a log file"));
  const go = h("button.primary", !large && icon("send"), label(large ? "Find the fix" : "Send"));
  const keys = h("span.keys", h("kbd", MODIFIER), h("kbd", "Enter"));
  const onsubmit = (event) => {
    event.preventDefault();
    submit([]);
  };
  const form = large
    ? h("form.composer.large", { onsubmit }, box, h("div.tools", open, tools, keys, go), picker)
    : h("form.composer.small", { onsubmit }, open, box, go, picker);
  return { node: h("div", large ? [form, trouble] : [trouble, form]), box, submit, report };
}

/** Takes files dropped anywhere on the page, for as long as `view` is shown. */
export function acceptDrops(view, take) {
  const wanted = (event) => view.isConnected && event.dataTransfer?.types.includes("Files");
  const veil = h("div.veil", { hidden: true }, h("p", icon("file"), "Drop the log to look it up"));
  view.append(veil);
  addEventListener("dragover", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener("dragleave", (event) => (veil.hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    veil.hidden = true;
    take([...event.dataTransfer.files]);
  });
}
