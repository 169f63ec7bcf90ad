import { addInto, nonZeros, zeros } from "./fraction.js";

/** The target's vector for a source vector, from the changes that Python worked out by `embed`. */
export function lifted(lift, vector, width) {
  const set = nonZeros(vector);
  if (lift.form === "table") return addInto(zeros(width), lift.images[set.join()]);
  const image = addInto(zeros(width), lift.base);
  set.forEach((j, rank) => {
    addInto(image, lift.changes[lift.form === "ranked" ? rank : 0][j], vector[j]);
  });
  return image;
}
