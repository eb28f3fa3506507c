// Real dice, tapped in face by face.

const pad = document.getElementById("pad");
const part = (name) => document.getElementById(`pad-${name}`);
const drawn = (faces) =>
  `<span class="die">${faces.map((face) => `<svg><use href="#d${face}"/></svg>`).join("")}</span>`;

// Resolves to the faces as text, to "auto", or to nothing if the roll is called off.
export function askForDice({ what, count, explodes }) {
  return new Promise((resolve) => {
    const dice = [];
    let rollsOn = false;
    const draw = () => {
      part("hint").textContent = rollsOn
        ? "A 6 rolls again. What came up?"
        : `Tap die ${dice.length + 1} of ${count}.`;
      part("shown").innerHTML = dice.map(drawn).join(" ");
      pad.querySelector("[value=stop]").hidden = !rollsOn;
    };
    const finish = (answer) => {
      pad.onclose = null;
      pad.close();
      resolve(answer);
    };
    pad.onclose = () => pad.open || resolve();
    pad.onclick = ({ target }) => {
      const value = target.closest("button")?.value;
      if (!value) return;
      if (value === "cancel" || value === "auto") return finish(value === "auto" ? value : undefined);
      if (value === "back") dice.pop();
      else if (value !== "stop" && rollsOn) dice.at(-1).push(value);
      else if (value !== "stop") dice.push([value]);
      rollsOn = explodes && value === "6";
      if (dice.length === count && !rollsOn) return finish(dice.map((die) => die.join("+")).join(","));
      draw();
    };
    part("what").textContent = what || "Real dice";
    draw();
    pad.showModal();
  });
}
