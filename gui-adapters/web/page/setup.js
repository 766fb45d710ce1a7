// The New game dialog.
import { post, messageOf } from "./api.js";
import { byId, field, makeElement, onPress, toSentence } from "./dom.js";
/** @import {Session, Setup, View} from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
const SIDES = [0, 1];
/** @type {Setup["engines"]} */
let engines = [];

const readRules = () => ({
  rules: field("setup-rules").value.trim() || "nim",
  misere: field("setup-misere").checked,
  maxTake: Number(field("setup-cap").value),
});

function showSkills() {
  for (const side of SIDES) {
    const slider = field(`setup-skill-${side}`);
    const note = { 0: " (random)", 20: " (perfect)" }[slider.value] ?? "";
    byId(`skill-text-${side}`).textContent = `Skill ${slider.value}${note}`;
    slider.parentElement?.classList.toggle("unused", !engines[Number(field(`setup-player-${side}`).value)]?.hasSkill);
  }
}

/** Runs an action, and shows its error in the dialog if it fails. @param {() => Promise<void>} action */
async function runAndShowError(action) {
  try {
    await action();
    byId("setup-error").textContent = "";
  } catch (error) {
    byId("setup-error").textContent = toSentence(messageOf(error));
  }
}

/** @type {(setup: Setup, session: Session) => void} */
export function openSetup(setup, { game, players, pace }) {
  engines = setup.engines;
  byId("known-rules").replaceChildren(...setup.rules.map((value) => makeElement("option", { value })));
  field("setup-rules").value = game.rules === "nim" ? "" : game.rules; // Only an empty field suggests every game.
  field("setup-heaps").value = game.position.split(" ")[0].replaceAll("/", " ");
  field("setup-misere").checked = game.misere;
  field("setup-cap").value = String(game.maxTake || "");
  field("setup-pace").value = String([0, 1500].includes(pace) ? pace : 600);
  for (const side of SIDES) {
    const options = engines.map(({ name }, i) => makeElement("option", { value: String(i) }, name));
    byId(`setup-player-${side}`).replaceChildren(makeElement("option", { value: "person" }, "A person"), ...options);
    field(`setup-player-${side}`).value = String(players[side].engine ?? "person");
    field(`setup-skill-${side}`).value = String(players[side].skill);
  }
  showSkills();
  byId("setup-error").textContent = "";
  dialog.showModal();
  field("setup-heaps").select();
  field("setup-heaps").focus();
}

/** @param {(changes: Partial<Session>) => void} start */
export function listenToSetup(start) {
  dialog.addEventListener("input", showSkills);
  // Heaps that suit one game seldom suit the next.
  byId("setup-rules").addEventListener("input", () => (field("setup-heaps").value = ""));
  onPress("setup-cancel", () => dialog.close());
  onPress("swap", () => {
    for (const [a, b] of ["player", "skill"].map((kind) => SIDES.map((side) => field(`setup-${kind}-${side}`)))) {
      [a.value, b.value] = [b.value, a.value];
    }
    showSkills();
  });
  for (const preset of byId("presets").querySelectorAll("button")) {
    preset.addEventListener("click", () => runAndShowError(async () => {
      const heaps = preset.value || (await post("deal", readRules())).position.split(" ")[0];
      field("setup-heaps").value = heaps.replaceAll("/", " ");
    }));
  }
  byId("setup-form").addEventListener("submit", (event) => {
    event.preventDefault();
    runAndShowError(async () => {
      /** @type {View} */
      const view = await post("view", { ...readRules(), position: field("setup-heaps").value.trim() || "startpos" });
      if (view.over) throw new Error("no move can be made from those heaps");
      const players = SIDES.map((side) => {
        const choice = field(`setup-player-${side}`).value;
        return { engine: choice === "person" ? null : Number(choice), skill: Number(field(`setup-skill-${side}`).value), name: "" };
      });
      if (view.plies[0].side === 1) players.reverse();
      dialog.close();
      start({ game: view.game, players, pace: Number(field("setup-pace").value) });
    });
  });
}
