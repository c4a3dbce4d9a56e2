/** A canvas that is redrawn at most once a frame, and only while it has something new to show. */

/** Finer than this costs a phone more than the eye gains. Whole, so that neighbouring lanes leave no seam. */
export const pixelScale = () => (devicePixelRatio > 1 ? 2 : 1);

/**
 * @param {HTMLElement} frame The element whose size the drawing follows.
 * @param {object} hooks
 * @param {() => void} hooks.resized
 * @param {(now: number) => boolean} hooks.draw Returns whether the next frame will differ.
 */
export function animate(frame, { resized, draw }) {
  let request = 0;
  let inView = false;
  const redraw = () => {
    if (inView) request ||= requestAnimationFrame(paint);
  };
  const paint = () => {
    request = 0;
    if (draw(performance.now())) redraw();
  };
  const sizes = new ResizeObserver(() => {
    if (frame.clientWidth === 0 || frame.clientHeight === 0) return;
    resized();
    // Resizing blanks a canvas, so it cannot wait for the next frame.
    if (draw(performance.now())) redraw();
  });
  const sights = new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    redraw();
  });
  sizes.observe(frame);
  sights.observe(frame);
  return {
    redraw,
    dispose() {
      cancelAnimationFrame(request);
      sizes.disconnect();
      sights.disconnect();
    },
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width In CSS pixels.
 * @param {number} height
 */
export function sizeCanvas(canvas, width, height) {
  canvas.width = width * pixelScale();
  canvas.height = height * pixelScale();
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
}
