// Reads a JSON list of chat lines, and prints what the real BCDice engine answers to each: null if it refuses.
const { DynamicLoader } = require("bcdice");
const { readFileSync } = require("node:fs");

new DynamicLoader().dynamicLoad("DiceBot").then((bot) => {
  const lines = JSON.parse(readFileSync(0, "utf8"));
  console.log(JSON.stringify(lines.map((line) => bot.eval(line)?.text ?? null)));
});
