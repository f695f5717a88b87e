/* exported DIGITS, element, reveal, Grid */

const DIGITS = [..."123456789"];
// The row and column numbers cover this many pixels of a grid that is scrolled.
const LABELS = 22;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Scrolls one box as little as it takes to have the target in view, with a margin round it. */
function reveal(box, target, margin) {
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  const shift = (start, end) => Math.min(start - margin, Math.max(0, end + margin));
  box.scrollLeft += shift(inner.left - outer.left, inner.right - outer.right);
  box.scrollTop += shift(inner.top - outer.top, inner.bottom - outer.bottom);
}

/** Draws frames, as `frames.py` describes them. It calls `onChoose(square, half)` on a click. */
class Grid {
  constructor(root, show, onChoose) {
    this.root = root;
    this.frames = show.frames;
    this.squares = show.squares.map((square, index) => this.build(square, index, onChoose));
    this.drawn = [];
    document.body.style.setProperty("--cols", show.cols);
    document.body.style.setProperty("--rows", show.squares.length / show.cols);
    for (let col = 0; col <= show.cols; col++) {
      root.append(element("div", col || "", "label"));
    }
    this.squares.forEach((square, index) => {
      if (index % show.cols === 0) root.append(element("div", index / show.cols + 1, "label"));
      root.append(square);
    });
  }

  build(square, index, onChoose) {
    const box = element("div", "", `square ${square.kind}`);
    box.dataset.square = index;
    box.addEventListener("click", (event) => onChoose(index, event.target.dataset.half));
    for (const half of square.kind === "clue" ? ["across", "down"] : []) {
      box.appendChild(element("span", square[half], `half ${half}`)).dataset.half = half;
    }
    return box;
  }

  /** A square shows what this frame sets, or else what its `base` frame sets, and so on back. */
  contentsAt(index) {
    const contents = [];
    for (let frame = this.frames[index]; frame; frame = this.frames[frame.base]) {
      for (const square in frame.contents) contents[square] ??= frame.contents[square];
    }
    return contents;
  }

  /** A `topic` that was chosen is lit up in place of the frame's own squares. */
  draw(index, topic) {
    const frame = this.frames[index];
    const contents = this.contentsAt(index);
    const used = new Set(topic?.used ?? frame.used);
    const failed = new Set(frame.failed);
    const focus = topic && !topic.half ? topic.square : frame.focus;
    this.squares.forEach((box, square) => {
      box.classList.toggle("used", used.has(square));
      box.classList.toggle("failed", failed.has(square));
      box.classList.toggle("focus", square === focus);
      this.write(square, contents[square] ?? "", frame.struck?.[square] ?? "");
    });
    // Scroll the highlighted squares into view. If not all fit, the last ones listed are shown.
    for (const square of [...used, ...failed, topic?.square, focus]) {
      if (square !== undefined) reveal(this.root.parentElement, this.squares[square], LABELS);
    }
  }

  write(square, content, struck) {
    const look = `${content}/${struck}`;
    if (look === (this.drawn[square] ?? "/")) return;
    this.drawn[square] = look;
    const isLarge = content.startsWith("=");
    if (isLarge && !struck) {
      this.squares[square].replaceChildren(element("b", content.slice(1)));
      return;
    }
    const marks = (content || struck ? DIGITS : []).map((digit) => {
      if (struck.includes(digit)) return element("del", digit);
      return element(isLarge ? "strong" : "span", content.includes(digit) ? digit : "");
    });
    this.squares[square].replaceChildren(...marks);
  }
}
