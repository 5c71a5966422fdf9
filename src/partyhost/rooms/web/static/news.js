// Tells a screen reader what changed, through one polite live region. The focus stays where it is.

import { isMyTurn } from "./board.js";
import { byId, fill, make, remembered } from "./dom.js";

const KEPT_MS = 15000; // long enough to be read out; after that it would only clutter the page
const captionsOff = remembered("localStorage", "captions-off");
const readCaptions = byId("read-captions");
readCaptions.checked = !captionsOff.get();
readCaptions.addEventListener("change", () => captionsOff.set(readCaptions.checked ? "" : "yes"));

export function announceChanges(before, now) {
  if (!["seat", "table"].includes(now.stage)) return byId("news").replaceChildren();
  const stayed = before?.stage === now.stage;
  const arrival = now.player ? fill(now.labels.seated, now) : "";
  const news = stayed ? [...publicNews(before, now), ...privateNews(before, now)] : [arrival];
  for (const text of news.filter(Boolean)) {
    const item = make("p", "", text);
    byId("news").append(item);
    setTimeout(() => item.remove(), KEPT_MS);
  }
  if (stayed && isMyTurn(now) && !isMyTurn(before) && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(200);
  }
}

function publicNews(before, now) {
  const [old, board] = [before.board, now.board];
  const status = board.status === old.status ? "" : board.status;
  // The host says all that the board shows, so one or the other is read, not both.
  if (readCaptions.checked) {
    const known = new Set(before.said.map((line) => line.id));
    return [...now.said.filter((line) => !known.has(line.id)).map((line) => line.text), status];
  }
  const votes = board.ballots.filter(
    ({ voter, vote }) => vote !== "waiting" && !old.ballots.some((was) => was.voter === voter && was.vote === vote),
  );
  return [
    ...(board.feature === old.feature ? [] : [board.heading, board.feature]),
    ...board.details.filter((detail) => !old.details.includes(detail) && detail !== old.feature),
    ...votes.map(({ voter, vote }) => `${voter}, ${now.labels[`vote_${vote}`]}`),
    now.paused && !before.paused ? now.labels.paused : "",
    status,
  ];
}

function privateNews(before, now) {
  // Covered cards stay unspoken too: a screen reader may be on the phone's loudspeaker.
  if (!now.seat || byId("hand").hidden) return [];
  const held = before.seat.hand.map((card) => card.name);
  return now.seat.hand
    .filter(({ name }) => !(held.includes(name) && held.splice(held.indexOf(name), 1)))
    .map((card) => fill(now.labels.new_card, card));
}
