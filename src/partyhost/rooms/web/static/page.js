// One page, in stages: the code, the choice of a seat, then the seat or the table view.

import { drawBoard, stopTimer } from "./board.js";
import { byId, keepingFocus, remembered, write } from "./dom.js";
import { Link } from "./link.js";
import { announceChanges } from "./news.js";
import { drawChoice, drawSeat } from "./seat.js";

const role = /^\/table\/*$/i.test(location.pathname) ? "table" : "phone";
const token = remembered("localStorage", "token");
const code = remembered(role === "table" ? "localStorage" : "sessionStorage", `${role}-code`);
const awaited = new Map(); // for each tap on its way, what to do once the host has it
let state = null;
let pendingComplaint = "";

takeCodeFromAddress();
const link = new Link({ opened: greet, received, lost });

function greet() {
  return link.send({ type: "hello", role, token: role === "phone" ? token.get() : "", code: code.get() });
}

// The QR code carries it after "#".
function takeCodeFromAddress() {
  const digits = location.hash.match(/^#(\d{1,20})$/)?.[1];
  if (!digits) return;
  code.set(digits);
  history.replaceState(null, "", location.pathname);
}

function received(message) {
  if (message.type === "state") {
    show(message);
  } else if (message.type === "seated") {
    token.set(message.token);
    code.set("");
  } else if (message.type === "left") {
    token.set("");
  } else if (message.type === "refused") {
    if (message.reason === "seat_gone") token.set("");
    if (message.reason === "wrong_code") code.set("");
    complain(message.reason);
  } else if (message.type === "done") {
    awaited.get(message.id)?.();
  }
  awaited.delete(message.id);
}

function lost() {
  if (!state) return;
  stopTimer();
  write(byId("offline"), state.labels.offline);
  if (awaited.size) complain("not_sent");
  awaited.clear();
}

// The first refusal comes before the first labels.
function complain(reason) {
  pendingComplaint = state ? "" : reason;
  if (!state) return;
  byId("problem").textContent = state.labels[reason] ?? "";
}

function ask(message) {
  complain("");
  const sent = link.send(message);
  if (!sent) complain("not_sent");
  return sent;
}

function press(key, text, whenDone) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  if (ask({ type: "press", id, key, text })) awaited.set(id, whenDone);
}

function show(next) {
  const before = state;
  state = next;
  keepingFocus(draw);
  if (before && before.board?.status !== next.board?.status && next.stage === before.stage) complain("");
  if (pendingComplaint) complain(pendingComplaint);
  // Put out of a seat: the token is worth nothing now, and asking again gets the reason.
  if (before?.stage === "seat" && next.stage === "code" && token.get()) greet();
  announceChanges(before, next);
}

function draw() {
  const { stage, labels } = state;
  const title = state.board?.title || "partyhost";
  document.documentElement.lang = state.language;
  document.title = [state.player, title].filter(Boolean).join(" · ");
  document.body.dataset.stage = stage;
  write(byId("title"), title);
  write(byId("offline"), "");
  for (const element of document.querySelectorAll("[data-label]")) {
    write(element, labels[element.dataset.label]);
  }
  for (const element of document.querySelectorAll("[data-stages]")) {
    element.hidden = !element.dataset.stages.split(" ").includes(stage);
  }
  byId("table-link").hidden = role === "table" || !state.has_table;
  if (stage !== "seat") byId("options").open = false;
  drawChoice(state, (player) => ask({ type: "sit", player }));
  drawSeat(state, press);
  drawBoard(state);
}

byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("code").value.trim();
  if (!typed) return complain("no_text");
  code.set(typed);
  complain("");
  if (!greet()) complain("not_sent");
});

byId("leave").addEventListener("click", () => ask({ type: "leave" }));

window.addEventListener("hashchange", () => {
  takeCodeFromAddress();
  link.connect();
});
