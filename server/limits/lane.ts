/** Runs work in order of arrival, as much at once as fits the capacity. Work that is heavier than that runs alone. */
export class Lane {
  private used = 0;
  private readonly line: { weight: number; start: () => void }[] = [];

  constructor(private readonly capacity: number) {}

  async run<T>(weight: number, work: () => T | Promise<T>): Promise<T> {
    if (this.line.length === 0 && this.fits(weight)) this.used += weight;
    else await new Promise<void>((start) => this.line.push({ weight, start }));
    try {
      return await work();
    } finally {
      this.used -= weight;
      for (let next = this.line[0]; next && this.fits(next.weight); next = this.line[0]) {
        this.line.shift();
        this.used += next.weight;
        next.start();
      }
    }
  }

  private fits(weight: number): boolean {
    return this.used === 0 || this.used + weight <= this.capacity;
  }
}
