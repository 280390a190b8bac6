// Markdown, as models write it, to a tree of texts and `{tag, children}`. No DOM, and no HTML is read.

const MAX_DEPTH = 8;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6}) +(.*)/;
const RULE = /^ {0,3}([-*_])( *\1){2,} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( {0,3})(?:[-*+]|(\d{1,9})[.)]) {1,4}(?=\S)/;
const ALIGNMENT = /^:?-+:?$/;

export function parseMarkdown(text) {
  return blocks(
    text.split(/\r\n?|\n/).map((line) => line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length))),
    0,
  );
}

function blocks(lines, depth) {
  const nodes = [];
  for (let at = 0; at < lines.length;) {
    const found = lines[at].trim() ? (blockAt(lines, at, depth) ?? paragraph(lines, at)) : [undefined, at + 1];
    if (found[0]) nodes.push(found[0]);
    at = found[1];
  }
  return nodes;
}

/** Each reader gives its node and the line after it, or nothing if its block does not begin here. */
function blockAt(lines, at, depth) {
  const readers = [code, heading, rule, ...(depth < MAX_DEPTH ? [quote, list] : []), table];
  for (const reader of readers) {
    const found = reader(lines, at, depth);
    if (found) return found;
  }
}

function beginsBlock(lines, at) {
  // A sentence may wrap just before "2024. ", so only a first item ends a paragraph.
  const isFirstItem = ITEM.test(lines[at]) && (ITEM.exec(lines[at])[2] ?? "1") === "1";
  return isFirstItem || [FENCE, HEADING, RULE, QUOTE].some((start) => start.test(lines[at])) || isTable(lines, at);
}

function until(lines, at, isEnd) {
  while (at < lines.length && !isEnd(lines[at], at)) at++;
  return at;
}

function paragraph(lines, at) {
  const end = until(lines, at + 1, (line, index) => !line.trim() || beginsBlock(lines, index));
  return [
    {
      tag: "p",
      children: inline(
        lines
          .slice(at, end)
          .map((line) => line.trim())
          .join("\n"),
      ),
    },
    end,
  ];
}

function code(lines, at) {
  const fence = FENCE.exec(lines[at])?.[1];
  if (!fence) return;
  const end = until(lines, at + 1, (line) => line.trim().startsWith(fence) && /^(.)\1*$/.test(line.trim()));
  return [{ tag: "pre", children: [{ tag: "code", children: [lines.slice(at + 1, end).join("\n")] }] }, end + 1];
}

function heading(lines, at) {
  const text = HEADING.exec(lines[at])?.[2];
  // The sidebar's own title is the second level, and one below it keeps the page's outline in order.
  return text && [{ tag: "h3", children: inline(text.trim().replace(/ #+$/, "")) }, at + 1];
}

function rule(lines, at) {
  return RULE.test(lines[at]) && [{ tag: "hr" }, at + 1];
}

function quote(lines, at, depth) {
  const end = until(lines, at, (line) => !QUOTE.test(line));
  const inner = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
  return end > at && [{ tag: "blockquote", children: blocks(inner, depth + 1) }, end];
}

function list(lines, at, depth) {
  const first = ITEM.exec(lines[at]);
  if (!first) return;
  const children = [];
  for (let item = first; item && !item[2] === !first[2] && !RULE.test(lines[at]); item = ITEM.exec(lines[at] ?? "")) {
    // Models indent by two spaces whatever the marker's width, so that is enough to belong to the item.
    const end = until(lines, at + 1, (line) => line.trim() && line.search(/\S/) < item[1].length + 2);
    const rest = lines.slice(at + 1, end);
    const indent = Math.max(0, rest.find((line) => line.trim())?.search(/\S/) ?? 0);
    const inner = [
      lines[at].slice(item[0].length),
      ...rest.map((line) => line.slice(Math.min(indent, Math.max(0, line.search(/\S/))))),
    ];
    children.push({ tag: "li", children: blocks(inner, depth + 1) });
    at = end;
  }
  return [first[2] ? { tag: "ol", start: Number(first[2]), children } : { tag: "ul", children }, at];
}

function cells(line) {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function isTable(lines, at) {
  const marks = lines[at].includes("|") && lines[at + 1]?.includes("|") && cells(lines[at + 1]);
  return marks && marks.length === cells(lines[at]).length && marks.every((mark) => ALIGNMENT.test(mark));
}

function table(lines, at) {
  if (!isTable(lines, at)) return;
  const aligns = cells(lines[at + 1]).map((mark) =>
    mark.endsWith(":") ? (mark[0] === ":" ? "center" : "right") : undefined,
  );
  const end = until(lines, at + 2, (line) => !line.includes("|"));
  const row = (line, tag) => ({
    tag: "tr",
    children: cells(line).map((cell, index) => ({ tag, align: aligns[index], children: inline(cell) })),
  });
  return [
    { tag: "table", children: [row(lines[at], "th"), ...lines.slice(at + 2, end).map((line) => row(line, "td"))] },
    end,
  ];
}

// Every span has a longest length, so that a text full of openers still takes linear time.
const SPANS = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>[^]{0,1000}?[^`])\k<ticks>(?!`)/,
    /!?\[(?<label>[^[\]]{0,500})\]\((?<href>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: "[^"]{0,200}")?\)/,
    /<(?<enclosed>https?:\/\/[^\s<>]{1,2000})>/,
    /(?<![\p{L}\p{N}])(?<bare>https?:\/\/(?:[^\s<>()"]|\([^\s<>()]{0,200}\)){1,2000}(?<![.,;:!?'*_~\]]))/u,
    // Not within a word: 2*3*4 and snake_case_name stay as they are.
    /(?<![A-Za-z\d*_\\])(?<mark>\*{1,3}|_{1,3}|~~)(?<inner>[^\s*_][^]{0,1000}?)(?<![\s\\])(?<!\s\*|\k<mark>)\k<mark>(?![A-Za-z\d*_])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const EMPHASES = { 1: ["em"], 2: ["strong"], 3: ["em", "strong"] };

function inline(text, depth = 0, isInLink = false) {
  const nodes = [];
  let at = 0;
  for (const match of depth < MAX_DEPTH ? text.matchAll(SPANS) : []) {
    nodes.push(text.slice(at, match.index), span(match.groups, depth + 1, isInLink));
    at = match.index + match[0].length;
  }
  return [...nodes, text.slice(at)].filter(Boolean);
}

function span({ escaped, code, label, href, enclosed, bare, mark, inner }, depth, isInLink) {
  if (escaped) return escaped;
  if (code) return { tag: "code", children: [code.replace(/^ (.*\S.*) $/, "$1")] };
  if (href) return { tag: "a", href, children: inline(label || href, depth, true) };
  if (!mark) return isInLink ? (enclosed ?? bare) : { tag: "a", href: enclosed ?? bare, children: [enclosed ?? bare] };
  const tags = mark === "~~" ? ["del"] : EMPHASES[mark.length];
  return tags.reduce((children, tag) => [{ tag, children }], inline(inner, depth, isInLink))[0];
}
