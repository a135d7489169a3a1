/**
 * A double tap does what one tap does, anywhere in the site. Its second half would undo the first, repeat it, or press
 * whatever the first has brought under the finger. Only a button that counts takes every tap.
 */

const DOUBLE_TAP_MS = 350;
/** How far the second half may land from the first. */
const FINGER_PX = 24;
const MOUSE_PX = 4;
const COUNTING = "button[data-step], [data-counts]";

export function startTaps() {
  /** @type {{time: number, x: number, y: number, target: Element, counts: boolean} | undefined} */
  let last;
  let reach = FINGER_PX;
  /** A tap on a label comes again as a tap on its control. @type {Element | null | undefined} */
  let labelled;

  /**
   * @param {MouseEvent} event
   * @param {Element} target
   */
  function isSecondHalf(event, target) {
    if (!last || event.timeStamp - last.time > DOUBLE_TAP_MS) return false;
    if (last.counts && target.closest(COUNTING)) return false;
    return Math.hypot(event.clientX - last.x, event.clientY - last.y) <= reach;
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { target, timeStamp: time, clientX: x, clientY: y } = event;
    const isRepeated = target === labelled;
    labelled = null;
    // A key or a script presses a button from no place.
    if (!(target instanceof Element) || isRepeated || (x === 0 && y === 0)) return;
    if (last && isSecondHalf(event, target)) {
      last.time = time;
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    last = { time, x, y, target, counts: Boolean(target.closest(COUNTING)) };
    const control = target.closest("label")?.control;
    if (control !== target) labelled = control;
  }

  /**
   * A box takes the focus, and a menu opens, before the click. A double click on one word still selects it.
   * @param {MouseEvent} event
   */
  function onPress(event) {
    const { target } = event;
    if (target instanceof Element && target !== last?.target && isSecondHalf(event, target)) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function notePointer({ pointerType }) {
    reach = pointerType === "mouse" ? MOUSE_PX : FINGER_PX;
  }

  addEventListener("pointerdown", notePointer, { capture: true, passive: true });
  addEventListener("mousedown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
