// A table is magnified to fill its frame, for the back of the room, and shrunk only a little.

const MAGNIFICATION = { least: 0.74, most: 1.45 };

/** Fit the frame's child again whenever the frame changes size. */
export function keepFitted(frame) {
  new ResizeObserver(() => requestAnimationFrame(() => fit(frame))).observe(frame);
  return frame;
}

export function fit(frame) {
  const table = frame.firstElementChild;
  if (!table || !frame.offsetWidth) return;
  const [top, left] = [frame.scrollTop, frame.scrollLeft];
  table.style.zoom = 1;
  const { width, height } = table.getBoundingClientRect();
  const across = (frame.clientWidth - 4) / width;
  // On a narrow screen the frame is as tall as its table, so only the width can set the size.
  const isStacked = getComputedStyle(frame).getPropertyValue("--stacked") !== "";
  const down = isStacked ? 1.1 : (frame.clientHeight - 8) / height;
  const wanted = Math.min(across, down < MAGNIFICATION.least ? 1 : down, MAGNIFICATION.most);
  table.style.zoom = wanted < MAGNIFICATION.least ? MAGNIFICATION.least : wanted * 0.98;
  table.style.setProperty("--head", `${table.tHead.offsetHeight}px`);
  frame.scrollTo(left, top);
}
