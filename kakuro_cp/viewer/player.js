/* global DIGITS, element, Grid, Tree */

// Playing waits longer on a frame with more to read.
const MILLISECONDS_A_FRAME = 300;
const MILLISECONDS_A_LETTER = 15;

const byId = (id) => document.getElementById(id);

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function tableRow([name, digits]) {
  const row = element("tr");
  row.append(element("th", name));
  row.append(...DIGITS.map((digit) => element("td", digits.includes(digit) ? digit : "\u00b7")));
  return row;
}

class Player {
  constructor(show) {
    this.frames = show.frames;
    this.topics = show.topics;
    this.index = 0;
    this.grid = new Grid(byId("grid"), show, (square, half) => this.chooseSquare(square, half));
    this.addControls();
    this.addChapters();
    if (this.topics.length) this.addTopics();
    if (this.frames[0].node) this.addTree();
    byId("grid").classList.toggle("choosable", Boolean(this.tree || this.topics.length));
    this.draw();
  }

  addControls() {
    byId("slider").max = this.frames.length - 1;
    byId("slider").oninput = (event) => this.goTo(Number(event.target.value));
    byId("back").onclick = () => this.goTo(this.index - 1);
    byId("step").onclick = () => this.goTo(this.index + 1);
    byId("play").onclick = () => this.togglePlaying();
    document.onkeydown = (event) => this.press(event);
  }

  addChapters() {
    this.frames.forEach((frame, index) => {
      if (frame.chapter) {
        const button = byId("chapters").appendChild(element("button", frame.chapter));
        button.dataset.frame = index;
        button.onclick = () => this.goTo(index);
      }
    });
  }

  addTopics() {
    byId("topics").hidden = false;
    for (const topic of this.topics) byId("topic").append(element("option", topic.name));
    byId("topic").onchange = () => this.draw();
  }

  addTree() {
    this.tree = new Tree(byId("tree"), this.frames, (frame) => this.goTo(frame));
    byId("search").hidden = false;
    byId("fold").checked = !this.tree.isSmall;
    byId("fold").onchange = () => this.draw();
    byId("save").onclick = () => this.tree.save();
  }

  press(event) {
    const { key, target } = event;
    // Controls keep their own keys, and the browser its shortcuts.
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("select, pre, #slider")) return;
    if (key === " " && !target.matches("button, input")) {
      event.preventDefault();
      this.togglePlaying();
      return;
    }
    const ways = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: Infinity };
    const inTree = target === byId("canopy") ? this.tree.neighbour(this.index, key) : undefined;
    const index = inTree ?? ways[key];
    if (index !== undefined) {
      event.preventDefault();
      this.goTo(index);
    }
  }

  /** Shows its topic or, beside a tree, goes round the frames that are about it. */
  chooseSquare(square, half) {
    const topic = this.topics.findIndex((each) => each.square === square && each.half === half);
    if (topic >= 0) {
      byId("topic").selectedIndex = topic;
      this.draw();
    } else if (this.tree) {
      const isAbout = (frame) => frame.focus === square;
      const later = this.frames.findIndex((frame, index) => index > this.index && isAbout(frame));
      const index = later >= 0 ? later : this.frames.findIndex(isAbout);
      if (index >= 0) this.goTo(index);
    }
  }

  goTo(index) {
    this.pause();
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    this.draw();
  }

  togglePlaying() {
    if (this.timer) this.pause();
    else this.playFrom(this.index + 1 < this.frames.length ? this.index + 1 : 0);
  }

  playFrom(index) {
    this.goTo(index);
    if (index + 1 < this.frames.length) {
      const wait = MILLISECONDS_A_FRAME + MILLISECONDS_A_LETTER * this.frames[index].text.length;
      this.timer = setTimeout(() => this.playFrom(index + 1), wait);
      byId("play").textContent = "Pause";
    }
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    byId("play").textContent = "Play";
  }

  draw() {
    const frame = this.frames[this.index];
    const topic = this.topics[byId("topic").selectedIndex];
    byId("slider").value = this.index;
    byId("position").textContent = `${this.index + 1} of ${this.frames.length}`;
    byId("text").textContent = frame.text;
    byId("notes").replaceChildren(...(frame.notes ?? []).map((note) => element("li", note)));
    byId("table").replaceChildren(...(frame.table ?? []).map(tableRow));
    for (const button of byId("chapters").children) {
      button.setAttribute("aria-pressed", Number(button.dataset.frame) === this.index);
    }
    if (topic) {
      const related = (topic.related ?? []).map((index) => this.topics[index]);
      byId("details").textContent = [topic, ...related].map((each) => each.text).join("\n\n");
    }
    this.grid.draw(this.index, topic);
    this.tree?.draw(this.index, byId("fold").checked);
  }
}

unpack(byId("show").textContent).then((show) => new Player(show));
