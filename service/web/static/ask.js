// The first screen, and the conversation that follows from it.

import { api, session } from "./api.js";
import { acceptDrops, composer } from "./composer.js";
import { announce, button, count, fill, h, icon, select, skeleton, state } from "./dom.js";
import { commandBlock } from "./fix.js";
import { userTurn } from "./log.js";
import { replyView, suggestions } from "./reply.js";
import { visit } from "./visits.js";

const EXAMPLES = 4;
const EXAMPLE_LENGTHS = [35, 150];
const ASIDES = ["why", "attempts", "remark"];
const MOST_SCREENS = 20;
const KEPT = "Your paste is not stored. If it gets no sure fix, its error line is kept for the maintainers, masked.";
const LONGEST_KEPT = 50_000;
const screens = new Map();
const view = h("div.ask");
let current = null;
acceptDrops(view, (files) => current?.composer?.submit(files));
const stage = view.appendChild(h("div"));

function display(key, screen) {
  screens.set(key, screen);
  if (screens.size > MOST_SCREENS) screens.delete(screens.keys().next().value);
  current = screen;
  fill(stage, screen.node);
}

/** Incidents with a short error line and a fix, taken evenly from those listed. */
function pickExamples(incidents) {
  const [shortest, longest] = EXAMPLE_LENGTHS;
  const solved = incidents
    .filter(({ fixes }) => fixes.length)
    // No program prints an entry's `{{variable}}`.
    .map(({ title, symptom }) => ({ title, errors: symptom.errors.filter((line) => !line.includes("{{")) }))
    .filter(({ errors }) => errors.length);
  const tidy = solved.filter(({ errors }) => errors[0].length >= shortest && errors[0].length <= longest);
  const pool = tidy.length >= EXAMPLES ? tidy : solved;
  const step = Math.max(1, Math.floor(pool.length / EXAMPLES));
  return pool.filter((_, index) => index % step === 0).slice(0, EXAMPLES);
}

function emptyScreen() {
  const words = h("p", "Load the bundled pack of GPU training failures, or sync a forum of your own. Then reload this page.");
  const commands = ["knownfix ingest --starter", "knownfix sync https://forum.example.com"];
  return { node: state("book", h("h1", "The knowledge base is empty"), words, commands.map((text) => commandBlock(text))) };
}

/** Looks a paste up as a new visit, so that Back returns to where it came from. */
async function begin(source, go, text, fileName) {
  const key = visit("/");
  const talk = conversation(source, go);
  display(key, talk);
  try {
    await talk.send(text, fileName);
  } catch (error) {
    screens.delete(key);
    if (current === talk && view.isConnected) history.back();
    throw error;
  }
}

async function homeScreen(go) {
  // Listing reads every incident, and the box must not wait for that. It works without examples.
  const listed = api("incidents?limit=40").then(({ items }) => items, () => []);
  const stats = await api("stats");
  if (!stats.incidents) return emptyScreen();
  const names = stats.sources.map(({ name }) => [name, name]);
  const source = select([["", "All sources"], ...names], "", { "aria-label": "Source to search" });

  async function search(text, fileName) {
    await begin(source.value, go, text, fileName);
    if (!fileName && text.length <= LONGEST_KEPT) box.box.value ||= home.sent = text;
  }

  const box = composer(search, { large: true, tools: names.length > 1 && source });
  const example = ({ title, errors }) => {
    const pick = () => {
      box.box.value = errors.slice(0, 3).join("\n");
      source.value = "";
      box.submit([]);
    };
    return h("li", button(".example", pick, h("span", title), h("code", errors[0])));
  };
  const holdings = h("a", { href: "/browse" }, count(stats.incidents, "known failure"));
  const node = h(
    "div.home",
    h("h1", "Paste the error. ", h("span", "Get the fix that worked.")),
    h("p.lede", "Checked against ", holdings, ", with the evidence for every answer."),
    box.node,
    h("p.private", icon("lock"), session.keeps_unanswered ? KEPT : "What you paste is neither stored nor logged."),
    session.llm && h("p.private", `Its error and the lines around it go to a language model, ${session.llm}, with recognised secrets taken out.`),
  );
  listed.then((incidents) => {
    const examples = pickExamples(incidents).map(example);
    if (examples.length) node.append(h("section.examples", h("h2.label", "Or try one from this knowledge base"), h("ul", examples)));
  });
  const home = { node, composer: box, onshown: () => box.box.focus({ preventScroll: true }) };
  return home;
}

function conversation(source, go) {
  const messages = [];
  const turns = h("div.turns");
  const chips = h("div.chips");
  let detailed = null;
  let offer = null;
  let helped = null;
  let waiting = false;
  const say = (text) => send(text).catch(box.report);

  async function send(text, fileName) {
    if (waiting) throw new Error("Wait for the answer to your last message.");
    waiting = true;
    const typing = document.activeElement === box.box;
    const asked = [...messages, { role: "user", content: text }];
    const turn = h("article.turn", userTurn(text, [], fileName), skeleton("Looking for the fix"));
    turns.append(turn);
    chips.hidden = true;
    if (messages.length) turn.scrollIntoView({ block: "nearest" });
    announce("Looking for the fix");
    try {
      const reply = await api("chat", { body: { messages: asked, filters: { source } } });
      messages.push({ role: "user", content: reply.excerpt ?? text }, { role: "assistant", content: reply.reply });
      const settled = reply.kind === "remark" && reply.fix;
      if (settled || !ASIDES.includes(reply.kind)) offer = reply;
      const onvote = (fix, worked) => {
        if (offer !== reply || waiting) return;
        helped = worked ? fix : null;
        say(worked ? "It worked" : "That didn't work");
      };
      const searchIn = (name) => begin(name, go, text, fileName).catch(box.report);
      const answer = replyView(reply, { say, onvote, searchIn, detailed, helped, offered: offer?.fix });
      helped = null;
      detailed = answer.detailed ?? detailed;
      fill(turn, userTurn(text, reply.error_lines, fileName), answer.node);
      fill(chips, suggestions(offer).map((words) => button(".chip", () => say(words), words)));
      if (messages.length > 2) turn.scrollIntoView({ block: "start" });
      else scrollTo(0, 0);
      announce(typing ? reply.reply : "");
      if (!typing) answer.node.focus({ preventScroll: true });
    } catch (error) {
      turn.remove();
      throw error;
    } finally {
      waiting = chips.hidden = false;
    }
  }

  const box = composer(send, { large: false });
  const heading = h(
    "div.heading",
    h("h1.label", source ? `Conversation · ${source} only` : "Conversation"),
    button(".quiet", () => go("/"), icon("plus"), "New search"),
  );
  const node = h("div.conversation", heading, turns, h("div.dock", chips, box.node));
  return { node, composer: box, send };
}

export async function askView(key, go) {
  // What was typed and not yet sent waits in the box.
  const typed = current?.composer?.box.value;
  const draft = typed && !current.send && typed !== current.sent && current;
  const kept = screens.get(key);
  display(key, (kept?.composer && kept) || draft || (await homeScreen(go)));
  return { node: view, onshown: () => current.onshown?.() };
}
