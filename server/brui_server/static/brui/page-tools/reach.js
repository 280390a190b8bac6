// Whether scrolling can bring a box into view. A closed drawer, or a slide that waits beside its frame, is out of reach.

const AXES = [
  { start: "left", end: "right", overflow: "overflowX", scrolled: "scrollLeft", length: "scrollWidth" },
  { start: "top", end: "bottom", overflow: "overflowY", scrolled: "scrollTop", length: "scrollHeight" },
];

/** `ancestors` go from the box's own element outwards. */
export function isInReach(box, ancestors) {
  if (!box.width || !box.height) return false;
  const frames = [...framesAround(ancestors)];
  return AXES.every((axis) => {
    let inner = box;
    return frames.every((frame) => {
      const overflow = frame.style[axis.overflow];
      if (overflow === "visible") return true;
      const scrolls = overflow === "auto" || overflow === "scroll";
      const [start, end] = scrolls ? scrollRange(frame, axis) : [frame.box[axis.start], frame.box[axis.end]];
      const overlaps = inner[axis.end] > start + 1 && inner[axis.start] < end - 1;
      if (scrolls) inner = frame.box;
      return overlaps;
    });
  });
}

function scrollRange({ element, box, style }, axis) {
  const [scrolled, length] = [element[axis.scrolled], element[axis.length]];
  // Right-to-left text and reversed flex boxes scroll from their end.
  const isReversed = (axis.start === "left" && style.direction === "rtl") || /reverse/.test(style.flexDirection);
  const start = box[axis.start] - scrolled;
  return [isReversed ? box[axis.end] - scrolled - length : start, start + length];
}

/** The boxes that cut off or scroll it, and last the window. */
function* framesAround(ancestors) {
  const { documentElement: root, body } = document;
  const ruler = getComputedStyle(root).overflow === "visible" ? body : root; // whose `overflow` the window takes
  let position = "static";
  for (const element of ancestors) {
    const style = getComputedStyle(element);
    if (style.display === "contents" || escapes(position, style)) continue;
    position = style.position;
    const cuts = style.overflow !== "visible" && style.display !== "inline" && element !== ruler && element !== root;
    if (cuts) yield { element, style, box: element.getBoundingClientRect() };
    if (element.matches(":is(:modal, :popover-open)")) break;
  }
  const isFixed = position === "fixed";
  const isCutSideways = isFixed || /hidden|clip/.test(getComputedStyle(ruler).overflowX);
  // A page that cannot scroll down is mostly locked for a moment, under a dialog.
  const overflows = { overflowX: isCutSideways ? "hidden" : "auto", overflowY: isFixed ? "hidden" : "auto" };
  const page = document.scrollingElement ?? root;
  yield {
    element: page,
    style: { ...overflows, direction: getComputedStyle(body).direction },
    box: new DOMRect(0, 0, page.clientWidth, page.clientHeight),
  };
}

function escapes(position, outer) {
  if (outer.transform !== "none") return false;
  return position === "fixed" || (position === "absolute" && outer.position === "static");
}
