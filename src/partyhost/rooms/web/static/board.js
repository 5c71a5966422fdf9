// What the whole table may see: the card, the scores, the vote, the captions and the timer.

import { byId, make, sync, unbroken, write } from "./dom.js";

const EMPTY = { heading: "", feature: "", details: [], status: "", standings: [], ballots: [] };
const MARKS = { yes: "✓", no: "✗", abstain: "–", waiting: "…" };
const LONGEST_WORD_CARD = 32; // characters; anything longer is set as a sentence
const HURRY_SECONDS = 5;
let ticking = 0;

export function drawBoard(state) {
  const { labels, board = EMPTY } = state;
  write(byId("heading"), board.heading || labels.welcome);
  write(byId("feature"), board.feature);
  byId("feature").classList.toggle("sentence", board.feature.length > LONGEST_WORD_CARD);
  write(byId("status"), board.status);
  byId("status").classList.toggle("mine", isMyTurn(state));
  drawLines("details", board.details, (text) => text, (text) => text);
  drawLines("said", state.said ?? [], (line) => line.id, (line) => line.text);
  drawLines("heard", state.heard ?? [], (line) => line.id, (line) => line.text);
  drawStandings(board.standings, labels);
  drawBallots(board.ballots, labels);
  drawInvitation(state.invitation, labels);
  const ears = state.paused ? "paused" : state.listening ? "listening" : "not_listening";
  write(byId("listening"), labels[ears]);
  byId("listening").dataset.ears = ears;
  runTimer(state);
  fitToScreen();
}

export function isMyTurn({ board, player }) {
  return Boolean(board?.standings.some((standing) => standing.active && standing.name === player));
}

function drawLines(id, lines, key, text) {
  sync(byId(id), lines, { key, create: (line) => make("li", "", unbroken(text(line))) });
}

function drawStandings(standings, labels) {
  byId("scores").hidden = !standings.length;
  byId("standings").classList.toggle("crowd", standings.length > 6);
  sync(byId("standings"), standings, {
    key: (standing) => standing.name,
    create: ({ name }) => {
      const initial = make("span", "initial");
      initial.dataset.letter = [...name][0]?.toUpperCase() ?? "";
      initial.setAttribute("aria-hidden", "true");
      const parts = [make("span", "name", name), " ", make("span", "value"), " ", make("span", "unseen")];
      return make("li", "", initial, ...parts);
    },
    update: (row, standing) => {
      write(row.querySelector(".value"), standing.label);
      write(row.querySelector(".unseen"), standing.active ? labels.active : "");
      row.classList.toggle("active", standing.active);
    },
  });
}

function drawBallots(ballots, labels) {
  byId("vote").hidden = !ballots.length;
  byId("ballots").classList.toggle("crowd", ballots.length > 3);
  sync(byId("ballots"), ballots, {
    key: (ballot) => ballot.voter,
    create: (ballot) => {
      const mark = make("span", "mark");
      mark.setAttribute("aria-hidden", "true");
      return make("li", "", mark, make("span", "name", ballot.voter), " ", make("span", "value"));
    },
    update: (row, ballot) => {
      const shown = ballot.asked && ballot.vote === "waiting" ? "asked" : ballot.vote;
      row.dataset.vote = shown;
      row.querySelector(".mark").dataset.letter = MARKS[shown] ?? "?";
      write(row.querySelector(".value"), labels[`vote_${shown}`]);
    },
  });
}

function drawInvitation(invitation, labels) {
  byId("invitation").hidden = !invitation;
  if (!invitation) return;
  if (byId("qr").src !== invitation.qr) byId("qr").src = invitation.qr;
  byId("qr").alt = labels.qr;
  write(byId("address"), invitation.address);
  write(byId("invitation-code"), invitation.code.replace(/(\d{3})(?=\d)/g, "$1 "));
}

// The host sends the time left, not the time of day: a phone's clock may be anything.
function runTimer({ seconds_left: left, timer_seconds: whole, stage }) {
  stopTimer();
  if (left === null || !["seat", "table"].includes(stage)) return;
  const end = performance.now() + left * 1000;
  const tick = () => {
    const seconds = Math.max(0, end - performance.now()) / 1000;
    write(byId("seconds"), String(Math.ceil(seconds)));
    byId("timer").classList.toggle("hurry", seconds <= HURRY_SECONDS);
    byId("timer-ring").style.strokeDasharray = `${(100 * seconds) / Math.max(whole, left, 1)} 100`;
  };
  tick();
  byId("timer").hidden = false;
  ticking = setInterval(tick, 250);
}

export function stopTimer() {
  clearInterval(ticking);
  byId("timer").hidden = true;
}

// Nobody scrolls a TV: each box gets the largest type that fits. table.css says when that applies.
function fitToScreen() {
  if (document.body.dataset.stage !== "table") return;
  const fixed = getComputedStyle(document.body).getPropertyValue("--fills-screen").trim() === "yes";
  for (const box of ["ballots", "status", "standings", "card-text", "said", "heard"].map(byId)) {
    const droppable = box.closest(".speaker") ? [...box.children] : [];
    for (const line of droppable) line.hidden = false;
    box.style.removeProperty("--fit");
    box.classList.remove("squeezed");
    if (!fixed) continue;
    for (const older of droppable.slice(0, -1)) older.hidden = overflows(box);
    if (!shrink(box, 0.3)) {
      box.classList.add("squeezed"); // lets words break
      shrink(box, 0.1);
    }
  }
}

function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

function shrink(box, smallest) {
  box.style.removeProperty("--fit");
  if (!overflows(box)) return true;
  let [fits, tooLarge] = [smallest, 1];
  while (tooLarge - fits > 0.015) {
    const middle = (fits + tooLarge) / 2;
    box.style.setProperty("--fit", middle);
    if (overflows(box)) tooLarge = middle;
    else fits = middle;
  }
  box.style.setProperty("--fit", fits);
  return !overflows(box);
}

window.addEventListener("resize", fitToScreen);
new ResizeObserver(fitToScreen).observe(document.querySelector(".warnings"));
document.fonts.addEventListener("loadingdone", fitToScreen);
