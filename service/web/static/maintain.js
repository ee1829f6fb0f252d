// What a maintainer can do: correct a fix, hide an incident, add one, and undo a correction.

import { api } from "./api.js";
import { announce, button, count, field, formDialog, h, icon, problem, select } from "./dom.js";
import { STATUSES } from "./fix.js";

const COMMANDS_HELP = "An empty line parts one command from the next.";

const parts = (text, separator) => text.split(separator).map((part) => part.trim()).filter(Boolean);
const withdraw = (target) => api(`corrections/${encodeURIComponent(target)}`, { method: "DELETE" });

function fixFields({ text, commands, status }, required) {
  const statuses = Object.entries(STATUSES).filter(([, { means }]) => means);
  const inputs = {
    text: h("textarea", { rows: 4, required }, text),
    commands: h("textarea.mono", { rows: 3, spellcheck: "false" }, commands.join("\n\n")),
    status: select(statuses.map(([key, { label, means }]) => [key, `${label}: ${means.toLowerCase()}`]), status),
  };
  return {
    nodes: [field("The fix", inputs.text), field("Commands", inputs.commands, COMMANDS_HELP), field("Status", inputs.status)],
    read: () => ({ text: inputs.text.value.trim(), commands: parts(inputs.commands.value, /\n\s*\n/), status: inputs.status.value }),
  };
}

/** A button that reports beside itself if its action fails. */
function action(classes, label, act) {
  const run = () => act().catch((error) => {
    node.parentElement.querySelector(".problem")?.remove();
    node.after(problem(error));
  });
  const node = button(classes, run, label);
  return node;
}

export function correctionTools(fix, onchange) {
  const correct = () => {
    const fields = fixFields(fix, true);
    const before = fields.read();
    formDialog("Correct this fix", fields.nodes, "Save", async () => {
      // Only what was changed is sent, so that a new ingest can still improve the rest.
      const changed = Object.entries(fields.read()).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
      if (!changed.length) return;
      await api("corrections", { body: { target: fix.id, ...Object.fromEntries(changed) } });
      announce("The correction is saved.");
      await onchange(fix.id);
    });
  };
  const undo = () => withdraw(fix.id).then(() => onchange(fix.id));
  return [fix.corrected && action(".quiet", "Undo correction", undo), button(".quiet", correct, icon("edit"), "Correct")];
}

export function hideButton({ id, hidden }, onchange) {
  const change = () => (hidden ? withdraw(id) : api("corrections", { body: { target: id, hidden: true } }));
  return action("", hidden ? "Show in search again" : "Hide from search", () => change().then(() => onchange()));
}

export function addIncident(onadded) {
  const title = h("input", { required: true });
  const errors = h("textarea.mono", { rows: 3, spellcheck: "false" });
  const summary = h("textarea", { rows: 2 });
  const url = h("input", { type: "url", pattern: "https?://.*", placeholder: "https://" });
  const fix = fixFields({ text: "", commands: [], status: "suggested" }, false);
  const fields = [
    field("Title", title),
    field("Error lines", errors, "As the program prints them, one on each line."),
    field("What happens, and why", summary),
    fix.nodes,
    field("Link to the source", url),
  ];
  formDialog("Add an incident", fields, "Add", async () => {
    const written = fix.read();
    if (written.commands.length && !written.text) throw new Error("Say in words what the commands do.");
    const body = {
      title: title.value,
      summary: summary.value,
      errors: parts(errors.value, "\n"),
      url: url.value || null,
      fixes: written.text ? [written] : [],
    };
    await onadded(await api("incidents", { body }));
  });
}

export function correctionList(corrections, onchange) {
  const item = ({ target, orphaned, hidden, ...changes }) => {
    const changed = ["text", "commands", "status"].filter((key) => changes[key] != null);
    const what = changed.length ? `Changed a fix's ${changed.join(", ")}` : `${hidden ? "Hid" : "Restored"} an incident`;
    const link = orphaned ? what : h("a", { href: `/incidents/${target.split("-")[0]}#${target}` }, what);
    const note = h("small", orphaned ? `${target} is gone; this applies if it returns` : (changes.text ?? target));
    return h("li", h("div", link, note), action("", "Undo", () => withdraw(target).then(onchange)));
  };
  const summary = h("summary", count(corrections.length, "correction"), " by maintainers");
  return corrections.length > 0 && h("details.corrections", summary, h("ul.rows.card", corrections.map(item)));
}
