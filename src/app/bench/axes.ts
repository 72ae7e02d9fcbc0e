/** The spans and marks of the charts' axes. uPlot's own marks count on from a span's start, and so are seldom round. */

/** Room at the ends of an axis, as a ratio. */
const MARGIN = 1.25;
/** The round values in each power of ten, from many to few. */
const LADDERS = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

export type Span = [min: number, max: number];

/** A logarithmic axis that holds all of `values`, with some room. */
export function spanOf(...values: number[]): Span {
  return [Math.min(...values) / MARGIN, Math.max(...values) * MARGIN];
}

/** Round values on a logarithmic axis: as many as there is `room` for, side by side. */
export function logMarks([min, max]: Span, room: number): number[] {
  const leastRatio = (max / min) ** (1 / room);
  let marks: number[] = [];
  for (const ladder of LADDERS) {
    marks = [];
    for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power++)
      marks.push(...ladder.map((rung) => Number(`${rung}e${power}`)).filter((at) => at >= min && at <= max));
    if (marks.every((mark, i) => i === 0 || mark / marks[i - 1] >= leastRatio)) break;
  }
  return marks;
}
