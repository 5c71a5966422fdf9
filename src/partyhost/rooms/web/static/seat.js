// What is one player's alone: the choice of a seat, the hand and the moves.

import { byId, fill, make, sync, write } from "./dom.js";

let labels = {};
let fields = 0;

export function drawChoice({ seats = [], labels }, sit) {
  byId("no-seats").hidden = seats.length > 0;
  byId("taken-hint").hidden = seats.every((seat) => seat.free);
  sync(byId("seats"), seats, {
    key: (seat) => seat.player,
    create: (seat) => make("li", "", button(() => sit(seat.player))),
    update: ({ firstChild: choice }, seat) => {
      write(choice, seat.free ? seat.player : fill(labels.taken, seat));
      choice.setAttribute("aria-disabled", String(!seat.free));
    },
  });
}

export function drawSeat(state, press) {
  const { hand, actions } = state.seat ?? { hand: [], actions: [] };
  labels = state.labels;
  write(byId("player"), state.player ?? "");
  byId("no-moves").hidden = actions.length > 0;
  write(byId("no-moves"), hand.some((card) => card.actions.length) ? labels.pick_a_card : labels.no_moves);
  byId("holding").hidden = !hand.length;
  drawCover();
  drawControls(byId("moves"), actions, press, false);
  sync(byId("hand"), hand, {
    key: (card) => card.name,
    create: (card) => {
      const face = make("h3", "", make("span", "number"), " ", make("span", "name", card.name));
      return make("li", "held", face, make("div", "controls"), make("p"));
    },
    update: (element, card) => {
      write(element.querySelector(".number"), String(card.number));
      write(element.querySelector("p"), card.text);
      drawControls(element.querySelector(".controls"), card.actions, press, true);
    },
  });
}

// A control lasts as long as its label. Its key changes as the game moves on.
function drawControls(parent, actions, press, onCard) {
  sync(parent, actions, {
    key: (action) => `${action.needs_text} ${action.label}`,
    create: (action) => (action.needs_text ? textControl(action, press) : tapControl(press)),
    update: (control, action) => {
      control.moveKey = action.key;
      if (action.needs_text) return write(control.querySelector("button"), action.short || labels.send);
      const shown = (onCard && action.short) || action.label;
      write(control, shown);
      // For voice control, a button's name must hold the words on it.
      const whole = action.label.toLowerCase().includes(shown.toLowerCase());
      control.setAttribute("aria-label", whole ? action.label : `${shown}, ${action.label}`);
    },
  });
}

function tapControl(press) {
  const control = button(() => press(control.moveKey, ""));
  return control;
}

function textControl(action, press) {
  const input = Object.assign(make("input"), { id: `field-${++fields}`, maxLength: 200 });
  Object.assign(input, { autocomplete: "off", enterKeyHint: "send" });
  const label = Object.assign(make("label", "", action.label), { htmlFor: input.id });
  const form = make("form", "field", label, input, make("button"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    // Half an emoji, cut by the length limit, is not valid in a message.
    press(form.moveKey, text.replace(/\p{Surrogate}/gu, ""), () => {
      if (input.value === text) input.value = "";
    });
  });
  return form;
}

function button(act) {
  const element = Object.assign(make("button"), { type: "button" });
  // The second half of a double tap would land on whichever move has just come under the finger.
  element.addEventListener("click", (event) => event.detail > 1 || act());
  return element;
}

function drawCover() {
  const covered = byId("hand").hidden;
  write(byId("cover"), covered ? labels.show_hand : labels.hide_hand);
  byId("cover").setAttribute("aria-expanded", String(!covered));
}

byId("cover").addEventListener("click", () => {
  byId("hand").hidden = !byId("hand").hidden;
  drawCover();
});
