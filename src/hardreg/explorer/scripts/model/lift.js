import { ZERO, addInto, nonZeros, zeros } from "./fraction.js";
import { judge } from "./judge.js";

/**
 * The target's vector for a source vector, from what Python worked out by calling `embed`.
 * Null if that does not cover this vector.
 */
export function lifted(lift, source, vector, width) {
  const set = nonZeros(vector);
  if (!lift || set.length > source.controls.most) return null;
  if (lift.form === "table") {
    const image = lift.images[set.map((j) => `${j}=${vector[j]}`).join()];
    return image ? addInto(zeros(width), image) : null;
  }
  if (lift.form === "excused") {
    const { residuals, excused } = judge(source, vector);
    return residuals.map((residual, i) => (excused.has(i) ? residual : ZERO));
  }
  const image = addInto(zeros(width), lift.base);
  set.forEach((j, rank) => {
    addInto(image, lift.changes[lift.form === "ranked" ? rank : 0][j], vector[j]);
  });
  return image;
}
