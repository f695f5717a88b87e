/* global DIGITS, element, Grid, reveal, Slider, Tree */

// Playback stays longer on a frame with more text. A search is played faster than hints are,
// because people watch its tree more than they read its text.
const MILLISECONDS_A_FRAME = 300;
const MILLISECONDS_A_LETTER = { read: 60, watched: 15 };
const LONGEST_WAIT = { read: 30000, watched: 4000 };
// The frame's number is kept in the page's address. Browsers limit how often that may change, so it
// is updated only after a pause in the stepping.
const MILLISECONDS_BEFORE_A_BOOKMARK = 150;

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

function section(topic) {
  const lines = element("section");
  lines.append(...topic.text.split("\n").map((line) => element("div", line)));
  return lines;
}

class Player {
  constructor(show) {
    this.frames = show.frames;
    this.topics = show.topics;
    this.index = 0;
    // A player's page has an edition. There, only stepping leads past the frames already reached.
    this.edition = show.edition;
    this.reach = this.edition ? 0 : this.frames.length - 1;
    this.grid = new Grid(byId("grid"), show, (square, half) => this.chooseSquare(square, half));
    this.addControls();
    this.addLegend();
    this.addChapters();
    if (this.topics.length) this.addTopics();
    if (this.frames[0].node) this.addTree();
    window.onhashchange = () => this.followBookmark();
    window.onresize = () => this.draw();
    window.onhashchange();
  }

  /** A bookmark such as `#13-0a1b2c3d` counts only in its own edition. A typed `#13` always does. */
  followBookmark() {
    const [number, edition = this.edition] = location.hash.slice(1).split("-");
    this.goTo(edition === this.edition ? (parseInt(number) || 1) - 1 : 0);
  }

  addControls() {
    this.slider = new Slider(byId("slider"), (index) => this.goTo(index));
    byId("back").onclick = () => this.goTo(this.index - 1);
    byId("step").onclick = () => this.goTo(this.index + 1);
    byId("play").onclick = () => this.togglePlaying();
    document.onkeydown = (event) => this.press(event);
    // What was clicked gives up the focus, or it would take the next Space or arrow for itself.
    document.onclick = ({ detail }) => {
      if (detail) document.activeElement.closest("button, input, #scroller")?.blur();
    };
  }

  /** A small screen shows the legend as a modal dialog, so a tap that closes it hits nothing else. */
  addLegend() {
    byId("explain").onclick = () => byId("legend").showModal();
    byId("legend").onclick = () => byId("legend").close();
    byId("skip").hidden = !this.edition || this.frames.length < 3;
    byId("skip").onclick = () => this.goTo(Infinity);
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
    document.body.classList.add("with-topics");
    for (const topic of this.topics) byId("topic").append(element("option", topic.name));
    byId("topic").onchange = () => this.draw();
  }

  /** The first topic is about the whole grid, so choosing it clears the choice of a cell or run. */
  chooseTopic(topic) {
    byId("topic").selectedIndex = topic;
    this.draw();
    if (topic) byId("topic").scrollIntoView();
    else byId("panel").scrollTop = 0;
  }

  addTree() {
    this.tree = new Tree(byId("tree"), this.frames, (frame) => this.goTo(frame));
    byId("search").hidden = false;
    document.body.classList.add("with-tree");
    byId("unfold").checked = this.tree.isSmall;
    byId("unfold").onchange = () => this.draw();
    byId("save").onclick = () => this.tree.save();
  }

  press(event) {
    const { key, target } = event;
    // Controls keep their own keys, and the browser its shortcuts.
    if (event.altKey || event.ctrlKey || event.metaKey || byId("legend").open) return;
    if (key === "Escape" && this.topics.length) this.chooseTopic(0);
    if (key === " " && !target.matches("button, select, #unfold")) {
      event.preventDefault();
      this.togglePlaying();
      return;
    }
    const isWideGrid = target === byId("scroller") && target.scrollWidth > target.clientWidth;
    if (isWideGrid || target.matches("select, #slider")) return;
    const ways = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.reach };
    const inTree = target === byId("canopy") ? this.tree.neighbour(this.index, key) : undefined;
    const index = inTree ?? ways[key];
    if (index !== undefined) {
      event.preventDefault();
      this.goTo(index);
    }
  }

  /**
   * Shows the clicked square's topic, or clears it on a second click. If it has none and the page
   * shows a search, goes to the next frame that has this square in focus, or else to the first.
   */
  chooseSquare(square, half) {
    const topic = this.topics.findIndex((each) => each.square === square && each.half === half);
    if (topic >= 0) {
      this.chooseTopic(topic === byId("topic").selectedIndex ? 0 : topic);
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
    this.reach = Math.max(this.reach, this.index);
    this.draw();
    byId("panel").scrollTop = byId("words").scrollTop = 0;
    clearTimeout(this.bookmarking);
    const address = `#${this.index + 1}${this.edition ? `-${this.edition}` : ""}`;
    const bookmark = () => history.replaceState(null, "", address);
    this.bookmarking = setTimeout(bookmark, MILLISECONDS_BEFORE_A_BOOKMARK);
  }

  togglePlaying() {
    if (this.timer) this.pause();
    else this.playFrom(this.index + 1 < this.frames.length ? this.index + 1 : 0);
  }

  playFrom(index) {
    this.goTo(index);
    if (index + 1 < this.frames.length) {
      const manner = this.tree ? "watched" : "read";
      const reading = MILLISECONDS_A_LETTER[manner] * this.frames[index].text.length;
      const wait = Math.min(MILLISECONDS_A_FRAME + reading, LONGEST_WAIT[manner]);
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
    this.slider.show(this.index, this.reach);
    byId("position").textContent = `${this.index + 1} of ${this.frames.length}`;
    byId("text").textContent = frame.text;
    byId("notes").replaceChildren(...(frame.notes ?? []).map((note) => element("li", note)));
    byId("table").replaceChildren(...(frame.table ?? []).map(tableRow));
    for (const button of byId("chapters").children) {
      const isCurrent = Number(button.dataset.frame) === this.index;
      button.setAttribute("aria-pressed", isCurrent);
      if (isCurrent) reveal(byId("chapters"), button, 0);
    }
    if (topic) {
      const related = (topic.related ?? []).map((index) => this.topics[index]);
      byId("details").replaceChildren(...[topic, ...related].map(section));
    }
    // The layout gives the sentence its room first, so this must come before any scrolling.
    document.body.style.setProperty("--said", `${byId("said").offsetHeight + 1}px`);
    document.body.classList.toggle("with-choice", byId("topic").selectedIndex > 0);
    this.grid.draw(this.index, topic);
    this.tree?.draw(this.index, byId("unfold").checked);
  }
}

unpack(byId("show").textContent).then((show) => new Player(show));
