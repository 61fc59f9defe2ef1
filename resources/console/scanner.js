// The scanner's card: where the paper is, moving it, and faults.

import { byId, setBadge, setOptions, setText } from "./dom.js";
import { command, onPress } from "./server.js";

const FAULTS = {
  jam: { state: "Jammed", cause: "Cause a jam", fix: "Clear the jam", armed: "Jams" },
  cover: { state: "Cover open", cause: "Open cover", fix: "Close cover", armed: "Cover opens" },
  unplug: { state: "Unplugged", cause: "Unplug", fix: "Plug in", armed: "Unplugs" },
};
let scanner;

const sheets = (count) => (count ? `${count} sheet${count > 1 ? "s" : ""}` : "Empty");

function badge({ faults, armed }) {
  if (faults.length) return [faults.map((fault) => FAULTS[fault].state).join(", "), "bad"];
  return armed ? [`${FAULTS[armed[0]].armed} at sheet ${armed[1]}`, "waiting"] : ["Ready", "good"];
}

function glassText({ glass, turned_over }) {
  if (!glass) return "Empty";
  return (turned_over ? "Back" : "Front") + (glass > 1 ? `, ${glass - 1} more` : "");
}

export function showScanner(state) {
  scanner = state.scanner;
  setBadge(byId("scanner"), ...badge(scanner));
  setText(byId("feeder"), sheets(scanner.feeder));
  setText(byId("tray"), sheets(scanner.tray));
  setText(byId("glass"), glassText(scanner));
  setOptions(byId("more-paper"), state.papers);
  byId("put-back").disabled = !scanner.tray;
  byId("turn-over").disabled = !scanner.glass;
  byId("next-on-glass").disabled = scanner.glass < 2;
  for (const [fault, { cause, fix }] of Object.entries(FAULTS)) {
    setText(byId(fault), scanner.faults.includes(fault) ? fix : cause);
    byId(fault).classList.toggle("fix", scanner.faults.includes(fault));
  }
  setText(byId("arm"), scanner.armed ? "Disarm" : "Arm");
}

for (const name of ["turn-over", "next-on-glass", "empty"]) onPress(byId(name), () => command(name));
for (const name of ["load", "put-on-glass"]) {
  onPress(byId(name), () => command(name, { paper: byId("more-paper").value }));
}
for (const fault of Object.keys(FAULTS)) {
  onPress(byId(fault), () => command("fault", { fault, present: !scanner.faults.includes(fault) }));
}
onPress(byId("put-back"), async () => {
  // No number is offered or kept, because a wrong one repeats or loses a page.
  const sheet = byId("put-back-sheet");
  if (!sheet.value.trim()) {
    sheet.focus();
    throw new Error("Type the number of the sheet that the kiosk asks for.");
  }
  await command("put-back", { sheet: sheet.value });
  sheet.value = "";
});
onPress(byId("arm"), () => {
  if (scanner.armed) return command("disarm");
  return command("arm", { fault: byId("fault").value, sheet: byId("fault-sheet").value });
});
