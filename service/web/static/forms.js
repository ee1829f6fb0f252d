// The forms in which a maintainer writes a fix or an incident.

import { api } from "./api.js";
import { announce, button, field, formDialog, h, icon, select } from "./dom.js";
import { STATUSES } from "./fix.js";

export const MAINTAINERS = "maintainers";
const NO_FIX = { text: "", commands: [], status: "suggested" };

const parts = (text, separator) => text.split(separator).map((part) => part.trim()).filter(Boolean);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const linkInput = (value) => h("input", { type: "url", pattern: "https?://.*", placeholder: "https://", value });

/** Each command has a box of its own, so that one of several lines stays whole. */
function fixFields({ text, commands, status }, required, label = "The fix") {
  const statuses = Object.entries(STATUSES).filter(([, { means }]) => means);
  const words = h("textarea", { rows: 4, required }, text);
  const choice = select(statuses.map(([key, { label, means }]) => [key, `${label}: ${means.toLowerCase()}`]), status);
  const boxes = h("div.boxes");
  const addBox = (command) => {
    const box = h("textarea.mono", { rows: 2, spellcheck: "false" }, command);
    boxes.append(field(boxes.children.length ? `Command ${boxes.children.length + 1}` : "Command", box));
    return box;
  };
  (commands.length ? commands : [""]).forEach(addBox);
  const more = button(".quiet.more", () => addBox("").focus(), icon("plus"), "Another command");
  const typed = () => [...boxes.querySelectorAll("textarea")].map(({ value }) => value.replace(/^\s*\n/, "").trimEnd());
  return {
    nodes: [field(label, words), boxes, more, field("Status", choice)],
    read: () => ({ text: words.value.trim(), commands: typed().filter(Boolean), status: choice.value }),
  };
}

export function addFix(incident, onadded) {
  const fix = fixFields(NO_FIX, true);
  const url = linkInput();
  formDialog("Add a fix", [fix.nodes, field("Link to the source", url)], "Add", async () => {
    const added = await api(`incidents/${incident.id}/fixes`, { body: { ...fix.read(), url: url.value || null } });
    announce("The fix is added.");
    await onadded(added.id);
  });
}

export function correctFix(fix, onchange) {
  const fields = fixFields(fix, true);
  const before = fields.read();
  const note = h("small", "Other words or commands do not keep the quote, author and votes of these. Mending a typo does.");
  formDialog(fix.added ? "Edit this fix" : "Correct this fix", [fields.nodes, note], "Save", async () => {
    // Only what was changed is sent, so that a new ingest can still improve the rest.
    const changed = Object.entries(fields.read()).filter(([key, value]) => !same(value, before[key]));
    if (!changed.length) return;
    await api("corrections", { body: { target: fix.id, reset_votes: true, ...Object.fromEntries(changed) } });
    announce("The correction is saved.");
    await onchange(fix.id);
  });
}

function environmentFrom(text) {
  const facts = new Map();
  for (const part of parts(text, /[,;\n]/)) {
    const [, key, value] = part.match(/^([^=:]+?)\s*[=:]\s*(.+)$/) ?? [];
    if (!key) throw new Error(`Write “${part}” in the environment with its name, as in gpu=A100 or cuda=12.1.`);
    facts.set(key.toLowerCase(), [...(facts.get(key.toLowerCase()) ?? []), value]);
  }
  return Object.fromEntries(facts);
}

/** An entry's fix that was not touched goes back as it was written, with its steps. */
function entryFixFields(written, label) {
  const of = (wanted) => (written.steps ?? []).filter(({ kind }) => (kind === "text") === wanted).map(({ text }) => text);
  const flat = { text: [written.text, ...of(true)].join(" ").trim(), commands: [...of(false), ...written.commands], status: written.status };
  const fields = fixFields(flat, false, label);
  const before = fields.read();
  const read = () => {
    const now = fields.read();
    if (now.commands.length && !now.text) throw new Error("Say in words what the commands do.");
    if (same({ ...now, status: 0 }, { ...before, status: 0 })) return now.text && { ...written, status: now.status };
    return now.text && { ...now, url: written.url ?? null };
  };
  return { nodes: fields.nodes, read };
}

function incidentForm(heading, action, entry, onsaved) {
  const facts = Object.entries(entry.environment ?? {}).flatMap(([key, values]) => values.map((value) => `${key}=${value}`));
  const given = { errors: (entry.errors ?? []).join("\n"), environment: facts.join(", ") };
  const title = h("input", { required: true, value: entry.title });
  const errors = h("textarea.mono", { rows: 3, spellcheck: "false" }, given.errors);
  const summary = h("textarea", { rows: 2 }, entry.summary);
  const environment = h("input", { value: given.environment, placeholder: "gpu=A100, cuda=12.1", spellcheck: "false" });
  const url = linkInput(entry.url);
  const fixes = (entry.fixes?.length ? entry.fixes : [NO_FIX]).map((fix, index) => entryFixFields(fix, index ? `Fix ${index + 1}` : "The fix"));
  const fields = [
    field("Title", title),
    field("Error lines", errors, "As the program prints them, one on each line."),
    field("What happens, and why", summary),
    field("Environment", environment),
    fixes.map(({ nodes }) => nodes),
    field("Link to the source", url),
  ];
  formDialog(heading, fields, action, async () => {
    const body = {
      ...entry,
      title: title.value,
      summary: summary.value,
      errors: errors.value === given.errors ? (entry.errors ?? []) : parts(errors.value, "\n"),
      environment: environment.value === given.environment ? (entry.environment ?? {}) : environmentFrom(environment.value),
      url: url.value || null,
      fixes: fixes.map(({ read }) => read()).filter(Boolean),
    };
    await onsaved(await api("incidents?replace=false", { body }));
  });
}

/** `given` fills the form in, as `{ title, errors: [line] }` does. */
export const addIncident = (onadded, given = {}) => incidentForm("Add an incident", "Add", given, onadded);

export async function editIncident({ id }, onsaved) {
  incidentForm("Edit this incident", "Save", await api(`incidents/${id}/entry`), onsaved);
}
