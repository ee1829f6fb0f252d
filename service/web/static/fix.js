// A fix, with its status, commands, evidence, credit and votes.

import { ownVote, vote } from "./api.js";
import { announce, copyButton, fill, h, icon, outLink, problem, prose, webAddress } from "./dom.js";

export const STATUSES = {
  confirmed: { label: "Confirmed", icon: "check", means: "Reported to work" },
  documented: { label: "Documented", icon: "book", means: "The maker's documentation prescribes it" },
  suggested: { label: "Suggested", icon: "dot", means: "Nobody has confirmed it" },
  failed: { label: "Did not help", icon: "cross", means: "Tried without success" },
  unsolved: { label: "Unsolved", icon: "question" },
};

export const usable = (fixes) => fixes.filter((fix) => fix.status !== "failed");
export const statusOf = (incident) =>
  Object.keys(STATUSES).find((status) => usable(incident.fixes).some((fix) => fix.status === status)) ?? "unsolved";
export const fixAddress = (fix) => `/incidents/${fix.id.split("-")[0]}#${fix.id}`;

export function badge(status) {
  return h(`span.badge.${status}`, icon(STATUSES[status].icon), STATUSES[status].label);
}

export function commandBlock(command, keyChange) {
  const at = keyChange ? command.indexOf(keyChange) : -1;
  const parts = at < 0 ? command : [command.slice(0, at), h("mark", keyChange), command.slice(at + keyChange.length)];
  return h("div.command", h("pre", { tabindex: command.length > 300 ? 0 : null }, h("code", parts)), copyButton(command, "command"));
}

export function credit(attribution) {
  if (!attribution) return null;
  const { site, url, authors, licence, licence_url, note } = attribution;
  const names = authors.map((author, index) => [index ? ", " : " by ", outLink(author.url, author.name)]);
  return h("p.credit", "From ", outLink(url, site), names, ", under ", outLink(licence_url, licence), `. ${note}`);
}

/** The site of an address, with the repository or first folder if it is GitHub's. */
export function place(url) {
  const address = webAddress(url);
  if (!address) return null;
  const repository = address.host === "github.com" ? address.pathname.split("/").slice(0, 3).join("/") : "";
  return address.host.replace(/^www\./, "") + repository;
}

// Larger numbers are GitHub's and Stack Exchange's ids, which no reader of the thread sees.
const isPosition = (number) => number != null && number <= 9999;

export const postName = (number) => (isPosition(number) ? `Post ${number}` : "Reply");

export function origin(fix, incident) {
  const site = place(fix.url);
  const link = site && outLink(fix.url, site, icon("out"));
  const borrowed = fix.thread_id !== incident.thread_id;
  const elsewhere = borrowed && ["From ", h("a", { href: fixAddress(fix) }, "another report"), " of this failure · "];
  if (fix.post == null) return h("p.origin", elsewhere, link ? ["Summary of ", link] : "Written by a maintainer");
  const post = `${postName(fix.post)}${fix.author ? ` by ${fix.author}` : ""}`;
  return h("p.origin", elsewhere, post, link ? [" on ", link] : ` in ${fix.thread_id}`);
}

export function quote(fix) {
  if (!fix.evidence) return null;
  const who = [fix.evidence_author, isPosition(fix.evidence_post) && `post ${fix.evidence_post}`].filter(Boolean);
  return h(`figure.quote.${fix.status}`, h("blockquote", "“", prose(fix.evidence), "”"), who.length > 0 && h("figcaption", who.join(", ")));
}

function votes(fix, onvote) {
  const trouble = h("div");
  const choices = [
    [true, "worked", "check", "Worked"],
    [false, "did_not_work", "cross", "Did not work"],
  ].map(([worked, key, iconName, label]) => {
    const tally = h("span.tally");
    const node = h("button.vote", { type: "button", onclick: () => cast(worked) }, icon(iconName), label, " ", tally);
    const update = (counts) => {
      tally.textContent = counts[key];
      node.ariaPressed = String(ownVote(fix.id) === worked);
    };
    update(fix);
    return { node, update };
  });

  async function cast(worked) {
    fill(trouble);
    try {
      const counts = await vote(fix.id, worked);
      for (const choice of choices) choice.update(counts);
      announce("Your vote is counted.");
    } catch (error) {
      fill(trouble, problem({ message: `Your vote was not counted. ${error.message}` }));
    }
    onvote?.(worked);
  }

  const group = h("div.votes", { role: "group", "aria-label": "Did this fix work?" }, choices.map(({ node }) => node));
  return { group, trouble };
}

export function fixCard(fix, incident, { heading, onvote, tools, anchored, unsure }) {
  const { group, trouble } = votes(fix, onvote);
  const standing = fix.accepted ? "The accepted answer" : STATUSES[fix.status].means;
  const means = unsure && fix.status !== "suggested" ? "For their failure, which may not be yours" : standing;
  const inCommand = fix.commands.some((command) => command.includes(fix.key_change));
  const permalink = h("a.permalink", { href: fixAddress(fix), title: "Permanent link", "aria-label": "Permanent link to this fix" }, icon("link"));
  return h(
    unsure ? "div.fix.card.tentative" : "div.fix.card",
    { id: anchored && fix.id, tabindex: anchored && -1 },
    h("div.head", h("h3", heading), badge(fix.status), h("span.means", means, fix.corrected && " · corrected by a maintainer"), h("span.end", tools, permalink)),
    h(
      "div.body",
      !fix.commands.includes(fix.text) && h("p.text", prose(fix.text)),
      fix.commands.map((command) => commandBlock(command, fix.key_change)),
      fix.key_change && !inCommand && h("p.change", "The change that matters: ", h("code", fix.key_change)),
      quote(fix),
      credit(fix.attribution),
      trouble,
    ),
    h("div.foot", origin(fix, incident), fix.status !== "failed" && group),
  );
}

/** Fixes in brief, each with a link to all of it. */
export function fixList(fixes) {
  const item = (fix) => {
    const words = h("a.clamp", { href: fixAddress(fix) }, fix.text.replaceAll("`", ""));
    const outcome = fix.status === "failed" && fix.evidence && h("small", `“${fix.evidence}”`);
    return h("li", h("div", words, outcome, credit(fix.attribution)), badge(fix.status));
  };
  return h("ul.rows.card", fixes.map(item));
}
