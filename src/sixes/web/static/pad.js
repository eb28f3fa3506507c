// Real dice, tapped in face by face.

const pad = document.getElementById("pad");
const part = (name) => document.getElementById(`pad-${name}`);
const drawn = (faces) =>
  `<span class="die kept">${faces.map((face) => `<i class="f${face}"></i>`).join("<b>+</b>")}</span>`;

// Resolves to the faces as text, to "auto", or to nothing if the roll is called off.
// The caller keeps `taps`, so that they outlive a reload.
export function askForDice({ what, count, explodes }, taps) {
  return new Promise((resolve) => {
    const read = () => {
      const dice = [];
      let rollsOn = false;
      for (const tap of taps) {
        if (tap !== "stop" && rollsOn) dice.at(-1).push(tap);
        else if (tap !== "stop") dice.push([tap]);
        rollsOn = explodes && tap === "6";
      }
      return { dice, rollsOn };
    };
    const finish = (answer) => {
      pad.onclose = null;
      pad.close();
      resolve(answer);
    };
    const draw = () => {
      const { dice, rollsOn } = read();
      if (dice.length === count && !rollsOn) return finish(dice.map((die) => die.join("+")).join(","));
      const next = `Tap die ${dice.length + 1} of ${count}.`;
      part("hint").textContent = rollsOn ? "A 6 rolls again. What came up?" : next;
      part("shown").innerHTML = dice.map(drawn).join("");
      pad.querySelector("[value=stop]").disabled = !rollsOn;
    };

    pad.onclose = () => pad.open || resolve();
    pad.onclick = ({ target }) => {
      const value = target.closest("button")?.value;
      if (value === "cancel") return finish();
      if (value === "auto") return finish(value);
      if (value === "back") taps.pop();
      else if (value) taps.push(value);
      draw();
    };
    part("what").textContent = what || "Real dice";
    draw();
    pad.showModal();
  });
}
