// Filters a table to the rows in which every term starts a word, ignoring case and accents.

// Characters that Unicode normalization does not decompose.
const SUBSTITUTES = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ", "’": "'" };
// Scripts without spaces have no word starts, so a term in them matches anywhere.
const WORD_CHARACTER = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]/u;

function foldCharacter(character) {
  if (character < "\x80") return character.toLowerCase();
  const stripped = character.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return SUBSTITUTES[stripped] ?? stripped;
}

function foldText(text) {
  return Array.from(text, foldCharacter).join("");
}

// Returns the offset in `text` of each code unit of its folded form, and then its length.
function mapFoldedOffsets(text) {
  const offsets = [];
  let offset = 0;
  for (const character of text) {
    offsets.push(...Array(foldCharacter(character).length).fill(offset));
    offset += character.length;
  }
  return [...offsets, offset];
}

function indexRow(row) {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  const texts = [];
  for (let node; (node = walker.nextNode()); ) {
    if (node.data.trim() && !node.parentElement.closest(".unsearchable")) {
      texts.push({ node, folded: foldText(node.data) });
    }
  }
  return texts;
}

function findMatches(texts, term) {
  const matches = [];
  for (const text of texts) {
    for (let start = -1; (start = text.folded.indexOf(term, start + 1)) >= 0; ) {
      const isInsideWord =
        WORD_CHARACTER.test(term) && WORD_CHARACTER.test(text.folded.charAt(start - 1));
      if (!isInsideWord) matches.push({ text, start, end: start + term.length });
    }
  }
  return matches;
}

function createRange({ text, start, end }) {
  text.offsets ??= mapFoldedOffsets(text.node.data);
  return new StaticRange({
    startContainer: text.node,
    startOffset: text.offsets[start],
    endContainer: text.node,
    endOffset: text.offsets[end],
  });
}

function attachSearch(input) {
  const section = input.closest("section");
  const rows = [...section.querySelectorAll("tbody tr")];
  let index, ranges = [], openedDetails = [];

  function filterRows() {
    const terms = foldText(input.value).split(/\s+/).filter(Boolean);
    if (!terms.length && !index) return;
    index ??= rows.map(indexRow);
    for (const range of ranges) highlight?.delete(range);
    for (const details of openedDetails) details.open = false;
    ranges = rows.flatMap((row, rowIndex) => {
      const matches = terms.map((term) => findMatches(index[rowIndex], term));
      row.hidden = matches.some((termMatches) => !termMatches.length);
      return row.hidden ? [] : matches.flat().map(createRange);
    });
    for (const range of ranges) highlight?.add(range);
    openedDetails = ranges
      .map((range) => range.startContainer.parentElement.closest("details:not([open])"))
      .filter(Boolean);
    for (const details of openedDetails) details.open = true;
    const shownCount = rows.filter((row) => !row.hidden).length;
    section.querySelector("output").value = terms.length ? `${shownCount} of ${rows.length}` : "";
  }

  input.addEventListener("input", filterRows);
  // After Back, the browser restores the input's value without an input event.
  window.addEventListener("pageshow", () => setTimeout(filterRows));
}

const highlight = window.Highlight && new Highlight();
if (highlight) CSS.highlights.set("match", highlight);
document.querySelectorAll("input[type=search]").forEach(attachSearch);
