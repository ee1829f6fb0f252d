// One reply: the verdict, the fix, then the evidence.

import { environments, matchedLines } from "./compare.js";
import { button, copyButton, h, icon, outLink, prose } from "./dom.js";
import { STATUSES, badge, credit, fixCard, fixList, origin, place, quote, statusOf, usable } from "./fix.js";

const MOST_LISTED = 5;
const LEAST_CONFIDENCE = 0.1;
const DEFAULT_HINT = "Paste more of the log, above all its first error, and say what you run it on.";

const percent = (result) => `${Math.min(99, Math.round(result.confidence * 100))}%`;
const incidentLink = (id, title) => h("a", { href: `/incidents/${encodeURIComponent(id)}` }, title || "Untitled report");

export function suggestions(reply) {
  if (reply?.kind === "fix") return ["That didn't work", "Why?", "What else did they try?"];
  return ["unknown", "unsolved"].includes(reply?.kind) ? ["Draft a forum post"] : [];
}

function verdict(tone, iconName, heading, aside, ...lines) {
  const title = h("div.title", h("h2", heading), aside && h("span.confidence", aside));
  return h(`div.verdict.${tone}`, h("span.emblem", icon(iconName)), h("div", title, lines));
}

function verdictOn(result, reply) {
  const { incident } = result;
  const about = h("p.about", incidentLink(incident.id, incident.title));
  const summary = incident.kind === "curated" && incident.symptom.summary !== incident.title && h("p.summary", incident.symptom.summary);
  if (!reply.sure) {
    const warning = h("p", "It may have another cause. Check that it fits before you change anything.");
    if (reply.answer.verdict === "match") return verdict("unsure", "near", "Another report is similar", "less likely", about, warning);
    return verdict("unsure", "near", "No sure match, but this may be related", `${percent(result)} likely`, about, warning);
  }
  const [tone, iconName, heading] = usable(incident.fixes).length
    ? ["sure", "check", "This is a known failure"]
    : ["unsure", "alert", "This failure is known, but no fix is"];
  return verdict(tone, iconName, heading, `${percent(result)} sure`, about, summary);
}

const section = (title, note, content) => h("section.part", h("h3.label", title, note && h("span", note)), content);
const hint = (words) => h("div.callout", h("h3", "What would help"), h("p", prose(words)));

function otherReports(result, answer) {
  const same = result.also_seen.slice(0, MOST_LISTED).map((report) =>
    h("li", h("div", incidentLink(report.incident_id, report.title), h("small", "The same failure", place(report.url) && [" · ", outLink(report.url, place(report.url))]))),
  );
  const similar = answer.results
    .filter((other) => other !== result && other.confidence >= LEAST_CONFIDENCE && other.evidence.length)
    .map((other) => {
      const { incident } = other;
      const note = h("small", `${percent(other)} likely · ${incident.source}`);
      return h("li", h("div", incidentLink(incident.id, incident.title), note, credit(incident.attribution)), badge(statusOf(incident)));
    });
  return same.length + similar.length > 0 && section("Other reports", null, h("ul.rows.card", same, similar));
}

const lines = ({ evidence }) => evidence.length > 0 && section("Matched lines", "Differences are marked", matchedLines(evidence));

function attempts(incident, besides) {
  const failed = incident.fixes.filter(({ status }) => status === "failed").slice(0, MOST_LISTED);
  const others = usable(incident.fixes).filter(({ id }) => id !== besides?.id).slice(0, MOST_LISTED);
  return [
    failed.length > 0 && section("Tried, and did not help", null, fixList(failed)),
    others.length > 0 && section("Other fixes", null, fixList(others)),
  ];
}

function whatElse({ incident }, offered) {
  const [failed, others] = attempts(incident, offered);
  const report = incidentLink(incident.id, incident.title);
  const words = failed || others ? ["This is what else came up in ", report] : ["No other attempt is recorded in ", report];
  return [h("h2.unseen", "What else they tried"), h("p", words), failed, others, credit(incident.attribution)];
}

function why(result, reply) {
  const { incident, evidence } = result;
  const { fix } = reply;
  const standing = fix && h("div.standing.card", h("p", badge(fix.status), STATUSES[fix.status].means), quote(fix), origin(fix, incident), credit(fix.attribution));
  return [
    verdictOn(result, reply),
    evidence.length ? lines(result) : h("p", "No line matches; the meaning is close."),
    fix && section("Who says that the fix works", null, standing),
    credit(incident.attribution),
  ];
}

function details(result, { answer, fix }, seen) {
  const { incident } = result;
  const machines = Object.keys(incident.environment).length + Object.keys(answer.environment).length > 0;
  const environment = machines && section("Environment", null, environments(answer.environment, incident.environment));
  if (seen) return JSON.stringify(answer.environment) !== seen.environment && environment;
  return [lines(result), environment, attempts(incident, fix), otherReports(result, answer), credit(incident.attribution)];
}

function question({ text, choices }, say) {
  const buttons = choices.map((choice) => button(".chip", () => say(choice), choice));
  return h("div.callout", h("h3", "One question"), h("p", text), h("div.chips", buttons));
}

function draft(text) {
  return h("div.draft.card", h("div.bar", icon("edit"), h("b", "Draft for a forum"), copyButton(text, "draft")), h("pre", text));
}

const remark = (text) => h("div.remark", text.split("\n\n").map((words) => h("p", prose(words))));

function withoutResult(reply) {
  if (reply.kind === "unknown") {
    const words = h("p", "Nothing in this knowledge base matches it, and a guess could cost you more than it saves.");
    return [verdict("none", "question", "This failure is not known", null, words), hint(reply.answer.hint ?? DEFAULT_HINT)];
  }
  if (!reply.draft) return remark(reply.reply);
  const heading = reply.kind === "exhausted" ? "No more fixes to try" : "Ask the people who know";
  const credits = reply.reply.slice(reply.reply.indexOf(reply.draft) + reply.draft.length).trim();
  return [verdict("none", "edit", heading, null, h("p", reply.preface)), draft(reply.draft), credits && h("p.credit", prose(credits))];
}

/** `detailed` says whose evidence is already on the page, so that it is not repeated. */
export function replyView(reply, { say, onvote, detailed, offered }) {
  const { answer, fix, kind, sure } = reply;
  const result = answer.results[reply.result];
  const wrap = (...parts) => h("div.reply", { tabindex: -1 }, !reply.draft && reply.preface && h("p.preface", reply.preface), parts);
  if (!result) return { node: wrap(withoutResult(reply)) };
  if (kind === "why") return { node: wrap(why(result, reply)) };
  if (kind === "attempts") return { node: wrap(whatElse(result, offered)) };
  const basis = JSON.stringify([result.incident.id, sure, result.evidence]);
  const seen = detailed?.basis === basis && detailed;
  const advice = fix ? !sure && answer.hint : (answer.hint ?? DEFAULT_HINT);
  const node = wrap(
    seen && fix ? h("h2.unseen", "A fix for the same report") : verdictOn(result, reply),
    reply.question && question(reply.question, say),
    fix && fixCard(fix, result.incident, { heading: sure ? "The fix" : "Their fix", onvote, unsure: !sure }),
    !seen && advice && hint(advice),
    details(result, reply, seen),
  );
  return { node, detailed: { basis, environment: JSON.stringify(answer.environment) } };
}
