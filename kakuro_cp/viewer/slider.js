/* exported Slider */

// A touch is a tap if it moves less than the first, and a drag once it moves the second sideways.
const TAP_PIXELS = 8;
const DRAG_PIXELS = 24;

/**
 * A range input that calls `onSlide(value)`. A browser moves the thumb as soon as a finger lands
 * near it, even if the finger is about to scroll. So a touch counts only as a tap or a sideways drag.
 */
class Slider {
  constructor(input, onSlide) {
    this.input = input;
    this.onSlide = onSlide;
    this.value = 0;
    this.touch = undefined;
    input.oninput = () => this.slide();
    // These listen on the way down from the document, and so run before the browser moves the thumb.
    document.addEventListener("touchstart", (event) => this.begin(event.touches[0]), true);
    document.addEventListener("touchmove", (event) => this.move(event.touches[0]), true);
    document.addEventListener("touchend", (event) => this.end(event.changedTouches[0]), true);
    document.addEventListener("touchcancel", () => (this.touch = undefined), true);
  }

  show(value, last = this.input.max) {
    this.input.max = last;
    this.input.value = this.value = value;
  }

  slide() {
    const value = Number(this.input.value);
    if (!this.touch || this.touch.isDrag) {
      this.onSlide(value);
    } else {
      this.touch.tapped = value;
      this.show(this.value);
    }
  }

  begin({ clientX, clientY }) {
    this.touch = { x: clientX, y: clientY, isTap: true, isDrag: false, tapped: undefined };
  }

  move({ clientX, clientY }) {
    if (!this.touch) return;
    const across = Math.abs(clientX - this.touch.x);
    const down = Math.abs(clientY - this.touch.y);
    this.touch.isTap &&= Math.max(across, down) < TAP_PIXELS;
    this.touch.isDrag ||= across > DRAG_PIXELS && across > 2 * down;
  }

  end(point) {
    this.move(point);
    if (this.touch?.isTap && this.touch.tapped !== undefined) this.onSlide(this.touch.tapped);
    this.touch = undefined;
  }
}
