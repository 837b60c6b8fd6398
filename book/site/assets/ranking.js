// Ranks the entries of `search.json` for a question in any of the three languages.
//
// All their text is one string, in which a term is looked up when it is first typed. So nothing is indexed
// ahead, and Japanese and Korean need no dictionary of words. A term counts for more the fewer entries it
// is spread over, which is also how "how do I" and ですか come to count for little.

// These weights were fitted by cross-validation over the games' own questions.
const FIELDS = { names: 4, words: 10, questions: 3, text: 4.5 };
const TERMS = { synonym: 1.5, word: 0.7, wordPair: 0.15, guess: 0.6, character: 0.8, firstSyllable: 0.7, laterSyllable: 0.15, pair: 0.37 };
const BEST_PASSAGE = 2;
const OTHER_GAMES_SHARE = 1 / 6;

const BOOSTS = { game: 4, wholeName: 3.5, answer: 2 };
const LEAST_OF_THE_BEST = 1 / 8;
const LONGEST_QUERY = 200;

const LATIN = /^[a-z\d]+$/;
const HAN = /\p{sc=Han}/u;
const HANGUL = /\p{sc=Hangul}/u;

// A short stem keeps its silent e, so "moving" is "move" but "rune" is not "run".
const stem = (word) =>
  word
    .replace(/(?<=\w\w)ie[sd]$/, "y")
    .replace(/(?<=^[^aeiou]*[aeiou][^aeiouwxy])(ing|ed|es|e)$/, "E")
    .replace(/(?<=\w{3})(ing|(?<!e)e[ds]?|(?<!s)s)$/, "")
    .replace(/(?<=\w\w)([^\dlse])\1$/, "$1")
    .toLowerCase();

// Sets aside width, case, punctuation, English endings, and katakana against the hiragana that an IME shows first.
// Each line, and each Latin word, is left between spaces.
function fold(text) {
  const stems = new Map();
  return ` ${text} `
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/(\d+d\d+|[a-z][a-z\d]*)/g, (word) => stems.get(word) ?? stems.set(word, ` ${stem(word)} `).get(word))
    .replaceAll("\n", " \n ")
    .replace(/[^\p{L}\p{N}\n]+/gu, " ");
}

const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);
const squeeze = (folded) => folded.replaceAll(" ", "");
const foldEach = (texts) => fold(texts.join("\n")).split("\n");

// In Japanese and Korean a phrase may begin and end anywhere, unless it was written with a space after it,
// and the spaces within it are optional.
function anyOf(phrases) {
  const patterns = foldEach(phrases).map((folded, at) => {
    const loose = folded.replace(/^ (?=\d*[^ -~])/, "").replace(/(?<=[^ -~]) (?=.)/g, " ?");
    return phrases[at].endsWith(" ") ? loose : loose.replace(/(?<=[^ -~]\d*) $/, "");
  });
  const longestFirst = patterns.filter((pattern) => pattern.trim()).sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.join("|") || "(?!)");
}

function withOneSlip(word) {
  const slips = [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [`${before}\\w?${after}`, `${before}${letter}\\w${after}`, `${before}${after.slice(0, 1)}${letter}${after.slice(1)}`];
  });
  return ` (?:${slips.join("|")}) `;
}

// Japanese has no spaces and Korean attaches particles, so both are cut into characters and pairs of them.
function* piecesOf(word) {
  const letters = [...word];
  for (const [at, letter] of letters.entries()) {
    if (HANGUL.test(letter)) yield at ? [letter, TERMS.laterSyllable] : [` ${letter}`, TERMS.firstSyllable];
    else if (HAN.test(letter) || letters.length === 1) yield [letter, TERMS.character];
    if (at) yield [letters[at - 1] + letter, TERMS.pair];
  }
}

// Gives, for a regular expression, the passages that hold it, and how much of it each entry has for its length.
function finder(passages, lines) {
  const corpus = lines.join("\n");
  const sizes = new Map();
  let end = 0;
  const ends = lines.map((line) => (end += line.length + 1));
  passages.forEach(({ entry, field }, at) => add(sizes, entry, FIELDS[field] * lines[at].length));
  const ruleSizes = [...sizes].filter(([entry]) => entry.isRule).map(([, size]) => size);
  const usual = ruleSizes.reduce((sum, size) => sum + size, 0) / ruleSizes.length || 1;
  const known = new Map();
  return (pattern) => {
    if (known.has(pattern)) return known.get(pattern);
    const [holders, counts, search] = [[], new Map(), new RegExp(pattern, "g")];
    for (let at = 0, hit; (hit = search.exec(corpus)); search.lastIndex = ends[at]) {
      while (ends[at] <= hit.index) at += 1;
      const { entry, field } = passages[at];
      holders.push(passages[at]);
      // A bare title is not thereby all about each of its words.
      add(counts, entry, FIELDS[field] / Math.max(sizes.get(entry) / usual, 0.8));
    }
    return known.set(pattern, { holders, counts }).get(pattern);
  };
}

function entropy(amounts) {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return -amounts.reduce((sum, amount) => sum + (amount / total) * Math.log(amount / total), 0);
}

export function ranker({ entries, games, synonyms }) {
  const passages = entries.flatMap((entry) => Object.keys(FIELDS).flatMap((field) => entry[field].map((text) => ({ entry, field, text }))));
  const lines = foldEach(passages.map(({ text }) => text.replaceAll("\n", " ")));
  const find = finder(passages, lines);
  const names = passages.flatMap(({ entry, field }, at) => (field === "names" || field === "words" ? [[squeeze(lines[at]), entry]] : []));
  const groups = synonyms.map(anyOf);
  const gameNames = Object.entries(games).map(([id, phrases]) => [id, anyOf(phrases)]);
  const mostEntropy = Math.log(entries.filter(({ isRule }) => isRule).length + 1);

  function* termsOf(folded) {
    const words = folded.trim().split(" ");
    for (const [at, word] of words.entries()) {
      if (!LATIN.test(word)) {
        yield* piecesOf(word);
        continue;
      }
      const isKnown = find(` ${word} `).holders.length > 0;
      yield [` ${word} `, TERMS.word];
      if (at) yield [` ${words[at - 1]} ${word} `, TERMS.wordPair];
      if (at === words.length - 1 && (!isKnown || !at)) yield [` ${word}`, TERMS.guess];
      if (!isKnown && word.length > 4 && word.length < 20) yield [withOneSlip(word), TERMS.guess];
    }
  }

  // A game that is named takes the open one's place, and its name is no part of the question.
  function read(query, openFolder) {
    const folded = fold(query.slice(0, LONGEST_QUERY));
    const named = gameNames.filter(([, name]) => name.test(folded));
    const [folder, name] = named.find(([id]) => id === openFolder) ?? named[0] ?? [openFolder];
    const rest = name && folded.replace(name, " ").replace(/ +/g, " ");
    return [folder, rest?.trim() ? rest : folded];
  }

  // An entry scores for each term that it has, and again if one passage has nearly all of them.
  function scoresFor(terms, folder) {
    const [scores, overlaps, closest] = [new Map(), new Map(), new Map()];
    let total = 0;
    for (const [pattern, weight] of terms) {
      const { holders, counts } = find(pattern);
      const spread = entropy([...counts].map(([entry, amount]) => amount * (entry.folder === folder ? 1 : OTHER_GAMES_SHARE)));
      const worth = weight * Math.max(mostEntropy - spread, 0.1);
      if (holders.length) total += worth;
      for (const [entry, amount] of counts) add(scores, entry, worth * Math.log1p(amount));
      for (const passage of holders) add(overlaps, passage, worth);
    }
    for (const [{ entry }, overlap] of overlaps) closest.set(entry, Math.max(closest.get(entry) ?? 0, overlap));
    for (const [entry, overlap] of closest) add(scores, entry, BEST_PASSAGE * total * (overlap / total) ** 4);
    return scores;
  }

  // The ids of the entries that match, best first.
  return (query, openFolder) => {
    const [folder, question] = read(query, openFolder);
    const whole = squeeze(question);
    if (!whole) return [];
    const ideas = groups.filter((group) => group.test(question)).map(({ source }) => source);
    const scores = scoresFor(new Map([...termsOf(question), ...ideas.map((idea) => [idea, TERMS.synonym])]), folder);
    const wholeNames = new Set(names.filter(([name]) => name === whole).map(([, entry]) => entry));
    // The open game wins, as far as it has anything to say of what is asked.
    const ownOf = ideas.map((idea) => [...find(idea).counts.keys()].filter((entry) => entry.folder === folder));
    const ownGame = BOOSTS.game ** (ideas.length ? ownOf.filter((own) => own.length).length / ideas.length : 1);
    const toThePoint = new Set(ownOf.flat());
    // With no rule of its own on the matter, what it does have is the answer.
    const hasRule = [...toThePoint].some(({ isRule }) => isRule);
    function boost(entry) {
      const isAnswer = entry.isRule || (!hasRule && toThePoint.has(entry));
      const isOwn = ideas.length ? toThePoint.has(entry) : entry.folder === folder;
      return (wholeNames.has(entry) ? BOOSTS.wholeName : isAnswer ? BOOSTS.answer : 1) * (isOwn ? ownGame : 1);
    }
    const ranked = [...scores].map(([entry, score]) => [entry.id, score * boost(entry)]).sort((a, b) => b[1] - a[1]);
    return ranked.filter(([, score]) => score > ranked[0][1] * LEAST_OF_THE_BEST).map(([id]) => id);
  };
}
