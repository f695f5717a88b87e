/* global reveal */
/* exported Tree */

const LEAST_WIDTH = 62;
const ROW = 44;
// A tree up to this size starts unfolded.
const SMALL_TREE = 40;
// Unfolding opens the nodes of this many frames before and after the current one.
const NEARBY_FRAMES = 100;

// No letter or digit of a label is much wider than this, in any common sans-serif font.
const LETTER = 8;

// A saved file has no style sheet, so it shows these colours. On the page, the classes replace them.
const HOLLOW = { class: "outline hollow", fill: "#fff" };
const FAILURE = { class: "outline failure", fill: "#c22b1d" };
const CIRCLE = "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";
const TRIANGLE = "M0-9l12 18h-24z";
const SHAPES = {
  circle: { d: CIRCLE, class: "outline tried", fill: "#1a4a9c" },
  ring: { d: CIRCLE, ...HOLLOW },
  square: { d: "M-7-7h14v14h-14z", ...FAILURE },
  diamond: { d: "M0-11l10 11l-10 11l-10-11z", class: "outline solution", fill: "#17753a" },
  open: { d: TRIANGLE, ...HOLLOW },
  unfinished: { d: TRIANGLE, ...HOLLOW },
  failed: { d: TRIANGLE, ...FAILURE },
};

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * A node has all its fields from the start, because JavaScript engines are quicker on objects that
 * keep one shape. Its `size` counts the nodes with a `fate` in its subtree, which are the digits
 * tried or excluded without success. The fields from `isShown` on are set by `layOut`.
 */
function newNode({ shape, label, fate = null }, frame, parent) {
  return {
    shape, label, fate, frame, parent, children: [], size: fate ? 1 : 0,
    isShown: false, isFolded: false, width: 0, widthBelow: 0, nextLeft: 0, x: 0, y: 0,
  };
}

function captions(node) {
  return node.isFolded ? [node.label, `${node.size} nodes`] : [node.label];
}

/**
 * The tree of the frames that have a `node`. It calls `onChoose(frame)` on a click.
 * A parent always comes before its children, so loops do the work of recursion.
 */
class Tree {
  constructor(svg, frames, onChoose) {
    this.svg = svg;
    this.nodes = [];
    // By frame: its own node, or else that of its base.
    this.nodeAt = [];
    frames.forEach((frame, index) => {
      const parent = this.nodeAt[frame.base];
      this.nodeAt[index] = parent;
      if (frame.node) {
        this.nodeAt[index] = newNode(frame.node, index, parent);
        this.nodes.push(this.nodeAt[index]);
        parent?.children.push(this.nodeAt[index]);
      }
    });
    for (const node of this.nodes.toReversed()) {
      if (node.parent) node.parent.size += node.size;
    }
    this.isSmall = this.nodes.length <= SMALL_TREE;
    this.cursor = shape("circle", { r: 14, class: "outline", fill: "none", stroke: "#000", "stroke-width": 3 });
    svg.addEventListener("click", (event) => {
      const chosen = event.target.closest("[data-frame]");
      if (chosen) onChoose(Number(chosen.dataset.frame));
    });
  }

  /** The frame of the node that an arrow key leads to. */
  neighbour(frame, key) {
    const node = this.nodeAt[frame];
    const siblings = node.parent?.children ?? [];
    const place = siblings.indexOf(node);
    const ways = {
      ArrowUp: node.parent,
      ArrowDown: node.children[0],
      ArrowLeft: siblings[place - 1],
      ArrowRight: siblings[place + 1],
    };
    return key in ways ? (ways[key] ?? node).frame : undefined;
  }

  draw(frame, isUnfolding) {
    const current = this.nodeAt[frame];
    const reach = isUnfolding ? NEARBY_FRAMES : 0;
    const opened = new Set();
    for (let node of this.nodeAt.slice(Math.max(0, frame - reach), frame + reach + 1)) {
      for (; node && !opened.has(node); node = node.parent) opened.add(node);
    }
    const shown = this.layOut((node) => node.fate && !opened.has(node));
    const look = shown.map((node) => (node.isFolded ? -node.frame : node.frame)).join();
    if (look !== this.drawn) this.paint(shown);
    this.drawn = look;
    this.cursor.setAttribute("transform", `translate(${current.x} ${current.y})`);
    reveal(this.svg.parentElement, this.cursor, ROW);
  }

  /** Each node is as wide as its words or its children, and stands over the middle of those. */
  layOut(shouldFold) {
    const shown = [];
    for (const node of this.nodes) {
      node.isShown = !node.parent || (node.parent.isShown && !node.parent.isFolded);
      node.isFolded = node.size > 1 && shouldFold(node);
      node.widthBelow = 0;
      if (node.isShown) shown.push(node);
    }
    for (const node of shown.toReversed()) {
      const letters = Math.max(...captions(node).map((caption) => caption.length));
      node.width = Math.max(LEAST_WIDTH, letters * LETTER, node.widthBelow);
      if (node.parent) node.parent.widthBelow += node.width;
    }
    for (const node of shown) {
      node.x = (node.parent?.nextLeft ?? 0) + node.width / 2;
      node.nextLeft = node.x - node.widthBelow / 2;
      if (node.parent) node.parent.nextLeft += node.width;
      node.y = node.parent ? node.parent.y + ROW : ROW / 2;
    }
    return shown;
  }

  paint(shown) {
    const edges = shown.slice(1).map(({ x, y, parent }) => `M${parent.x} ${parent.y}L${x} ${y}`);
    const lines = shape("path", { d: edges.join(""), class: "edges", stroke: "#888" });
    const paper = shape("rect", { width: "100%", height: "100%", class: "hollow", fill: "#fff" });
    const nodes = shape("g", { "font-size": 11, "font-family": "sans-serif", "text-anchor": "middle" });
    for (const node of shown) nodes.append(this.symbol(node));
    this.svg.setAttribute("width", shown[0].width);
    this.svg.setAttribute("height", shown.reduce((y, node) => Math.max(y, node.y), 0) + ROW);
    this.svg.replaceChildren(paper, lines, this.cursor, nodes);
  }

  symbol(node) {
    return shape(
      "g",
      { transform: `translate(${node.x} ${node.y})`, "data-frame": node.frame },
      shape("circle", { r: ROW / 2, "fill-opacity": 0 }), // Large enough for a finger.
      shape("path", { ...SHAPES[node.isFolded ? node.fate : node.shape], stroke: "#000" }),
      ...captions(node).map((caption, line) => shape("text", { y: 24 + 12 * line }, caption)),
    );
  }

  save() {
    const text = new XMLSerializer().serializeToString(this.svg);
    const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    Object.assign(document.createElement("a"), { href, download: "tree.svg" }).click();
  }
}
