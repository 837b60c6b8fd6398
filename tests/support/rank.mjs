// Reads {script, index, queries} as JSON, and writes the ids that the script finds for each [text, open folder].

import { readFileSync } from "node:fs";

const { script, index, queries } = JSON.parse(readFileSync(0, "utf8"));
const { ranker } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
const rank = ranker(index);
console.log(JSON.stringify(queries.map(([text, folder]) => rank(text, folder).slice(0, 8))));
