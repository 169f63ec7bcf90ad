// A table is magnified to fill its frame, for the back of the room, and shrunk only a little.

const MAGNIFICATION = { least: 0.86, most: 1.45 };

/** Fit the frame's child again whenever the frame changes size. */
export function keepFitted(frame) {
  new ResizeObserver(() => requestAnimationFrame(() => fit(frame))).observe(frame);
  return frame;
}

/** Measuring lays a table out several times, so it is done only when the outcome could differ. */
const measured = new WeakMap();

function naturalSize(table, frame) {
  const marks = [...table.querySelectorAll("[data-mark]")].map(
    ({ dataset }) => dataset.mark.length,
  );
  const values = [...table.querySelectorAll("input")].map(({ value }) => value.length);
  const isPlaying = table.matches(".is-playing *");
  const content = [table.textContent, isPlaying, marks, values];
  const key = [frame.offsetWidth, innerHeight, ...content].join(";");
  if (measured.get(table)?.key === key) return measured.get(table);
  const isTooWide = () => table.offsetWidth * MAGNIFICATION.least > frame.clientWidth - 4;
  // For want of room, long names over the columns are turned on end, and then the margins go.
  table.classList.remove("upright", "compact");
  table.classList.toggle("upright", table.matches(".long-names") && isTooWide());
  table.classList.toggle("compact", isTooWide());
  const size = { key, width: table.offsetWidth, height: table.offsetHeight };
  table.style.setProperty("--head", `${table.tHead.offsetHeight}px`);
  measured.set(table, size);
  return size;
}

export function fit(frame) {
  const table = frame.firstElementChild;
  if (!table || !frame.offsetWidth) return;
  const [top, left] = [frame.scrollTop, frame.scrollLeft];
  const { width, height } = naturalSize(table, frame);
  const room = Math.min((frame.clientWidth - 4) / width, (frame.clientHeight - 8) / height);
  table.style.zoom = Math.max(
    0.98 * Math.min(room, MAGNIFICATION.most),
    MAGNIFICATION.least,
  ).toFixed(2);
  frame.scrollTo(left, top);
}

const scrolls = (element) =>
  element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;

/** Centre the first of these parts in its frame. `scrollIntoView` would move the whole page too. */
export function scrollToParts(body, parts) {
  const drawn = [...body.querySelectorAll("[data-part]:not(col)")];
  for (const part of [...parts].slice(0, 4).reverse()) {
    const element = drawn.find(({ dataset }) => dataset.part === part);
    const frames = element ? [element.closest(".scroller, .elements"), body] : [];
    for (const frame of frames.filter((frame) => frame && scrolls(frame))) {
      const [inner, outer] = [element, frame].map((shape) => shape.getBoundingClientRect());
      if (inner.top < outer.top || inner.bottom > outer.bottom)
        frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
      if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right))
        frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
  }
}
