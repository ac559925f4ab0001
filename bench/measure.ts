/** CPU time, not elapsed time, so that other work on the machine counts for little. */
export function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** The median of one subject's figures, where each round holds a figure for every subject. */
export const medianAt = (rounds: readonly number[][], subject: number): number =>
  median(rounds.map((round) => round[subject] ?? NaN));
