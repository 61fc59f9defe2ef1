// Arguments and outcomes are other people's text, so they enter the page only through textContent.

const REFRESH_MS = 400;
const STEPS = {
  collect_signature: {
    title: "Collect a signature",
    hint: "Other arguments: anchor, field, language, station.",
    draft: { document_id: "visitor-agreement", signer_name: "Sample Visitor", instructions: "Please read and sign." },
  },
  scan_document: {
    title: "Scan a document",
    hint: "Other arguments: expected_pages, source, language, station. An empty feeder is loaded for you.",
    draft: { document_id: "registration", sides: "both", instructions: "Please scan your papers." },
  },
};
const STATES = {
  waiting: ["Waiting", "waiting"],
  occurred: ["Occurred", "good"],
  failed: ["Failed", "bad"],
  withdrawn: ["Withdrawn", "plain"],
};

const byId = (id) => document.getElementById(id);
const form = byId("proposal");
const drafts = {};
const rows = new Map();
let latestRefresh = 0;

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function setText(element, text) {
  // Screen readers repeat a live region whenever it is written to.
  if (element.textContent !== text) element.textContent = text;
}

function setBadge(badge, text, tone) {
  setText(badge, text);
  badge.dataset.tone = tone;
}

function setSwitch(id, troubled, [cause, causeLabel], [mend, mendLabel]) {
  const button = byId(id);
  button.dataset.control = troubled ? mend : cause;
  button.classList.toggle("mends", troubled);
  setText(button, troubled ? mendLabel : causeLabel);
}

function scannerBadge({ plugged, feeder, sheets, glass }) {
  if (!plugged) return ["Unplugged", "bad"];
  if (feeder === "jammed") return ["Jammed", "bad"];
  if (feeder === "cover_open") return ["Cover open", "bad"];
  const paper = [sheets && `${sheets} in the feeder`, glass && "1 on the glass"].filter(Boolean);
  return paper.length ? [paper.join(", "), "good"] : ["No paper", "plain"];
}

function textElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function buildRow(action) {
  const row = byId("action").content.firstElementChild.cloneNode(true);
  const part = (selector) => row.querySelector(selector);
  part("h3").textContent = STEPS[action.patch_ref.split("@")[0]]?.title ?? action.patch_ref;
  part("time").textContent = new Date(action.proposed_at * 1000).toLocaleTimeString();
  setBadge(part(".badge"), ...STATES[action.state]);
  part(".args").textContent = Object.entries(action.args)
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join(" · ");
  for (const [name, value] of Object.entries(action.detail ?? {})) {
    part("dl").append(textElement("dt", name), textElement("dd", asText(value)));
  }
  if (action.pdf) part("a").href = `records/${encodeURIComponent(action.pdf)}.pdf`;
  else part("a").remove();
  if (action.state === "waiting") part("button").onclick = () => send(`actions/${action.id}/withdraw`, part("button"));
  else part("button").remove();
  return row;
}

// Rows that have not changed stay in place, so that focus and selected text survive a refresh.
function showActions(actions) {
  const keyOf = (action) => `${action.id} ${action.state} ${action.pdf}`;
  const wanted = new Set(actions.map(keyOf));
  for (const [key, row] of rows) {
    if (wanted.has(key)) continue;
    row.remove();
    rows.delete(key);
  }
  const list = byId("actions");
  actions.forEach((action, index) => {
    if (rows.has(keyOf(action))) return;
    rows.set(keyOf(action), list.insertBefore(buildRow(action), list.children[index] ?? null));
  });
  byId("nothing").hidden = actions.length > 0;
}

function show(state) {
  setBadge(byId("station"), ...(state.station ? ["Station connected", "good"] : ["No station connected", "plain"]));
  setBadge(byId("network"), ...(state.outage ? ["Unreachable", "bad"] : ["Reachable", "good"]));
  setBadge(byId("scanner"), ...scannerBadge(state));
  setSwitch("jam", state.feeder === "jammed", ["jam", "Cause a jam"], ["clear", "Clear the jam"]);
  setSwitch("cover", state.feeder === "cover_open", ["open-cover", "Open the cover"], ["clear", "Close the cover"]);
  setSwitch("cable", !state.plugged, ["unplug", "Unplug"], ["plug", "Plug in"]);
  setSwitch("outage", state.outage, ["start-outage", "Start an outage"], ["end-outage", "End the outage"]);
  showActions(state.actions);
}

async function refresh() {
  const turn = ++latestRefresh;
  const state = await fetch("state").then((response) => response.json()).catch(() => null);
  if (turn !== latestRefresh) return;
  if (state) show(state);
  else setBadge(byId("station"), "The demo has stopped", "bad");
}

// Resolves to what went wrong, or to an empty text.
async function send(path, button, body = {}) {
  button.disabled = true;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const problem = await fetch(path, request).then((response) => response.text(), () => "The demo has stopped.");
  await refresh();
  button.disabled = false;
  if (document.activeElement === document.body) button.focus();
  return problem;
}

function showDraft() {
  const step = form.elements.step.value;
  byId("args").value = drafts[step] ?? JSON.stringify(STEPS[step].draft, null, 2);
  byId("args-hint").textContent = STEPS[step].hint;
  byId("args-problem").textContent = "";
}

async function propose() {
  let args;
  try {
    args = JSON.parse(byId("args").value.trim() || "{}");
  } catch (error) {
    return `That is not JSON. ${error.message}`;
  }
  return send("actions", byId("propose"), { patch_ref: `${form.elements.step.value}@1`, args });
}

form.onsubmit = async (event) => {
  event.preventDefault();
  byId("args-problem").textContent = await propose();
};
form.querySelector(".choice").onchange = showDraft;
byId("args").oninput = () => (drafts[form.elements.step.value] = byId("args").value);
document.addEventListener("click", ({ target }) => {
  if (target.dataset.control) send(`controls/${target.dataset.control}`, target);
});

showDraft();
for (;;) {
  await refresh();
  await new Promise((resume) => setTimeout(resume, REFRESH_MS));
}
